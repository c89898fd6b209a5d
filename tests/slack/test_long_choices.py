"""A choice whose commands are too long for a button."""

from avm import Adjustment, InputError
from avm.base import Message
from avm.chat import ask, commands as c
from avm.chat.answering import answer
from avm.chat.interpretation import Interpretation, Option
from avm_slack.outbox import Destination
from avm_slack.replies import answer_reply
from avm_slack.state import MOST_CHARS, State


def test_its_button_fits_and_still_chooses_it(starter):
    adjustment = Adjustment(percent=5, reason="vista " * 500)
    option = Option("Somar", (c.Adjust(adjustment=adjustment),))
    doubt = Interpretation(doubt=InputError(Message("which_meaning"), "choice"), options=(option,))
    asked = answer(starter, doubt, ask(starter, "apto 80 m² em Moema, São Paulo").conversation, "pt")
    blocks = answer_reply(asked, "id", Destination(user="U1", channel="D1"))["blocks"]
    value = next(block for block in blocks if block["type"] == "actions")["elements"][0]["value"]
    assert len(value) <= MOST_CHARS
    chosen = ask(starter, State.model_validate_json(value).text, asked.conversation)
    assert chosen.conversation.adjustments == (adjustment,)
