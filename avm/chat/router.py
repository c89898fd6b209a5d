"""The one router behind every chat door: a message becomes a typed question, and a table gives its answer."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from avm.base import limits
from avm.base.errors import AvmError, ListingError
from avm.base.folding import fold, words
from avm.base.message import Language, Message
from avm.chat import cues, home_answers, market_questions, model_answers
from avm.chat.answer import Answer, refusal
from avm.chat.conversation import Asked, Conversation
from avm.chat.following import starts_anew
from avm.chat.links import URL, addresses_in, is_of_a_page
from avm.chat.market_answers import answering
from avm.chat.own_comparables import are_comparables, pasted_answer
from avm.chat.price_changes import with_the_new_price
from avm.chat.questions import Question, classify
from avm.chat.turn import Turn
from avm.chat.valuing import listing_answer, value, valued
from avm.home.vocabulary import Operation
from avm.listings.judge import Judge
from avm.reading.free_text import check_length, read
from avm.reading.stop_words import language_of
from avm.valuation.adjustments import split_adjustments
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import find_terms, language_of_term

ANSWERS: dict[Question, Callable[[Turn], Answer]] = {
    Question.VALUE: value,
    Question.WHY: home_answers.why,
    Question.COMPARABLES: home_answers.comparables,
    Question.REGISTERED: home_answers.registered,
    Question.REPORT: home_answers.report,
    Question.CLOSING: home_answers.closing_price,
    Question.LIST_PRICE: home_answers.list_price,
    Question.NARROW: home_answers.narrow,
    Question.GIVE_FACT: home_answers.give_fact,
    Question.BOTH: home_answers.both,
    Question.YIELD: home_answers.yield_of_sums,
    Question.PRICE: answering(market_questions.price),
    Question.RANK: answering(market_questions.rank),
    Question.COMPARE: answering(market_questions.compare),
    Question.NEARBY: answering(market_questions.nearby),
    Question.BUDGET: answering(market_questions.budget),
    Question.TREND: answering(market_questions.trend),
    Question.SAME_OF_PLACES: answering(market_questions.varied),
    Question.METRICS: model_answers.metrics,
    Question.GLOSSARY: model_answers.glossary,
    Question.TRADE_WORD: model_answers.trade_term,
    Question.PLACES: model_answers.places,
    Question.ABOUT: model_answers.about,
    Question.HELP: model_answers.help_,
    Question.THANKS: model_answers.thanks,
    Question.BEYOND: model_answers.not_known,
    Question.UNKNOWN: model_answers.unknown,
}
# These are asked again once the user has given the fact that they lacked.
_RESUMED = (
    Question.WHY,
    Question.COMPARABLES,
    Question.REGISTERED,
    Question.REPORT,
    Question.CLOSING,
    Question.LIST_PRICE,
)
_ORDINALS = (
    "primeir[oa]|first",
    "segund[oa]|second",
    "terceir[oa]|third",
    "quart[oa]|fourth",
    "quint[oa]|fifth",
)
_WHOLE_CITY = re.compile(
    r"(?:pode ser |use |usa )?(?:a |the )?"
    r"(?:cidade (?:toda|inteira)|toda a cidade|(?:whole|entire) city|city wide)"
)
# Beside a link, this much text with a price is the ad itself.
_PASTED_CHARS = 400
_ASKED_LANGUAGES: dict[str, Language] = {"in_english": "en", "in_portuguese": "pt"}
# In a follow-up, a verb can stand for an adjustment's sign: "tira 10% porque precisa de reforma".
_ORDERED_ADJUSTMENT = re.compile(
    r"(?i)\b(?:(tir[ae]r?|descont[ae]r?|abat[ae]r?|reduz\w*|baix[ae]r?|(?:take|knock) off|subtract|deduct)|"
    r"som[ae]r?|acrescent[ae]r?|adicion[ae]r?|add) (?:uns |about )?(\d\d?(?:[.,]\d)? ?%)(?! d[ea] [aá]rea)"
    r"(?: d[oe] (?:valor|pre[cç]o))?(?:,? (pq|porque|pois|because|since))?"
)


def ask(
    appraiser: Appraiser,
    text: str,
    conversation: Conversation | None = None,
    language: Language | None = None,
) -> Answer:
    """Never raises an `AvmError`. Pass the answer's `conversation` with the next message."""
    last = conversation or Conversation()
    is_an_acronym = len(text) < 8 and bool(find_terms(text)[0])
    language = language or language_for(text, last.language or ("en" if is_an_acronym else "pt"))
    try:
        answer = _answer(appraiser, text, last, language)
    except AvmError as error:
        answer = replace(refusal(error, language), conversation=last)
    is_an_aside = answer.kind in ("metrics", "glossary", "places", "help")
    now = last if is_an_aside else answer.conversation
    return replace(answer, conversation=now.but(language=language))


def language_for(text: str, default: Language) -> Language:
    prose = URL.sub(" ", text[: limits.TEXT_CHARS])
    if len(prose) < 60:
        for cue, wanted in _ASKED_LANGUAGES.items():
            if cues.pattern(cue).search(words(prose)):
                return wanted
    return language_of(prose) or language_of_term(prose) or cues.language_of_cues(words(prose)) or default


def command(appraiser: Appraiser, text: str, language: Language) -> Answer:
    """Answers "metrics [place]", "explain TERM" or "places [query]" in either language; else as `ask`."""
    first, _, rest = text.strip().partition(" ")
    try:
        check_length(text)
        match words(first):
            case "metrics" | "metricas":
                return model_answers.metrics_answer(appraiser, rest, language)
            case "explain" | "explicar" | "explique":
                return model_answers.glossary_answer(appraiser, rest, language_of_term(rest) or language)
            case "places" | "locais":
                return model_answers.places_answer(appraiser, rest, language)
    except AvmError as error:
        return refusal(error, language)
    return ask(appraiser, text, None, language)


def facts_answer(
    appraiser: Appraiser,
    facts: Mapping[str, Any],
    language: Language,
    operation: Operation | None = None,
    conversation: Conversation | None = None,
) -> Answer:
    """For a form. With the `conversation` that it adjusts, the price, comparables and adjustments stay."""
    last = conversation or Conversation()
    now = last.but(home=dict(facts), original=None, market=None, asked=None, language=language)
    now = now.but(operation=operation or last.operation)
    try:
        return valued(appraiser, now, language)
    except AvmError as error:
        return refusal(error, language, facts, now)


def _answer(appraiser: Appraiser, text: str, last: Conversation, language: Language) -> Answer:
    if (at := _comparables_start(text, last)) is not None:
        if re.search(r"\d", text[:at]):  # the home comes first in the same message
            subject = _to_words(appraiser, text[:at], last, language)
            last = subject.conversation
        return pasted_answer(appraiser, text[at:], last, language)
    prose = URL.sub("", text[: 2 * limits.TEXT_CHARS])
    is_a_page = re.search(r"(?i)<(?:!doctype|html|body|div)\b", text[:5000])
    if is_a_page or (len(text) > limits.TEXT_CHARS and "R$" in text):
        return listing_answer(Judge(appraiser, language).content(text))
    check_length(text)
    links = [link for link in addresses_in(text) if is_of_a_page(link) or not re.search(r"\d", prose)]
    if links and not ("R$" in prose and (len(prose) > _PASTED_CHARS or prose.strip().count("\n") > 3)):
        return _to_link(appraiser, links[0], prose, last, language)
    return _to_words(appraiser, text, last, language)


def _comparables_start(text: str, last: Conversation) -> int | None:
    """Where the user's own comparables begin, if the message offers any."""
    start = text[: limits.TEXT_CHARS]
    spaced = re.sub(r"[\W_]", " ", fold(start))  # of the same length, so that positions hold
    found = cues.pattern("with_these").search(spaced.rstrip())
    if found and len(text) <= 10 * limits.TEXT_CHARS:
        return found.end()
    return 0 if are_comparables(start, last) else None


def _to_link(appraiser: Appraiser, link: str, prose: str, last: Conversation, language: Language) -> Answer:
    try:
        return listing_answer(Judge(appraiser, language).url(link))
    except ListingError as error:
        turn = _turn(appraiser, prose, last, language)
        if not turn.is_whole_home:
            raise
        answer = value(turn)
        return replace(
            answer, card=replace(answer.card, warnings=(error.text(language), *answer.card.warnings))
        )


def _to_words(appraiser: Appraiser, text: str, last: Conversation, language: Language) -> Answer:
    turn = _turn(appraiser, _chosen(text, last.asked) or with_the_new_price(text, last), last, language)
    question = classify(turn)
    if last.asked and not last.market and _answers_ours(turn, question):
        question = Question(last.asked.question)
    answer = ANSWERS[question](turn)
    asked = answer.conversation.asked
    if asked and answer.error and question in _RESUMED:
        return answer.asking(asked.model_copy(update={"question": question.value}))
    return answer


def _turn(appraiser: Appraiser, text: str, last: Conversation, language: Language) -> Turn:
    if last.home:
        text = _ORDERED_ADJUSTMENT.sub(
            lambda said: f"{'-' if said[1] else '+'}{said[2]}{' por' if said[3] else ''}", text
        )
    text, adjustments = split_adjustments(text)
    asked = last.asked.field if last.asked else "rent" if last.operation == "rent" else None
    reading = read(text, appraiser.places, last.home or None, asked)
    turn = Turn(appraiser, text, language, last, reading, adjustments)
    if asked == "rent" and not (last.asked or reading.rent) and starts_anew(turn):
        reading = read(text, appraiser.places, last.home or None)  # a new home is not taken to be a let
        turn = replace(turn, reading=reading)
    if turn.is_ad and "iptu" in reading.facts and not reading.iptu_period:  # ads give a month's or a year's
        facts = {name: value for name, value in reading.facts.items() if name != "iptu"}
        notes = (*reading.notes, Message("iptu_period_unknown"))
        return replace(turn, reading=replace(reading, facts=facts, notes=notes))
    return turn


def _answers_ours(turn: Turn, question: Question) -> bool:
    """A bare place is a question of its own, except after "which place?"."""
    if question is Question.PRICE:
        return bool(turn.conversation.home) and not turn.says("worth", "unit_price", "rent", "yield")
    is_about_it = question in (Question.VALUE, Question.UNKNOWN, Question.COMPARE)
    return is_about_it and bool(turn.reading.facts or turn.reading.money) and not turn.says("compare")


def _chosen(text: str, asked: Asked | None) -> str | None:
    """The candidate that "a segunda", "2" or "sim" picks."""
    if not (asked and asked.candidates):
        return None
    plain, candidates = words(text), asked.candidates
    names = [*_ORDINALS[: len(candidates)], *["(?!)"] * len(candidates)]
    for at, candidate in enumerate(candidates):
        number = f"|{at + 1}" if asked.field in ("place", "property_type") else ""
        if re.fullmatch(
            rf"(?:e )?(?:[oa] |the |opcao |option )?(?:{names[at]}{number})(?: one| opcao)?", plain
        ):
            return candidate
    if plain in ("a ultima", "o ultimo", "the last", "the last one") or _picks_the_city(plain, asked):
        return candidates[-1]
    return candidates[0] if len(candidates) == 1 and plain in ("sim", "isso", "yes") else None


def _picks_the_city(plain: str, asked: Asked) -> bool:
    """A question that offers the whole city offers it last, and no other candidate is a city."""
    cities = [label for label in asked.candidates if "," not in label]
    return bool(_WHOLE_CITY.fullmatch(plain)) and cities == [asked.candidates[-1]]
