"""HTTP mode: Slack's requests, and `/health`."""

import asyncio
from typing import Any

import uvicorn
from slack_bolt import App, BoltRequest, BoltResponse
from slack_bolt.adapter.asgi import SlackRequestHandler
from slack_bolt.adapter.asgi.http_request import AsgiHttpRequest
from starlette.responses import JSONResponse

from avm_slack.listeners import ANSWERED_IN_THE_ACK


class _Handler(SlackRequestHandler):
    """Bolt's own runs every listener on the event loop, where one slow form would delay all acks."""

    async def dispatch(self, request: AsgiHttpRequest) -> BoltResponse:
        body = await request.get_raw_body()
        parsed = BoltRequest(body=body, query=request.query_string, headers=request.get_headers())
        if parsed.body.get("type") in ANSWERED_IN_THE_ACK:
            return await asyncio.to_thread(self.app.dispatch, parsed)
        return self.app.dispatch(parsed)


def serve(app: App, host: str, port: int) -> None:
    events = _Handler(app)

    async def routed(scope: Any, receive: Any, send: Any) -> None:
        handler = JSONResponse({"status": "ok"}) if scope.get("path") == "/health" else events
        await handler(scope, receive, send)

    uvicorn.run(routed, host=host, port=port, log_level="warning")
