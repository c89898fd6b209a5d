"""The App Home: how to ask, the tested error, and what is covered."""

from dataclasses import replace

from avm import Appraiser, chat
from avm.base import Language, say
from avm_slack.blocks import Block, button, card_blocks
from avm_slack.state import State


def home_view(appraiser: Appraiser, language: Language) -> Block:
    other: Language = "en" if language == "pt" else "pt"
    blank = State(language=language, conversation=chat.Conversation())
    buttons = [
        button("adjust", say("button_new", language), blank.encoded()) | {"style": "primary"},
        button("language", say("language_name", other), State(language=other).encoded()),
    ]
    how_to_ask = replace(chat.help_answer(appraiser, language).card, footer=say("slack_help", language))
    tested = replace(chat.metrics_answer(appraiser, "", language).card, sections=())
    covered = replace(chat.places_answer(appraiser, None, language).card, sections=())
    return {
        "type": "home",
        "blocks": [
            *card_blocks(how_to_ask),
            {"type": "actions", "elements": buttons},
            *card_blocks(tested),
            *card_blocks(covered),
        ],
    }
