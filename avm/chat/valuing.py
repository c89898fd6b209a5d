"""The value of the conversation's home, and the verdict on its price."""

from collections.abc import Sequence
from dataclasses import replace

from avm.base.errors import AvmError, Doubt, MissingFact
from avm.base.message import Language, Message, rounded, say
from avm.chat.answer import Answer, refusal
from avm.chat.conversation import Asked, Conversation
from avm.chat.following import followed, operation_of, starts_anew
from avm.chat.steps import steps_for
from avm.chat.turn import Turn
from avm.home.appraisal import Appraisal
from avm.home.property import Property
from avm.home.wording import describe_home
from avm.listings.judge import Judge, Judgement
from avm.places import postal
from avm.valuation.appraiser import Appraiser
from avm.views.cards import adjustment_lines, appraisal_card, change_line
from avm.views.listing_cards import judgement_card


def value(turn: Turn) -> Answer:
    """A new home's value, or the last one's after a follow-up."""
    now, is_new = followed(turn), starts_anew(turn)
    try:
        turn.reading.checked()
        if is_new and (now.price or now.rent):
            answer = _described_with_a_price(turn, now)
        else:
            answer = valued(turn.appraiser, now, turn.language, _notes(turn, is_new))
    except AvmError as error:
        return _refused(turn, now, error, is_new)
    lines = [] if is_new else _change_lines(turn, answer)
    if turn.adjustments and answer.appraisal:
        lines += adjustment_lines(answer.appraisal)[-1:]
    if turn.asks("yield") or (now.price and now.rent):
        lines += _yield_lines(answer, now)
    if turn.asks("verdict") and not answer.judgement:
        return _asking_the_price(answer).led_by(*lines)
    return answer.led_by(*lines)


def valued(
    appraiser: Appraiser, now: Conversation, language: Language, notes: Sequence[Message] = ()
) -> Answer:
    """Raises when there can be no number."""
    operation = now.operation or appraiser.operations[0]
    own = now.owning(operation)
    home = Property(**now.home)
    original = Property(**now.original) if now.original else None
    price = now.rent if operation == "rent" else now.price
    if price:
        judge = Judge(appraiser, language, comparables=own.comparables, adjustments=own.adjustments)
        judgement = judge.price(home, price, operation, notes, based_on=original)
        if judgement.judged() or judgement.appraisal:
            return listing_answer(judgement, now)
    appraisal = appraiser.appraise(
        home,
        operation=operation,
        language=language,
        notes=notes,
        based_on=original,
        comparables=own.comparables,
        adjustments=own.adjustments,
    )
    facts = appraisal.property.stated()
    return Answer(
        "appraisal",
        appraisal_card(appraisal),
        language,
        facts,
        appraisal,
        conversation=now.but(home=facts),
        next_steps=steps_for(appraisal),
    )


def listing_answer(judgement: Judgement, conversation: Conversation | None = None) -> Answer:
    listing, appraisal = judgement.listing, judgement.judged() or judgement.appraisal
    facts = appraisal.property.stated() if appraisal else listing.stated()
    if not conversation:
        # A part payment or an auction's bid must not come back as the price in a follow-up.
        price = None if listing.obstacle else listing.price
        deal = {"rent" if listing.operation == "rent" else "price": price}
        conversation = Conversation(operation=appraisal.operation if appraisal else None).but(**deal)
    return Answer(
        "listing",
        judgement_card(judgement),
        judgement.language,
        facts,
        appraisal,
        judgement,
        conversation=conversation.but(home=facts),
        next_steps=steps_for(appraisal) if appraisal else (),
    )


def _described_with_a_price(turn: Turn, now: Conversation) -> Answer:
    """The text itself may show that its price is not the whole one."""
    answer = valued(turn.appraiser, now, turn.language, turn.reading.notes)
    if not answer.judgement:
        return answer
    judge = Judge(turn.appraiser, turn.language, adjustments=now.adjustments)
    described = judge.description(turn.text, replace(turn.reading, facts=now.home))
    return listing_answer(described, now.but(price=None, rent=None)) if described.listing.obstacle else answer


def _notes(turn: Turn, is_new: bool) -> tuple[Message, ...]:
    """In a follow-up, what the model cannot see leads the answer instead."""
    return () if turn.reading.unseen and not is_new else turn.reading.notes


def _refused(turn: Turn, now: Conversation, error: AvmError, is_new: bool) -> Answer:
    is_question = isinstance(error, Doubt | MissingFact)
    last = turn.conversation
    # A follow-up that cannot be valued leaves the last home as it was.
    kept = now if is_new or is_question or last.is_incomplete else last
    answer = refusal(error, turn.language, now.home, kept)
    if kept is not now:
        return replace(answer, next_steps=())
    if not (isinstance(error, MissingFact) and now.home):
        return answer
    understood = say("so_far", turn.language, home=describe_home(_with_ceps_place(now), turn.language))
    return replace(answer, card=replace(answer.card, lines=(*answer.card.lines, understood)))


def _with_ceps_place(now: Conversation) -> dict[str, object]:
    found = postal.locate(now.home["cep"].replace("-", "")) if now.home.get("cep") else None
    place = {"state": found.state, "city": found.city, "neighborhood": found.neighborhood} if found else {}
    return place | now.home


def _change_lines(turn: Turn, answer: Answer) -> list[str]:
    last, now, language = turn.conversation, answer.conversation, turn.language
    lines = []
    if turn.reading.unseen and not turn.adjustments:
        lines.append(say("cannot_see", language, names=turn.reading.unseen))
    same_operation = operation_of(turn, last) == operation_of(turn, now)
    if not (answer.appraisal and same_operation) or _stated(last) == _stated(now):
        return lines
    try:
        before = valued(turn.appraiser, last.but(price=None, rent=None), language).appraisal
    except AvmError:  # the last home was still incomplete
        return lines
    assert before
    if rounded(before.estimate) == rounded(answer.appraisal.estimate):
        return [say("no_difference", language), *lines]
    if _rooms_went_against(before, answer.appraisal):
        lines.insert(0, say("rooms_in_same_area", language))
    return [change_line(before.estimate, answer.appraisal.estimate, language), *lines]


def _rooms_went_against(before: Appraisal, after: Appraisal) -> bool:
    old, new = before.property, after.property
    if (
        old.bedrooms is None
        or new.bedrooms is None
        or (old.area_m2, before.place) != (new.area_m2, after.place)
    ):
        return False
    return (new.bedrooms - old.bedrooms) * (after.estimate - before.estimate) < 0


def _stated(conversation: Conversation) -> dict[str, object]:
    """JSON turns a tuple into a list."""
    return conversation.home | {"amenities": sorted(conversation.home.get("amenities", ()))}


def _yield_lines(answer: Answer, now: Conversation) -> list[str]:
    appraisal, language = answer.appraisal, answer.language
    if not appraisal or appraisal.operation != "sale":
        return []
    rent = now.rent or (appraisal.rent.estimate if appraisal.rent else None)
    if not rent:
        return [say("yield_unknown", language)]
    price = now.price or appraisal.estimate
    return [
        say(
            "yield_of",
            language,
            percent=100 * 12 * rent / price,
            rent=Message(
                "sum_given" if now.rent else "sum_estimated", amount=rent if now.rent else rounded(rent)
            ),
            price=Message("sum_given" if now.price else "sum_estimated", amount=now.price or rounded(price)),
        )
    ]


def _asking_the_price(answer: Answer) -> Answer:
    appraisal = answer.appraisal
    assert appraisal
    line = say("which_price", answer.language, low=appraisal.likely_low, high=appraisal.likely_high)
    asked = Asked(field="rent" if appraisal.operation == "rent" else "price")
    return answer.led_by(line).asking(asked)
