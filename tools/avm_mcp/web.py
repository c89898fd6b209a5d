"""Stateless Streamable HTTP. Off loopback, every request but the health check needs the bearer token."""

import hmac
import socket

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from avm import InputError
from avm.base import limits
from avm_mcp.server import Server

LOOPBACK = ("127.0.0.1", "localhost", "::1")
SHORTEST_TOKEN = 16


def serve(server: Server, host: str, port: int, token: str | None) -> None:
    if host not in LOOPBACK and len(token or "") < SHORTEST_TOKEN:
        raise InputError(
            f"Serving on {host} needs a bearer token. Set AVM_MCP_TOKEN to a secret of at least "
            f"{SHORTEST_TOKEN} characters, or leave out --host."
        )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port}. Choose another --host or --port.") from error
    uvicorn.Server(uvicorn.Config(application(server, host, token), log_level="warning")).run([listener])


def application(server: Server, host: str, token: str | None) -> ASGIApp:
    @server.custom_route("/health", ["GET"])  # type: ignore[untyped-decorator]
    async def health(request: Request) -> JSONResponse:
        return JSONResponse({"status": "ok"})

    local = [f"{name}{port}" for name in ("127.0.0.1", "localhost", "[::1]") for port in ("", ":*")]
    # A public server's names are not known here; the token is what a rebinding page lacks.
    security = TransportSecuritySettings(
        allowed_hosts=local,
        allowed_origins=[f"http://{name}" for name in local],
        validate_host=host in LOOPBACK,
    )
    app = server.streamable_http_app(
        stateless_http=True, transport_security=security, max_request_body_size=2 * limits.PAGE_BYTES
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if token and scope["type"] == "http" and scope["path"] != "/health":
            scheme, _, given = Request(scope).headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
                refusal = JSONResponse(
                    {"error": "Send the bearer token."}, 401, {"WWW-Authenticate": "Bearer"}
                )
                return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return guarded
