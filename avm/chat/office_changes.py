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

if TYPE_CHECKING:
    from avm.office.records import OfficeHome

WHICH_LISTING = "listing"  # the field of that question


def open_listing(request: Request, command: OpenListing) -> Request:
    from avm.office import code_in_model, find_homes  # a start with no office loads no database
    from avm.office.codes import off_the_market, offer_for

    office = request.checked_member().office
    homes = find_homes(office, command.code)
    offers = _offers_of_one_home(request, command, homes)
    first = offer_for(command.operation, offers)
    # A source's date is its price's, and the value is wanted for today.
    facts = {name: value for name, value in first.facts.items() if name != "date"}
    subject = Subject(facts=facts, id=first.id, operation=first.operation)
    if (original := code_in_model(office, first)) != first.id:
        subject = subject.but(copy_of=original)
    for offer in offers:
        subject = priced(subject, offer.operation, offer.price)
    request = with_office_home(request, subject)
    request = request.noticing(Message("listing_opened", code=first.id, source=first.source))
    return request.noting(*off_the_market(first, homes))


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
    from avm.office.codes import offers_by_source

    by_source = offers_by_source(homes, command.source)
    if not by_source:
        raise InputError(Message("no_listing_of_code", code=command.code), "question")
    if len(by_source) == 1:
        return by_source.popitem()[1]
    options = [
        Option(
            f"{source}: {describe_home(offers[0].facts, request.language)}",
            (command.model_copy(update={"source": source}),),
        )
        for source, offers in by_source.items()
    ]
    raise Question(Message("which_listing", code=command.code), WHICH_LISTING, options)
