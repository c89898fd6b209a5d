"""Stateless Streamable HTTP. The health check and the reports' links need no token."""

import socket

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from avm import InputError
from avm.base import limits, logged_request, start_log
from avm_mcp.issuer import LOOPBACK
from avm_mcp.server import Server

# The SDK refuses these before any tool could log them.
_REFUSALS = {401: "unauthorized", 403: "forbidden"}


def serve(server: Server, host: str, port: int, public_host: str | None = None) -> None:
    """`public_host` is the name under which a proxy in front of the server is reached."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port}. Choose another --host or --port.") from error
    app = application(server, host, public_host)
    start_log("avm-mcp", f"HTTP on {host}:{port}, {server.serving()}")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def application(server: Server, host: str, public_host: str | None = None) -> ASGIApp:
    @server.custom_route("/health", ["GET"])  # type: ignore[untyped-decorator]
    async def health(request: Request) -> JSONResponse:
        return JSONResponse({"status": "ok"})

    server.link_reports(public_host)
    app = server.streamable_http_app(
        stateless_http=True,
        json_response=True,  # so that a plain HTTP client needs no reader of event streams
        json_cancel_on_disconnect=True,
        transport_security=_allowed_names(host, public_host),
        max_request_body_size=2 * limits.PAGE_BYTES,
    )
    return _logging_refusals(app)


def _logging_refusals(app: ASGIApp) -> ASGIApp:
    async def logging_app(scope: Scope, receive: Receive, send: Send) -> None:
        async def logging_send(message: Message) -> None:
            if outcome := _REFUSALS.get(message.get("status", 0)):
                with logged_request("http") as request:
                    request.outcome = outcome
            await send(message)

        await app(scope, receive, logging_send)

    return logging_app


def _allowed_names(host: str, public_host: str | None) -> TransportSecuritySettings:
    local = [f"{name}{port}" for name in ("127.0.0.1", "localhost", "[::1]") for port in ("", ":*")]
    name = (public_host or "").partition(":")[0]  # a proxy may or may not pass the port on
    public = [name, f"{name}:*"] if name else []
    return TransportSecuritySettings(
        allowed_hosts=local + public,
        allowed_origins=[f"http://{name}" for name in local] + [f"https://{name}" for name in public],
        # Off loopback with no public name, the server's names are unknown; a rebinding page lacks the token.
        validate_host=host in LOOPBACK or bool(public),
    )
