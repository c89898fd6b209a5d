"""A stand-in for Slack's Web API, Socket Mode and file host. It refuses payloads past Slack's limits."""

import asyncio
import itertools
import json
import os
import subprocess
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.helpers import eventually, free_port, script

BOT_TOKEN, APP_TOKEN, SECRET = "xoxb-made-up-for-tests", "xapp-made-up-for-tests", "made-up-signing-secret"
SCOPES = {
    "auth.test": None,
    "apps.connections.open": None,
    "views.open": None,
    "views.publish": None,
    "chat.postMessage": "chat:write",
    "chat.unfurl": "links:write",
    "conversations.open": "im:write",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
TEXT_LIMITS = {"section": 3000, "header": 150, "button": 75}


def problems(node, most_blocks=50):
    """Block Kit's documented limits, anywhere in a payload."""
    if isinstance(node, list):
        for item in node:
            yield from problems(item)
    if not isinstance(node, dict):
        return
    kind, ids = node.get("type"), [e["action_id"] for e in node.get("elements", []) if "action_id" in e]
    most_blocks = 100 if kind in ("modal", "home") else most_blocks
    rules = {
        "blocks": len(node.get("blocks", [])) <= most_blocks,
        "text": kind not in TEXT_LIMITS or len(node["text"]["text"]) <= TEXT_LIMITS[kind],
        "empty text": kind not in ("plain_text", "mrkdwn") or 0 < len(node["text"]) <= 3000,
        "fields": len(node.get("fields", [])) <= 10,
        "elements": "elements" not in node or 0 < len(node["elements"]) <= (10 if kind == "context" else 25),
        "action ids": len(ids) == len(set(ids)),
        "value": kind != "button" or len(node["value"]) <= 2000,
        "options": len(node.get("options", [])) <= 100,
        "option": all(
            len(o["text"]["text"]) <= 75 and len(o["value"]) <= 150 for o in node.get("options", [])
        ),
        "title": kind != "modal" or max(len(node[part]["text"]) for part in ("title", "submit")) <= 24,
        "metadata": len(node.get("private_metadata", "")) <= 3000,
        "chart": kind != "data_visualization"
        or (len(node["title"]) <= 50 and len(node["chart"]["series"][0]["data"]) <= 20),
    }
    yield from (name for name, kept in rules.items() if not kept)
    yield from problems(list(node.values()))


@dataclass
class Call:
    method: str
    body: dict
    at: float

    @property
    def buttons(self):
        blocks = self.body.get("blocks") or self.body["view"]["blocks"]
        return {
            e["action_id"]: e for block in blocks if block["type"] == "actions" for e in block["elements"]
        }


class Slack:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.calls, self.violations, self.acks, self.files, self.uploads = [], [], {}, {}, []
        self.failures = {}  # a method's next answers, as (status, body)
        self.scopes, self.sockets = set(), []
        self._ids, self._taken = itertools.count(1), set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        app = web.Application(client_max_size=50_000_000)
        app.add_routes(
            [
                web.post("/api/{method}", self._api),
                web.post("/{method:respond}/{id}", self._api),
                web.get("/socket", self._socket),
                web.post("/upload", self._upload),
                web.get("/files/{name}", self._file),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", self.port).start())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _api(self, request):
        method, as_json = request.match_info["method"], request.content_type == "application/json"
        body = await request.json() if as_json else {**request.query, **await request.post()}
        found = list(problems(body))
        if method in ("respond", "chat.postMessage") and not body.get("text"):
            found.append("no fallback text")
        self.violations += found
        if self.failures.get(method):
            status, answer = self.failures[method].pop(0)
            self.calls.append(Call(f"{method} refused", body, time.monotonic()))
            return web.json_response(answer, status=status, headers={"Retry-After": "1"})
        if method != "respond" and request.headers.get("Authorization") not in (
            f"Bearer {BOT_TOKEN}",
            f"Bearer {APP_TOKEN}",
        ):
            return web.json_response({"ok": False, "error": "invalid_auth"})
        if found:
            return web.json_response(
                {"ok": False, "error": "invalid_blocks"}, status=400 if method == "respond" else 200
            )
        self.scopes.add(None if method == "respond" else SCOPES[method])
        self.calls.append(Call(method, body, time.monotonic()))
        return web.json_response(
            {
                "ok": True,
                "user_id": "UBOT",
                "bot_id": "BBOT",
                "team_id": "T1",
                "url": f"ws://127.0.0.1:{self.port}/socket",
                "channel": {"id": "DOPENED"},
                "upload_url": f"{self.url}/upload",
                "file_id": "F1",
                "files": [{"id": "F1"}],
            }
        )

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.sockets.append(socket)
        async for message in socket:
            ack = json.loads(message.data)
            self.violations += problems(ack)
            self.acks[ack["envelope_id"]] = Call("ack", ack.get("payload") or {}, time.monotonic())
        return socket

    async def _upload(self, request):
        self.uploads.append(await request.read())
        return web.Response(text="OK")

    async def _file(self, request):
        self.scopes.add("files:read")
        allowed = request.headers.get("Authorization") == f"Bearer {BOT_TOKEN}"
        return (
            web.Response(body=self.files[request.match_info["name"]]) if allowed else web.Response(status=403)
        )

    @contextmanager
    def running_bot(self, log, *arguments, **environment):
        """The real `avm-slack`, with its output in `log`."""
        secrets = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN, "SLACK_SIGNING_SECRET": SECRET}
        environment = os.environ | secrets | {"SLACK_API_URL": f"{self.url}/api/"} | environment
        with (
            log.open("w") as file,
            subprocess.Popen([script("avm-slack"), *arguments], env=environment, stderr=file) as bot,
        ):
            try:
                eventually(lambda: self.sockets or "--http" in arguments)
                yield bot
            finally:
                bot.kill()
                self._run(self._runner.cleanup())

    def drop_socket(self):
        self._run(self.sockets[-1].close())

    def send(self, kind, payload):
        envelope = f"e{next(self._ids)}"
        self._run(self.sockets[-1].send_json({"type": kind, "envelope_id": envelope, "payload": payload}))
        return envelope

    def ack(self, envelope):
        return eventually(lambda: self.acks.get(envelope)).body

    def next(self, method):
        """The first call of this method that no test has taken yet."""
        call = eventually(
            lambda: next((c for c in self.calls if c.method == method and id(c) not in self._taken), None)
        )
        self._taken.add(id(call))
        return call

    def untaken(self, *methods):
        return [call for call in self.calls if call.method in methods and id(call) not in self._taken]

    def _reply_to(self):
        return {"response_url": f"{self.url}/respond/{next(self._ids)}", "trigger_id": "trigger"}

    def command_payload(self, name, text, user="U1"):
        return {
            "command": name,
            "text": text,
            "user_id": user,
            "channel_id": "C1",
            "team_id": "T1",
            **self._reply_to(),
        }

    def command(self, name, text="", user="U1"):
        return self.send("slash_commands", self.command_payload(name, text, user))

    def event(self, kind, event_id=None, **fields):
        event = {"type": kind, "user": "U1", "ts": f"{next(self._ids)}.0", **fields}
        body = {
            "type": "event_callback",
            "team_id": "T1",
            "event_id": event_id or f"Ev{next(self._ids)}",
            "event": event,
        }
        return self.send("events_api", body)

    def direct(self, text, **fields):
        return self.event("message", channel="D1", channel_type="im", text=text, **fields)

    def interact(self, kind, **fields):
        return self.send("interactive", {"type": kind, "user": {"id": "U1"}, "team": {"id": "T1"}, **fields})

    def click(self, call, action):
        where = {"container": {"is_ephemeral": call.method == "respond"}, "trigger_id": "trigger"}
        if call.method != "views.publish":
            where |= {
                "channel": {"id": call.body.get("channel", "C1")},
                "message": call.body,
                **self._reply_to(),
            }
        return self.interact("block_actions", actions=[call.buttons[action]], **where)

    def submit(self, view, **typed):
        """The form as it was filled in, with `typed` over it."""
        values = {}
        for block in view["blocks"]:
            name, element = block["block_id"], block["element"]
            state = {
                key.replace("initial_value", "value").replace("initial", "selected"): v
                for key, v in element.items()
            }
            if name in typed:
                state |= (
                    {"selected_option": {"value": typed[name]}}
                    if "select" in element["type"]
                    else {"value": typed[name]}
                )
            values[name] = {name: state}
        return self.ack(self.interact("view_submission", view=view | {"state": {"values": values}}))
