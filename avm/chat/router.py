"""The one router behind every chat door: what a message asks for, and the answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from avm.base import limits
from avm.base.errors import AvmError
from avm.base.folding import fold, words
from avm.base.message import Language
from avm.chat.answer import Answer, refusal
from avm.chat.conversation import Conversation
from avm.home.property import Property
from avm.home.vocabulary import whole
from avm.listings.judging import DESCRIPTION_CHARS, Judge, Judgement
from avm.measures.metrics import FUNCTIONS
from avm.reading.free_text import Reading, check_length
from avm.reading.stop_words import STOP_WORDS, language_of
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import Wanted, explain, find_terms, language_of_term, terms_in, without_terms
from avm.valuation.segments import find_places, segment_metrics
from avm.views import model_cards
from avm.views.cards import appraisal_card, change_line
from avm.views.listing_cards import judgement_card

PLACE_FACTS = ("state", "city", "neighborhood", "address", "latitude", "longitude")
URL = re.compile(r"(?i)\b(?:https?://|www\.)[^\s<>\"|]+")
_METRICS = whole(
    r"accura(?:te|cy)|metrics?|metricas?|precisao|quao precis[oa]s?|precis(?:e|ion)|acuracia|reliab\w+|"
    r"confiavel|confiar|trust|perform\w*|desempenho|erros?|errors?|erra|acertos?|acerta|"
    r"how (?:good|wrong|well)|tested|test results|biased|enviesad[oa]"
)
_DEFINITION = whole(
    r"means?|meaning|explain|defin\w+|vs|versus|difference|o ?que (?:e|sao|seria)|significa\w*|"
    r"quer dizer|expli\w+|diferenca"
)
_IN = re.compile(r"\b(?:in|em|n[oa]) (?!(?:the|general|geral|teste?|modelo?)\b)")
_WHAT_IS = re.compile(r"(?:what is|what s|whats|what are) (?!(?:the|your|this|it|my) )")
_PLACES = whole(
    r"places|cities|neighbou?rhoods|cover(?:ed)?|where (?:do you|does it) work|"
    r"locais|lugares|cidades|bairros|cobrem?|cobert[oa]s?|atendem?|onde (?:voce )?funciona"
)
_UNIT_PRICE = whole(r"(?:o|do|por|per) (?:m2|metro quadrado|sqm|square met(?:er|re))")
_AND = re.compile(r"(?:e|and|what about) ")
_WORTH = whole(r"vale|worth|custa|avali\w+|appraise")
_ABOUT_MODEL = whole(
    r"models?|modelos?|test|teste|median[oa]?|typical|show|list|which|mostre|liste|margem|margin|taxa|rate"
)


def language_for(text: str, default: Language) -> Language:
    prose = URL.sub(" ", text[: limits.TEXT_CHARS])
    return language_of(prose) or language_of_term(prose) or default


def ask(
    appraiser: Appraiser,
    text: str,
    conversation: Conversation | Mapping[str, Any] | None = None,
    language: Language | None = None,
) -> Answer:
    last = conversation.home if isinstance(conversation, Conversation) else conversation
    answer = _ask(appraiser, text, last, language)
    return replace(answer, conversation=Conversation(home=dict(answer.facts or last or {})))


def _ask(
    appraiser: Appraiser, text: str, last: Mapping[str, Any] | None, language: Language | None
) -> Answer:
    language = language or language_for(
        text, "en" if len(text.split()) < 2 and not URL.search(text) else "pt"
    )
    try:
        if "R$" in text and (len(URL.sub("", text)) > DESCRIPTION_CHARS or text.strip().count("\n") > 3):
            return listing_answer(Judge(appraiser, language).content(text))
        check_length(text)
        if url := URL.search(text):
            address = url[0].rstrip(".,;!?)")
            return listing_answer(
                Judge(appraiser, language).url(address if "://" in address else f"https://{address}")
            )
        return _route(appraiser, text, last, language)
    except AvmError as error:
        return refusal(error, language)


def command(appraiser: Appraiser, text: str, language: Language) -> Answer:
    """Answers "metrics [place]", "explain TERM" or "places [query]" in either language; else as `ask`."""
    first, _, rest = text.strip().partition(" ")
    try:
        check_length(text)
        match words(first):
            case "metrics" | "metricas":
                return metrics_answer(appraiser, rest, language)
            case "explain" | "explicar" | "explique":
                return glossary_answer(appraiser, rest, language_of_term(rest) or language)
            case "places" | "locais":
                return places_answer(appraiser, rest, language)
    except AvmError as error:
        return refusal(error, language)
    return ask(appraiser, text, None, language)


def listing_answer(judgement: Judgement) -> Answer:
    facts = judgement.appraisal.property.stated() if judgement.appraisal else {}
    return Answer(
        "listing", judgement_card(judgement), judgement.language, facts, judgement.appraisal, judgement
    )


def home_answer(appraiser: Appraiser, reading: Reading, language: Language) -> Answer:
    try:
        appraisal = appraiser.appraise(Property(**reading.facts), language=language, notes=reading.notes)
    except AvmError as error:
        return refusal(error, language, reading.facts)
    return Answer("appraisal", appraisal_card(appraisal), language, appraisal.property.stated(), appraisal)


def facts_answer(appraiser: Appraiser, facts: Mapping[str, Any], language: Language) -> Answer:
    return home_answer(appraiser, Reading(dict(facts), language), language)


def metrics_answer(
    appraiser: Appraiser, about: str, language: Language, terms: Sequence[Wanted] = ()
) -> Answer:
    """`about` may name a place and a type. The measures in `terms` are shown first."""
    facts = appraiser.read(about).facts
    segment = {name: facts.get(name) for name in ("state", "city", "neighborhood", "property_type")}
    tested = segment_metrics(appraiser, language=language, **segment)
    keys = dict.fromkeys([*(term.key for term in terms if term.key in FUNCTIONS), *model_cards.HEADLINE])
    return Answer("metrics", model_cards.metrics_card(tested, language, list(keys)), language, tested=tested)


def glossary_answer(appraiser: Appraiser, text: str, language: Language) -> Answer:
    explanations = [explain(wanted, appraiser.model, language) for wanted in terms_in(text, language)[:4]]
    return Answer("glossary", model_cards.glossary_card(explanations, language), language)


def places_answer(appraiser: Appraiser, query: str | None, language: Language) -> Answer:
    places = find_places(appraiser, query, model_cards.NAMED_PLACES)
    return Answer("places", model_cards.places_card(places, appraiser.model.main.basis, language), language)


def help_answer(appraiser: Appraiser, language: Language) -> Answer:
    return Answer("help", model_cards.help_card(appraiser.places, language), language)


def _route(appraiser: Appraiser, text: str, last: Mapping[str, Any] | None, language: Language) -> Answer:
    plain = words(text)
    terms, others = find_terms(text)
    # After a home, "cobertura" is a penthouse rather than a range's coverage.
    if terms and not others and not (last and "cobertura" in plain and not _DEFINITION.search(plain)):
        return glossary_answer(appraiser, text, language)
    reading = appraiser.read(text)
    if set(reading.facts) - {*PLACE_FACTS, "property_type", "date"} or reading.without:
        return _value(appraiser, text, reading, last, language)

    placed, typed = _known_place(appraiser, reading), "property_type" in reading.facts
    if (_DEFINITION.search(plain) or _WHAT_IS.match(plain)) and not placed:
        return glossary_answer(appraiser, text, language)
    if _METRICS.search(plain) or (terms and placed and not typed):
        narrowed = placed or typed or _IN.search(plain)
        about = _without(without_terms(text, terms), _METRICS, _ABOUT_MODEL) if narrowed else ""
        return metrics_answer(appraiser, about, language, terms)
    if _PLACES.search(plain) or (placed and not typed and _UNIT_PRICE.search(plain)):
        rest = _without(text, _PLACES, _UNIT_PRICE, _ABOUT_MODEL).split()
        query = [word.strip("?!.") for word in rest if words(word) not in {*STOP_WORDS, ""}]
        return places_answer(appraiser, " ".join(query), language)
    if terms and not placed:
        return glossary_answer(appraiser, text, language)
    follows = last and (reading.price or "date" in reading.facts or _AND.match(plain))
    if placed or typed or follows or _WORTH.search(plain):
        return _value(appraiser, text, reading, last, language)
    return help_answer(appraiser, language)


def _known_place(appraiser: Appraiser, reading: Reading) -> bool:
    """Any stray word may have been read as a neighbourhood; this asks for a place that exists."""
    hood = reading.facts.get("neighborhood")
    return bool({"state", "city", "address"} & set(reading.facts) or (hood and appraiser.places.named(hood)))


def _without(text: str, *patterns: re.Pattern[str]) -> str:
    for match in (match for pattern in patterns for match in pattern.finditer(fold(text))):
        text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    return text


def _value(
    appraiser: Appraiser, text: str, reading: Reading, last: Mapping[str, Any] | None, language: Language
) -> Answer:
    has_place = bool(set(PLACE_FACTS) & set(reading.facts))
    follows = bool(last) and not (has_place and "area_m2" in reading.facts)
    if last and follows:
        reading = replace(reading, facts=_changed(appraiser, last, reading))
    answer = home_answer(appraiser, reading, language)
    if not answer.appraisal:
        return answer
    if reading.price or reading.rent:
        return listing_answer(Judge(appraiser, language).description(text, reading))
    before = (
        home_answer(appraiser, Reading(dict(last), language), language).appraisal
        if last and follows
        else None
    )
    if not before:
        return answer
    change = change_line(before.estimate, answer.appraisal.estimate, language)
    return replace(answer, card=replace(answer.card, lines=(change, *answer.card.lines)))


def _changed(appraiser: Appraiser, last: Mapping[str, Any], reading: Reading) -> dict[str, Any]:
    facts, new = dict(last), dict(reading.facts)
    if {"state", "city", "neighborhood"} & set(new):
        old = {name: facts.pop(name, None) for name in PLACE_FACTS}
        if "neighborhood" in new and not {"state", "city"} & set(new) and old["city"]:
            named = appraiser.places.named(new["neighborhood"])
            if not named or any(place.city.name == old["city"] for place in named):
                new |= {"city": old["city"], "state": old["state"]}
        elif "neighborhood" not in new and not old["city"]:  # the answer to "which city?"
            facts |= old
    amenities = {*facts.get("amenities", ()), *new.get("amenities", ())} - set(reading.without)
    return {
        name: value
        for name, value in (facts | new | {"amenities": sorted(amenities)}).items()
        if value not in (None, [])
    }
