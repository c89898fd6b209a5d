"""Stateless Streamable HTTP. Once public, every request but the health check needs the bearer token."""

import hmac
import re
import socket

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from avm import InputError
from avm.base import limits, logged_request, start_log
from avm_mcp.reports import ROUTE
from avm_mcp.server import Server

LOOPBACK = ("127.0.0.1", "localhost", "::1")
SHORTEST_TOKEN = 16


def serve(server: Server, host: str, port: int, token: str | None, public_host: str | None = None) -> None:
    """`public_host` is the name under which a proxy in front of the server is reached."""
    _check_exposure(host, token, public_host)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port}. Choose another --host or --port.") from error
    app = application(server, host, token, public_host)
    start_log("avm-mcp", f"HTTP on {host}:{port}, {server.serving()}")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _check_exposure(host: str, token: str | None, public_host: str | None) -> None:
    if public_host and not re.fullmatch(r"[A-Za-z0-9.-]+(?::\d+)?", public_host):
        raise InputError("Give --public-host a host's name alone, such as avm.example.com.")
    if (public_host or host not in LOOPBACK) and len(token or "") < SHORTEST_TOKEN:
        option = "--public-host" if public_host else "--host"
        raise InputError(
            f"Serving on {public_host or host} needs a bearer token. Set AVM_MCP_TOKEN to a secret of at "
            f"least {SHORTEST_TOKEN} characters, or leave out {option}."
        )


def application(server: Server, host: str, token: str | None, public_host: str | None = None) -> ASGIApp:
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
    return _behind_token(app, token) if token else app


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


def _behind_token(app: ASGIApp, token: str) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] != "/health" and not scope["path"].startswith(ROUTE):
            scheme, _, given = Request(scope).headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
                refusal = JSONResponse(
                    {"error": "Send the bearer token."}, 401, {"WWW-Authenticate": "Bearer"}
                )
                with logged_request("http") as request:
                    request.outcome = "unauthorized"
                    return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return guarded
