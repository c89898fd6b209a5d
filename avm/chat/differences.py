"""What a message changed, in words. An answer begins with it, so that a mistake shows at once.

It is found by comparing the home with what it was, so no command can change anything unseen.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from avm.base.message import Language, Message, money, number
from avm.chat.commands import Facts, SetPrice
from avm.chat.conversation import Subject
from avm.chat.request import Request
from avm.home.appraisal import Adjustment
from avm.home.facts import FACTS, FEES, PLACE_FACTS
from avm.home.priced import PricedHome
from avm.home.wording import capitalized, describe_facts, describe_home, describe_place, phrase

_SUMS = {"price": Message("price"), "rent": Message("rent"), "paid": Message("price_paid")}
# Of one comparable, and of several.
_ADDED = ("comparable_added", "comparables_added")
_REMOVED = ("comparable_removed", "comparables_removed")
_QUOTED = {"offer": Message("sum_offer"), "opinion": Message("sum_opinion")}


def lead(request: Request) -> str:
    language, now = request.language, request.now
    changes = list(request.notices)
    if request.was:
        changes += differences(request.was, request.subject, language)
    elif len(now.homes) > 1 and now.home and not now.subject.id:  # an office's is named by its code
        changes.append(Message("now_home", n=now.current + 1, home=describe_home(now.home, language)))
    if request.quoted and request.quoted.kind in _QUOTED:
        changes.append(_quoted(request.quoted, request.subject))
    return "; ".join(capitalized(change.text(language)) for change in changes)


def differences(was: Subject, now: Subject, language: Language) -> Iterator[Message]:
    yield from _of_facts(was.facts, now.facts, language)
    for field, name in _SUMS.items():
        old, new = getattr(was, field), getattr(now, field)
        if old != new:
            yield _of_a_sum(name, old, new)
    if was.lacks_title != now.lacks_title:
        yield Message("now_no_title" if now.lacks_title else "now_has_title")
    if now.own_operation:
        was = was.owning(now.own_operation)
    yield from _of_comparables(_less(was.comparables, now.comparables), _REMOVED, language)
    yield from _of_comparables(_less(now.comparables, was.comparables), _ADDED, language)
    for one in _less(was.adjustments, now.adjustments):
        yield Message("adjustment_removed", which=describe_adjustment(one, language))
    for one in _less(now.adjustments, was.adjustments):
        yield Message("adjustment_added", which=describe_adjustment(one, language))


def describe_adjustment(adjustment: Adjustment, language: Language) -> str:
    size = adjustment.percent or adjustment.amount or 0
    text = f"{number(size, language, 1)}%" if adjustment.percent else money(size, language)
    signed = f"+{text}" if size > 0 else text
    return f"{signed} ({adjustment.reason})" if adjustment.reason else signed


def describe_comparable(home: PricedHome, language: Language) -> list[str]:
    key = "comparable_sold" if home.basis == "sold" else "comparable_asked"
    price = Message(key if home.price else "comparable_unread", price=home.price)
    return [price.text(language), *describe_facts({"area_m2": home.area_m2}, language)]


def side_of(percent: float) -> dict[str, Any]:
    """For "{percent}% {side}"."""
    return {"percent": abs(percent), "side": Message("below" if percent < 0 else "above")}


def _of_facts(was: Facts, now: Facts, language: Language) -> Iterator[Message]:
    if any(was.get(name) != now.get(name) for name in PLACE_FACTS):
        yield _of_the_place(now)
    for name in FACTS:
        if name not in (*PLACE_FACTS, "amenities") and was.get(name) != now.get(name):
            yield _of_a_fact(name, now.get(name), language)
    old, new = was.get("amenities", ()), now.get("amenities", ())
    for key, names in (("now_with", _less(new, old)), ("now_without", _less(old, new))):
        if names:
            yield Message(key, names=[Message(name) for name in names])


def _of_the_place(facts: Facts) -> Message:
    point = f"{facts.get('latitude', '')} {facts.get('longitude', '')}".strip()
    place = ", ".join(filter(None, (describe_place(facts), facts.get("cep")))) or point
    return Message("now_is" if place else "now_unknown", name=Message("place"), value=place)


def _of_a_fact(fact: str, value: Any, language: Language) -> Message:
    name = Message(FACTS[fact].words)
    if value is None:
        return Message("now_unknown", name=name)
    if fact in (*FEES, "year_built"):
        return phrase(fact, value)
    if FACTS[fact].bounds and not FACTS[fact].unit:
        return Message("now_number", name=name, value=value)
    if unit := FACTS[fact].unit:
        return Message(
            "now_is", name=name, value=f"{number(value, language, 2)} {Message(unit).text(language)}"
        )
    return Message("now_is", name=name, value=describe_facts({fact: value}, language) or value)


def _of_a_sum(name: Message, old: float | None, new: float | None) -> Message:
    if not new:
        return Message("now_unknown", name=name)
    return Message("now_money_was" if old else "now_money", name=name, value=new, old=old)


def _quoted(command: SetPrice, subject: Subject) -> Message:
    said = Message("now_money", name=_QUOTED[command.kind], value=command.amount)
    price = subject.asking_price(command.operation or "sale")
    if not price:
        return said
    return Message("against_asking", sum=said, price=price, **side_of(100 * (command.amount / price - 1)))


def _of_comparables(
    homes: Sequence[PricedHome], keys: tuple[str, str], language: Language
) -> Iterator[Message]:
    if len(homes) > 1:
        yield Message(keys[1], n=len(homes))
    elif homes:
        yield Message(keys[0], which=describe_comparable(homes[0], language))


def _less(items: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    """Each of `others` takes away one of `items`."""
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left
