"""What to ask, to offer and to expect for a home. All follow the user's comparables and adjustments."""

from collections.abc import Callable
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
from avm.home.strategy import Strategy, strategy_of
from avm.home.wording import describe_home
from avm.valuation.markets.closing import closing, closing_of
from avm.views import cards, strategy_cards
from avm.views.cards import Card, Section
from avm.views.market_cards import discount_lines
from avm.views.strategy_cards import figures_of


def band_of(appraisal: Appraisal) -> dict[str, float]:
    """The estimate and the middle half of prices, with the user's adjustments."""
    band = {"estimate": appraisal.estimate, "low": appraisal.likely_low, "high": appraisal.likely_high}
    return {name: appraisal.adjustment_factor() * amount for name, amount in band.items()}


def list_price(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request)
    language = request.language
    if appraisal.operation == "rent":
        key = "list_at" if appraisal.basis == "asking" else "list_above"
        lines = [say(key, language, **band_of(appraisal)), say("no_rent_discount", language)]
        return detail(valued, [*lines, say("time_on_market", language)], _adjustments(appraisal))
    strategy = strategy_of(appraisal, request.subject.price)
    key = "list_answer_higher" if strategy.is_underpriced() else "list_answer"
    line = say(key, language, **figures_of(strategy))
    return _advice(request, valued, strategy, line)


def quick_sale(request: Request, command: AskOfHome) -> Answer:
    request = for_sale(request)
    valued, appraisal = valued_home(request)
    strategy = strategy_of(appraisal, request.subject.price)
    lower = strategy.quick_sale_price.price / (1 - strategy.discount_percent / 100)
    is_low_already = strategy.deal_price <= strategy.quick_sale_price.price
    key = "quick_sale_already" if is_low_already else "quick_sale_answer"
    line = say(key, request.language, lower=lower, **figures_of(strategy))
    return _advice(request, valued, strategy, line)


def closing_price(request: Request, command: AskOfHome) -> Answer:
    return _of_a_deal(request, strategy_cards.closing_line)


def offer(request: Request, command: AskOfHome) -> Answer:
    language, offered = request.language, request.offer

    def direct_answer(appraisal: Appraisal, strategy: Strategy) -> str:
        if offered:
            return strategy_cards.offer_line(appraisal, strategy, offered)
        return say("offer_answer", language, **figures_of(strategy))

    answer = _of_a_deal(request, direct_answer)
    if offered or not (answer.appraisal and answer.appraisal.strategy):
        return answer
    return answer.with_card(title=say("offer_title", language, **figures_of(answer.appraisal.strategy)))


def _of_a_deal(request: Request, direct_answer: Callable[[Appraisal, Strategy], str]) -> Answer:
    """With no home, it is the usual discount alone."""
    if request.operation == "rent":
        raise NotCovered(Message("no_rent_discount"), "question")
    language = request.language
    if not request.subject.facts:
        return replace(market_answer(closing(None), language), conversation=request.now)
    valued, appraisal = valued_home(request)
    strategy = strategy_of(appraisal, request.subject.price)
    answer = _advice(request, valued, strategy, direct_answer(appraisal, strategy))
    if appraisal.basis != "asking":
        return answer
    result = closing_of(appraisal, strategy)
    answer = answer.with_card(title=say("closing_title", language, **dict(result)))
    return replace(answer, kind="market", market=result)


def _advice(request: Request, valued: Answer, strategy: Strategy, direct_answer: str) -> Answer:
    """Whichever figure was asked for, all five follow it, so that they can be seen to agree."""
    assert valued.appraisal
    appraisal, language = valued.appraisal.model_copy(update={"strategy": strategy}), request.language
    lines = [direct_answer, strategy_cards.asking_line(appraisal, strategy)]
    if appraisal.adjusted:
        lines.append(say("with_adjustments", language))
    if strategy.asking:
        lines.append(cards.against_adjusted_line(appraisal, strategy.asking.price))
    answer = detail(
        replace(valued, appraisal=appraisal),
        [*lines, say("time_on_market", language)],
        Section(say("seller_title", language), strategy_cards.seller_lines(appraisal, strategy)),
        Section(say("buyer_title", language), strategy_cards.buyer_lines(appraisal, strategy)),
        _adjustments(appraisal),
        Section(say("grounds_title", language), _grounds(appraisal, strategy)),
    )
    if request.subject.lacks_title:
        return answer.warning_of(say("value_with_title", language))
    return answer


def _adjustments(appraisal: Appraisal) -> Section:
    return Section(say("adjustments_title", appraisal.language), cards.adjustment_lines(appraisal))


def _grounds(appraisal: Appraisal, strategy: Strategy) -> tuple[str, ...]:
    language, basis = appraisal.language, Message(appraisal.basis)
    lines = [say("percentile_means", language, basis=basis)]
    if appraisal.basis != "asking":
        return *lines, say("list_over_deals", language, basis=basis, percent=strategy.discount_percent)
    lines += discount_lines(closing_of(appraisal, strategy), language)
    if cards.rests_on_deals(appraisal):
        lines.append(say("closing_deals_once", language))
    return tuple(lines)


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
        own = request.subject.owning(appraisal.operation)
        which = [describe_adjustment(one, language) for one in own.adjustments]
        sentences.append(Message("summary_adjusted", which=which))
    if request.subject.lacks_title:
        sentences.append(Message("value_with_title"))
    sentences.append(Message("summary_limit", basis=Message(appraisal.basis)))
    text = " ".join(sentence.text(language) for sentence in sentences)
    return replace(valued, kind="appraisal", judgement=None, card=Card("", (text,)))
