"""Every number of a text, with what it is for. Whatever else needs a message's numbers takes these."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from avm.reading.claims import Sheet
from avm.reading.numerals import is_a_lone_ordinal, joined
from avm.reading.sums import sum_at
from avm.reading.terms import Term, split

# The role that each of the rules' claims shows. Any other shows "none".
CLAIMED_ROLES = {
    **{name: name for name in ("bedrooms", "suites", "bathrooms", "parking", "floor", "building_floors")},
    **{name: name for name in ("age", "price", "per_m2", "condo_fee", "iptu", "budget", "offer", "paid")},
    "area_m2": "area", "total": "other_area", "lot_m2": "lot", "built": "year_built", "rent": "price",
    "package": "price", "key_money": "price", "daily": "price", "iptu_monthly": "iptu", "iptu_yearly": "iptu",
    "assessed": "opinion", "discount": "price_drop", "down_payment": "down_payment", "date": "period",
    "since": "period",
}  # fmt: skip
_MONTHS_IN = {"years": 12, "months": 1}

Chances = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Number:
    value: float  # as said, with no sign: the 850 of "pedem 850" is 850
    span: tuple[int, int]  # in `Reading.text`
    role: str | None = None  # "none" if it is surely nothing of ours, and None if it is unsure
    candidates: tuple[str, ...] = ()  # of an unsure number that might matter, likeliest first
    chances: Chances = field(default=(), repr=False)  # of every role of an unsure number, likeliest first
    is_percent: bool = False
    is_bare: bool = False  # it has no currency, scale or unit
    is_ordinal: bool = False
    months: int | None = None  # of "2 anos" or "dezoito meses"
    per: str = ""  # "m2", "month", "year" or "day"


class Amount(NamedTuple):
    start: int
    end: int
    value: float
    is_percent: bool


def amounts_in(text: str) -> Iterator[Amount]:
    """The percentages and the sure sums in reais, where they are in this very text."""
    for term in joined(split(text), text):
        if term.tag != "number":
            continue
        amount = sum_at(term)
        if term.after.tag == "percent":
            yield Amount(term.start, term.after.end, term.value, True)
        elif amount.is_marked and not (amount.per or amount.is_foreign):
            yield Amount(amount.first.start, amount.last.end, amount.value, False)


def claimed_role(number: Term) -> str:
    return CLAIMED_ROLES.get(number.claimed, "none")


def number_terms(sheet: Sheet) -> list[Term]:
    """ "Um" is an article, unless it counts something."""
    return [term for term in sheet.numerals if term.meaning != "article" or _is_counting(term)]


def _is_counting(one: Term) -> bool:
    return one.after.tag in ("room", "percent", "years", "months") or one.after.plain == "mes"


def number_of(
    term: Term, role: str | None, candidates: tuple[str, ...] = (), chances: Chances = ()
) -> Number:
    amount, unit = sum_at(term), "months" if term.after.plain in ("mes", "month") else term.after.tag
    has_unit = unit in ("unit", "room", "percent", "years", "months")
    is_ordinal = term.tag == "ordinal" or is_a_lone_ordinal(term)
    return Number(
        value=amount.value,
        span=(term.start, term.after.end if unit == "percent" else term.end),
        role=role,
        candidates=candidates,
        chances=chances,
        is_percent=unit == "percent",
        is_bare=not (amount.is_marked or has_unit or is_ordinal),
        is_ordinal=is_ordinal,
        months=_months(term, unit),
        per=amount.per,
    )


def _months(number: Term, unit: str) -> int | None:
    if unit not in _MONTHS_IN:
        return None
    rest = [term.plain for term in number.after.rightwards(3)]
    has_a_half = unit == "years" and (rest[:2] == ["e", "meio"] or rest == ["and", "a", "half"])
    return round((number.value + 0.5 if has_a_half else number.value) * _MONTHS_IN[unit])
