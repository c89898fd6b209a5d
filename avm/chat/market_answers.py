"""Answers about places."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from avm.base.errors import AvmError, InputError, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Language, Message, say
from avm.chat.answer import Answer, Attachment, Choice, refusal
from avm.chat.conversation import Conversation, MarketQuestion
from avm.chat.turn import Turn
from avm.chat.valuing import valued
from avm.home.facts import GRADES
from avm.home.property import Facts
from avm.home.wording import describe_facts
from avm.reading import lexicon
from avm.valuation.markets import (
    Closing,
    MarketResult as MarketResult,
    Markets,
    PlacePrices,
    Quote,
    Trend,
    Trends,
    TypicalHome,
)
from avm.views.market_cards import market_view
from avm.views.market_charts import trend_chart


def market_answer(
    result: MarketResult | Trends | Closing, language: Language, rent_first: bool = False
) -> Answer:
    card, tables = market_view(result, language, rent_first)
    charts = []
    if isinstance(result, Trend):
        draw = partial(trend_chart, result, language)
        charts.append(Attachment(say("trend_file", language), "image/png", card.title, draw))
    return Answer("market", card, language, market=result, tables=tables, attachments=tuple(charts))


def answering(question_of: Callable[[Turn], MarketQuestion]) -> Callable[[Turn], Answer]:
    return lambda turn: _answer(turn, question_of(turn))


def _answer(turn: Turn, question: MarketQuestion) -> Answer:
    last, language = turn.conversation, turn.language
    now = last.but(market=question, asked=None)
    try:
        _check_doubts(turn, question)
        result = _result(Markets(turn.appraiser), question)
    except AvmError as error:
        return refusal(error, language, None, now)
    answer = market_answer(result, language, question.by == "rent")
    # A question about the last home's own place is an aside: the talk is still of that home.
    if last.home and not (last.market or turn.places) and question.name in ("price", "nearby", "trend"):
        now = now.but(market=None)
    card = replace(answer.card, warnings=(*_unused(turn), *answer.card.warnings))
    answer = replace(answer, card=card, conversation=now, next_steps=_steps(question, language))
    if question.name == "trend":
        return _with_trend_notes(turn, answer)
    if question.name == "price":
        return _with_price_notes(turn, question, answer)
    return answer


def _check_doubts(turn: Turn, question: MarketQuestion) -> None:
    """Several places are no doubt here. A place abroad is one, and so is an area that would be used."""
    for doubt in turn.reading.doubts:
        is_of_the_area = getattr(doubt, "field", None) == "area_m2" and question.name != "trend"
        if is_of_the_area or isinstance(doubt, NotCovered):
            raise doubt


def _result(markets: Markets, question: MarketQuestion) -> MarketResult | Trends:
    places = [Facts(**place) for place in question.places]
    if not places and not question.of_cities:
        raise MissingFact(Message("which_city"), "place")
    if question.name != "trend":
        return _like_for_like(markets, question, places)
    period = question.model_dump(include={"since", "until", "months"})
    if question.of_cities or len(places) > 1:
        order = question.model_dump(include={"lowest_first", "limit"})
        cities = None if question.of_cities else places
        return markets.trends(cities, question.operation, capitals=question.of_capitals, **period, **order)
    return markets.trend(places[0], question.operation, paid=question.amount, **period)


def _like_for_like(markets: Markets, question: MarketQuestion, places: list[Facts]) -> MarketResult:
    home = TypicalHome(**question.home)
    if question.name == "rank":
        city = None if question.of_cities else places[0]
        state = markets.state_of(places[0]) if question.of_cities and places else None
        return markets.rank(
            city, question.by, question.lowest_first, home, question.limit, state, question.of_capitals
        )
    if question.name == "budget":
        if not question.amount:
            raise InputError(Message("which_budget"), "price")
        return markets.budget(question.amount, places, question.operation, home, question.limit)
    if question.name == "nearby":
        return markets.nearby(places[0], home)
    if question.name == "compare" or len(places) > 1:
        return markets.compare(places, home)
    return markets.price(places[0], home)


def _unused(turn: Turn) -> tuple[str, ...]:
    """A condition that the answer does not meet must not pass as met: "perto da praia"."""
    conditions = re.finditer(
        r"(?i)\b(?:com|sem|perto|pr[oó]xim\w+|frente|with|without|near|close to)\b[^,.?!]*", turn.text
    )
    strays = {word for word in turn.strays if not _is_counted(turn, word)}
    said: list[str | Message] = [
        one[0].strip() for one in conditions if set(words(one[0]).split()[1:]) & strays
    ]
    graded = {name: value for name, value in turn.reading.facts.items() if name in GRADES}
    unused = said or [*describe_facts(graded, turn.language), *turn.reading.unseen]
    return (say("not_counted", turn.language, said=[*unused][:3]),) if unused else ()


def _is_counted(turn: Turn, word: str) -> bool:
    """Whether it names a kind of room whose number the answer does use."""
    tag, fact = lexicon.phrases().get(word, ("", ""))
    return tag == "room" and fact in turn.reading.facts and fact in TypicalHome.model_fields


def _with_price_notes(turn: Turn, question: MarketQuestion, answer: Answer) -> Answer:
    card, language = answer.card, turn.language
    assert isinstance(answer.market, PlacePrices)
    row = answer.market.rows[0]
    if question.by != "price" and not row.rent:
        error = NotCovered(Message("no_rents_in", city=row.city), "operation")
        return refusal(error, language, None, answer.conversation)
    if question.by == "yield" and row.gross_yield_percent:
        card = replace(
            card, title=say("place_yield_title", language, place=row.place, percent=row.gross_yield_percent)
        )
    answer = replace(answer, card=card)
    if (given := turn.reading.money.get("per_m2")) and row.sale and question.by == "price":
        return answer.led_by(_unit_price_line(given, row.sale, language))
    if "area_m2" in question.home:
        return answer
    return replace(answer, card=replace(card, lines=(*card.lines, say("give_area", language))))


def _unit_price_line(given: float, sale: Quote, language: Language) -> str:
    area_m2, percent = sale.estimate / sale.per_m2, 100 * (given / sale.per_m2 - 1)
    side = Message("below" if percent < 0 else "above")
    band = {"low": sale.low / area_m2, "high": sale.high / area_m2}
    return say("unit_price_against", language, given=given, percent=abs(percent), side=side, **band)


def _with_trend_notes(turn: Turn, answer: Answer) -> Answer:
    language = turn.language
    if turn.says("neighborhoods") and turn.says("extreme", "ranking"):
        card = answer.card
        lines = (say("city_instead", language), f"{card.title}.", *card.lines)
        return replace(answer, card=replace(card, title=say("no_neighborhood_trend", language), lines=lines))
    if not turn.is_whole_home:
        return answer
    # The date is the purchase's, and the home is wanted as of today.
    home = Conversation(home={name: value for name, value in turn.reading.facts.items() if name != "date"})
    try:
        turn.reading.checked()
        today = valued(turn.appraiser, home, language)
    except AvmError:  # the index has answered the question; the home's own value was an extra
        return answer
    assert today.appraisal
    line = say("own_value_today", language, **today.appraisal.model_dump(include={"estimate", "low", "high"}))
    card = replace(answer.card, lines=(*answer.card.lines, line))
    return replace(
        answer, card=card, facts=today.facts, conversation=today.conversation, next_steps=today.next_steps
    )


def _steps(question: MarketQuestion, language: Language) -> tuple[Choice, ...]:
    if len(question.places) != 1 or question.of_cities:
        return ()
    labels = {"trend": say("step_trend", language), "rank": say("step_rank", language)}
    if question.places[0].get("neighborhood"):
        labels = {"nearby": say("step_nearby", language), **labels}
    return tuple(Choice(label, label, key) for key, label in labels.items() if key != question.name)
