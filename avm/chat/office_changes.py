"""One of the office's listings, or a kept appraisal's home, becomes the current home."""

from typing import TYPE_CHECKING

from avm.base.errors import InputError
from avm.base.message import Message
from avm.chat.answer import Question
from avm.chat.commands import OpenListing
from avm.chat.conversation import Subject
from avm.chat.interpretation import Option
from avm.chat.prices import priced
from avm.chat.request import Request
from avm.home.wording import describe_home
from avm.views.history_cards import day_text

if TYPE_CHECKING:
    from avm.office.records import OfficeHome

WHICH_LISTING = "listing"  # the field of that question


def open_listing(request: Request, command: OpenListing) -> Request:
    from avm.office import code_in_model, find_homes  # a start with no office loads no database

    office = request.checked_member().office
    homes = find_homes(office, command.code)
    offers = _offers_of_one_home(request, command, homes)
    first = next((one for one in offers if one.operation == (command.operation or "sale")), offers[0])
    # A source's date is its price's, and the value is wanted for today.
    facts = {name: value for name, value in first.facts.items() if name != "date"}
    subject = Subject(facts=facts, id=first.id, operation=first.operation)
    if (original := code_in_model(office, first)) != first.id:
        subject = subject.but(copy_of=original)
    for offer in offers:
        subject = priced(subject, offer.operation, offer.price)
    request = with_office_home(request, subject)
    request = request.noticing(Message("listing_opened", code=first.id, source=first.source))
    if deals := [home for home in homes if home.basis == "sold"]:
        return request.noting(Message("listing_closed", code=first.id, price=deals[-1].price))
    if first.status == "withdrawn":
        day = day_text(first.last_seen, request.language)
        return request.noting(Message("listing_withdrawn", code=first.id, day=day))
    return request


def with_office_home(request: Request, subject: Subject) -> Request:
    """One that the conversation already has is replaced, so that it is never compared with itself."""
    others = [
        home for home in request.now.homes if home != subject and not (home.id and home.id == subject.id)
    ]
    now = request.now.but(homes=tuple(others), is_of_an_office=True).with_another(subject)
    return request.but(now=now, was=None, quoted=None, listing=None)


def _offers_of_one_home(
    request: Request, command: OpenListing, homes: list["OfficeHome"]
) -> list["OfficeHome"]:
    """Its sale and its rent. A listing comes before a deal, and an active one before a withdrawn one."""
    homes = [home for home in homes if command.source in (None, home.source)]
    homes = [home for home in homes if home.basis == "asking"] or homes
    homes = [home for home in homes if home.status == "active"] or homes
    if not homes:
        raise InputError(Message("no_listing_of_code", code=command.code), "question")
    by_source = {home.source: home for home in homes}
    if len(by_source) == 1:
        return homes
    options = [
        Option(
            f"{source}: {describe_home(home.facts, request.language)}",
            (command.model_copy(update={"source": source}),),
        )
        for source, home in by_source.items()
    ]
    raise Question(Message("which_listing", code=command.code), WHICH_LISTING, options)
