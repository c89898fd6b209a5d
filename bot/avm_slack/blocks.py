"""Cards as Block Kit. Their text is rich text or escaped plain_text, so it can neither ping nor format."""

import html
import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from avm import AmbiguousPlace, MissingFact
from avm.base import Language, say
from avm.chat import Answer
from avm.views import Card, Section, within_shares

Block = dict[str, Any]
SECTION_CHARS = 3_000
# A message holds 50 blocks; the rest are for its heading, chart and buttons.
MOST_SECTIONS = 40
# A message's own text is all that shows when Slack refuses its blocks. Slack cuts it at 40,000.
TEXT_CHARS = 12_000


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
    return [{"type": "header", "text": plain(card.title, 150)}] if card.title else []


def footer(card: Card) -> list[Block]:
    return [{"type": "context", "elements": [plain(card.footer)]}] if card.footer else []


def warnings(card: Card) -> list[str]:
    return [f"⚠️ {warning}" for warning in card.warnings]


def card_blocks(card: Card) -> list[Block]:
    sections = [section_block(section) for section in card.sections[:MOST_SECTIONS]]
    return header(card) + paragraphs(card.lines) + paragraphs(warnings(card)) + sections + footer(card)


def unfurl_blocks(card: Card) -> list[Block]:
    """An unfurl refuses rich text, so each line is a block."""
    lines = [{"type": "section", "text": plain(line)} for line in (*card.lines, *warnings(card)) if line]
    return header(card) + lines[:MOST_SECTIONS] + footer(card)


def button(action: str, label: str, **state: Any) -> Block:
    return {
        "type": "button",
        "action_id": action,
        "text": plain(label, 75),
        "value": json.dumps(state, ensure_ascii=False),
    }


def short_facts(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Facts that fit in a button's 2,000 characters."""
    return {
        name: textwrap.shorten(v, 120, placeholder="") if isinstance(v, str) else v
        for name, v in facts.items()
    }


def text_message(text: str) -> dict[str, Any]:
    return {"text": escape(text), "blocks": paragraphs([text])}


def late_form_message(facts: Mapping[str, Any], language: Language) -> dict[str, Any]:
    message = text_message(say("form_late", language))
    again = button("adjust", say("button_complete", language), language=language, facts=short_facts(facts))
    return message | {"blocks": [*message["blocks"], {"type": "actions", "elements": [again]}]}


def answer_message(answer: Answer, share_id: str | None = None) -> dict[str, Any]:
    """`share_id` adds the button that posts a private answer to the channel."""
    language, blocks = answer.language, card_blocks(answer.card)
    if answer.tested:
        blocks.insert(2, _chart(say("within_title", language), within_shares(answer.tested.metrics)))
    state = {"language": language, "facts": short_facts(answer.facts)}
    buttons = []
    if answer.appraisal:
        buttons += [
            button(name, say(f"button_{name}", language), **state) for name in ("adjust", "meaning", "report")
        ]
    elif isinstance(answer.error, AmbiguousPlace):
        buttons += [
            button(f"place_{i}", name, place=name[:150], **state)
            for i, name in enumerate(answer.error.candidates[:20])
        ]
    elif isinstance(answer.error, MissingFact):
        buttons.append(button("adjust", say("button_complete", language), **state))
    if share_id and not answer.error:
        buttons.append(button("share", say("button_share", language), id=share_id, **state))
    return {
        "text": escape(answer.card.text(), TEXT_CHARS),
        "blocks": blocks + [{"type": "actions", "elements": buttons}] * bool(buttons),
    }


def _chart(title: str, values: Sequence[tuple[str, float]]) -> Block:
    series = {"name": "%", "data": [{"label": label, "value": value} for label, value in values]}
    chart = {"type": "bar", "series": [series], "axis_config": {"categories": [label for label, _ in values]}}
    return {"type": "data_visualization", "title": title[:50], "chart": chart}
