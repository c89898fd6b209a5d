"""What one number does to the current home in each of its roles, and the question about an unsure one."""

import re
from typing import Any

from avm.base.errors import InputError
from avm.base.folding import fold
from avm.base.message import Message
from avm.chat.adjustment_commands import adjustment_of
from avm.chat.commands import Adjust, ChangeFacts, Command, MovePrice, SetPrice
from avm.chat.interpretation import Interpretation, Option
from avm.chat.utterance import Utterance
from avm.home.facts import BOUNDS, FEES, label
from avm.reading.figures import Number

_PRICE_KINDS: dict[str, Any] = {"price": "asking", "offer": "offer", "opinion": "opinion", "paid": "paid"}
_SIGNS = {"price_rise": 1, "price_drop": -1}
_FACTS = {"area": "area_m2", "lot": "lot_m2"}
_SUMS_NAMED = {
    "condo_fee": r"\b(?:condominio|condo|cond|hoa|taxa)\b",
    "iptu": r"\b(?:iptu|property tax)\b",
    "rent": r"\b(?:aluguel|rent)\b",
    "sale": r"\b(?:venda|sale)\b",
    "price": r"\b(?:preco|price)\b",
}
_CLAUSE_END = r"[,;.!?\n] | (?:e|mas|and|but) "


def command_for(role: str, number: Number, said: Utterance) -> Command | None:
    """None for a role that changes nothing of the home, or that this number cannot have."""
    if not number.value:
        return None
    if role in _SIGNS:
        return _moved(number, said, _SIGNS[role] * number.value)
    if number.is_percent:
        return None
    if role in _PRICE_KINDS:
        return SetPrice(amount=number.value, kind=_PRICE_KINDS[role], may_be_thousands=number.is_bare)
    fact = _FACTS.get(role, role)
    if fact in BOUNDS and BOUNDS[fact][0] <= number.value <= BOUNDS[fact][1]:
        return ChangeFacts(facts={fact: number.value})
    return None


def _moved(number: Number, said: Utterance, size: float) -> Command:
    """A rise or a fall is of the price, unless its clause names another sum."""
    name = sum_named(number, said)
    if name in FEES:
        step = size * said.conversation.home.get(name, 0) / 100 if number.is_percent else size
        is_of_a_month = name == "iptu" and number.per == "month" and not number.is_percent
        return ChangeFacts(by={name: 12 * step if is_of_a_month else step})
    operation: Any = name if name in ("rent", "sale") else None
    if number.is_percent:
        return MovePrice(percent=size, operation=operation)
    return MovePrice(amount=size, operation=operation, may_be_thousands=number.is_bare)


def sum_named(number: Number, said: Utterance) -> str | None:
    """The fee, rent or price that the number's clause names nearest before it, or else after it."""
    text = fold(said.reading.text)
    before = re.split(_CLAUSE_END, text[: number.span[0]])[-1]
    after = re.split(_CLAUSE_END, text[number.span[1] :])[0]
    for clause, nearest in ((before, max), (after, min)):
        found = {at.start(): name for name, word in _SUMS_NAMED.items() for at in re.finditer(word, clause)}
        if found:
            return found[nearest(found)]
    return None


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
    if isinstance(command, ChangeFacts) and command.by:
        return [Option(Message(f"number_is_fee_{role.removeprefix('price_')}"), (command,))]
    if isinstance(command, ChangeFacts):
        return [Option(Message("number_is_fact", fact=label(_FACTS.get(role, role))), (command,))]
    return [Option(Message(f"number_is_{role}"), (command,))]
