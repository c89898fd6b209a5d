"""Each row's street, neighbourhood, city and state, from whichever columns hold them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import words
from avm.data import kinds, place_cells, remarks
from avm.data.cells import Objects, each_text, filled, is_given, only, same
from avm.home.validity import is_impossible
from avm.places import gazetteer
from avm.places.location import Location, split_location
from avm.places.names import looks_like_street

PARTS = (*Location._fields, "cep")
Places: TypeAlias = dict[str, Objects]  # each of PARTS
# How many of a column's lines show the way in which it is written.
_SAMPLE = 500
# A file whose rows nearly all name one city is of that city.
_USUAL_SHARE, _USUAL_ROWS = 0.9, 20


def read_places(texts: Places, lines: Sequence[Objects], city: str | None, count: int) -> Places:
    """`texts` are the columns headed as one part, `lines` those of whole locations, and `city` the user's."""
    places = {part: texts.get(part, same(None, count)) for part in PARTS}
    if "city" in texts:
        _replace(places, "city", each_text(texts["city"], place_cells.city_cell))
    if "neighborhood" in texts:
        _replace(places, "neighborhood", each_text(texts["neighborhood"], _neighborhood_cell))
    if "address" in texts:
        _read_addresses(places, city)
    for column in lines:
        wanted = ~(is_given(places["city"]) & is_given(places["neighborhood"]) & is_given(places["address"]))
        _fill(places, _split_lines(only(column, wanted), places, city, is_address=False))
        places["cep"] = filled(places["cep"], each_text(column, place_cells.cep_in))
    return places


def _replace(places: Places, part: str, found: Objects) -> None:
    places[part] = same(None, len(found))
    _fill(places, found)


def _fill(places: Places, found: Objects) -> None:
    for at, part in enumerate(Location._fields):
        parts = np.fromiter((location and location[at] for location in found), object, len(found))
        if is_given(parts).any():
            places[part] = filled(places[part], parts)


def _neighborhood_cell(text: str) -> Location:
    """It may bring its city: "Moema/São Paulo"."""
    may_have_more = re.search(r"[,/(]| - ", text) or remarks.remark_from(text) < len(text)
    parts = place_cells.parts_of(text) if may_have_more else [text]
    if len(parts) < 2:
        return Location(neighborhood=parts[0] if parts else None)
    return _neighborhood_with_more(text, parts)


def _neighborhood_with_more(text: str, parts: list[str]) -> Location:
    if place_cells.is_large_city(parts[0]) and words(parts[0]) in place_cells.cities_with(parts[1]):
        return Location(neighborhood=parts[1], city=parts[0])
    found = split_location(", ".join(parts))
    if found.neighborhood:
        return found if _names_more(found, text) else Location(neighborhood=text)
    if found.state and len(parts) == 2:  # "Campo Grande - RJ"
        return Location(neighborhood=parts[0], state=found.state)
    return Location(neighborhood=text)


def _names_more(found: Location, text: str) -> bool:
    return place_cells.is_city(found.city or "") or bool(found.state) or looks_like_street(text)


def _read_addresses(places: Places, city: str | None) -> None:
    lines = places["address"]
    is_placed = is_given(places["city"]) & is_given(places["neighborhood"])
    found = _split_lines(only(lines, ~is_placed), places, city, is_address=True)
    places["cep"] = filled(places["cep"], each_text(lines, place_cells.cep_in))
    places["address"] = each_text(only(lines, is_placed), _street_first)
    _fill(places, found)


def _street_first(address: str) -> str | None:
    if place_cells.starts_with_city(address):
        return split_location(", ".join(place_cells.parts_of(address))).address
    return ", ".join(place_cells.parts_of(address)) if address[0].isdecimal() and "," in address else address


def _split_lines(lines: Objects, places: Places, city: str | None, is_address: bool) -> Objects:
    given = lines[is_given(lines)]
    if not len(given):
        return lines
    has_neighborhoods = bool(is_given(places["neighborhood"]).any())
    style = _Style(given[:: len(given) // _SAMPLE + 1], is_address, has_neighborhoods)
    found = each_text(lines, style.split)
    usual = city or _commonest(found) or ""
    for row, location in enumerate(found):
        if location and location.city and not location.neighborhood:
            found[row] = style.lone_name(location, places["city"][row], usual)
    return found


def _commonest(found: Objects) -> str | None:
    cities = Counter(location.city for location in found if location and location.neighborhood)
    return next((city for city, _ in cities.most_common() if city), None)


class _Style:
    """How one column writes its lines, which settles what a single line leaves open."""

    def __init__(self, sample: Objects, is_address: bool, has_neighborhoods: bool) -> None:
        lines = [parts for line in sample if (parts := _state_last(place_cells.parts_of(line)))]
        self.is_city_first = _starts_with_cities(lines)
        self.is_address = is_address
        self.lone_names_are_neighborhoods = not has_neighborhoods and _names_neighborhoods(lines)
        found = [split_location(", ".join(self._ordered(parts))) for parts in lines]
        cities = Counter(words(one.city) for one in found if one.city and (one.neighborhood or one.state))
        self.local_cities = {city for city, count in cities.items() if count > len(lines) / 50}

    def _ordered(self, parts: list[str]) -> list[str]:
        if not self.is_city_first or not parts or not place_cells.is_city(parts[0]):
            return parts
        names = [part for part in parts if not _is_state(part)]
        streets = [part for part in names if looks_like_street(part) or part[0].isdecimal()]
        others = [part for part in reversed(names) if part not in streets]
        return [*streets, *others, *filter(_is_state, parts)]

    def split(self, line: str) -> Location:
        parts = self._ordered(_state_last(place_cells.parts_of(line)))
        if self.is_address and len(parts) == 1 and not self.lone_names_are_neighborhoods:
            return Location(address=parts[0])
        found = split_location(", ".join(parts), self.local_cities)
        return _with_neighborhood_from_street(found) or _without_title(found)

    def lone_name(self, found: Location, own_city: str | None, usual_city: str) -> Location:
        """A line's only name was taken for a city. Campo Grande is also a neighbourhood of Rio."""
        name = found.city or ""
        as_neighborhood = found._replace(neighborhood=name, city=None)
        if own_city:
            return found if words(own_city) == words(name) else as_neighborhood
        if found.state or words(name) in self.local_cities or words(name) == words(usual_city):
            return found
        if words(usual_city) in place_cells.cities_with(name):
            return as_neighborhood
        is_doubtful = self.lone_names_are_neighborhoods and not _is_surely_a_city(name, usual_city)
        return as_neighborhood if is_doubtful else found


def _with_neighborhood_from_street(found: Location) -> Location | None:
    """Praça Seca is named as a street is, and is a neighbourhood."""
    street, _, last = (found.address or "").rpartition(", ")
    if found.neighborhood or not looks_like_street(last):
        return None
    having = place_cells.cities_with(last)
    if having and (street or words(found.city or "") in having):
        return found._replace(address=street or None, neighborhood=last)
    return None


def _without_title(found: Location) -> Location:
    is_title = found.address and not looks_like_street(found.address) and kinds.type_in_title(found.address)
    return found._replace(address=None) if is_title else found


def _is_surely_a_city(name: str, usual_city: str) -> bool:
    """With no city known for the other rows, the name may be that of any city's neighbourhood."""
    if place_cells.residents(name) < place_cells.LARGE_CITY:
        return False
    return bool(usual_city) or place_cells.is_mainly_a_city(name)


def _names_neighborhoods(lines: list[list[str]]) -> bool:
    """Whether the lines with one name, alone or after a street, mostly give a neighbourhood's."""
    names = ([part for part in parts if _is_name(part)] for parts in lines)
    alone = [own[0] for own in names if len(own) == 1]
    known = [name for name in alone if place_cells.cities_with(name) and not place_cells.is_large_city(name)]
    return 2 * len(known) > len(alone)


def _is_name(part: str) -> bool:
    return not (looks_like_street(part) or part[0].isdecimal() or _is_state(part))


def _is_state(part: str) -> bool:
    return len(part) == 2 and gazetteer.state_code(part) is not None


def _state_last(parts: list[str]) -> list[str]:
    return sorted(parts, key=_is_state)


def _starts_with_cities(lines: list[list[str]]) -> bool:
    """ "Palhoça, São Sebastião" names two cities, so the larger ones of the whole column decide."""
    ends = [
        (names[0], names[-1]) for parts in lines if len(names := [p for p in parts if not _is_state(p)]) > 1
    ]
    first, last = (sum(math.log1p(place_cells.residents(pair[end])) for pair in ends) for end in (0, 1))
    return first > last and first > len(ends) * math.log(place_cells.LARGE_CITY) / 2 and not _is_zoned(ends)


def _is_zoned(ends: list[tuple[str, str]]) -> bool:
    return any(place_cells.is_zone(last) and place_cells.cities_with(first) for first, last in ends)


def neighborhoods_from_links(places: Places, links: Objects, latitude: Floats, city: str | None) -> None:
    """For rows that have only a city. A site makes its links from its own fields, so they beat a title."""
    cities, hoods = filled(places["city"], city), places["neighborhood"].copy()
    is_narrower = is_given(hoods) | is_given(places["cep"]) | ~np.isnan(latitude)
    for row in np.flatnonzero(is_given(cities) & is_given(links) & ~is_narrower):
        hoods[row] = place_cells.neighborhood_in_link(links[row], cities[row])
    places["neighborhood"] = hoods


def cities_from_ceps(places: Places) -> None:
    """A neighbourhood's name alone could be of any city. With none, valuing reads the CEP itself."""
    wanted = ~is_given(places["city"]) & is_given(places["neighborhood"])
    found = each_text(only(places["cep"], wanted), place_cells.city_of_cep)
    for row in np.flatnonzero(is_given(found)):
        having = place_cells.cities_with(places["neighborhood"][row])
        if having and words(found[row].city) not in having:  # the two may clash, which valuing asks about
            found[row] = None
    _fill(places, found)


def cities_from_points(places: Places, latitude: Floats, longitude: Floats) -> None:
    """Of the cities that have the row's neighbourhood, the nearest; if none is near, the nearest of all."""
    wanted = ~is_given(places["city"]) & is_given(places["neighborhood"])
    is_off = is_impossible("latitude", latitude) | is_impossible("longitude", longitude)
    is_in_brazil = ~is_off & np.isfinite(latitude + longitude)
    found = np.full(len(wanted), None, object)
    for row in np.flatnonzero(wanted & is_in_brazil):
        point = round(latitude[row], 2), round(longitude[row], 2)
        found[row] = place_cells.city_near(point, places["neighborhood"][row])
    _fill(places, found)


def cities_from_texts(places: Places, texts: Objects) -> None:
    """A title or a link gives a row its city, when that city has the row's neighbourhood."""
    wanted = ~is_given(places["city"]) & is_given(places["neighborhood"])
    cities = each_text(only(texts, wanted), place_cells.cities_in_text)
    for row in np.flatnonzero(is_given(cities)):
        hood = places["neighborhood"][row]
        having = (city for city in cities[row] if words(city) in place_cells.cities_with(hood))
        # "Jardim Paulista" does not name the city of Paulista.
        cities[row] = next((city for city in having if words(city) not in words(hood)), None)
    places["city"] = filled(places["city"], cities)


def cities_from_other_rows(places: Places, has_city_column: bool) -> int:
    """People write a city once, above its rows. Returns how many rows took theirs from the others."""
    cities, hoods = places["city"], places["neighborhood"]
    counts = Counter(cities[is_given(cities)])
    blank = np.flatnonzero(~is_given(cities) & ~is_given(places["cep"]))
    if not counts or not len(blank):
        return 0
    usual, most = counts.most_common(1)[0]
    is_of_one_city = not has_city_column and most >= max(_USUAL_SHARE * counts.total(), _USUAL_ROWS)
    above, cities = pd.Series(cities, dtype=object).ffill().to_numpy(), cities.copy()
    for row in blank:
        having = place_cells.cities_with(hoods[row]) if hoods[row] else ()
        near = (city for city in (above[row], usual) if isinstance(city, str) and words(city) in having)
        cities[row] = usual if is_of_one_city else next(near, None)
    places["city"] = cities
    return int(is_given(cities[blank]).sum())
