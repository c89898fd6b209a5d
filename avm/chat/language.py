"""The language in which to answer a message."""

import re

from avm.base import limits
from avm.base.folding import words
from avm.base.message import Language
from avm.chat.links import URL
from avm.reading.stop_words import language_of
from avm.valuation.explaining import language_of_term

_ASKED: dict[Language, str] = {
    "en": r"\b(?:in english|english please|em ingles)\b",
    "pt": r"\b(?:in portuguese|em portugues)\b",
}
# For a message with no small words to tell by: "cheapest neighborhoods Rio".
_TELLING: dict[Language, str] = {
    "en": r"\b(?:cheap|expensive|neighbo|cities|rent(?:s|al)?\b|yield|trend|report|prices|why|undo)",
    "pt": r"\b(?:barat|car[oa]s|alug|rentab|tendencia|relatorio|precos|arredores|desfa|mand|inform[ae]r?\b)",
}


def language_for(text: str, default: Language) -> Language:
    prose = URL.sub(" ", text[: limits.TEXT_CHARS])
    asked = _matching(_ASKED, prose) if len(prose) < 60 else None
    return asked or language_of(prose) or language_of_term(prose) or _matching(_TELLING, prose) or default


def _matching(patterns: dict[Language, str], text: str) -> Language | None:
    found = [language for language, pattern in patterns.items() if re.search(pattern, words(text))]
    return found[0] if len(found) == 1 else None
