"""The one function that applies commands to a conversation, and the changes to its list of homes."""

from collections.abc import Callable, Sequence
from typing import Any

from avm.base.errors import InputError, ListingError
from avm.base.folding import words
from avm.base.message import Message
from avm.chat import commands as c, evidence, prices
from avm.chat.answer import Question
from avm.chat.comparison import starts_a_home, with_homes
from avm.chat.conversation import Conversation, Subject
from avm.chat.fact_changes import change_facts, changed_facts
from avm.chat.interpretation import Option
from avm.chat.office_changes import open_listing
from avm.chat.request import Request
from avm.home.facts import PLACE_FACTS
from avm.home.property import family_of
from avm.home.wording import describe_home
from avm.listings.judge import Judge
from avm.listings.listing import Listing


def apply(request: Request, commands: Sequence[c.Command]) -> Request:
    """Raises an `AvmError` for a change that cannot be made, and notes a question about a doubtful one."""
    if sum(map(starts_a_home, commands)) > 1:
        return with_homes(request, commands, apply)
    for at, command in enumerate(commands):
        try:
            request = CHANGES[type(command)](request, command)
        except Question as question:
            if isinstance(command, c.PickHome | c.OpenListing):  # the rest is of a home not yet known
                return request.but(question=question.followed_by(commands[at + 1 :]))
            request = request.but(question=request.question or question)
    return request


def _new_home(request: Request, command: c.NewHome) -> Request:
    subject = Subject(lacks_title=command.lacks_title)
    if request.now.is_incomplete and not request.subject.facts:  # its price came first, and we asked for it
        subject = request.subject.but(lacks_title=command.lacks_title or request.subject.lacks_title)
    if _continues_a_market(request, command.facts):
        market = request.now.market
        assert market
        operation = "rent" if market.by == "rent" else None
        subject = subject.but(facts=market.places[0] | market.home, operation=operation)
    facts = changed_facts(subject.facts, c.ChangeFacts(facts=command.facts))
    now = request.now.with_another(subject.but(facts=facts))
    return request.but(now=now, was=None, quoted=None, listing=None)


def _continues_a_market(request: Request, facts: c.Facts) -> bool:
    """After "quanto tá o metro em Moema?", "e um de 80 m²?" is a home in Moema."""
    market = request.now.market
    if not market or len(market.places) != 1:
        return False
    return "area_m2" in facts and not facts.keys() & set(PLACE_FACTS)


def _change_facts(request: Request, command: c.ChangeFacts) -> Request:
    if not request.now.homes or _continues_a_market(request, command.facts):
        return _new_home(request, c.NewHome(facts=command.facts, lacks_title=bool(command.lacks_title)))
    return change_facts(request, command)


def _read_listing(request: Request, command: c.ReadListing) -> Request:
    if command.as_comparable:
        return evidence.add_comparable(request, evidence.comparable_of(request, command))
    judge = Judge(request.appraiser, request.language)
    try:
        judgement = judge.url(command.url) if command.url else judge.content(command.content or "")
    except ListingError as error:
        return _without_the_link(request, command, error)
    now = with_listing(request.now, judgement.listing)
    return request.but(now=now, was=None, quoted=None, listing=judgement)


def with_listing(last: Conversation, listing: Listing) -> Conversation:
    subject = Subject(facts=listing.stated(), operation=listing.operation)
    if listing.obstacle == prices.NO_TITLE:
        subject = subject.but(lacks_title=True)
    # A part payment or an auction's bid must not come back as the price in a follow-up.
    if listing.obstacle in (None, prices.NO_TITLE):
        subject = prices.priced(subject, listing.operation, listing.price)
    return last.with_another(subject)


def _without_the_link(request: Request, command: c.ReadListing, error: ListingError) -> Request:
    instead: tuple[c.Command, ...] = command.otherwise
    if command.url and command.content and not instead:
        instead = (c.ReadListing(content=command.content),)
    if not instead:
        raise error
    return apply(request, instead).noting(Message(("{cause}", "{cause}"), cause=error.message))


def _set_operation(request: Request, command: c.SetOperation) -> Request:
    return request.with_subject(request.subject.but(operation=command.operation))


def _pick_home(request: Request, command: c.PickHome) -> Request:
    request.check_home()
    homes = request.now.homes
    if command.position is not None:
        return _at_home(request, evidence.index_of(command.position, len(homes)))
    found = [at for at, home in enumerate(homes) if _has(home.facts, command.facts)]
    if not command.facts and len(homes) > 1:  # "volta no outro"
        found.remove(request.now.current)
    if not found:
        raise InputError(Message("no_such_home"))
    if len(found) == 1:
        return _at_home(request, found[0])
    labels = {at: describe_home(homes[at].facts, request.language) for at in found}
    options = [Option(f"{at + 1}. {label}", (c.PickHome(position=at + 1),)) for at, label in labels.items()]
    raise Question(Message("which_home"), "choice", options)


def _has(facts: c.Facts, wanted: c.Facts) -> bool:
    return all(_is_alike(name, facts.get(name), value) for name, value in wanted.items() if value)


def _is_alike(name: str, known: Any, wanted: Any) -> bool:
    if name == "property_type":
        return wanted in (known, family_of(known or ""))
    if name == "amenities":
        return set(wanted) <= set(known or ())
    if isinstance(wanted, str):
        return words(wanted) == words(str(known))
    return bool(known == wanted)


def _at_home(request: Request, index: int) -> Request:
    now = request.now.but(current=index, market=None, asked=None)
    notice = Message("now_home", n=index + 1, home=describe_home(now.home, request.language))
    return request.but(now=now, was=now.subject, quoted=None, listing=None).noticing(notice)


def _remove(request: Request, command: c.Remove) -> Request:
    what = command.what or _last_listed(request, command)
    if what != "home":
        if command.is_one and command.position is None:
            evidence.check_only_one(request, what)
        return evidence.remove(request, what, command.position)
    request.check_home()
    now = request.now
    index = now.current if command.position is None else evidence.index_of(command.position, len(now.homes))
    gone = Message("home_removed", home=describe_home(now.homes[index].facts, request.language))
    homes = (*now.homes[:index], *now.homes[index + 1 :])
    current = max(now.current - 1, 0) if index <= now.current else now.current
    now = now.but(homes=homes, current=current, market=None, asked=None)
    return request.but(now=now, was=now.subject, quoted=None, listing=None).noticing(gone)


def _last_listed(request: Request, command: c.Remove) -> str:
    now = request.now
    sizes = {"comparable": len(now.comparables), "adjustment": len(now.adjustments), "home": len(now.homes)}
    lists: list[str]
    if command.position is None:  # "tira isso" must not empty a whole list
        lists = [name for name in ("comparable", "adjustment") if sizes[name] == 1 and name == now.listed]
    elif now.listed:  # even if empty: after the model's comparables, "the second" is no home
        lists = [now.listed]
    else:
        lists = [name for name in ("comparable", "adjustment") if sizes[name]]
        lists += ["home"] if sizes["home"] > 1 else []
    if not lists:
        raise InputError(Message("remove_what"))
    return lists[0]


def _undo(request: Request, command: c.Undo) -> Request:
    last = request.now
    if last.asked and last.asked.changed_nothing:
        return request.but(now=last.but(asked=None)).noticing(Message("nothing_changed"))
    if not last.history:
        raise InputError(Message("nothing_to_undo"))
    now = last.but(**dict(last.history[-1]), history=last.history[:-1], asked=None)
    request = request.but(now=now, quoted=None, listing=None).noticing(Message("undone"))
    if (now.current, len(now.homes)) == (last.current, len(last.homes)) or not now.home:
        return request.but(was=last.subject if now.home else now.subject)
    return _at_home(request, now.current).but(now=now)


CHANGES: dict[type, Callable[[Request, Any], Request]] = {
    c.NewHome: _new_home,
    c.ReadListing: _read_listing,
    c.OpenListing: open_listing,
    c.ChangeFacts: _change_facts,
    c.SetPrice: prices.set_price,
    c.MovePrice: prices.move_price,
    c.SetOperation: _set_operation,
    c.AddComparable: evidence.add_comparable,
    c.Adjust: evidence.adjust,
    c.Remove: _remove,
    c.PickHome: _pick_home,
    c.Undo: _undo,
}
