"""The agent view's sign that the bot is working in a thread. Slack shows it until it is cleared."""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from slack_sdk import WebClient
from slack_sdk.errors import SlackClientError

from avm_slack.outbox import Destination

# Slack gives it to an app whose manifest has the agent view, and only such an app may set a status.
AGENT_SCOPE = "assistant:write"
TRIES_TO_CLEAR = 3
log = logging.getLogger(__name__)


def granted_scopes(headers: dict[str, str]) -> set[str]:
    granted = {name.lower(): value for name, value in headers.items()}.get("x-oauth-scopes", "")
    return {scope.strip() for scope in granted.split(",")}


class Status:
    def __init__(self, client: WebClient) -> None:
        self._client = client
        self._jobs: Counter[tuple[str, str]] = Counter()  # by channel and thread
        self._lock = threading.Lock()
        self._sender = ThreadPoolExecutor(1)  # so the changes keep their order, and no answer waits for one

    @cached_property
    def has_agent_view(self) -> bool:
        return AGENT_SCOPE in granted_scopes(self._client.auth_test().headers)

    def begin(self, to: Destination | None) -> Callable[[], None]:
        """Call what it returns when the job ends. The sign stays until the thread's last job does."""
        if not (to and to.channel and to.reply_ts and not to.private and self.has_agent_view):
            return lambda: None
        thread = to.channel, to.reply_ts
        with self._lock:
            self._jobs[thread] += 1
            if self._jobs[thread] == 1:
                self._sender.submit(self._set, thread, "processing", 1)
        return lambda: self._end(thread)

    def finish(self) -> None:
        self._sender.shutdown()

    def _end(self, thread: tuple[str, str]) -> None:
        with self._lock:
            self._jobs[thread] -= 1
            if not self._jobs[thread]:
                del self._jobs[thread]
                self._sender.submit(self._set, thread, "active", TRIES_TO_CLEAR)

    def _set(self, thread: tuple[str, str], status: str, tries: int) -> None:
        for _ in range(tries):
            try:
                self._client.agents_sessions_setStatus(
                    channel_id=thread[0], thread_ts=thread[1], status=status
                )
            except (SlackClientError, OSError):
                continue
            return
        log.warning("Slack did not take the status %s", status)
