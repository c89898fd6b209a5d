"""The command of a question about the model, or about a word."""

import re
from typing import Any

from avm.chat.commands import AskOfModel, Command, Facts
from avm.chat.intents import Intent
from avm.chat.language import language_for
from avm.chat.market_commands import places_in
from avm.chat.utterance import Utterance
from avm.home.property import HOME_TYPES
from avm.home.vocabulary import whole
from avm.valuation.explaining import Wanted, find_terms, terms_in

# Words of the trade are no measures, and so are not in the glossary. Each has a message that explains it.
TRADE_WORDS = {
    "area (?:privativa|util|total|construida|comum)|(?:usable|private|built|total) area": "word_areas",
    "valor venal|assessed value": "word_assessed",
    "cap rate": "word_cap_rate",
    "agio|repasse": "word_key_money",
    "fipe ?zap": "word_fipezap",
    "itbi": "word_itbi",
}
_WHOLE_MODEL = r"\b(?:model|overall|in general|you|your|modelo|geral|voces?|vcs?|seu|sua)\b"
_HERE = r"\b(?:aqui|ali|la|here|there|n(?:ess[ea]|[oa]) (?:bairro|cidade|regiao|caso|imovel))\b"


def metrics(said: Utterance, intent: Intent) -> list[Command]:
    terms = tuple(map(_key, find_terms(said.text)[0]))
    operation: Any = "rent" if intent.has("rent") else None
    return [AskOfModel(topic="metrics", place=_segment(said), operation=operation, terms=terms)]


def glossary(said: Utterance, intent: Intent) -> list[Command]:
    """A name that the glossary lacks raises, with its nearest terms."""
    terms = [key for names, key in TRADE_WORDS.items() if whole(names).search(said.plain)][:1]
    if not terms:
        language = language_for(said.text, said.conversation.language or "pt")
        terms = [_key(term) for term in terms_in(said.text, language)]
    return [AskOfModel(topic="glossary", terms=tuple(terms))]


def coverage(said: Utterance, intent: Intent) -> list[Command]:
    return [AskOfModel(topic="coverage", place=next(iter(places_in(said)), None))]


def about(said: Utterance, intent: Intent) -> list[Command]:
    topic: Any = intent.likeliest(("laudo", "basis", "sources", "method"))
    return [AskOfModel(topic=topic)]


def courtesy(said: Utterance, intent: Intent) -> list[Command]:
    return [AskOfModel(topic="thanks" if intent.name == "thanks" else "help")]


def _segment(said: Utterance) -> Facts | None:
    """None for the conversation's own place, and no place for the whole model."""
    kind = said.reading.facts.get("property_type")
    of_a_kind = {"property_type": kind} if kind in HOME_TYPES else {}
    if named := places_in(said):
        return named[0] | of_a_kind
    if re.search(_WHOLE_MODEL, said.plain) and not re.search(_HERE, said.plain):
        return of_a_kind
    return next(iter(said.conversation.places), {}) | of_a_kind if of_a_kind else None


def _key(term: Wanted) -> str:
    return f"within_{term.percent:g}" if term.key == "within" else term.key
