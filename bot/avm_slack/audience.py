"""Who may see the office's listings, deals and history, and values from its model."""

import logging
import time
from collections.abc import Mapping
from functools import cached_property
from http.client import HTTPException
from typing import Any, NamedTuple

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from avm_slack.outbox import error_code
from avm_slack.recent import Recent

# Slack limits how often it lists a workspace's people, and that is all that is cached: a channel's members
# and its sharing are asked for each time, so a guest who has just joined it counts at once.
CACHE_SECONDS = 60
# A form must open within 3 s of its request.
TIMEOUT_SECONDS = 2
_GUEST_MARKS = ("is_restricted", "is_ultra_restricted", "is_stranger")
_SHARED_MARKS = ("is_shared", "is_ext_shared", "is_pending_ext_shared")
log = logging.getLogger(__name__)


class Readers(NamedTuple):
    is_inside: bool  # all are full members of the bot's own workspace
    is_closed: bool = False  # they are in a private channel or group, which other members cannot read


class Audience:
    def __init__(self, client: WebClient) -> None:
        # It does not wait out a 429: an answer without the office is better than a late one.
        self._client = WebClient(client.token, client.base_url, timeout=TIMEOUT_SECONDS)
        self._verdicts: Recent[tuple[float, bool]] = Recent(20_000)  # by user: when, and whether a member

    def readers(self, asker: str | None, channel: str | None) -> Readers:
        """The asker, and all who read the channel. In doubt, they are not inside.

        A digest has no asker, and a reply that only its asker sees has no channel.
        """
        try:
            if asker is not None and not self._is_member(asker):
                return Readers(is_inside=False)
            return Readers(is_inside=True) if channel is None else self._readers_of(channel)
        except (SlackClientError, OSError, HTTPException, LookupError, TypeError) as error:
            cause = error_code(error) if isinstance(error, SlackApiError) else type(error).__name__
            log.warning("the office is not used: Slack did not say who reads the reply (%s)", cause)
            return Readers(is_inside=False)

    def _readers_of(self, channel: str) -> Readers:
        if channel.startswith("D"):  # two people's own conversation, which the bot cannot look into
            return Readers(is_inside=False)
        about = self._client.conversations_info(channel=channel)["channel"]
        if any(about.get(mark) for mark in _SHARED_MARKS):
            return Readers(is_inside=False)
        pages = self._client.conversations_members(channel=channel, limit=1_000)
        readers = [user for page in pages for user in page["members"]]
        if any(self._cached(user) is None for user in readers):
            self._judge_everyone()
        is_inside = bool(readers) and all(self._is_member(user) for user in readers)
        return Readers(is_inside, is_closed=bool(about.get("is_private") or about.get("is_mpim")))

    def _judge_everyone(self) -> None:
        """One call, where each reader of a channel would take one."""
        for page in self._client.users_list(limit=1_000):
            for person in page["members"]:
                self._judge(person)

    def _is_member(self, user: str) -> bool:
        cached = self._cached(user)
        return self._judge(self._client.users_info(user=user)["user"]) if cached is None else cached

    def _cached(self, user: str) -> bool | None:
        entry = self._verdicts.get(user)
        return entry[1] if entry and time.monotonic() - entry[0] < CACHE_SECONDS else None

    def _judge(self, person: Mapping[str, Any]) -> bool:
        # On Enterprise Grid a person may belong to several workspaces.
        teams = [person.get("team_id"), *(person.get("enterprise_user") or {}).get("teams", ())]
        is_member = self._team in teams and not any(person.get(mark) for mark in _GUEST_MARKS)
        self._verdicts.put(person["id"], (time.monotonic(), is_member))
        return is_member

    @cached_property
    def _team(self) -> str:
        return str(self._client.auth_test()["team_id"])
