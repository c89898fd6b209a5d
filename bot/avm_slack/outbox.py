"""Everything that the bot sends to Slack."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry import ConnectionErrorRetryHandler, RateLimitErrorRetryHandler, RetryHandler
from slack_sdk.webhook import WebhookClient

# Slack takes about one message a second in a channel, so a burst of answers meets many 429s in a row.
# Each retry waits for as long as Slack asks.
RETRIES_AFTER_429 = 60
# What Slack answers where the bot is not a member, or may not write.
SHUT_OUT = ("channel_not_found", "not_in_channel", "is_archived", "restricted_action")
log = logging.getLogger(__name__)


def retry_handlers() -> list[RetryHandler]:
    return [ConnectionErrorRetryHandler(), RateLimitErrorRetryHandler(max_retry_count=RETRIES_AFTER_429)]


def error_code(error: SlackApiError) -> str:
    return error.response.get("error") or ""


@dataclass(frozen=True)
class Destination:
    """With no `channel`, the reply is a direct message."""

    user: str
    channel: str | None = None
    thread_ts: str | None = None
    response_url: str | None = None
    private: bool = False  # only `user` sees the reply, through `response_url`
    is_inside: bool = False  # the office may be used. Only `Bot.admitted` sets this, afresh for each request
    is_closed: bool = False  # a private channel or group. Set with `is_inside`
    ts: str | None = None  # of the message that is being answered
    opens_thread: bool = False  # the agent view's status opens that message's thread, so the reply goes there

    @property
    def reply_ts(self) -> str | None:
        """The thread that the reply is posted in."""
        return self.thread_ts or (self.ts if self.opens_thread else None)

    @property
    def is_direct(self) -> bool:
        """The user's own conversation with the bot."""
        return not self.private and (self.channel or "").startswith("D")

    @property
    def read_in(self) -> str | None:
        """The channel where others read the reply. Between two people the bot can reply only privately."""
        return None if self.private or (self.channel or "").startswith("D") else self.channel

    @property
    def conversation(self) -> str:
        """One that used the office is kept apart, so that it never goes on before an outsider."""
        direct = not self.channel or (self.channel.startswith("D") and not self.thread_ts)
        where = self.user if direct else f"{self.channel}/{self.thread_ts or self.user}"
        if self.private and self.thread_ts:  # the thread's next reader must not go on from it
            where += f"/{self.user}"
        return f"{where}/office" if self.is_inside else where

    @property
    def own_part(self) -> str:
        """The user's side of a conversation in which others may write too. All of a direct one is theirs."""
        whole = replace(self, thread_ts=None) if self.is_direct else self
        return f"{whole.conversation} {self.user}"

    @property
    def line(self) -> str | None:
        """Requests of one line are taken in order. A private card in a channel follows from no other.

        A direct conversation is one line, since a button in any of its threads moves the whole of it.
        """
        if (self.channel or "D").startswith("D"):
            return self.user
        return None if self.private else f"{self.channel}/{self.thread_ts or ''}"

    @property
    def request(self) -> str:
        """The same for all the jobs of one message, command or press."""
        return f"{self.user} {self.channel} {self.ts} {self.response_url}"


class Outbox:
    def __init__(self, client: WebClient) -> None:
        self.client = client

    def send(self, to: Destination, message: Mapping[str, Any], **options: Any) -> Destination | None:
        """To the channel; where the bot cannot post, to `response_url`; failing that, by direct message.

        It gives the thread that a reply would come in, which Slack does not tell for a `response_url`.
        """
        if to.channel and not to.private:
            try:
                ts = self.post(to.channel, to.reply_ts, message)
                return replace(to, thread_ts=to.reply_ts or ts)
            except SlackApiError as error:
                if error_code(error) not in SHUT_OUT:
                    raise
        if to.response_url:
            where = {"thread_ts": to.thread_ts} if to.thread_ts else {}
            how = {"response_type": "ephemeral", "replace_original": False, **where, **options}
            if any(
                self._respond(to.response_url, {**body, **how}) for body in (message, _text_only(message))
            ):
                return None
        direct = self._direct(to.user)
        return replace(to, channel=direct, thread_ts=self.post(direct, None, message), private=False)

    def share(self, to: Destination, message: Mapping[str, Any]) -> Destination | None:
        """As `send`, for all to read, in place of the private card whose button was pressed."""
        thread = self.send(
            replace(to, private=False), message, response_type="in_channel", delete_original=True
        )
        if thread and thread.channel == to.channel and to.response_url:
            self._respond(to.response_url, {"delete_original": True})
        return thread

    def upload(self, to: Destination, name: str, content: bytes, comment: str) -> bool:
        """False when the file went by direct message instead: a private reply cannot hold one."""
        file: dict[str, Any] = {"filename": name, "content": content, "initial_comment": comment}
        if to.channel and not to.private:
            try:
                self.client.files_upload_v2(channel=to.channel, thread_ts=to.reply_ts, **file)
                return True
            except SlackApiError as error:
                if error_code(error) not in SHUT_OUT:
                    raise
        direct = self._direct(to.user)
        self.client.files_upload_v2(channel=direct, **file)
        return to.channel in (None, direct)

    def open(self, trigger: str, view: dict[str, Any]) -> bool:
        """False when the trigger has expired."""
        try:
            self.client.views_open(trigger_id=trigger, view=view)
        except SlackApiError as error:
            if error_code(error) != "expired_trigger_id":
                raise
            return False
        return True

    def post(self, channel: str, thread_ts: str | None, message: Mapping[str, Any]) -> str:
        """Its `ts`."""
        where: dict[str, Any] = {"channel": channel, "thread_ts": thread_ts, "unfurl_links": False}
        try:
            return str(self.client.chat_postMessage(**where, **message)["ts"])
        except SlackApiError as error:
            if error_code(error) != "invalid_blocks":
                raise
            return str(self.client.chat_postMessage(**where, **_text_only(message))["ts"])

    def _respond(self, url: str, body: Mapping[str, Any]) -> bool:
        try:
            status = WebhookClient(url, retry_handlers=retry_handlers()).send_dict({**body}).status_code
        except OSError:
            status = 0
        if status != 200:
            log.error("respond failed with status %s", status)
        return status == 200

    def _direct(self, user: str) -> str:
        return self.client.conversations_open(users=user)["channel"]["id"]


def _text_only(message: Mapping[str, Any]) -> dict[str, Any]:
    """Slack refuses a whole message for one block that a workspace lacks, so the text goes alone then."""
    return {"text": message["text"], "mrkdwn": False}
