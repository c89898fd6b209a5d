"""The value of the conversation's home, and the verdict on its price."""

from avm.base.errors import AvmError
from avm.base.message import Message, rounded, say
from avm.chat.answer import Answer
from avm.chat.conversation import Conversation, Subject
from avm.chat.request import Request
from avm.chat.steps import steps_for
from avm.home.appraisal import Appraisal
from avm.home.property import Property
from avm.listings.judge import Judge, Judgement
from avm.valuation.known_codes import is_known_code
from avm.views.cards import adjustment_lines, appraisal_card, change_line
from avm.views.listing_cards import judgement_card
from avm.views.strategy_cards import offer_line

NO_TITLE = "no_title"  # the one obstacle that is the home's, and not one price's


def appraisal_of(request: Request, subject: Subject) -> Appraisal:
    """With the user's comparables and adjustments. Raises when there can be no number."""
    operation = subject.operation or request.appraiser.operations[0]
    own = subject.owning(operation)
    return request.appraiser.appraise(
        Property(**subject.facts),
        operation=operation,
        language=request.language,
        notes=request.notes,
        id=_known_id(request, subject),
        based_on=_original(subject),
        comparables=own.comparables,
        adjustments=own.adjustments,
    )


def judgement_of(request: Request) -> Judgement | None:
    """Of the sum that the message quoted, or else of the home's own price. None if there is neither."""
    subject, operation, quoted = request.subject, request.operation, request.quoted
    if request.listing and not quoted:
        return request.listing
    price = quoted.amount if quoted else subject.asking_price(operation)
    if not price:
        return None
    own = subject.owning(operation)
    judge = Judge(
        request.appraiser, request.language, comparables=own.comparables, adjustments=own.adjustments
    )
    judgement = judge.price(
        Property(**subject.facts),
        price,
        operation,
        request.notes,
        _original(subject),
        _obstacle(request),
        _known_id(request, subject),
    )
    if quoted and quoted.kind != "asking":
        judgement = _negotiated_from(subject.price, judgement)
    return judgement if judgement.judged() or judgement.appraisal else None


def _negotiated_from(asking_price: float | None, judgement: Judgement) -> Judgement:
    """Talks start from what is asked, and not from an offer or another's valuation."""
    if not (judgement.strategy and judgement.appraisal):
        return judgement
    appraisal = judgement.appraisal.with_strategy(asking_price)
    return judgement.model_copy(update={"appraisal": appraisal, "strategy": appraisal.strategy})


def _obstacle(request: Request) -> str | None:
    if request.quoted and request.quoted.obstacle:
        return request.quoted.obstacle
    return NO_TITLE if request.subject.lacks_title and request.operation == "sale" else None


def _known_id(request: Request, subject: Subject) -> str | None:
    """A listing that the model never learned from has nothing to leave out, and needs no warning of it."""
    code = subject.copy_of or subject.id
    return code if code and is_known_code(code, request.appraiser.model, ()) else None


def _original(subject: Subject) -> Property | None:
    return Property(**subject.original) if subject.original else None


def valued(request: Request) -> Answer:
    """Raises when there can be no number."""
    if judgement := judgement_of(request):
        return _as_quoted(judged(judgement, request.now), request)
    appraisal = appraisal_of(request, request.subject)
    facts = appraisal.property.stated()
    answer = Answer(
        "appraisal",
        appraisal_card(appraisal),
        request.language,
        facts,
        appraisal,
        conversation=request.now.with_subject(request.subject.but(facts=facts)),
        next_steps=steps_for(appraisal),
    )
    if request.subject.lacks_title and appraisal.operation == "sale":
        return answer.warning_of(say("value_with_title", request.language))
    return answer


def _as_quoted(answer: Answer, request: Request) -> Answer:
    """An offer or another's valuation is no asking price, and the card's lead already names it."""
    quoted = request.quoted
    if not quoted or quoted.kind == "asking":
        return answer
    as_asked = say(f"price_{request.operation}", request.language, price=quoted.amount)
    return answer.with_card(lines=tuple(line for line in answer.card.lines if line != as_asked))


def judged(judgement: Judgement, now: Conversation) -> Answer:
    appraisal = judgement.judged() or judgement.appraisal
    facts = appraisal.property.stated() if appraisal else judgement.listing.stated()
    return Answer(
        "listing",
        judgement_card(judgement),
        judgement.language,
        facts,
        appraisal,
        judgement,
        conversation=now.with_subject(now.subject.but(facts=facts)),
        next_steps=steps_for(appraisal) if appraisal else (),
    )


def value(request: Request) -> Answer:
    """With the difference that the message made to it."""
    answer, subject = valued(request), request.subject
    if not answer.appraisal:
        return answer
    lines = _change_lines(request, answer.appraisal)
    if request.offer and answer.judgement and answer.judgement.strategy:
        lines.append(offer_line(answer.appraisal, answer.judgement.strategy, request.offer))
    lines += adjustment_lines(answer.appraisal)[-1:]
    if subject.has_both_sums:
        lines.append(yield_line(request, None))
    return answer.led_by(*lines)


def yield_line(request: Request, sale: Appraisal | None) -> str:
    """From the sums that the user gave, and estimates of the others."""
    subject = request.subject
    given_price = subject.paid or subject.price
    rent = subject.rent or (sale.rent.estimate if sale and sale.rent else None)
    price = given_price or (sale.estimate if sale else None)
    if not (rent and price):
        return say("yield_unknown", request.language)
    sums = {"rent": _sum(subject.rent, rent), "price": _sum(given_price, price)}
    return say("yield_of", request.language, percent=100 * 12 * rent / price, **sums)


def _sum(given: float | None, used: float) -> Message:
    return Message("sum_given", amount=given) if given else Message("sum_estimated", amount=rounded(used))


def _change_lines(request: Request, after: Appraisal) -> list[str]:
    was, language = request.was, request.language
    if not was or was.facts == request.subject.facts:
        return []
    try:
        before = appraisal_of(request, was)
    except AvmError:  # the home was still incomplete
        return []
    if before.operation != after.operation:
        return []
    if rounded(before.estimate) == rounded(after.estimate):
        return [say("no_difference", language)]
    lines = [change_line(before.estimate, after.estimate, language)]
    if _rooms_went_against(before, after):
        lines.append(say("rooms_in_same_area", language))
    return lines


def _rooms_went_against(before: Appraisal, after: Appraisal) -> bool:
    old, new = before.property, after.property
    if old.bedrooms is None or new.bedrooms is None:
        return False
    if (old.area_m2, before.place) != (new.area_m2, after.place):
        return False
    return (new.bedrooms - old.bedrooms) * (after.estimate - before.estimate) < 0
