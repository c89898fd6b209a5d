"""Everything that the bot sends to Slack or takes from it."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import httpx
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry import ConnectionErrorRetryHandler, RateLimitErrorRetryHandler, RetryHandler
from slack_sdk.webhook import WebhookClient

from avm import InputError
from avm.base import Message, files, limits
from avm_slack.blocks import escape

FILE_BYTES = 10 * limits.MB
FILE_HOST = httpx.URL("https://files.slack.com")
log = logging.getLogger(__name__)


def retry_handlers() -> list[RetryHandler]:
    return [ConnectionErrorRetryHandler(), RateLimitErrorRetryHandler(max_retry_count=3)]


@dataclass(frozen=True)
class Destination:
    """With a `response_url` the reply is private; with no `channel` either, it is a direct message."""

    user: str
    channel: str | None = None
    thread_ts: str | None = None
    response_url: str | None = None

    @property
    def conversation(self) -> str:
        direct = not self.channel or (self.channel.startswith("D") and not self.thread_ts)
        return self.user if direct else f"{self.channel}/{self.thread_ts or self.user}"


class Outbox:
    def __init__(self, client: WebClient) -> None:
        self.client = client

    def send(self, to: Destination, message: Mapping[str, Any], **options: Any) -> None:
        """Slack refuses a whole message for one block that a workspace lacks, so the text goes alone then."""
        text_only: dict[str, Any] = {"text": message["text"], "mrkdwn": False}
        if to.response_url:
            if any(self._respond(to.response_url, {**body, **options}) for body in (message, text_only)):
                return
            to = Destination(to.user)
        where: dict[str, Any] = {
            "channel": to.channel or self._direct(to.user),
            "thread_ts": to.thread_ts,
            "unfurl_links": False,
        }
        try:
            self.client.chat_postMessage(**where, **message)
        except SlackApiError as error:
            if error.response.get("error") != "invalid_blocks":
                raise
            self.client.chat_postMessage(**where, **text_only)

    def _respond(self, url: str, body: Mapping[str, Any]) -> bool:
        body = {"response_type": "ephemeral", "replace_original": False, **body}
        try:
            status = WebhookClient(url, retry_handlers=retry_handlers()).send_dict(body).status_code
        except OSError:
            status = 0
        if status != 200:
            log.error("respond failed with status %s", status)
        return status == 200

    def _direct(self, user: str) -> str:
        return self.client.conversations_open(users=user)["channel"]["id"]

    def upload(self, to: Destination, name: str, content: bytes, comment: str) -> None:
        channel = to.channel or self._direct(to.user)
        self.client.files_upload_v2(
            channel=channel,
            thread_ts=to.thread_ts,
            filename=name,
            content=content,
            initial_comment=escape(comment),
        )

    def download(self, file: Mapping[str, Any]) -> bytes:
        """The token goes to Slack's own file host only, and no redirect is followed."""
        name, url = (
            file.get("name", ""),
            httpx.URL(file.get("url_private_download") or file.get("url_private") or ""),
        )
        api = httpx.URL(self.client.base_url)
        own = FILE_HOST if api.host == "slack.com" else api
        if (url.scheme, url.netloc) != (own.scheme, own.netloc):
            raise InputError(Message("file_elsewhere"))
        content = bytearray()
        with httpx.stream(
            "GET", url, headers={"Authorization": f"Bearer {self.client.token}"}, timeout=30
        ) as response:
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > FILE_BYTES:
                    raise files.too_large(name, FILE_BYTES)
        return bytes(content)
