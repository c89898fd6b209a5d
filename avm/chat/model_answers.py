"""Answers about the model itself, and to what it cannot answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from avm.base.errors import InputError, NotCovered
from avm.base.message import Language, Message, say
from avm.chat.answer import Answer, refusal
from avm.chat.market_questions import unknown_place
from avm.chat.questions import ABOUT, BEYOND, beyond, is_of_here, trade_word
from avm.chat.turn import NAMED, Turn
from avm.chat.valuing import value
from avm.home.property import HOME_TYPES
from avm.home.vocabulary import Operation, operation_of
from avm.home.wording import describe_place
from avm.measures.metrics import FUNCTIONS
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import Wanted, explain, find_terms, terms_in
from avm.valuation.own_places import own_cities
from avm.valuation.segments import SegmentMetrics, find_places, segment_metrics
from avm.views import model_cards
from avm.views.cards import Card

MOST_TERMS = 4


def metrics_answer(appraiser: Appraiser, about: str, language: Language) -> Answer:
    """`about` may name a place, a type of home, and rent."""
    reading = appraiser.read(about)
    facts = reading.facts
    if reading.unread and not facts and not operation_of(about):
        facts = {"neighborhood": about}
    return _metrics(_tested(appraiser, facts, operation_of(about), language), language)


def metrics(turn: Turn) -> Answer:
    """Of the place named; else of the last one, unless the whole model is meant."""
    language, last = turn.language, turn.conversation
    name = unknown_place(turn)
    named = turn.places or ([{"neighborhood": name}] if name else [])
    is_of_the_last = not named and (is_of_here(turn) or not turn.says("whole_model"))
    place = next(iter(turn.places_in_context if is_of_the_last else named), {})
    kind = turn.reading.facts.get("property_type")
    operation = "rent" if turn.says("rent") else last.operation if is_of_the_last else None
    segment = {**place, "property_type": kind if kind in HOME_TYPES else None}
    terms = find_terms(turn.text)[0]
    try:
        return _metrics(_tested(turn.appraiser, segment, operation, language), language, terms)
    except NotCovered as error:
        if not (is_of_the_last and place.get("neighborhood") and place.get("city")):
            raise
        of_city = _tested(turn.appraiser, segment | {"neighborhood": None}, operation, language)
        return _metrics(of_city, language, terms).led_by(error.text(language))


def _tested(
    appraiser: Appraiser, facts: Mapping[str, Any], operation: Operation | None, language: Language
) -> SegmentMetrics:
    segment = {name: facts.get(name) for name in (*NAMED, "property_type")}
    return segment_metrics(appraiser, operation=operation, language=language, **segment)


def _metrics(tested: SegmentMetrics, language: Language, terms: Sequence[Wanted] = ()) -> Answer:
    """The measures in `terms` are shown first."""
    keys = dict.fromkeys([*(term.key for term in terms if term.key in FUNCTIONS), *model_cards.HEADLINE])
    return Answer("metrics", model_cards.metrics_card(tested, language, list(keys)), language, tested=tested)


def glossary_answer(appraiser: Appraiser, text: str, language: Language) -> Answer:
    wanted = terms_in(text, language)[:MOST_TERMS]
    explanations = [explain(one, appraiser.model, language) for one in wanted]
    return Answer("glossary", model_cards.glossary_card(explanations, language), language)


def glossary(turn: Turn) -> Answer:
    return glossary_answer(turn.appraiser, turn.text, turn.language)


def trade_term(turn: Turn) -> Answer:
    key = trade_word(turn)
    assert key
    return Answer("glossary", Card("", (say(key, turn.language),)), turn.language)


def places_answer(appraiser: Appraiser, query: str | None, language: Language) -> Answer:
    places = find_places(appraiser, query, model_cards.NAMED_PLACES)
    return Answer("places", model_cards.places_card(places, appraiser.model, language), language)


def places(turn: Turn) -> Answer:
    if not turn.places:
        if turn.strays[1:] and not unknown_place(turn):
            return unknown(turn)
        return places_answer(turn.appraiser, unknown_place(turn), turn.language)
    named = turn.places[0]
    is_own = any(city.is_named_in(named.get("city") or "") for city in own_cities(turn.appraiser.model))
    if named.get("city") and not is_own:  # or it says that the city is not covered
        turn.appraiser.places.resolve(named.get("state"), named["city"], None)
    return places_answer(turn.appraiser, describe_place(named), turn.language)


def help_answer(appraiser: Appraiser, language: Language) -> Answer:
    return Answer("help", model_cards.help_card(appraiser, language), language)


def help_(turn: Turn) -> Answer:
    return help_answer(turn.appraiser, turn.language)


def thanks(turn: Turn) -> Answer:
    return Answer("help", Card("", (say("any_time", turn.language),)), turn.language)


def about(turn: Turn) -> Answer:
    topic = next(cue for cue in ABOUT if turn.says(cue))
    return Answer("help", model_cards.about_card(topic, turn.appraiser.model, turn.language), turn.language)


def not_known(turn: Turn) -> Answer:
    cue = beyond(turn)
    assert cue
    error = NotCovered(Message(BEYOND[cue]), "question")
    if not turn.is_whole_home or turn.reading.operation == "daily" or "date" in turn.reading.facts:
        return replace(refusal(error, turn.language), conversation=turn.conversation)
    # The home is kept for the next message. Its value is given only if that was asked as well.
    valued = value(turn)
    if valued.appraisal and re.search(
        r"\b(?:quanto vale|avali[ae]r?|what (?:is|s) (?:\w+ )+worth)\b", turn.plain
    ):
        return valued.led_by(error.text(turn.language))
    return replace(refusal(error, turn.language), conversation=valued.conversation)


def unknown(turn: Turn) -> Answer:
    last = turn.conversation
    if "area_m2" in last.home and re.search(r"\b(?:terreno|lote|lot|plot)\b.* \d", turn.plain):
        return value(turn).led_by(say("cannot_see", turn.language, names=Message("lot_size")))
    error = InputError(Message("not_followed" if last.home else "not_a_question_of_mine"))
    answer = refusal(error, turn.language)
    return replace(answer, conversation=last)  # a question of ours is still open
