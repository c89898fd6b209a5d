"""Answers to the questions about a home that go beyond its value."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps

from avm.base.errors import MissingFact, NotCovered
from avm.base.message import Message, say
from avm.chat.answer import Answer, Attachment, refusal
from avm.chat.conversation import Conversation
from avm.chat.market_answers import market_answer
from avm.chat.questions import wanted_fact
from avm.chat.steps import question_for
from avm.chat.turn import Turn
from avm.chat.valuing import value, valued as value_of
from avm.home.appraisal import Appraisal
from avm.home.closing import Gap
from avm.home.transfers import transfer_lines, transfers_title
from avm.home.wording import describe_home
from avm.listings.judge import Judgement
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.closing import closing
from avm.views import cards
from avm.views.cards import Card, Section
from avm.views.market_cards import ALIKE_PERCENT, closing_card

Detail = Callable[[Turn, Answer, Appraisal], Answer]


def _once_valued(detail: Detail) -> Callable[[Turn], Answer]:
    """The home is the message's own or the last one. If it cannot be valued, that is the answer."""

    @wraps(detail)
    def answer(turn: Turn) -> Answer:
        if not (turn.has_home or turn.describes):
            return refusal(
                MissingFact(Message("home_first"), "area_m2"), turn.language, None, turn.conversation
            )
        valued = value(turn)
        return detail(turn, valued, valued.appraisal) if valued.appraisal else valued

    return answer


def _only(valued: Answer, appraisal: Appraisal, lines: tuple[str, ...], *sections: Section) -> Answer:
    """The value and the home, and then only what was asked of it."""
    home = describe_home(appraisal.property.stated(), appraisal.language)
    card = Card(
        cards.value_title(appraisal),
        (home, *lines),
        tuple(one for one in sections if one.lines),
        appraisal.warnings,
        cards.footer(appraisal),
    )
    return replace(valued, kind="appraisal", judgement=None, card=card)


@_once_valued
def why(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    language = turn.language
    drivers = Section(say("drivers_title", language), cards.driver_lines(appraisal))
    evidence = cards.comparables_section(appraisal)
    lines = [say("why_lines", language), say("limit_unseen", language)]
    if turn.says("disagrees"):
        lines = [*cards.headline_lines(appraisal), *lines, say("offer_comparables", language)]
    return _only(valued, appraisal, tuple(lines), drivers, evidence)


@_once_valued
def comparables(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    language = turn.language
    own = Section(say("own_title", language), cards.own_comparable_lines(appraisal))
    models = cards.comparables_section(appraisal)
    lines = []
    if appraisal.own_data:
        lines.append(cards.own_data_line(appraisal))
    if not (models.lines or appraisal.own_data):
        lines.append(say("no_comparables_here", language))
    elif turn.appraiser.model.about.shareable:
        lines.append(say("only_groups", language))
    if not own.lines:
        lines.append(say("offer_comparables", language))
    return _only(valued, appraisal, tuple(lines), own, models)


def registered(turn: Turn) -> Answer:
    if turn.has_home:
        return _registered_near_a_home(turn)
    return refusal(NotCovered(Message("no_registered"), "question"), turn.language, None, turn.conversation)


@_once_valued
def _registered_near_a_home(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    if not appraisal.registered:
        return refusal(NotCovered(Message("no_registered")), turn.language, valued.facts, valued.conversation)
    transfers, language = appraisal.registered, turn.language
    return _only(
        valued,
        appraisal,
        (),
        Section(transfers_title(transfers, language), transfer_lines(transfers, language)),
    )


@_once_valued
def report(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    language = turn.language
    draw = partial(_pdf, turn.appraiser, valued.judgement or appraisal)
    pdf = Attachment(say("pdf_file", language), "application/pdf", say("pdf_title", language), draw)
    answer = _only(valued, appraisal, (say("pdf_holds", language), say("limit_laudo", language)))
    return replace(answer, judgement=valued.judgement, kind=valued.kind, attachments=(pdf,))


def _pdf(appraiser: Appraiser, subject: Appraisal | Judgement) -> bytes:
    from avm.views import Agency, home_report  # slow to load

    return home_report(appraiser, subject, "pdf", agency=Agency.from_environment())


@_once_valued
def list_price(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    band = {"estimate": appraisal.estimate, "low": appraisal.likely_low, "high": appraisal.likely_high}
    lines = [say("list_at" if appraisal.basis == "asking" else "list_above", turn.language, **band)]
    if appraisal.closing:
        gap = appraisal.closing if appraisal.basis == "asking" else Gap()
        key = "list_own_discount" if gap.source == "own" else "list_discount"
        lines.append(say(key, turn.language, percent=gap.discount_percent))
    own = Section(say("adjustments_title", turn.language), cards.adjustment_lines(appraisal))
    return _only(valued, appraisal, (*lines, say("time_on_market", turn.language)), own)


def closing_price(turn: Turn) -> Answer:
    if turn.says("rent"):
        return refusal(NotCovered(Message("no_rent_discount")), turn.language, None, turn.conversation)
    if turn.has_home or turn.describes:
        return _closing_of_a_home(turn)
    return replace(market_answer(closing(None), turn.language), conversation=turn.conversation)


@_once_valued
def _closing_of_a_home(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    if appraisal.basis != "asking":
        return _only(
            valued, appraisal, (say("no_discount_due", turn.language, basis=Message(appraisal.basis)),)
        )
    result = closing(appraisal.estimate, valued.conversation.price, appraisal.closing)
    card = closing_card(result, describe_home(valued.facts, turn.language), turn.language)
    if cards.rests_on_deals(appraisal):
        card = replace(card, footer=say("closing_deals_once", turn.language))
    return replace(valued, kind="market", card=card, market=result, judgement=None)


def narrow(turn: Turn) -> Answer:
    if turn.has_home:
        return _narrow_a_home(turn)
    lines = (say("range_is_wide", turn.language), say("range_narrows", turn.language))
    card = Card(say("range_title", turn.language), lines)
    return Answer("help", card, turn.language, conversation=turn.conversation)


@_once_valued
def _narrow_a_home(turn: Turn, valued: Answer, appraisal: Appraisal) -> Answer:
    language = turn.language
    lines = (
        *cards.headline_lines(appraisal),
        say("range_is_wide", language),
        cards.next_facts_line(appraisal),
        say("offer_comparables", language),
    )
    return _only(valued, appraisal, tuple(filter(None, lines)))


def both(turn: Turn) -> Answer:
    last, language = turn.conversation, turn.language
    plain = Conversation(home=last.previous or {}, operation=last.operation)
    earlier = value_of(turn.appraiser, plain, language)
    now = value_of(turn.appraiser, last.but(price=None, rent=None, asked=None), language)
    assert earlier.appraisal and now.appraisal
    lower, higher = sorted((earlier.appraisal, now.appraisal), key=lambda one: one.estimate)
    lines = tuple(
        say(
            "one_of_two", language, home=describe_home(one.property.stated(), language), estimate=one.estimate
        )
        for one in (higher, lower)
    )
    percent = 100 * (higher.estimate / lower.estimate - 1)
    title = say("first_is_dearer" if percent >= ALIKE_PERCENT else "two_are_alike", language, percent=percent)
    card = Card(title, (*lines, cards.error_line(now.appraisal)), footer=cards.footer(now.appraisal))
    return replace(now, card=card, conversation=last)


def yield_of_sums(turn: Turn) -> Answer:
    money = turn.reading.money
    rent, price = money["rent"], money.get("paid") or money["price"]
    sums = {"rent": Message("sum_given", amount=rent), "price": Message("sum_given", amount=price)}
    card = Card("", (say("yield_of", turn.language, percent=100 * 12 * rent / price, **sums),))
    return Answer("market", card, turn.language, conversation=turn.conversation)


def give_fact(turn: Turn) -> Answer:
    name = wanted_fact(turn)
    assert name
    last, doubt = turn.conversation, question_for(name, turn.language)
    return refusal(doubt, turn.language, last.home, last.but(market=None))
