"""What one number does to the current home in each of its roles, and the question about an unsure one."""

import datetime
import re
from typing import Any

from avm.base.errors import InputError
from avm.base.message import Message
from avm.chat.commands import Adjust, ChangeFacts, Command, MovePrice, SetPrice
from avm.chat.interpretation import Interpretation, Option
from avm.chat.utterance import Utterance
from avm.home.appraisal import Adjustment
from avm.home.facts import BOUNDS, label
from avm.reading.figures import Number

_PRICE_KINDS: dict[str, Any] = {"price": "asking", "offer": "offer", "opinion": "opinion", "paid": "paid"}
_SIGNS = {"price_rise": 1, "price_drop": -1}
_FACTS = {"area": "area_m2", "lot": "lot_m2", "year_built": "age"}
_REASON = (
    r"(?i)\b(?:por causa d[aeo]s?|pel[ao]s?|porque|pq|pois|por|because(?: of)?|for(?: the)?) "
    r"(?!that|this|isso)([^,;.!?\n]+)"
)


def command_for(role: str, number: Number, said: Utterance) -> Command | None:
    """None for a role that changes nothing of the home, or that this number cannot have."""
    if not number.value:
        return None
    if role in _SIGNS:
        size = _SIGNS[role] * number.value
        if number.is_percent:
            return MovePrice(percent=size)
        return MovePrice(amount=size, may_be_thousands=number.is_bare)
    if number.is_percent:
        return None
    if role in _PRICE_KINDS:
        return SetPrice(amount=number.value, kind=_PRICE_KINDS[role], may_be_thousands=number.is_bare)
    fact = _FACTS.get(role, role)
    value = datetime.date.today().year - number.value if role == "year_built" else number.value
    if fact in BOUNDS and BOUNDS[fact][0] <= value <= BOUNDS[fact][1]:
        return ChangeFacts(facts={fact: value})
    return None


def role_in_a_change(number: Number, said: Utterance) -> str | None:
    """In a message that is surely a change, a verb settles its one number's role: "baixaram 40"."""
    is_led_by_a_verb = number.candidates in (("price_drop",), ("price_rise",), ("offer",))
    return number.candidates[0] if is_led_by_a_verb and len(said.reading.numbers) == 1 else number.role


def adjustment_of(number: Number, said: Utterance, sign: int) -> Adjustment:
    because = re.search(_REASON, said.reading.text[number.span[1] :])
    reason = because[1].strip() if because else ""
    if number.is_percent:
        return Adjustment(reason=reason, percent=sign * number.value)
    return Adjustment(reason=reason, amount=sign * number.value)


def question_about(number: Number, said: Utterance, commands: list[Command]) -> Interpretation | None:
    """None if none of the number's likely roles would change anything."""
    options = [option for role in number.candidates for option in _options(role, number, said)]
    if not options:
        return None
    doubt = InputError(Message("meaning_of_number", number=said.quote(number)), "choice")
    return Interpretation(tuple(commands), doubt, tuple(options))


def _options(role: str, number: Number, said: Utterance) -> list[Option]:
    if role == "adjustment" and number.value and not number.is_bare:
        return [
            Option(Message(key), (Adjust(adjustment=adjustment_of(number, said, sign)),))
            for key, sign in (("number_is_plus", 1), ("number_is_minus", -1))
        ]
    command = command_for(role, number, said)
    if not command:
        return []
    if isinstance(command, ChangeFacts):
        return [Option(Message("number_is_fact", fact=label(_FACTS.get(role, role))), (command,))]
    return [Option(Message(f"number_is_{role}"), (command,))]
