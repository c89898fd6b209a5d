"""What a message makes of the conversation's home: it changes what it names, or it starts another."""

import re
from typing import Any

from avm.chat.conversation import Conversation
from avm.chat.turn import Turn
from avm.home.facts import PLACE_FACTS
from avm.home.vocabulary import Operation

# With another of these it is another market, and the first home's evidence does not go with it.
_MARKET_FACTS = (*PLACE_FACTS, "property_type")
_SUPPOSING = re.compile(r"\b(?:e se|^se|tivesse|fosse|valeria|ficaria|if|would|suppose|(?:what|how) about)\b")


def starts_anew(turn: Turn) -> bool:
    last = turn.conversation
    if not last.home or turn.says("another") or _continues_a_price(turn):
        return True
    if last.asked and last.asked.field == "place" and not (turn.has_place and turn.describes):
        return False
    names_a_home = turn.has_place and (turn.describes or "property_type" in turn.reading.facts)
    if names_a_home and "area_m2" not in last.home and set(PLACE_FACTS) & set(last.home):
        return True
    return turn.reading.starts_anew(last.home)


def followed(turn: Turn) -> Conversation:
    """The conversation with this message's facts, sums and adjustments taken in."""
    reading, last = turn.reading, turn.conversation
    if starts_anew(turn):
        home = reading.facts
        if _continues_a_price(turn) and last.market:
            home = reading.applied_to(last.market.places[0] | last.market.home)
        now = Conversation(home=home, operation="rent" if _asked_rent(turn) else None)
    else:
        home = reading.applied_to(last.home)
        if turn.says("today") and "date" not in reading.facts:
            home = {name: value for name, value in home.items() if name != "date"}
        now = last.but(home=home, original=_original(turn, home), asked=None, market=None)
    if "area_m2" in last.home and home != last.home and not last.is_incomplete:
        now = now.but(previous=last.home)
    now = now.but(
        operation=_operation(turn) or now.operation,
        price=reading.price or now.price,
        rent=reading.rent or now.rent,
    )
    return _with_own(turn, now)


def operation_of(turn: Turn, now: Conversation) -> Operation:
    return now.operation or turn.appraiser.operations[0]


def _continues_a_price(turn: Turn) -> bool:
    """After "quanto tá o metro em Moema?", "e um de 80 m²?" is a home in Moema."""
    market = turn.conversation.market
    return bool(market and len(market.places) == 1 and turn.has_area and not turn.has_place)


def _asked_rent(turn: Turn) -> bool:
    market = turn.conversation.market
    return bool(market and market.by == "rent" and _continues_a_price(turn))


def _original(turn: Turn, home: dict[str, Any]) -> dict[str, Any] | None:
    last = turn.conversation
    # The user's prices may already hold what is now told, such as the building's pool: it must not be added.
    has_own_prices = last.comparables or turn.appraiser.model.about.refined
    if has_own_prices and home != last.home and not _supposes(turn):
        return None
    if last.is_incomplete and not last.original:
        return None
    original = last.original or last.home
    same_market = all(original.get(name) == home.get(name) for name in _MARKET_FACTS)
    return original if same_market and original != home and "area_m2" in original else None


def _supposes(turn: Turn) -> bool:
    """ "E com piscina?" supposes. "E tem piscina" tells."""
    return bool(_SUPPOSING.search(turn.plain)) or (turn.says("what_if") and "?" in turn.text)


def _operation(turn: Turn) -> Operation | None:
    reading = turn.reading
    weighs_letting = reading.rent and turn.conversation.price and turn.says("verdict")  # "alugar compensa?"
    if turn.asks("yield", "closing") or weighs_letting:
        return "sale"
    if reading.operation in ("sale", "rent"):
        return reading.operation
    if reading.price or reading.rent:
        return "sale" if reading.price else "rent"
    if turn.asks("rent", "sale"):
        return "rent" if turn.asks("rent") else "sale"
    return None


def _with_own(turn: Turn, now: Conversation) -> Conversation:
    """A new adjustment for the same reason replaces the old one."""
    if turn.says("without_comparables"):
        now = now.but(comparables=())
    if turn.says("without_adjustments"):
        now = now.but(adjustments=())
    if not turn.adjustments:
        return now
    now = now.owning(operation_of(turn, now))
    by_reason = {one.reason.lower(): one for one in now.adjustments}
    for one in turn.adjustments:
        by_reason.pop(one.reason.lower(), None)
    return now.but(adjustments=(*by_reason.values(), *turn.adjustments))
