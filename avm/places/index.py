"""The places that a model covers, by name, by id and by position. It looks up, and decides nothing."""

import math
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from avm.base.folding import words
from avm.places import aliases, census, gazetteer, regions
from avm.places.candidates import MOST_OFFERED, WELL_KNOWN
from avm.places.coded_names import coded, is_coded
from avm.places.directory import Directory
from avm.places.location import split_location
from avm.places.names import name_key
from avm.places.records import KM_PER_DEGREE, NO_ID, City, Place, Point
from avm.places.typos import Speller


class PlaceIndex:
    """The users of a model that is not `national` mean its own places, whatever namesakes Brazil has."""

    def __init__(self, cities: Sequence[City], national: bool = False) -> None:
        self.cities = sorted(cities, key=lambda city: -city.listings)
        self.is_national = national
        self.by_city: dict[str, list[City]] = {}
        for city in self.cities:
            self.by_city.setdefault(words(city.name), []).append(city)
        self._has_coded_cities = any(is_coded(city.name) for city in cities)
        self._directories: dict[tuple[int, str], Directory] = {}

    @cached_property
    def places(self) -> list[Place]:
        found = [Place(city, hood) for city in self.cities for hood in (None, *city.neighborhoods)]
        return sorted(found, key=lambda place: -place.listings)

    @cached_property
    def by_id(self) -> dict[int, Place]:
        return {place.neighborhood.id: place for place in self.places if place.neighborhood}

    @cached_property
    def everywhere(self) -> Directory:
        return Directory(self.cities)

    @property
    def by_name(self) -> dict[str, list[Place]]:
        return self.everywhere.by_name

    @cached_property
    def main_cities(self) -> Speller:
        return Speller({*self.by_city, *gazetteer.CAPITALS})

    @property
    def largest(self) -> list[str]:
        names = [city.name for city in self.cities[:MOST_OFFERED]]
        return [*names, "…"] if self.cities[MOST_OFFERED:] else names

    def inside(self, city: City) -> Directory:
        """Portals disagree on which region a neighbourhood is in, so the other regions are searched too."""
        key = city.id, city.label
        if key not in self._directories:
            self._directories[key] = Directory([city], self.same_municipality(city))
        return self._directories[key]

    def same_municipality(self, city: City) -> list[City]:
        """The covered cities that make up its municipality."""
        return self.in_state(city.state) if regions.is_divided(city.state) else [city]

    def in_state(self, state: str | None) -> list[City]:
        return [city for city in self.cities if state in (None, city.state)]

    def city(self, name: str, state: str) -> City:
        """The model's city, or else one that stands for the real town and is not covered."""
        own = (city for city in self.by_city.get(words(name), ()) if city.state in (state, ""))
        return next(own, None) or _uncovered(name, state)

    def city_key(self, name: str) -> str:
        key = words(name)
        if key in self.by_city:
            return key
        if self._has_coded_cities and words(coded(name)) in self.by_city:
            return words(coded(name))
        return gazetteer.nicknamed(name) or key

    def called(self, name: str) -> list[Place]:
        """The neighbourhoods with this name or everyday name."""
        return self.everywhere.called(name_key(name))

    def is_well_known(self, name: str) -> bool:
        """A covered city, a capital, or a neighbourhood with many listings."""
        key = self.city_key(name)
        if key in self.by_city or key in gazetteer.CAPITALS:
            return True
        return any(place.listings >= WELL_KNOWN for place in self.called(name))

    def holds(self, city: str, neighborhood: str) -> bool:
        """Whether a city of this name, covered or not, has such a neighbourhood."""
        key, municipalities = name_key(neighborhood), {self.city_key(city)}
        for own in self.by_city.get(self.city_key(city), ()):
            if self.inside(own).called(key) or self.inside(own).shortened_to(key):
                return True
            municipalities.add(words(own.municipality))
        real = {words(quarter.municipality.name) for quarter in census.quarters_named(neighborhood)}
        real |= {words(alias.city) for alias in aliases.of(neighborhood)}
        return bool(municipalities & real)

    def labelled(self, label: str) -> Place | None:
        """The place whose label this is, as a question offers it."""
        return next((place for place in self.places if place.label == label), None)

    def facts_of(self, label: str) -> dict[str, str | None]:
        """A place's label, or any line that names one, as facts."""
        if place := self.labelled(label):
            return place.facts
        _, hood, city, state = split_location(label)
        return {"state": state, "city": city, "neighborhood": hood}

    def nearest(self, point: Point, city: City | None, within_km: float) -> Place | None:
        """The neighbourhood whose centre is nearest."""
        places, centres, city_ids = self._centres
        km = KM_PER_DEGREE * np.hypot(*((centres - point) * [1, math.cos(math.radians(point[0]))]).T)
        if city:
            km[city_ids != city.id] = math.inf
        return places[km.argmin()] if km.min(initial=math.inf) <= within_km else None

    def search(self, query: str, limit: int = 20) -> list[Place]:
        """Places whose label holds every word of the query, largest first; else the nearest spellings."""
        wanted = name_key(gazetteer.nicknamed(query) or query).split()
        found = [
            place
            for place, label in zip(self.places, self._labels, strict=True)
            if all(f" {word}" in label for word in wanted)
        ]
        return (found or self.called(query) or self.everywhere.nearest(name_key(query)))[:limit]

    @cached_property
    def _labels(self) -> list[str]:
        return [f" {name_key(place.label)}" for place in self.places]

    @cached_property
    def _centres(self) -> tuple[list[Place], NDArray[np.float64], NDArray[np.int64]]:
        centres = {place: place.centre for place in self.by_id.values() if place.centre}
        city_ids = np.array([place.city.id for place in centres])
        return list(centres), np.reshape(list(centres.values()), (-1, 2)), city_ids


@cache
def _uncovered(name: str, state: str) -> City:
    town = census.municipality(name, state)
    centre = town.centre if town else None
    return City(id=NO_ID, name=name, state=state, listings=0, centre=centre, neighborhoods=())
