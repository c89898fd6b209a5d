"""Cards as Block Kit. A card's text goes in plain_text, escaped, so it can neither ping nor format."""

import html
import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from avm import AmbiguousPlace, MissingFact
from avm.base import Language, say
from avm.chat import Answer
from avm.views import Card, within_shares

Block = dict[str, Any]
SECTION_CHARS = 3_000
MOST_BLOCKS = 45


def escape(text: str, limit: int = SECTION_CHARS) -> str:
    while len(escaped := html.escape(text, quote=False)) > limit:
        text = text[: min(len(text) - 2, len(text) * limit // len(escaped) - 1)] + "…"
    return escaped


def plain(text: str, limit: int = SECTION_CHARS) -> Block:
    return {"type": "plain_text", "text": escape(text, limit), "emoji": False}


def paragraphs(lines: Iterable[str]) -> list[Block]:
    chunks: list[str] = []
    for line in (escape(line) for line in lines if line):
        if chunks and len(chunks[-1]) + len(line) < SECTION_CHARS:
            chunks[-1] += f"\n{line}"
        else:
            chunks.append(line)
    return [
        {"type": "section", "text": {"type": "plain_text", "text": chunk, "emoji": False}} for chunk in chunks
    ]


def card_blocks(card: Card) -> list[Block]:
    blocks = [{"type": "header", "text": plain(card.title, 150)}] if card.title else []
    blocks += paragraphs(card.lines) + paragraphs(f"⚠️ {warning}" for warning in card.warnings)
    for section in card.sections:
        blocks.append(
            {
                "type": "section",
                "text": {"type": "mrkdwn", "text": f"*{escape(section.title, 200)}*", "verbatim": True},
            }
        )
        blocks += paragraphs(f"• {line}" for line in section.lines)
    footer = [{"type": "context", "elements": [plain(card.footer)]}] if card.footer else []
    return blocks[:MOST_BLOCKS] + footer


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
        "text": escape(answer.card.text()),
        "blocks": blocks + [{"type": "actions", "elements": buttons}] * bool(buttons),
    }


def _chart(title: str, values: Sequence[tuple[str, float]]) -> Block:
    series = {"name": "%", "data": [{"label": label, "value": value} for label, value in values]}
    chart = {"type": "bar", "series": [series], "axis_config": {"categories": [label for label, _ in values]}}
    return {"type": "data_visualization", "title": title[:50], "chart": chart}


def home_view(cards: Sequence[Card], language: Language) -> Block:
    other: Language = "en" if language == "pt" else "pt"
    buttons = [
        button("adjust", say("button_new", language), language=language, facts={}) | {"style": "primary"},
        button("language", say("language_name", other), language=other),
    ]
    first, *others = map(card_blocks, cards)
    return {
        "type": "home",
        "blocks": [*first, {"type": "actions", "elements": buttons}, *(b for card in others for b in card)],
    }
