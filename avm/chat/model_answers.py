"""Answers about the model itself, and to what it cannot answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from avm.base.errors import InputError, NotCovered
from avm.base.message import Language, Message, say
from avm.base.messages import MESSAGES
from avm.chat.answer import Answer
from avm.chat.commands import AskOfModel, Decline
from avm.chat.request import Request
from avm.home.property import HOME_TYPES
from avm.home.vocabulary import Operation, operation_of
from avm.home.wording import describe_place
from avm.measures.glossary import TERMS
from avm.measures.metrics import FUNCTIONS
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import Wanted, explain, terms_in
from avm.valuation.own_places import own_cities
from avm.valuation.segments import SegmentMetrics, find_places, segment_metrics
from avm.views import model_cards
from avm.views.cards import Card

MOST_TERMS = 4
_NAMED = ("state", "city", "neighborhood")
# What the product says of each topic that it does not know.
_DECLINED = {
    "time_to_sell": "time_on_market",
    "forecast": "no_forecasts",
    "daily": "no_daily_lets",
    "advice": "no_advice",
    "streets": "no_street_ranking",
    "works": "no_works",
    "living": "no_quality_of_life",
    "statistics": "no_statistics",
    "contracts": "no_contracts",
    "search": "no_search",
    "taxes": "no_subsidies_or_tax",
    "currency": "no_currency",
    "fee": "no_fee_verdict",
}


def model_answer(request: Request, command: AskOfModel) -> Answer:
    """An aside: the conversation stays as it is, with any question of ours still open."""
    return replace(_aside(request, command), conversation=request.now)


def _aside(request: Request, command: AskOfModel) -> Answer:
    appraiser, language = request.appraiser, request.language
    match command.topic:
        case "metrics":
            return _tested_error(request, command)
        case "glossary":
            return _glossary(request, command.terms)
        case "coverage":
            return _coverage(request, command.place or {})
        case "help":
            return help_answer(appraiser, language)
        case "thanks":
            return Answer("help", Card("", (say("any_time", language),)), language)
    return Answer("help", model_cards.about_card(command.topic, appraiser.model, language), language)


def decline(request: Request, command: Decline) -> Answer:
    if command.topic not in _DECLINED:
        raise not_understood(request)
    raise NotCovered(Message(_DECLINED[command.topic]), "question")


def not_understood(request: Request) -> InputError:
    return InputError(Message("not_followed" if request.now.home else "not_a_question_of_mine"))


def metrics_answer(appraiser: Appraiser, about: str, language: Language) -> Answer:
    """`about` may name a place, a type of home, and rent."""
    reading = appraiser.read(about)
    facts = reading.facts
    if reading.unread and not facts and not operation_of(about):
        facts = {"neighborhood": about}
    return _metrics(_tested(appraiser, facts, operation_of(about), language), language)


def _tested_error(request: Request, command: AskOfModel) -> Answer:
    """With no place, it is of the conversation's. An empty one is the whole model."""
    appraiser, language, named = request.appraiser, request.language, command.place or {}
    is_of_here = command.place is None or named.keys() == {"property_type"}
    here = next(iter(request.now.places), {}) if is_of_here else {}
    segment = here | named
    if segment.get("property_type") not in HOME_TYPES:
        segment.pop("property_type", None)
    operation = command.operation or (request.now.operation if is_of_here else None)
    terms = _wanted(command.terms)
    try:
        return _metrics(_tested(appraiser, segment, operation, language), language, terms)
    except NotCovered as error:
        if here.get("neighborhood") and not here.get("city"):  # the home's place is an unknown one
            return _metrics(_tested(appraiser, named, operation, language), language, terms)
        if not here.get("neighborhood"):
            raise
        of_city = _tested(appraiser, segment | {"neighborhood": None}, operation, language)
        return _metrics(of_city, language, terms).led_by(error.text(language))


def _tested(
    appraiser: Appraiser, facts: Mapping[str, Any], operation: Operation | None, language: Language
) -> SegmentMetrics:
    segment = {name: facts.get(name) for name in (*_NAMED, "property_type")}
    return segment_metrics(appraiser, operation=operation, language=language, **segment)


def _metrics(tested: SegmentMetrics, language: Language, terms: Sequence[Wanted] = ()) -> Answer:
    """The measures in `terms` are shown first."""
    keys = dict.fromkeys([*(term.key for term in terms if term.key in FUNCTIONS), *model_cards.HEADLINE])
    return Answer("metrics", model_cards.metrics_card(tested, language, list(keys)), language, tested=tested)


def glossary_answer(appraiser: Appraiser, text: str, language: Language) -> Answer:
    return _explained(appraiser, terms_in(text, language), language)


def _explained(appraiser: Appraiser, wanted: Sequence[Wanted], language: Language) -> Answer:
    explanations = [explain(one, appraiser.model, language) for one in wanted[:MOST_TERMS]]
    return Answer("glossary", model_cards.glossary_card(explanations, language), language)


def _glossary(request: Request, terms: Sequence[str]) -> Answer:
    language = request.language
    of_the_trade = [say(key, language) for key in terms if key.startswith("word_") and key in MESSAGES]
    if wanted := _wanted(terms):
        return _explained(request.appraiser, wanted, language).led_by(*of_the_trade)
    if not of_the_trade:
        raise InputError(Message("which_term"))
    return Answer("glossary", Card("", tuple(of_the_trade)), language)


def _wanted(terms: Sequence[str]) -> list[Wanted]:
    """The glossary's entries. "within_15" is "within", at 15%."""
    wanted = []
    for term in terms:
        percent = term.removeprefix("within_")
        if term in TERMS:
            wanted.append(Wanted(term))
        elif percent.replace(".", "", 1).isdecimal() and float(percent) <= 100:
            wanted.append(Wanted("within", float(percent)))
    return wanted


def places_answer(appraiser: Appraiser, query: str | None, language: Language) -> Answer:
    places = find_places(appraiser, query, model_cards.NAMED_PLACES)
    return Answer("places", model_cards.places_card(places, appraiser.model, language), language)


def _coverage(request: Request, place: Mapping[str, Any]) -> Answer:
    appraiser, city = request.appraiser, place.get("city")
    is_own = any(own.is_named_in(city or "") for own in own_cities(appraiser.model))
    if city and not is_own:  # or it says that the city is not covered
        appraiser.places.resolve(place.get("state"), city, None)
    return places_answer(appraiser, describe_place(place) or None, request.language)


def help_answer(appraiser: Appraiser, language: Language) -> Answer:
    return Answer("help", model_cards.help_card(appraiser, language), language)
