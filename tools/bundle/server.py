"""The bundle's entry point."""

from avm_mcp.main import main

main()
