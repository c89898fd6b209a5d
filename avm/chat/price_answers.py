"""What to ask, to offer and to expect for a home. All follow the user's comparables and adjustments."""

from dataclasses import replace

from avm.base.errors import NotCovered
from avm.base.message import Message, say
from avm.chat.answer import Answer
from avm.chat.commands import AskOfHome
from avm.chat.details import detail, for_sale, valued_home
from avm.chat.differences import describe_adjustment, side_of
from avm.chat.market_answers import market_answer
from avm.chat.request import Request
from avm.home.appraisal import Appraisal
from avm.home.closing import Gap
from avm.home.wording import describe_home
from avm.valuation.markets.closing import closing
from avm.views import cards
from avm.views.cards import Card, Section
from avm.views.market_cards import closing_card


def band_of(appraisal: Appraisal) -> dict[str, float]:
    """The estimate and the middle half of prices, with the user's adjustments."""
    factor = appraisal.adjusted.estimate / appraisal.estimate if appraisal.adjusted else 1
    band = {"estimate": appraisal.estimate, "low": appraisal.likely_low, "high": appraisal.likely_high}
    return {name: factor * amount for name, amount in band.items()}


def list_price(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request)
    language = request.language
    lines = [say("list_at" if appraisal.basis == "asking" else "list_above", language, **band_of(appraisal))]
    if appraisal.closing:
        gap = appraisal.closing if appraisal.basis == "asking" else Gap()
        key = "list_own_discount" if gap.source == "own" else "list_discount"
        lines.append(say(key, language, percent=gap.discount_percent))
    return _advice(valued, appraisal, lines)


def quick_sale(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(for_sale(request))
    return _advice(valued, appraisal, [say("quick_sale_at", request.language, **band_of(appraisal))])


def _advice(valued: Answer, appraisal: Appraisal, lines: list[str]) -> Answer:
    language = valued.language
    own = Section(say("adjustments_title", language), cards.adjustment_lines(appraisal))
    return detail(valued, [*lines, _adjusted_line(appraisal), say("time_on_market", language)], own)


def _adjusted_line(appraisal: Appraisal) -> str:
    return say("with_adjustments", appraisal.language) if appraisal.adjusted else ""


def closing_price(request: Request, command: AskOfHome) -> Answer:
    language = request.language
    if request.operation == "rent":
        raise NotCovered(Message("no_rent_discount"), "question")
    if not request.subject.facts:
        return replace(market_answer(closing(None), language), conversation=request.now)
    valued, appraisal = valued_home(request)
    if appraisal.basis != "asking":
        return detail(valued, [say("no_discount_due", language, basis=Message(appraisal.basis))])
    result = closing(band_of(appraisal)["estimate"], request.subject.price, appraisal.closing)
    card = closing_card(result, describe_home(valued.facts, language), language)
    if cards.rests_on_deals(appraisal):
        card = replace(card, footer=say("closing_deals_once", language))
    answer = replace(valued, kind="market", card=card, market=result, judgement=None)
    if request.subject.lacks_title:
        answer = answer.warning_of(say("value_with_title", language))
    return answer.followed_by(_adjusted_line(appraisal)) if appraisal.adjusted else answer


def offer(request: Request, command: AskOfHome) -> Answer:
    """It opens as far under the likely close as the lower quartile of such homes is under their middle."""
    answer = closing_price(request, command)
    close = getattr(answer.market, "closing_price", None)
    if not (answer.appraisal and close):
        return answer
    opening = close * answer.appraisal.likely_low / answer.appraisal.estimate
    return answer.led_by(say("offer_at", request.language, opening=opening, closing=close))


def summary(request: Request, command: AskOfHome) -> Answer:
    """One paragraph to forward to a client."""
    valued, appraisal = valued_home(request)
    language, band = request.language, band_of(appraisal)
    key = "summary_rent" if appraisal.operation == "rent" else "summary_value"
    sentences = [Message(key, home=describe_home(valued.facts, language), **band)]
    price = request.subject.asking_price(appraisal.operation)
    if price and valued.judgement and valued.judgement.verdict:
        sentences.append(
            Message("summary_price", price=price, **side_of(100 * (price / band["estimate"] - 1)))
        )
    if appraisal.adjusted:
        which = [describe_adjustment(one, language) for one in request.subject.adjustments]
        sentences.append(Message("summary_adjusted", which=which))
    if request.subject.lacks_title:
        sentences.append(Message("value_with_title"))
    sentences.append(Message("summary_limit", basis=Message(appraisal.basis)))
    text = " ".join(sentence.text(language) for sentence in sentences)
    return replace(valued, kind="appraisal", judgement=None, card=Card("", (text,)))
