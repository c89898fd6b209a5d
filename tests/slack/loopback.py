"""A stand-in for Slack's Web API, Socket Mode and file host.

It refuses what Slack refuses: a payload past Block Kit's limits, a post where the bot is not a member, an old
trigger, a `response_url` that is used up or old, a download with no token, and a status
outside the agent view.
"""

import asyncio
import itertools
import json
import os
import subprocess
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass

import yaml
from aiohttp import web

from tests.helpers import ROOT, eventually, free_port, script
from tests.slack.block_kit import problems
from tests.slack.encoding import encoded

BOT_TOKEN, APP_TOKEN, SECRET = "xoxb-made-up-for-tests", "xapp-made-up-for-tests", "made-up-signing-secret"
MANIFEST = yaml.safe_load((ROOT / "manifest.yml").read_text("utf-8"))
SCOPES = {
    "auth.test": None,
    "apps.connections.open": None,
    "blocks.validate": None,
    "views.open": None,
    "views.publish": None,
    "chat.postMessage": "chat:write",
    "chat.unfurl": "links:write",
    "conversations.open": "im:write",
    "conversations.info": "channels:read",
    "conversations.members": "channels:read",
    "users.conversations": "channels:read",
    "users.info": "users:read",
    "users.list": "users:read",
    "agents.sessions.setStatus": "chat:write",
    "files.info": "files:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
# Anyone else is a full member of the bot's workspace.
OUTSIDERS = {
    "UGUEST": {"is_restricted": True},
    "UONECHANNEL": {"is_restricted": True, "is_ultra_restricted": True},
    "UPARTNER": {"team_id": "T2"},
}
TRIGGER_SECONDS = 3
RESPONSE_SECONDS, RESPONSES = 30 * 60, 5


@dataclass
class Call:
    method: str
    body: dict
    at: float
    channel: str | None = None
    ts: str | None = None  # of a posted message

    @property
    def text(self):
        return self.body["text"]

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
        self.retry_after = 1
        self.statuses = defaultdict(list)  # each thread's, in the order in which they were set
        self._stubs, self._redirects = {}, {}
        self._gates = {}  # by a file's address
        self.scopes, self.sockets = set(), []  # the scopes are those that calls have needed
        self.granted = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.channels = {
            "C1": {"name": "vendas", "members": ["UBOT", "U1", "U2"]},
            "CGUEST": {"name": "clientes", "members": ["UBOT", "U1", "UGUEST"]},
            "CSHARED": {"name": "parceria", "members": ["UBOT", "U1"], "is_ext_shared": True},
            "CPRIVATE": {"name": "diretoria", "members": ["UBOT", "U1", "U3"], "is_private": True},
        }
        self.joined = {*self.channels, "D1", "DOPENED"}
        # Triggers and response URLs age by this clock, which only a test moves, however slow the machine.
        self.now = 0
        self.delay = 0  # how old a request is when it reaches the bot
        self._issued, self._responses = {}, Counter()
        self._ids, self._taken = itertools.count(1), set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        app = web.Application(client_max_size=100_000_000)
        app.add_routes(
            [
                web.route("*", "/api/{method}", self._api),
                web.post("/respond/{id}", self._respond),
                web.get("/socket", self._socket),
                web.post("/upload", self._upload),
                web.get("/held/{id}", self._held_file),
                web.get("/moved/{id}", self._moved_file),
                web.get("/files/{id}", self._file),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", self.port).start())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def _invalid(self, method, body):
        found = problems(body)
        if method in ("respond", "chat.postMessage") and not body.get("text"):
            found.append("no fallback text")
        self.violations += found
        return bool(found)

    def _planned_failure(self, method, body):
        status, answer = self.failures[method].pop(0)
        self.calls.append(Call(f"{method} refused", body, time.monotonic()))
        return web.json_response(answer, status=status, headers={"Retry-After": str(self.retry_after)})

    def _error(self, method, body, authorization):
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        channel = body.get("channel") or body.get("channel_id")
        if authorization != f"Bearer {token}":
            return "invalid_auth"
        if SCOPES[method] and SCOPES[method] not in self.granted:
            return "missing_scope"
        if channel and method != "chat.unfurl" and channel not in self.joined:
            return "not_in_channel" if channel.startswith("C") else "channel_not_found"
        if method == "views.open" and self.now - self._issued[body["trigger_id"]][0] > TRIGGER_SECONDS:
            return "expired_trigger_id"
        if method == "files.info" and body["file"] not in self._stubs:
            return "file_not_found"
        if method == "agents.sessions.setStatus":
            return self._status_error(body)
        return "invalid_blocks" if self._invalid(method, body) else None

    def _status_error(self, body):
        is_known = body["status"] in ("active", "processing", "suspended", "closed")
        if "assistant:write" in self.granted and is_known and body.get("thread_ts"):
            self.statuses[body["thread_ts"]].append(body["status"])
            return None
        self.violations.append("status")
        return "invalid_arguments"

    async def _api(self, request):
        method, as_json = request.match_info["method"], request.content_type == "application/json"
        body = await request.json() if as_json else {**request.query, **await request.post()}
        if method == "blocks.validate":
            ((part, payload),) = body.items()
            body = {part: json.loads(payload)}
        if self.failures.get(method):
            return self._planned_failure(method, body)
        if error := self._error(method, body, request.headers.get("Authorization")):
            return web.json_response({"ok": False, "error": error})
        self.scopes.add(SCOPES[method])
        if method == "agents.sessions.setStatus":  # it may trail a reply, so it is kept apart from the calls
            return web.json_response({"ok": True})
        self.calls.append(Call(method, body, time.monotonic(), body.get("channel") or body.get("channel_id")))
        answer = {
            "ok": True,
            "user": "avm",
            "user_id": "UBOT",
            "bot_id": "BBOT",
            "team": "Imobiliária Exemplo",
            "team_id": "T1",
            "url": f"ws://127.0.0.1:{self.port}/socket",
            "channel": {"id": "DOPENED"},
            "upload_url": f"{self.url}/upload",
            "file_id": "F1",
            "files": [{"id": "F1"}],
        }
        if method == "chat.postMessage":
            self.calls[-1].ts = f"{next(self._ids)}.0"
            answer |= {"ts": self.calls[-1].ts, "channel": body["channel"]}
        answer |= self._directory(method, body)
        return web.json_response(answer, headers={"X-OAuth-Scopes": ",".join(self.granted)})

    def _directory(self, method, body):
        """People and channels. A channel's members come two to a page, so that the rest must be asked for."""

        def person(user):
            return {"id": user, "team_id": "T1", "is_restricted": False} | OUTSIDERS.get(user, {})

        match method:
            case "files.info":
                return {"file": self._stubs[body["file"]]}
            case "users.info":
                return {"user": person(body["user"])}
            case "users.list":
                return {"members": [person(user) for user in ("UBOT", "U1", "U2", "UGUEST")]}
            case "users.conversations":
                return {"channels": [{"id": key, "name": one["name"]} for key, one in self.channels.items()]}
            case "conversations.info":
                about = self.channels[body["channel"]]
                return {"channel": {mark: about.get(mark, False) for mark in ("is_ext_shared", "is_private")}}
            case "conversations.members":
                members, start = self.channels[body["channel"]]["members"], int(body.get("cursor", 0))
                cursor = str(start + 2) if members[start + 2 :] else ""
                return {"members": members[start : start + 2], "response_metadata": {"next_cursor": cursor}}
        return {}

    async def _respond(self, request):
        key, body = request.match_info["id"], await request.json()
        issued, channel = self._issued[key]
        if self.failures.get("respond"):
            return self._planned_failure("respond", body)
        if self.now - issued > RESPONSE_SECONDS:
            return web.Response(status=404, text="expired_url")
        if self._responses[key] >= RESPONSES:
            return web.Response(status=404, text="used_url")
        if body == {"delete_original": True}:
            self.calls.append(Call("delete_original", body, time.monotonic(), channel))
            return web.Response(text="ok")
        if self._invalid("respond", body):
            return web.Response(status=400, text="invalid_blocks")
        self._responses[key] += 1
        self.calls.append(Call("respond", body, time.monotonic(), channel))
        return web.Response(text="ok")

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
            web.Response(body=self.files[request.match_info["id"]]) if allowed else web.Response(status=403)
        )

    async def _held_file(self, request):
        asked, released = self._gates[str(request.url)]
        asked.set()
        await asyncio.to_thread(released.wait, 60)
        return await self._file(request)

    async def _moved_file(self, request):
        raise web.HTTPFound(self._redirects[request.match_info["id"]])

    def moved(self, file, origin):
        """The file, whose download is redirected to another origin."""
        key = file["url_private_download"].rpartition("/")[2]
        self._redirects[key] = f"{origin}/files/{key}"
        return file | {"url_private_download": f"{self.url}/moved/{key}"}

    def stub(self, file):
        """The file, as Slack Connect's event describes it."""
        key = f"F{next(self._ids)}"
        self._stubs[key] = file
        return {"id": key, "file_access": "check_file_info"}

    def held(self, file):
        """The file, with two events: its download has begun, and it may end."""
        url = file["url_private_download"].replace("/files/", "/held/")
        self._gates[url] = threading.Event(), threading.Event()
        return file | {"url_private_download": url}, *self._gates[url]

    @property
    def environment(self):
        secrets = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN, "SLACK_SIGNING_SECRET": SECRET}
        return os.environ | secrets | {"SLACK_API_URL": f"{self.url}/api/"}

    @contextmanager
    def running_bot(self, log, *arguments, **environment):
        """The real `avm-slack`, with its output in `log`."""
        command, connected = [script("avm-slack"), *arguments], len(self.sockets)
        with (
            log.open("w") as file,
            subprocess.Popen(command, env=self.environment | environment, stderr=file) as bot,
        ):
            try:
                eventually(lambda: len(self.sockets) > connected or "--http" in arguments)
                yield bot
            finally:
                bot.kill()

    def close(self):
        self._run(self._runner.cleanup())

    def drop_socket(self):
        self._run(self.sockets[-1].close())

    def send(self, kind, payload):
        envelope = f"e{next(self._ids)}"
        self._run(self.sockets[-1].send_json({"type": kind, "envelope_id": envelope, "payload": payload}))
        return envelope

    def ack(self, envelope):
        return eventually(lambda: self.acks.get(envelope)).body

    def next(self, method, seconds=30):
        """The first call of this method that no test has taken yet."""
        call = eventually(lambda: self.untaken(method), seconds)[0]
        self._taken.add(id(call))
        return call

    def untaken(self, *methods):
        return [call for call in self.calls if call.method in methods and id(call) not in self._taken]

    def _reply_to(self, channel):
        key = str(next(self._ids))
        self._issued[key] = self.now - self.delay, channel
        return {"trigger_id": key} | ({"response_url": f"{self.url}/respond/{key}"} if channel else {})

    def command_payload(self, name, text, user="U1", channel="C1"):
        where = {"user_id": user, "channel_id": channel, "team_id": "T1"}
        return {"command": name, "text": encoded(text), **where, **self._reply_to(channel)}

    def command(self, name, text="", user="U1", channel="C1"):
        return self.send("slash_commands", self.command_payload(name, text, user, channel))

    def event(self, kind, event_id=None, **fields):
        event = {"type": kind, "user": "U1", "ts": f"{next(self._ids)}.0", **fields}
        body = {
            "type": "event_callback",
            "team_id": "T1",
            "event_id": event_id or f"Ev{next(self._ids)}",
            "event": event,
        }
        return self.send("events_api", body)

    def direct(self, typed, **fields):
        subtype = {"subtype": "file_share"} if "files" in fields else {}
        return self.event(
            "message", channel="D1", channel_type="im", text=encoded(typed), **subtype, **fields
        )

    def mention(self, typed, channel="C1", **fields):
        return self.event("app_mention", channel=channel, text=encoded(f"@avm {typed}"), **fields)

    def file(self, name, content, filetype=None):
        """An upload, as an event describes it."""
        key = str(next(self._ids))
        self.files[key] = content if isinstance(content, bytes) else content.encode()
        return {
            "name": name,
            "filetype": filetype or name.rpartition(".")[2],
            "size": len(self.files[key]),
            "url_private_download": f"{self.url}/files/{key}",
        }

    def interact(self, kind, **fields):
        return self.send("interactive", {"type": kind, "user": {"id": "U1"}, "team": {"id": "T1"}, **fields})

    def shortcut(self, typed, channel="C1", user="U1", **fields):
        """The manifest's, on a message that someone else posted."""
        (shortcut,) = MANIFEST["features"]["shortcuts"]
        message = {"user": "U2", "ts": f"{next(self._ids)}.0", "text": encoded(typed), **fields}
        where = {"channel": {"id": channel}, "user": {"id": user}, **self._reply_to(channel)}
        return self.interact("message_action", callback_id=shortcut["callback_id"], message=message, **where)

    def click(self, call, action, user="U1"):
        ephemeral = call.body.get("response_type") == "ephemeral"
        where = {"container": {"is_ephemeral": ephemeral}, **self._reply_to(call.channel)}
        if call.channel:
            where |= {"channel": {"id": call.channel}} | ({} if ephemeral else {"message": call.body})
        return self.interact("block_actions", actions=[call.buttons[action]], user={"id": user}, **where)

    def submit(self, view, **typed):
        """The form as it was filled in, with `typed` over it."""
        values = {}
        for block in view["blocks"]:
            name, element = block["block_id"], block["element"]
            state = {
                key.replace("initial_value", "value").replace("initial", "selected"): v
                for key, v in element.items()
            }
            if name in typed and "select" in element["type"]:
                state["selected_option"] = {"value": typed[name]}
            elif name in typed:
                state["files" if element["type"] == "file_input" else "value"] = typed[name]
            values[name] = {name: state}
        return self.ack(self.interact("view_submission", view=view | {"state": {"values": values}}))
