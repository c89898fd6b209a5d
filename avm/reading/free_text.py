"""A description of a home, as people type it, into facts. Nothing is dropped in silence."""

import re
from dataclasses import dataclass
from typing import Any

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.home.facts import label
from avm.home.property import HOME_TYPES
from avm.home.vocabulary import AMENITIES, NEGATION, OPERATIONS, TYPES
from avm.places.book import PlaceBook
from avm.reading.figures import take_figures
from avm.reading.place_names import PlaceReader
from avm.reading.scanner import Scanner
from avm.reading.stop_words import STOP_WORDS, language_of

MOST_REPORTED = 8


@dataclass(frozen=True)
class Reading:
    facts: dict[str, Any]  # for `Property`
    language: Language | None
    notes: tuple[Message, ...] = ()
    price: float | None = None  # an asking price, which the appraisal never sees
    rent: float | None = None
    without: tuple[str, ...] = ()  # amenities that the home is said to lack


def check_length(text: str) -> None:
    if len(text) > limits.TEXT_CHARS:
        raise InputError(Message("text_too_long", limit=limits.TEXT_CHARS))


def read_home(text: str, book: PlaceBook) -> Reading:
    check_length(text)
    scan = Scanner(text)
    figures = take_figures(scan)
    for name, said in figures.clashes.items():
        raise InputError(Message("clash", fact=label(name), said=said[:4]), name)
    facts, notes = dict(figures.values), []
    if figures.total_area and "area_m2" not in facts:
        raise InputError(Message("total_area_only", area=figures.total_area), "area_m2")
    price, rent = facts.pop("price", None), facts.pop("rent", None)
    places = PlaceReader(scan, book)
    facts["amenities"], without = _take_amenities(scan, keep=TYPES["condo_house"])
    facts["property_type"] = _take_type(scan, has_home="area_m2" in facts)
    if without:
        notes.append(Message("lacks_amenities", names=[Message(name) for name in without]))
    if list(scan.take_all(OPERATIONS["rent"])) or rent:
        notes.append(Message("sale_not_rent"))
    facts |= places.finish()
    unused = [*figures.unused, *places.unused, *_left_over(scan)]
    if unused:
        notes.append(
            Message("not_understood", words=unused[:MOST_REPORTED] + ["…"] * (len(unused) > MOST_REPORTED))
        )
    prose = scan.text
    for place in places.names:
        prose = prose.replace(place.text, " ")
    stated = {name: value for name, value in facts.items() if value not in (None, ())}
    return Reading(stated, language_of(prose), tuple(notes), price, rent, without)


def _take_amenities(scan: Scanner, keep: re.Pattern[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that the home has, and those that it lacks. Words that `keep` matches are left for the type."""
    plain, kept = scan.rest, [m.span() for m in keep.finditer(scan.rest)]
    has: dict[str, bool] = {}
    mentions = [(name, match) for name, pattern in AMENITIES.items() for match in pattern.finditer(plain)]
    denied_to = len(plain)
    for name, match in sorted(mentions, key=lambda mention: mention[1].start()):
        if not any(start <= match.start() < end for start, end in kept):
            denial = NEGATION.search(plain, max(match.start() - 20, 0), match.start())
            scan.take(denial.start() if denial else match.start(), match.end())
            has[name] = not denial and plain[denied_to : match.start()] not in (" or ", " ou ", "/")
            denied_to = len(plain) if has[name] else match.end()
    has = {name: has[name] for name in AMENITIES if name in has}
    return tuple(name for name in has if has[name]), tuple(name for name in has if not has[name])


def _take_type(scan: Scanner, has_home: bool) -> str | None:
    """A home's type wins over land or a shop: "casa com terreno", "apartamento com escritório"."""
    before = scan.rest
    homes = [name for name in TYPES if name in HOME_TYPES and list(scan.take_all(TYPES[name]))]
    if "house" in homes and "condo_house" not in homes and re.search(r"\b(?:em|in a) condo", before):
        return "condo_house"
    if homes:
        scan.rest = re.sub(r"\blot(?=\0)", "\0" * 3, scan.rest)
        return homes[0]
    if has_home and re.search(r"\blot\0", scan.rest):  # a built area and a lot's: a house
        scan.rest = re.sub(r"\blot(?=\0)", "\0" * 3, scan.rest)
        return "house"
    return next((name for name in TYPES if list(scan.take_all(TYPES[name]))), None)


def _left_over(scan: Scanner) -> list[str]:
    found = []
    for start, end in scan.phrases():
        tokens = [
            t
            for t in re.compile(r"\S+").finditer(scan.rest, start, end)
            if not set(re.split("['-]", t[0])) <= STOP_WORDS
        ]
        if tokens:
            found.append(scan.text[tokens[0].start() : tokens[-1].end()])
    return found
