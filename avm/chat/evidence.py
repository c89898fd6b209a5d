"""The user's own comparables and adjustments, as a conversation adds and removes them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from avm.base.errors import InputError
from avm.base.message import Message
from avm.chat.answer import Question
from avm.chat.commands import AddComparable, Adjust, Command, Facts, ReadListing, Remove
from avm.chat.differences import describe_adjustment, describe_comparable
from avm.chat.interpretation import Option, option_no
from avm.chat.prices import in_full
from avm.chat.request import Request
from avm.home.facts import FEES, PLACE_FACTS
from avm.home.priced import PricedHome
from avm.listings.judge import Judge

MOST_KEPT = 200
# In one message. Each link is a fetch, and more than these belong in a table.
MOST_PASTED = 12
# "Um igual" has the same plan. It says nothing of these.
_NOT_SHARED = (*PLACE_FACTS, *FEES, "floor", "condition", "furnished", "date")


def with_comparables_read(request: Request, commands: Sequence[Command]) -> list[Command]:
    """Links to comparables are fetched side by side, and not in turn."""
    pages = [one for one in commands if isinstance(one, ReadListing) and one.as_comparable]
    if len(pages) > MOST_PASTED:
        raise InputError(Message("too_many_pasted", most=MOST_PASTED))
    if len(pages) < 2:
        return list(commands)
    with ThreadPoolExecutor(len(pages)) as fetches:
        read = iter(list(fetches.map(partial(comparable_of, request), pages)))
    return [next(read) if command in pages else command for command in commands]


def comparable_of(request: Request, command: ReadListing) -> AddComparable:
    home = Judge(request.appraiser, request.language).comparable(command.url or command.content or "")
    told = {"basis": "sold" if command.is_sold else None, "same_building": command.same_building}
    return AddComparable(home=home.model_copy(update=told))


def add_comparable(request: Request, command: AddComparable) -> Request:
    request.check_home()
    subject, home = request.subject.owning(request.operation), command.home
    if len(subject.comparables) >= MOST_KEPT:
        raise InputError(Message("too_many_kept", most=MOST_KEPT))
    if command.is_like_the_home:
        home = home.model_copy(update=_shared(subject.facts, home) | home.stated())
    elif _lacks_only_its_area(home) and (area := subject.facts.get("area_m2")):
        alike = command.model_copy(update={"is_like_the_home": True})
        options = [Option(Message("yes_same_area", area=area), (alike,)), option_no()]
        raise Question(Message("same_area", area=area), "choice", options)
    if command.may_be_thousands and home.price and (home.operation or request.operation) == "sale":
        home = home.model_copy(update={"price": in_full(home.price)})
    request = request.with_subject(subject.but(comparables=(*subject.comparables, home)))
    return request.but(now=request.now.but(listed="comparable"))


def _lacks_only_its_area(home: PricedHome) -> bool:
    """A table's row or a page is set aside with its reason instead."""
    is_typed = not (home.name or home.url or home.problem)
    return is_typed and bool(home.price) and not home.area_m2


def _shared(facts: Facts, home: PricedHome) -> Facts:
    shared = {name: value for name, value in facts.items() if name not in _NOT_SHARED}
    if home.same_building and not home.stated().keys() & set(PLACE_FACTS):
        return shared | {name: facts[name] for name in PLACE_FACTS if name in facts}
    return shared


def adjust(request: Request, command: Adjust) -> Request:
    """A new adjustment replaces an earlier message's for the same reason."""
    request.check_home()
    subject, new = request.subject.owning(request.operation), command.adjustment
    earlier = request.was.owning(request.operation).adjustments if request.was else ()
    replaced = [one for one in earlier if one.reason.lower() == new.reason.lower()]
    kept = [one for one in subject.adjustments if one not in replaced]
    request = request.with_subject(subject.but(adjustments=(*kept, new)))
    return request.but(now=request.now.but(listed="adjustment"))


def remove(request: Request, what: str, position: int | None) -> Request:
    """`what` is "comparable" or "adjustment". With no position, all of them go."""
    field = f"{what}s"
    listed = getattr(request.subject, field)
    if not listed:
        raise InputError(Message("none_to_remove"))
    kept = ()
    if position is not None:
        index = index_of(position, len(listed))
        kept = (*listed[:index], *listed[index + 1 :])
    return request.with_subject(request.subject.but(**{field: kept}))


def check_only_one(request: Request, what: Any) -> None:
    """Of several, the user says which to remove."""
    subject, language = request.subject, request.language
    if what == "adjustment":
        labels = [describe_adjustment(one, language) for one in subject.adjustments]
    else:
        labels = [", ".join(describe_comparable(one, language)) for one in subject.comparables]
    if len(labels) < 2:
        return
    options = [Option(f"{n}. {label}", (Remove(what=what, position=n),)) for n, label in enumerate(labels, 1)]
    every = Option(Message("option_all"), (Remove(what=what),))
    raise Question(Message("remove_which"), "choice", [*options, every])


def index_of(position: int, count: int) -> int:
    """A position counts from 1, and −1 is the last."""
    if not 1 <= abs(position) <= count:
        raise InputError(Message("no_such_position", position=abs(position), count=count))
    return position - 1 if position > 0 else count + position
