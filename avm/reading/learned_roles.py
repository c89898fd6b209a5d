"""The role of each number in a typed message that no unit or label settles. `avm_models.roles` trains it.

What the rules took the number for is one of its features. A misread is mended by adding labelled messages.
"""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from avm.base.once import loaded_once
from avm.home.facts import ROOMS
from avm.reading.claims import LINKS, Sheet, is_denied
from avm.reading.classifier import Classifier
from avm.reading.counts import is_the_portal
from avm.reading.figures import Chances, claimed_role, number_terms
from avm.reading.sums import sum_at
from avm.reading.terms import BREAKS, Term

WEIGHTS = Path(__file__).with_name("roles.npz")
# The rules make these claims only on a unit or a label.
_SETTLED_CLAIMS = (
    *ROOMS, "building_floors", "area_m2", "total", "lot_m2", "condo_fee", "iptu", "iptu_monthly",
    "iptu_yearly", "per_m2", "foreign", "old_price", "package", "daily", "key_money", "date", "since",
)  # fmt: skip
# These change the home or the price that is judged, and so need a sure role.
_CHANGING = ("price", "offer", "age", "year_built", "floor")
_MATTERING = (*_CHANGING, "area", "deal", "adjustment", "price_drop", "price_rise", "budget", "condo_fee")
_LEAST_CANDIDATE = 0.15
_MOST_POSITIONS = 20
_WINDOW = 7


class Verdict(NamedTuple):
    role: str | None
    candidates: tuple[str, ...] = ()
    chances: Chances = ()


class Opinion(NamedTuple):
    """The rules' own, of a number."""

    role: str
    weight: float  # how many times less the classifier doubts that role, if it is its likeliest too

    def confidence(self, role: str, chance: float) -> float:
        return 1 - (1 - chance) / self.weight if role == self.role else chance


@loaded_once
def _classifier() -> Classifier:
    return Classifier.load(WEIGHTS)


def verdicts(sheet: Sheet, context: str | None, price: float | None) -> dict[int, Verdict]:
    """By where each number starts, once the rules have made their claims."""
    context = context or _context_of(sheet)
    return {
        number.start: _verdict(features(sheet, number, context, price), opinion_of(sheet, number))
        for number in unsettled(sheet)
    }


def _context_of(sheet: Sheet) -> str:
    if sheet.asked:
        return "asked:price" if sheet.asked == "rent" else f"asked:{sheet.asked}"
    return "home" if sheet.last else "-"


def opinion_of(sheet: Sheet, number: Term) -> Opinion:
    """In a home's first description the rules are seldom wrong, except about whose age it is."""
    role = claimed_role(number)
    if role == "none":
        return Opinion(role, 1)
    is_a_description = sheet.last is None and "area_m2" in sheet.claims
    return Opinion(role, math.inf if is_a_description and role != "age" else 3)


def _verdict(named: list[str], opinion: Opinion) -> Verdict:
    chances = _classifier().probabilities(named)
    best = next(iter(chances))
    if opinion.confidence(best, chances[best]) >= _classifier().threshold:
        return Verdict(best)
    likely = tuple(role for role, chance in chances.items() if chance >= _LEAST_CANDIDATE)
    # A lone sum in a home's description is its price, as in an ad, unless the words surely say otherwise.
    if math.isinf(opinion.weight) and opinion.role in ("price", "offer") and "price" in likely:
        return Verdict("price")
    return Verdict(None, likely if set(likely) & set(_MATTERING) else (), tuple(chances.items()))


def overruled(sheet: Sheet, found: Mapping[int, Verdict]) -> dict[int, str | None]:
    """The roles that take the place of the rules' claims, by where each number starts."""
    return {
        number.start: found[number.start].role
        for number in sheet.numerals
        if number.start in found and _differs(found[number.start].role, claimed_role(number))
    }


def _differs(role: str | None, by_rules: str) -> bool:
    if role in (None, "none", "period"):
        return by_rules in _CHANGING or (role == "none" and by_rules == "budget")
    return role != by_rules


def unsettled(sheet: Sheet) -> list[Term]:
    return [number for number in number_terms(sheet) if not _is_settled(sheet, number)]


def _is_settled(sheet: Sheet, number: Term) -> bool:
    if number.claimed in _SETTLED_CLAIMS or number.claimed in sheet.changes:
        return True
    if is_denied(number) and (sheet.denied or number.value > _MOST_POSITIONS):  # not "tira o terceiro"
        return True
    if _is_labelled_as_asked(sheet, number) or _is_in_a_range(number):
        return True
    if number.after.tag == "floor" and is_the_portal(number):
        return True
    return (
        _is_the_answer(sheet, number)
        or number.start in sheet.in_names
        or number.after.meaning in ("m2", "sqft", "land")
    )


def _is_the_answer(sheet: Sheet, number: Term) -> bool:
    return number.claimed == sheet.asked and len(sheet.terms) <= 3


def _is_labelled_as_asked(sheet: Sheet, number: Term) -> bool:
    """ "Preço: 900 mil", "alugo por 4.200", and the second sum of "de 990 mil por 910 mil"."""
    if not number.used or number.claimed not in ("price", "rent", "offer", ""):
        return False
    label = number.previous(LINKS)
    if label.claimed == "old_price":
        return True
    is_asking = label.meaning in ("price", "offer", "sale", "rent") or label.tag == "let"
    # Once there is a home, it may be another's: "o vizinho pede 900 mil".
    return is_asking and (sheet.last is None or label.before.tag in BREAKS)


def _is_in_a_range(number: Term) -> bool:
    """The start of "de 800 a 880 mil", which the rules ask about."""
    return number.claimed == "price" and number.after.tag == "to" and number.after.after.claimed == "price"


def features(sheet: Sheet, number: Term, context: str, price: float | None) -> list[str]:
    shape, size = _shape(number), _size(sum_at(number).value)
    own = [f"shape {shape}", f"size {size}", f"claim {number.claimed}", f"context {context}"]
    sides = [f"left {_kind(number.previous({'hedge', 'currency'}))}", f"right {_kind(number.after)}"]
    pairs = [f"{one} & {other}" for at, one in enumerate(own) for other in (*own[at + 1 :], *sides)]
    words = [f"has {_word(term)[:6]}" for term in sheet.terms]
    return [
        *own,
        *pairs,
        *_side("left", list(number.leftwards(_WINDOW))),
        *_side("right", list(number.rightwards(_WINDOW))),
        *words,
        *_setting(sheet, number, price),
    ]


def _setting(sheet: Sheet, number: Term, price: float | None) -> Iterator[str]:
    value, claim = sum_at(number).value, number.claimed
    yield f"deal {sheet.deal} & size {_size(value)}"
    yield f"length {min(len(sheet.terms) // 4, 5)} & claim {claim}"
    yield f"describes {'area_m2' in sheet.claims} & claim {claim} & follows {sheet.last is not None}"
    yield f"rivals {min(len(sheet.claims.get(claim, ())), 2)} & claim {claim}"
    yield f"between {number.before.tag} {number.after.tag} {number.after.after.tag} & claim {claim}"
    yield f"after {number.previous(LINKS).tag} & claim {claim}"
    said = number.plain if number.plain.isalpha() else _shape(number)
    yield f"phrase {said} {_word(number.after)} {_word(number.after.after)}"
    yield f"phrase {_word(number.before)} {said} {_word(number.after)}"
    yield f"said {said} & followed by {len(list(number.rightwards(4)))}"
    if price and value:
        # "Baixou pra 570" and "por 1,2" are in thousands and in millions.
        is_near = any(0.6 < value * scale / price < 1.6 for scale in (1, 1e3, 1e6))
        yield f"against the price {'near' if is_near else _size(value / price)}"


def _side(side: str, terms: list[Term]) -> Iterator[str]:
    """Nearest first."""
    for count in (1, 2, 3):
        yield f"{side} words {' '.join(map(_word, terms[:count]))}"
        yield f"{side} kinds {' '.join(map(_kind, terms[:count]))}"
    for term in takewhile(lambda term: term.tag not in BREAKS, terms):
        yield f"{side} clause {_kind(term)}"
        yield f"{side} clause {_word(term)[:5]}"
    for term in terms[:3]:
        yield f"{side} close {_word(term)}"
        yield f"{side} close stem {_word(term)[:4]}"
        yield f"{side} close ending {_word(term)[-3:]}"


def _word(term: Term) -> str:
    return f"<{term.tag}>" if term.tag in ("number", "ordinal", "place") else term.plain


def _kind(term: Term) -> str:
    return f"<{term.tag}:{term.claimed if term.tag == 'number' else term.meaning}>"


def _shape(number: Term) -> str:
    if re.fullmatch(r"(?:19\d|20[0-3])\d", number.plain):
        return "year"
    digits = re.sub(r"[a-z][a-z ]*", "a", re.sub(r"\d", "9", number.plain))
    return f"{digits} {number.tag} {number.meaning} {sum_at(number).has_currency}"


def _size(value: float) -> int:
    """In halves of a power of ten."""
    return math.floor(2 * math.log10(value)) if value > 0 else -99
