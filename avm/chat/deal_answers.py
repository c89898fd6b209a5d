"""A closed deal is shown back, and is stored once the person who told of it confirms."""

import hashlib
from typing import TYPE_CHECKING

from avm.base.errors import InputError
from avm.base.message import Language, Message, say
from avm.chat.answer import Answer, choice_of
from avm.chat.commands import ProposeDeal, RecordDeal
from avm.chat.interpretation import Option, option_no
from avm.chat.prices import NEAR_THE_KNOWN, in_full
from avm.chat.request import Request
from avm.chat.valuing import appraisal_of
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.home.wording import describe_home
from avm.views.cards import Card

if TYPE_CHECKING:
    from avm.office.history import Member
    from avm.office.records import OfficeHome

# An estimate errs more than an owner's price moves.
_NEAR_THE_ESTIMATE = (1 / 2, 2)


def propose_deal(request: Request, command: ProposeDeal) -> Answer:
    member, language = _recorder(request), request.language
    request.check_home()
    operation = command.operation or request.operation
    price = _price(command, operation)
    subject = request.subject.but(operation=operation)
    appraisal = appraisal_of(request, subject)  # which asks for whatever the home lacks
    told = {"price": price, "operation": operation, "basis": "sold", "date": command.month}
    deal = PricedHome(**appraisal.property.stated() | told)
    deal = deal.model_copy(update={"id": subject.id or command.code or _code_for(deal)})
    recorded = _recorded(member, deal)
    known = _far_from(price, subject.asking_price(operation), appraisal.estimate)
    lines = (*_lines(deal, language), say("deal_is_shared", language))
    warnings = [say("deal_far", language, known=known)] if known else []
    if subject.original:
        warnings.append(say("deal_of_changed_facts", language))
    if recorded and recorded.price != price:
        warnings.append(say("deal_replaces", language, price=recorded.price))
    title = say("deal_question", language)
    card = Card(f"{title} ({subject.id})" if subject.id else title, lines, warnings=tuple(warnings))
    record = RecordDeal(home=deal, by=member.person, replaces=_digest(recorded))
    yes = Option(Message("deal_yes_far" if known else "deal_yes"), (record,))
    answer = Answer("office", card, language, conversation=request.now.but(is_of_an_office=True))
    return answer.asking("choice", [choice_of(option, language) for option in (yes, option_no())])


def record_deal(request: Request, command: RecordDeal) -> Answer:
    from avm import office  # fitting loads pandas
    from avm.office.sources import kept_facts

    member, deal, language = _recorder(request), command.home, request.language
    if member.person != command.by:
        raise InputError(Message("deal_of_another"), "question")
    recorded = _recorded(member, deal)
    is_known = recorded and (recorded.price, recorded.facts) == (deal.price, kept_facts(deal.stated()))
    if not is_known:
        if _digest(recorded) != command.replaces:
            raise InputError(Message("deal_outdated", code=deal.id), "question")
        office.record_deal(member.office, deal, member.person)
    card = Card(
        say("deal_known" if is_known else "deal_recorded", language, code=deal.id), _lines(deal, language)
    )
    return Answer("office", card, language, conversation=request.now.but(asked=None))


def _recorded(member: "Member", deal: PricedHome) -> "OfficeHome | None":
    """The deal that recording this one would replace."""
    from avm.office.updating import corrected_by

    return corrected_by(member.office, deal)


def _digest(recorded: "OfficeHome | None") -> str | None:
    if not recorded:
        return None
    return hashlib.sha256(recorded.model_dump_json(include={"facts", "prices"}).encode()).hexdigest()[:16]


def _recorder(request: Request) -> "Member":
    member = request.checked_member()
    if not (member.may_record and member.person):
        raise InputError(Message("deal_not_here"), "question")
    return member


def _price(command: ProposeDeal, operation: Operation) -> float:
    price = in_full(command.price) if command.may_be_thousands and operation == "sale" else command.price
    least, most = PRICE_BOUNDS if operation == "sale" else RENT_BOUNDS
    if not least <= price <= most:
        raise InputError(Message("deal_no_such_price", price=price), "question")
    return price


def _code_for(deal: PricedHome) -> str:
    """The same deal gets the same code, so one that two people tell of counts once."""
    digest = hashlib.sha256(deal.model_dump_json().encode()).hexdigest()
    return f"NEG{int(digest, 16) % 10**7:07}"


def _far_from(price: float, asking: float | None, estimate: float) -> float | None:
    """The sum that makes this price hard to believe, if any does."""
    for known, (least, most) in ((asking, NEAR_THE_KNOWN), (estimate, _NEAR_THE_ESTIMATE)):
        if known and not least <= price / known <= most:
            return known
    return None


def _lines(deal: PricedHome, language: Language) -> tuple[str, str]:
    key = "deal_of_rent" if deal.operation == "rent" else "deal_of_sale"
    closed = say(key, language, price=deal.price, month=deal.date)
    return closed, describe_home(deal.model_dump(exclude_none=True, exclude={"date"}), language)
