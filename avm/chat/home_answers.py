"""Answers to the questions about one home."""

from collections.abc import Callable

from avm.base.errors import Doubt, InputError, NotCovered
from avm.base.message import Message, say
from avm.chat import price_answers
from avm.chat.answer import Answer
from avm.chat.commands import AskOfHome, HomeTopic
from avm.chat.comparison import compare_homes
from avm.chat.details import detail, for_sale, valued_home
from avm.chat.report_answer import report_answer
from avm.chat.request import Request
from avm.chat.steps import question_for
from avm.chat.valuing import appraisal_of, value, yield_line
from avm.home.facts import FACTS
from avm.home.transfers import transfer_lines, transfers_title
from avm.views import cards
from avm.views.cards import Card, Section


def home_answer(request: Request, command: AskOfHome) -> Answer:
    return _ANSWERS[command.topic](request, command)


def _value(request: Request, command: AskOfHome) -> Answer:
    return value(request)


def _verdict(request: Request, command: AskOfHome) -> Answer:
    request.check_home()
    answer = value(request)
    if answer.judgement or not answer.appraisal:
        return answer
    band = {"low": answer.appraisal.likely_low, "high": answer.appraisal.likely_high}
    return answer.led_by(say("which_price", request.language, **band)).asking("price")


def _yield(request: Request, command: AskOfHome) -> Answer:
    subject, request = request.subject, for_sale(request)
    if subject.has_both_sums:
        if "area_m2" in subject.facts:
            return value(request)  # which gives the yield of those two
        card = Card("", (yield_line(request, None),))
        return Answer("market", card, request.language, conversation=request.now)
    request.check_home()
    return value(request).led_by(yield_line(request, appraisal_of(request, request.subject)))


def _why(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request)
    language = request.language
    drivers = Section(say("drivers_title", language), cards.driver_lines(appraisal))
    lines = [say(key, language) for key in ("why_lines", "limit_unseen", "offer_comparables")]
    return detail(
        valued, [*cards.headline_lines(appraisal), *lines], drivers, cards.comparables_section(appraisal)
    )


def _comparables(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request.but(now=request.now.but(listed="comparable")))
    language = request.language
    own = Section(say("own_title", language), cards.own_comparable_lines(appraisal))
    models = cards.comparables_section(appraisal)
    lines = [cards.own_data_line(appraisal)]
    if not (models.lines or appraisal.own_data):
        lines.append(say("no_comparables_here", language))
    elif request.appraiser.model.about.shareable:
        lines.append(say("only_groups", language))
    if not own.lines:
        lines.append(say("offer_comparables", language))
    return detail(valued, lines, own, models)


def _send_comparables(request: Request, command: AskOfHome) -> Answer:
    request.check_home()
    raise Doubt(Message("send_comparables"), "comparables", ())


def _registered(request: Request, command: AskOfHome) -> Answer:
    if not request.subject.facts:
        raise NotCovered(Message("no_registered"), "question")
    valued, appraisal = valued_home(request)
    transfers, language = appraisal.registered, request.language
    if not transfers:
        raise NotCovered(Message("no_registered"), "question")
    section = Section(transfers_title(transfers, language), transfer_lines(transfers, language))
    return detail(valued, [], section)


def _narrow(request: Request, command: AskOfHome) -> Answer:
    language = request.language
    is_wide = say("range_is_wide", language)
    if not request.subject.facts:
        card = Card(say("range_title", language), (is_wide, say("range_narrows", language)))
        return Answer("help", card, language, conversation=request.now)
    valued, appraisal = valued_home(request)
    ways = (cards.next_facts_line(appraisal), say("offer_comparables", language))
    return detail(valued, [*cards.headline_lines(appraisal), is_wide, *ways])


def _give_fact(request: Request, command: AskOfHome) -> Answer:
    if command.fact not in FACTS:
        raise InputError(Message("unknown_fact", name=command.fact, known=list(FACTS)))
    request.check_home()
    raise question_for(command.fact)


_ANSWERS: dict[HomeTopic, Callable[[Request, AskOfHome], Answer]] = {
    "value": _value,
    "verdict": _verdict,
    "yield": _yield,
    "why": _why,
    "comparables": _comparables,
    "send_comparables": _send_comparables,
    "registered": _registered,
    "narrow": _narrow,
    "give_fact": _give_fact,
    "report": report_answer,
    "summary": price_answers.summary,
    "closing": price_answers.closing_price,
    "list_price": price_answers.list_price,
    "quick_sale": price_answers.quick_sale,
    "offer": price_answers.offer,
    "compare_homes": compare_homes,
}
