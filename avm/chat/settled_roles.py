"""The role of a number that the reader was unsure of, once the message's command has ruled some roles out."""

from avm.chat.intents import Intent
from avm.chat.number_commands import command_for, sum_named
from avm.chat.prices import NEAR_THE_KNOWN, in_full
from avm.chat.utterance import Utterance
from avm.home.facts import FEES
from avm.reading.figures import Number

# At this share of the possible roles' chances, about 2% of the numbers in unseen writers' changes got a
# wrong role that changes something.
SURE_AMONG_THE_POSSIBLE = 0.8
# With less left, it is the command that is in doubt.
_LEAST_POSSIBLE = 0.15
_OF_OTHER_COMMANDS = ("deal", "budget", "position")
_CHANGING_NOTHING = (
    "none", "period", "rate", "other_area", "per_m2", "down_payment", "income",
)  # fmt: skip
_MOVES = ("price_drop", "price_rise")
# Either one is judged against the home's value, and so their chances add up.
_JUDGED = ("price", "offer")


def settled_role(number: Number, said: Utterance, intent: Intent) -> str | None:
    """For a message that is about the current home. None if the role is still unsure."""
    is_alone = not any(map(str.isalpha, said.text))  # its size is all that speaks for any role
    if number.role or is_alone:
        return number.role
    left = {role: chance for role, chance in number.chances if _is_possible(role, number, said, intent)}
    total = sum(left.values())
    if total < _LEAST_POSSIBLE:
        return None
    best = next(iter(left))
    if best == "area":  # it moves the value most, and any bare number looks like one
        return None
    chance = sum(left.get(role, 0) for role in _JUDGED) if best in _JUDGED else left[best]
    return best if chance / total >= SURE_AMONG_THE_POSSIBLE else None


def _is_possible(role: str, number: Number, said: Utterance, intent: Intent) -> bool:
    if role in _CHANGING_NOTHING:
        return True
    if role == "adjustment" and sum_named(number, said) not in FEES:
        return intent.name == "adjust" or intent.has("adjust") or said.conversation.listed == "adjustment"
    if role in _OF_OTHER_COMMANDS or not command_for(role, number, said):
        return False
    if role in (*_JUDGED, *_MOVES):
        return _fits_the_price(role, number, said)
    if role == "condo_fee":  # a much smaller sum is the step by which it moved
        return bool(number.value >= said.conversation.home.get(role, 0) / 2)
    return True


def _fits_the_price(role: str, number: Number, said: Utterance) -> bool:
    """After 900 mil, 850 can be the new price and 50 a cut, but not the other way round."""
    if number.is_ordinal or number.months:
        return False
    if sum_named(number, said) in FEES:
        return role in _MOVES
    operation = said.conversation.operation or "sale"
    known = said.conversation.subject.asking_price(operation)
    if not known or number.is_percent:
        return True
    if role in _JUDGED:
        sizes = (number.value, in_full(number.value))
        return any(NEAR_THE_KNOWN[0] <= size / known <= NEAR_THE_KNOWN[1] for size in sizes)
    is_in_thousands = number.is_bare and operation == "sale" and number.value < 1000
    return (1000 * number.value if is_in_thousands else number.value) < known / 2
