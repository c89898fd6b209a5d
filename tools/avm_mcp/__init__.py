"""The MCP door: `avm-mcp`."""
