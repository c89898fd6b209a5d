"""What the command classifiers see of a message. One function serves training and answering."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from avm.base.folding import fold
from avm.chat.utterance import NAMED, TYPED_CHARS, Utterance
from avm.reading import lexicon
from avm.reading.figures import Number
from avm.reading.reading import Reading
from avm.valuation.explaining import asked_terms, find_terms

# Four letters outlast a typo or a verb's ending: "alug".
GRAM_LETTERS = 4
# A long message has many n-grams, which would drown the few things that the reader is sure of.
FINDINGS_WEIGHT = 2
_TOKEN = re.compile(r"[^\W_]+|[?+%]|-(?= ?[A-Z])")
# Most messages mean the same after several homes, or after comparables, as after one home.
_SETTINGS = {"-": "start", "price": "home", "homes": "home", "comps": "home"}


def features(said: Utterance) -> set[str]:
    tokens = _TOKEN.findall(_masked(said))
    found = [f"{name}#{copy}" for name in _findings(said) for copy in range(FINDINGS_WEIGHT)]
    return {*_word_features(tokens), *found}


def _word_features(tokens: list[str]) -> Iterator[str]:
    yield f"length:{min(len(tokens), 8) // 2}"
    yield from (f"pair:{one} {other}" for one, other in pairwise(["^", *tokens, "$"]))
    for token in tokens:
        yield f"word:{token}"
        padded = f" {token} " if token.islower() else ""
        yield from (padded[at : at + GRAM_LETTERS] for at in range(len(padded) - GRAM_LETTERS + 1))
        tag, meaning = lexicon.phrases().get(token, (token[:5], ""))
        yield f"tag:{tag}:{meaning}"


def _masked(said: Utterance) -> str:
    """Folded, with each number and place replaced by its kind: Porto Seguro does not ask about safety."""
    text = fold(said.reading.text)
    for number in reversed(said.reading.numbers):
        start, end = number.span
        text = f"{text[:start]} {_kind_of(number)} {text[end:]}"
    if said.is_ad:
        sentences = re.split(r"(?<=[?!\n])|(?<=\.) ", text)
        return " ".join(one for one in sentences if one.endswith("?"))[-TYPED_CHARS:]
    for place in said.named_places:
        for name in filter(None, (place.text, *place.facts.values())):
            text = re.sub(rf"\b{re.escape(fold(name))}\b", "PLACE", text, count=1)
    return re.sub(r"PLACE(?:[ ,/-]+PLACE)+", "PLACE", text)


def _kind_of(number: Number) -> str:
    if number.is_percent:
        return "PERCENT"
    if number.is_ordinal:
        return "ORDINAL"
    if number.is_bare and 1900 < number.value < 2050:
        return "YEAR"
    digits = int(math.log10(max(number.value, 1))) + 1
    return ("FEW", "TENS", "HUNDREDS", "THOUSANDS", "SUM")[min(digits, 5) - 1]


def _findings(said: Utterance) -> Iterator[str]:
    """The context, and what the reader found, alone and in that context."""
    context = said.conversation.context
    setting = _SETTINGS.get(context, context.partition(":")[0])
    if setting == "asked":
        yield f"context:{context}"
    yield f"setting:{setting}"
    gist = " ".join(_gist(said))
    yield f"gist:{gist}"
    yield f"gist:{gist} in {setting}"
    yield f"places:{min(len(said.named_places), 2)}"
    if said.signed_adjustments:
        yield "signed"
    if not said.is_ad:
        yield from _glossary_findings(said.text)


def _gist(said: Utterance) -> Iterator[str]:
    reading = said.reading
    found = {
        "area": said.has_area,
        "place": said.has_place or bool(said.named_places),
        "facts": _tells_more(reading),
        "money": bool(reading.money),
    }
    return (name for name, is_found in found.items() if is_found)


def _tells_more(reading: Reading) -> bool:
    facts = set(reading.facts) - {*NAMED, "area_m2", "area_kind", "property_type", "date"}
    return any((facts, reading.changes, reading.without, reading.removed, reading.unseen))


def _glossary_findings(text: str) -> Iterator[str]:
    terms, others = find_terms(text)
    if terms and not others:
        yield "only terms"
    if terms and asked_terms(text, beside_a_place=True):
        yield "measure"
