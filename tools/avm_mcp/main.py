"""`avm-mcp`."""

import argparse
import gc
import os
from typing import TYPE_CHECKING

from avm import AvmError, __version__
from avm.base import start_log

if TYPE_CHECKING:
    from avm_mcp.server import Server


def _start(model: str | None, folder: str | None) -> "Server":
    """What starting makes lives as long as the server, so searching it for garbage only delays the answer."""
    gc.disable()
    from avm.office import Models, Office

    models = Models(model, office=Office.named(folder))
    from avm_mcp.server import Server

    gc.freeze()
    gc.enable()
    return Server(models)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="avm-mcp", description="AVM Brasil's MCP server, on stdio by default."
    )
    parser.add_argument(
        "--model", help="a model file (default: the office's, then AVM_MODEL, then the starter)"
    )
    parser.add_argument("--office", metavar="FOLDER", help="an office's folder (default: AVM_OFFICE)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--http", action="store_true", help="serve Streamable HTTP at /mcp")
    parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs AVM_MCP_TOKEN")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--public-host", metavar="NAME", help="the host name of an HTTPS proxy in front; needs AVM_MCP_TOKEN"
    )
    options = parser.parse_args()
    if options.public_host and not options.http:
        parser.error("--public-host needs --http")
    try:
        server = _start(options.model, options.office)
        if options.http:
            from avm_mcp.web import serve

            serve(server, options.host, options.port, os.environ.get("AVM_MCP_TOKEN"), options.public_host)
        else:
            server.reads_files = True
            start_log("avm-mcp", f"stdio, {server.serving()}")
            server.run()
    except AvmError as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130)
