"""The place that a market question is about, and the places within it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from avm.base.errors import AmbiguousPlace, InputError, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.home.property import Facts
from avm.places.gazetteer import CAPITALS, state_code
from avm.places.records import City, Place
from avm.places.regions import is_divided, municipality_of
from avm.places.resolver import PlaceResolver
from avm.places.zones import Zone
from avm.reading.free_text import NamedPlace, check_length, find_places

Where = str | Place | Facts


class Region(NamedTuple):
    name: str
    whole: Place | None  # None for the whole country
    parts: list[Place]
    is_zone: bool = False  # `whole` is then its city


def place(book: PlaceResolver, where: Where) -> Place:
    if isinstance(where, Place):
        return where
    if isinstance(where, Facts):
        return book.resolve(where.state, where.city, where.neighborhood)
    check_length(where)
    name = words(where)
    if book.city_key(where) in book.by_city:
        return book.resolve(None, where, None)
    named = find_places(where, book)
    # Only a reading of every word will do: "Xyzzy, São Paulo" is not São Paulo.
    if len(named) == 1 and set(name.split()) <= _words_of(named[0]):
        facts = named[0].facts
    elif re.search(r"[,/]| - ", where):
        facts = book.facts_of(where)
    else:
        facts = {"neighborhood": where}
    return book.resolve(facts.get("state"), facts.get("city"), facts.get("neighborhood"))


def _words_of(named: NamedPlace) -> set[str]:
    return {
        *words(" ".join(filter(None, (named.text, *named.facts.values())))).split(),
        "em",
        "in",
        "no",
        "na",
    }


def known(book: PlaceResolver, where: Where) -> Place:
    """A city's figure must not pass for that of a neighbourhood that the model lacks."""
    found = place(book, where)
    if isinstance(found, Zone):
        raise NotCovered(Message("zone_has_parts" if found.members else "no_zones", city=found.city.name))
    if found.unknown_name:
        near = found.doubt.candidates[:-1] if found.doubt else ()  # the last is the whole city
        hint = Message("did_you_mean", names="; ".join(near)) if near else ""
        why = Message("no_market_for", name=found.unknown_name, city=found.city.name, hint=hint)
        raise NotCovered(Message("or_ask_of_the_city", why=why, city=found.city.label))
    return found


def known_together(book: PlaceResolver, wheres: Sequence[Where]) -> list[Place]:
    """Beside Moema, "Centro" is São Paulo's, and beside Pituba, "Barra" is Salvador's."""
    found: dict[int, Place] = {}
    doubts: dict[int, AmbiguousPlace] = {}
    for at, where in enumerate(wheres):
        try:
            found[at] = known(book, where)
        except AmbiguousPlace as doubt:
            doubts[at] = doubt
    for at, where in enumerate(wheres):
        others = [one.city for other, one in found.items() if other != at]
        if at in doubts:
            found[at] = _only_one_in(book, _name(where), others, doubts[at])
        elif _is_a_name_alone(where):
            found[at] = book.beside(_name(where), others) or found[at]
    distinct = {found[at].label: found[at] for at in sorted(found)}
    if len(distinct) < 2:
        raise InputError(Message("same_place", place=found[0].label), "place")
    return list(distinct.values())


def _only_one_in(book: PlaceResolver, name: str, cities: list[City], question: AmbiguousPlace) -> Place:
    beside = [one for one in book.called(name) if one.city in cities]
    if len(beside) != 1:
        raise question
    return beside[0]


def region(
    book: PlaceResolver,
    where: Where | None,
    whole_city: bool = True,
    state: str | None = None,
    capitals: bool = False,
) -> Region:
    """With `whole_city`, a neighbourhood stands for its city."""
    if where is None:
        return _of_cities(book, state, capitals)
    found = _divided_state(book, where) or place(book, where)
    if isinstance(found, Zone) and found.members:
        return Region(found.label, Place(found.city), list(found.members), is_zone=True)
    found = known(book, found)
    if whole_city:
        found = Place(found.city)
    return Region(found.label, found, parts_of(book, found.city))


def _of_cities(book: PlaceResolver, state: str | None, capitals: bool) -> Region:
    cities = [Place(city) for city in book.cities if not city.is_region]
    if capitals:
        cities = [one for one in cities if CAPITALS.get(words(one.city.name)) == one.city.state]
    return Region(state or "Brasil", None, [one for one in cities if state in (None, one.city.state)])


def _divided_state(book: PlaceResolver, where: Where) -> Place | None:
    """The only municipality of a state that is named alone, such as "DF"."""
    if isinstance(where, Facts) and not (where.city or where.neighborhood):
        where = where.state or ""
    state = state_code(where) if isinstance(where, str) else None
    return book.resolve(state, municipality_of("", state), None) if is_divided(state) else None


def state_of(book: PlaceResolver, where: Where) -> str:
    code = where.state if isinstance(where, Facts) else state_code(where) if isinstance(where, str) else None
    return code or place(book, where).city.state


def parts_of(book: PlaceResolver, city: City) -> list[Place]:
    """The neighbourhoods that have listings. A divided municipality's include its regions."""
    parts = [Place(city, hood) for hood in city.neighborhoods if hood.listings]
    if not city.is_region:
        parts += [Place(other) for other in book.same_municipality(city) if other.is_region]
    return parts


def _is_a_name_alone(where: Where) -> bool:
    return not (where.city or where.state) if isinstance(where, Facts) else isinstance(where, str)


def _name(where: Where) -> str:
    return (where.neighborhood or "") if isinstance(where, Facts) else str(where)
