"""`avm-mcp`."""

import argparse
import gc
from typing import TYPE_CHECKING, Any

from avm import AvmError, __version__
from avm.base import start_log

if TYPE_CHECKING:
    from avm_mcp.server import Server


def _start(options: argparse.Namespace) -> "Server":
    """What starting makes lives as long as the server, so searching it for garbage only delays the answer."""
    gc.disable()
    from avm.office import Models, Office

    models = Models(options.model, office=Office.named(options.office))
    from avm_mcp.server import Server

    gc.freeze()
    gc.enable()
    if not options.http:
        return Server(models)
    from avm_mcp.auth import guard

    return Server(models, **guard(options, has_office=models.office is not None))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="avm-mcp", description="AVM Brasil's MCP server, on stdio by default."
    )
    parser.add_argument(
        "--model", help="a model file (default: the office's, then AVM_MODEL, then the starter)"
    )
    parser.add_argument("--office", metavar="FOLDER", help="an office's folder (default: AVM_OFFICE)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--http", action="store_true", help="serve Streamable HTTP at /mcp")
    parser.add_argument(
        "--host", default="127.0.0.1", help="any but loopback needs AVM_MCP_TOKEN or --issuer"
    )
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--public-host",
        metavar="NAME",
        help="the host name of an HTTPS proxy in front; needs AVM_MCP_TOKEN or --issuer",
    )
    oauth = parser.add_argument_group("OAuth, for a hosted connector")
    oauth.add_argument("--issuer", metavar="URL", help="accept the JWT access tokens of this issuer")
    oauth.add_argument("--audience", help="the tokens' aud (default: https://NAME/mcp)")
    many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    oauth.add_argument("--scope", help="scopes that a token must have", **many)
    oauth.add_argument(
        "--allow", metavar="USER", help="who may call: a token's sub, a verified email, or everyone", **many
    )
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if (options.public_host or options.issuer) and not options.http:
        parser.error("--public-host and --issuer need --http")
    if options.issuer == "":
        parser.error("--issuer is empty")
    if (options.audience or options.scope or options.allow) and not options.issuer:
        parser.error("--audience, --scope and --allow need --issuer")
    try:
        server = _start(options)
        if options.http:
            from avm_mcp.web import serve

            serve(server, options.host, options.port, options.public_host)
        else:
            server.reads_files = True
            start_log("avm-mcp", f"stdio, {server.serving()}")
            server.run()
    except AvmError as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130)
