"""Commands change the conversation, and what they ask is answered. No words of the user's reach here."""

from avm.base.message import Language
from avm.chat.answer import Answer
from avm.chat.conversation import Conversation
from avm.chat.interpretation import Interpretation
from avm.valuation.appraiser import Appraiser


def answer(
    appraiser: Appraiser, interpretation: Interpretation, conversation: Conversation, language: Language
) -> Answer:
    """Never raises an `AvmError`."""
    raise NotImplementedError
