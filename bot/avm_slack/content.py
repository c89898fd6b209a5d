"""All that a Slack message holds: its words, files and pasted cells, and the messages that it forwards."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from slack_sdk import WebClient

from avm_slack.markup import typed_text
from avm_slack.uploads import Upload

Node = Mapping[str, Any]
PASTED_NAME = "slack.csv"


@dataclass(frozen=True)
class Content:
    text: str = ""  # the sender's own words
    uploads: Sequence[Upload] = ()  # pasted cells and a forward's files too
    forwarded: str | None = None  # someone else's words. Empty for a forward that has none

    def completed(self, client: WebClient) -> "Content":
        """It may ask Slack, so it is for a job and not for a listener."""
        return replace(self, uploads=[upload.completed(client) for upload in self.uploads])


def content_of(message: Node, bot_user: str | None) -> Content:
    text, shares = message.get("text") or "", _shares(message)
    for share in shares:  # a pasted link to the message is no listing's
        text = text.replace(f"<{share.get('from_url')}>".replace("&", "&amp;"), " ")
    forwards = [as_forwarded(share, bot_user) for share in shares]
    uploads = [*_uploads(message), *(upload for forward in forwards for upload in forward.uploads)]
    forwarded = _joined([forward.forwarded for forward in forwards]) if forwards else None
    return Content(typed_text(text), uploads, forwarded)


def as_forwarded(message: Node, bot_user: str | None) -> Content:
    """The bot's own card is no ad: its estimate would be read as an asking price."""
    if bot_user and bot_user in (message.get("user"), message.get("author_id")):
        return Content(forwarded="")
    content = content_of(message, bot_user)
    posted = [typed_text(text) for text in _posted_by_an_app(message)]
    # An app's `text` is often a summary of its blocks, or the same again.
    own = None if any(content.text in text for text in posted) else content.text
    return Content("", content.uploads, _joined(["\n".join(filter(None, [own, *posted])), content.forwarded]))


def _joined(texts: Sequence[str | None]) -> str:
    return "\n\n".join(filter(None, texts))


def _shares(message: Node) -> list[Node]:
    return [one for one in message.get("attachments") or [] if one.get("is_share")]


def _own_attachments(message: Node) -> list[Node]:
    """Neither a forward nor a link's preview."""
    marks = ("is_share", "is_msg_unfurl", "is_app_unfurl", "from_url")
    return [one for one in message.get("attachments") or [] if not any(map(one.get, marks))]


def _blocks(message: Node) -> list[Node]:
    """A forward has its own under `message_blocks`."""
    originals = [one.get("message") or {} for one in message.get("message_blocks") or []]
    holders = (message, *_own_attachments(message), *originals)
    return [block for holder in holders for block in holder.get("blocks") or []]


def _posted_by_an_app(message: Node) -> Iterator[str]:
    """A person's words are all in `text`. A feed of ads writes in blocks, or in attachments."""
    for block in _blocks(message):
        if block.get("type") in ("header", "section"):
            yield from (part["text"] for part in (block.get("text"), *block.get("fields", [])) if part)
    for attachment in _own_attachments(message):
        yield from filter(None, map(attachment.get, ("title", "text")))
        yield from (f"{one.get('title')}: {one.get('value')}" for one in attachment.get("fields") or [])


def _uploads(message: Node) -> list[Upload]:
    tables = dict.fromkeys(_csv(block["rows"]) for block in _blocks(message) if block.get("type") == "table")
    pasted = [Upload(PASTED_NAME, "table", size=len(table), content=table) for table in tables]
    return [*map(Upload.of, message.get("files") or []), *pasted]


def _csv(rows: Sequence[Sequence[Node | None]]) -> bytes:
    """The file that a spreadsheet would have saved of these cells."""
    file = io.StringIO()
    csv.writer(file, delimiter=";").writerows([_shown(cell).strip() for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _shown(node: Node | None) -> str:
    """A cell, or a part of one. A number's `text` is as it was pasted, and so like its column's others."""
    if not node:
        return ""
    if "elements" in node:
        between = "" if node.get("type") == "rich_text_section" else " "
        return between.join(map(_shown, node["elements"]))
    return str(node.get("text") or node.get("url") or node.get("value", ""))
