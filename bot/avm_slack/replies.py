"""Whole messages: an answer's blocks, its buttons, and text that stands alone."""

from dataclasses import replace
from typing import Any

from avm import MissingFact
from avm.base import say
from avm.chat import Answer, Choice
from avm.views import Card
from avm_slack import blocks, figures
from avm_slack.blocks import Block, button
from avm_slack.outbox import Destination
from avm_slack.state import MOST_CHARS, State

Reply = dict[str, Any]
# A message's own text is all that shows when Slack refuses its blocks. Slack cuts it at 40,000.
TEXT_CHARS = 12_000
MOST_BUTTONS = 25


def text_reply(text: str) -> Reply:
    return {"text": blocks.escape(text), "blocks": blocks.paragraphs([text])}


def text_of(card: Card) -> str:
    return blocks.escape(card.text(), TEXT_CHARS)


def card_reply(card: Card) -> Reply:
    """With no buttons."""
    return {"text": text_of(card), "blocks": blocks.card_blocks(card)}


def late_form_reply(action: str, state: State) -> Reply:
    """`action` is that of the button which opens the form."""
    reply = text_reply(say("form_late", state.language))
    again = button(action, say("button_complete", state.language), state.encoded())
    return reply | {"blocks": reply["blocks"] + _actions([again])}


def answer_reply(answer: Answer, answer_id: str, to: Destination) -> Reply:
    state = State(
        language=answer.language, id=answer_id, conversation=answer.conversation, is_inside=to.is_inside
    )
    tables = {
        table.title: figures.table_block(table, answer.language) for table in answer.tables if table.rows
    }
    about = getattr(answer.error, "field", None) or "choice"
    choices = [
        button(f"{about}_{number}", choice.label, _carrying(state, choice))
        for number, choice in enumerate(answer.choices)
    ]
    steps = [button(step.key, step.label, _carrying(state, step)) for step in answer.next_steps]
    return {
        "text": text_of(answer.card),
        "blocks": [
            *blocks.card_blocks(answer.card, figures.chart_blocks(answer), tables),
            *_actions(choices),
            *_actions(steps),
            *_actions(_own_buttons(answer, state, to.private)),
            *_how_to_reply(answer, to),
        ],
    }


def _carrying(state: State, choice: Choice) -> str:
    """Commands that hold a long text of the user's do not fit. Saying the label then chooses them."""
    value = state.encoded(commands=choice.commands)
    return value if choice.commands and len(value) <= MOST_CHARS else state.encoded(text=choice.text)


def shared_reply(answer: Answer, answer_id: str, to: Destination) -> Reply:
    reply = answer_reply(answer, answer_id, replace(to, private=False))
    byline = {"type": "mrkdwn", "text": say("shared_by", answer.language, user=f"<@{to.user}>")}
    return reply | {"blocks": [{"type": "context", "elements": [byline]}, *reply["blocks"]]}


def lacks_a_fact(answer: Answer) -> bool:
    """Of a home, so that the form can supply it. A market may lack its place too, and costs a sum."""
    if not isinstance(answer.error, MissingFact) or answer.conversation.market:
        return False
    return answer.error.field not in ("price", "rent", "income")


def _own_buttons(answer: Answer, state: State, private: bool) -> list[Block]:
    """Those that Slack adds to the core's."""
    labels = _form_and_help_labels(answer, private)
    buttons = [button(action, say(key, answer.language), state.encoded()) for action, key in labels.items()]
    if private and not answer.error:
        # Once the bot has forgotten the answer, only a plain value can be made again as it was.
        conversation = answer.conversation if answer.kind == "appraisal" else None
        value = state.encoded(conversation=conversation)
        buttons.append(button("share", say("button_share", answer.language), value))
    return buttons


def _form_and_help_labels(answer: Answer, private: bool) -> dict[str, str]:
    """By each button's action. Nobody can type a reply to a private card, so it offers forms."""
    if answer.appraisal:
        return {"adjust": "button_adjust", "meaning": "button_meaning"}
    if private and answer.conversation.awaits_comparables and not answer.next_steps:
        return {"paste": "form_comparables"}
    if lacks_a_fact(answer) or (private and answer.error and answer.facts):
        return {"adjust": "button_complete"}
    return {}


def _how_to_reply(answer: Answer, to: Destination) -> list[Block]:
    """In a channel the bot hears only messages that mention it."""
    in_channel = to.thread_ts and not (to.channel or "").startswith("D")
    if not (in_channel and answer.conversation.asked and not answer.choices):
        return []
    return [{"type": "context", "elements": [blocks.plain(say("mention_to_reply", answer.language))]}]


def _actions(buttons: list[Block]) -> list[Block]:
    return [{"type": "actions", "elements": buttons[:MOST_BUTTONS]}] if buttons else []
