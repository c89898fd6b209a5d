"""Cards as Block Kit. Their text is rich text or escaped plain_text, so it can neither ping nor format."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from avm.views import Card, Section

Block = dict[str, Any]
SECTION_CHARS = 3_000
# A message holds 50 blocks; the rest are for its heading, chart and buttons.
MOST_SECTIONS = 36
HEADER_CHARS = 150


def escape(text: str, limit: int = SECTION_CHARS) -> str:
    while len(escaped := html.escape(text, quote=False)) > limit:
        text = text[: min(len(text) - 2, len(text) * limit // len(escaped) - 1)] + "…"
    return escaped


def plain(text: str, limit: int = SECTION_CHARS) -> Block:
    return {"type": "plain_text", "text": escape(text, limit), "emoji": False}


def literal(text: str, **style: bool) -> Block:
    """Slack reads no markup in rich text, so this needs no escaping."""
    run: Block = {"type": "text", "text": text[:SECTION_CHARS]}
    return {"type": "rich_text_section", "elements": [run | {"style": style} if style else run]}


def paragraphs(lines: Iterable[str]) -> list[Block]:
    """Rich text, because plain_text runs lines together."""
    parts = [literal(line) for line in lines if line]
    return [{"type": "rich_text", "elements": parts}] if parts else []


def section_block(section: Section) -> Block:
    parts = [literal(section.title, bold=True)] if section.title else []
    if items := [literal(line) for line in section.lines if line]:
        parts.append({"type": "rich_text_list", "style": "bullet", "elements": items})
    return {"type": "rich_text", "elements": parts}


def header(card: Card) -> list[Block]:
    if len(escape(card.title)) > HEADER_CHARS:  # cutting it could lose its figure
        return [{"type": "section", "text": plain(card.title)}]
    return [{"type": "header", "text": plain(card.title)}] if card.title else []


def footer(card: Card) -> list[Block]:
    return [{"type": "context", "elements": [plain(line)]} for line in card.footer.splitlines() if line]


def warnings(card: Card) -> list[str]:
    return [f"⚠️ {warning}" for warning in card.warnings]


def card_blocks(
    card: Card, charts: Sequence[Block] = (), tables: Mapping[str, Block] | None = None
) -> list[Block]:
    """A table stands in for the section of the same title."""
    sections = [(tables or {}).get(one.title) or section_block(one) for one in card.sections[:MOST_SECTIONS]]
    return [
        *paragraphs([card.lead]),
        *header(card),
        *paragraphs(card.lines),
        *paragraphs(warnings(card)),
        *charts,
        *sections,
        *footer(card),
    ]


def unfurl_blocks(card: Card) -> list[Block]:
    """An unfurl refuses rich text, so each line is a block."""
    lines = [{"type": "section", "text": plain(line)} for line in (*card.lines, *warnings(card)) if line]
    return header(card) + lines[:MOST_SECTIONS] + footer(card)


def button(action: str, label: str, value: str) -> Block:
    return {"type": "button", "action_id": action, "text": plain(label, 75), "value": value}
