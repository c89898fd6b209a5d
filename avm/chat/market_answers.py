"""Answers about places."""

from dataclasses import replace
from functools import partial

from avm.base.errors import AvmError, InputError, MissingFact, NotCovered
from avm.base.message import Language, Message, say
from avm.chat.answer import Answer, Attachment, Choice
from avm.chat.commands import AskOfMarket
from avm.chat.conversation import MarketQuestion
from avm.chat.differences import side_of
from avm.chat.market_changes import question_of
from avm.chat.questions_back import asking_back
from avm.chat.request import Request
from avm.chat.steps import steps
from avm.chat.valuing import valued
from avm.home.property import Facts
from avm.home.wording import describe_facts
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


def market_answer_to(request: Request, command: AskOfMarket) -> Answer:
    question = question_of(request, command)
    now = request.now.but(market=question, asked=None)
    try:
        answer = _answer(request, command, question)
    except AvmError as error:
        return asking_back(request.but(now=now), error)
    if _is_an_aside(request, command, question):
        now = now.but(market=None)
    answer = replace(answer, conversation=now, next_steps=_steps(question, request.language))
    if question.name == "trend" and request.was is None:
        return _with_own_value(request, answer)
    return answer.warning_of(*_unused(command, question, request.language))


def _answer(request: Request, command: AskOfMarket, question: MarketQuestion) -> Answer:
    language = request.language
    answer = market_answer(_result(Markets(request.appraiser), question), language, question.by == "rent")
    if question.name == "price":
        return _with_price_notes(question, answer)
    if question.name == "trend" and command.of == "neighborhoods":
        answer = answer.led_by(say("city_instead", language), f"{answer.card.title}.")
        return answer.with_card(title=say("no_neighborhood_trend", language))
    return answer


def _is_an_aside(request: Request, command: AskOfMarket, question: MarketQuestion) -> bool:
    """After a question about the home's own place, the talk is still of that home."""
    if request.now.market or command.places or question.of_cities:
        return False
    return bool(request.now.home) and question.name in ("price", "nearby", "trend")


def _result(markets: Markets, question: MarketQuestion) -> MarketResult | Trends:
    places = [Facts(**place) for place in question.places]
    if not places and not question.of_cities:
        raise MissingFact(Message("which_city"), "place")
    if question.name != "trend":
        return _like_for_like(markets, question, places)
    return _trend(markets, question, places)


def _trend(markets: Markets, question: MarketQuestion, places: list[Facts]) -> Trend | Trends:
    if question.of_cities and len(places) == 1 and not places[0].city:
        raise NotCovered(Message("no_trends_by_state"), "question")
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
    if question.name == "compare":
        return markets.compare(places, home)
    return markets.price(places[0], home)


def _unused(command: AskOfMarket, question: MarketQuestion, language: Language) -> list[str]:
    """A condition that the answer does not meet must not pass as met."""
    used = ("property_type",) if question.name == "trend" else TypicalHome.model_fields
    unused = {name: value for name, value in command.home.items() if name not in used}
    said = describe_facts(Facts(**unused).stated(), language)
    return [say("not_counted", language, said=said)] if said else []


def _with_price_notes(question: MarketQuestion, answer: Answer) -> Answer:
    language = answer.language
    assert isinstance(answer.market, PlacePrices)
    row = answer.market.rows[0]
    if question.by != "price" and not row.rent:
        raise NotCovered(Message("no_rents_in", city=row.city), "operation")
    if question.by == "yield" and row.gross_yield_percent:
        title = say("place_yield_title", language, place=row.place, percent=row.gross_yield_percent)
        answer = answer.with_card(title=title)
    if question.amount and row.sale and question.by == "price":
        return answer.led_by(_unit_price_line(question.amount, row.sale, language))
    return answer if "area_m2" in question.home else answer.followed_by(say("give_area", language))


def _unit_price_line(given: float, sale: Quote, language: Language) -> str:
    area_m2 = sale.estimate / sale.per_m2
    band = {"low": sale.low / area_m2, "high": sale.high / area_m2}
    return say(
        "unit_price_against", language, given=given, **side_of(100 * (given / sale.per_m2 - 1)), **band
    )


def _with_own_value(request: Request, answer: Answer) -> Answer:
    """The message described a home as well. Its date is the purchase's, and it is wanted as of today."""
    facts = {name: value for name, value in request.subject.facts.items() if name != "date"}
    try:
        today = valued(request.with_subject(request.subject.but(facts=facts)))
    except AvmError:  # the index has answered the question; the home's own value was an extra
        return answer
    assert today.appraisal
    figures = today.appraisal.model_dump(include={"estimate", "low", "high"})
    answer = answer.followed_by(say("own_value_today", request.language, **figures))
    return replace(answer, facts=today.facts, conversation=today.conversation, next_steps=today.next_steps)


def _steps(question: MarketQuestion, language: Language) -> tuple[Choice, ...]:
    if len(question.places) != 1 or question.of_cities:
        return ()
    keys = ("nearby", "trend", "rank") if question.places[0].get("neighborhood") else ("trend", "rank")
    return steps((key for key in keys if key != question.name), language)
