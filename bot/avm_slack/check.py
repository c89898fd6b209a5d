"""`avm-slack --check`: tries the tokens, the scopes and each kind of card against Slack. It posts nothing."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm_slack.bot import Bot
from avm_slack.chores import channel_id
from avm_slack.outbox import error_code
from avm_slack.samples import sample_payloads
from avm_slack.status import AGENT_SCOPE, granted_scopes

# The scopes in manifest.yml that every bot needs.
SCOPES = frozenset(
    "app_mentions:read chat:write commands files:read files:write im:history im:write links:read "
    "links:write".split()
)
# Those that tell who reads a reply, which only a bot with an office asks.
OFFICE_SCOPES = frozenset({"channels:read", "groups:read", "mpim:read", "users:read"})
MOST_ERRORS_SHOWN = 3


class Finding(NamedTuple):
    passed: bool
    words: str

    def __str__(self) -> str:
        return f"{'ok  ' if self.passed else 'FAIL'}  {self.words}"


def findings(bot: Bot, app_token: str | None, digest_channel: str | None) -> Iterator[Finding]:
    """There is no `app_token` over HTTP."""
    client = bot.client
    try:
        identity = client.auth_test()
    except SlackApiError as error:
        yield _refused("SLACK_BOT_TOKEN", error, "Copy the Bot User OAuth Token from OAuth & Permissions.")
        return
    yield Finding(True, f"SLACK_BOT_TOKEN: {identity['user']} in {identity['team']}")
    granted = granted_scopes(identity.headers)
    yield _scopes(granted, SCOPES | OFFICE_SCOPES if bot.models.office else SCOPES)
    yield _agent_view(granted)
    yield _shortcut(granted)
    if app_token:
        yield _app_token(client, app_token)
    if digest_channel:
        yield _digest_channel(bot, digest_channel)
    for name, payload in sample_payloads(bot.models.current(), bot.default_language).items():
        yield _validated(client, name, payload)


def _refused(name: str, error: SlackApiError, next_step: str) -> Finding:
    return Finding(False, f"{name}: Slack answered {error_code(error)}. {next_step}")


def _agent_view(granted: set[str]) -> Finding:
    """An app without it is sound."""
    if AGENT_SCOPE in granted:
        return Finding(True, f"Agent view: on, with the scope {AGENT_SCOPE}")
    next_step = "To have it, paste manifest.yml under App Manifest, and reinstall the app."
    return Finding(True, f"Agent view: off, without the scope {AGENT_SCOPE}. {next_step}")


def _shortcut(granted: set[str]) -> Finding:
    """A bot's token cannot read the app's manifest."""
    if "commands" not in granted:
        return Finding(False, "Message shortcut: it needs the scope commands.")
    where = "Slack does not tell whether the app lists it: look in any message's menu."
    return Finding(True, f"Message shortcut: its scope is granted. {where}")


def _scopes(granted: set[str], needed: frozenset[str]) -> Finding:
    if missing := sorted(needed - granted):
        next_step = "Add them under OAuth & Permissions, and reinstall the app."
        return Finding(False, f"Scopes missing: {', '.join(missing)}. {next_step}")
    return Finding(True, f"Scopes: all {len(needed)}")


def _digest_channel(bot: Bot, name: str) -> Finding:
    try:
        channel = channel_id(bot.client, name)
    except SlackApiError as error:
        return _refused("The digest's channel", error, "")
    if not channel:
        return Finding(False, f"The digest's channel: the bot is not in {name}. Invite it there.")
    if not bot.audience.readers(None, channel).is_inside:
        return Finding(
            False, f"The digest's channel: {name} may have outsiders. Name one with only your team."
        )
    return Finding(True, f"The digest's channel: {name}")


def _app_token(client: WebClient, token: str) -> Finding:
    """Asks for a socket's address and does not connect, so a running bot loses no request."""
    try:
        client.apps_connections_open(app_token=token)
    except SlackApiError as error:
        return _refused("SLACK_APP_TOKEN", error, "Make an app-level token with the scope connections:write.")
    return Finding(True, "SLACK_APP_TOKEN")


def _validated(client: WebClient, name: str, payload: dict[str, Any]) -> Finding:
    part = {"view": payload} if "type" in payload else {"blocks": payload["blocks"]}
    try:
        client.api_call("blocks.validate", data={key: json.dumps(value) for key, value in part.items()})
    except SlackApiError as error:
        problems = (error.response.get("errors") or [])[:MOST_ERRORS_SHOWN]
        details = "; ".join(f"{problem.get('pointer')}: {problem.get('message')}" for problem in problems)
        return _refused(f"Card, {name}", error, details)
    return Finding(True, f"Card, {name}")
