"""The places that a model covers, and which of them a user means."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from avm.base.errors import AmbiguousPlace, InputError, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.places import census, everyday, gazetteer, namesakes, zones
from avm.places.directory import WELL_KNOWN, Directory
from avm.places.location import split_location
from avm.places.names import name_key
from avm.places.namesakes import Namesake
from avm.places.records import KM_PER_DEGREE, City, Place
from avm.places.typos import Speller, typo_of

__all__ = ["PlaceBook", "typo_of"]

# Within a model's own cities, a shared name goes unasked to one with this many times the listings of the
# rest.
DOMINANCE = 20
# Among all of Brazil's places, to one with this many times the weight of the next, and more than all the
# rest.
NATIONAL_DOMINANCE = 4
# The listings of a neighbourhood that is known beyond its city.
FAMOUS = 300
CANDIDATES = 8
NEARLY_ALL = 0.8


class _Cities(NamedTuple):
    cities: list[City]  # of one name
    notes: tuple[Message, ...]


class PlaceBook:
    def __init__(self, cities: Sequence[City]) -> None:
        self.cities = sorted(cities, key=lambda city: -city.listings)
        # The users of a model of one region mean that region's places.
        self.is_national = len({city.state for city in cities}) > 2
        self.by_city: dict[str, list[City]] = {}
        for city in self.cities:
            self.by_city.setdefault(words(city.name), []).append(city)
        self._ranked = lru_cache(256)(lambda name: namesakes.ranked(name, self.called(name)))
        self._cities_named = lru_cache(1024)(self._find_cities)
        self._directories: dict[tuple[int, ...], Directory] = {}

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

    def resolve(self, state: str | None, city: str | None, neighborhood: str | None) -> Place:
        code = gazetteer.state_code(state) if state else None
        if state and not code and not any(known.state == state for known in self.cities):
            raise InputError(Message("unknown_state", name=state), "place")
        if city:
            return self._within(city, gazetteer.true_state(city, code), neighborhood)
        if neighborhood and not zones.is_zone(neighborhood):
            return self._anywhere(neighborhood, code)
        if code:
            return self._within(self._city_of_state(code), code, neighborhood)
        if neighborhood and len(self.cities) == 1:
            return self._neighborhood(neighborhood, self.cities)
        if neighborhood:
            raise AmbiguousPlace(
                neighborhood, [f"{neighborhood}, {known.label}" for known in self.cities[:4]]
            )
        raise MissingFact(Message("no_place"), "place")

    def facts_of(self, label: str) -> dict[str, str | None]:
        """A place's label, or any line that names one, as facts."""
        if place := next((place for place in self.places if place.label == label), None):
            return place.facts
        _, hood, city, state = split_location(label)
        return {"state": state, "city": city, "neighborhood": hood}

    def named(self, name: str) -> list[Place]:
        """The neighbourhoods with this name, or with one a slip of the finger away."""
        key = name_key(name)
        return self.everywhere.called(key) or self.everywhere.misspelt(key)

    def called(self, name: str, shortened: bool = False) -> list[Place]:
        """The neighbourhoods with this name or everyday name; if `shortened`, also with a part of theirs."""
        return self.everywhere.called(name_key(name), shortened)

    def is_well_known(self, name: str) -> bool:
        """A covered city, a capital, or a neighbourhood with many listings."""
        key = self.city_key(name)
        places = self.everywhere.called(name_key(name))
        return (
            key in self.by_city
            or key in gazetteer.CAPITALS
            or bool(places and places[0].listings >= WELL_KNOWN)
        )

    def city_key(self, name: str) -> str:
        key = words(name)
        return key if key in self.by_city else gazetteer.NICKNAMES.get(key, key)

    def holds(self, city: str, neighborhood: str) -> bool:
        """Whether a city of this name, covered or not, has such a neighbourhood."""
        key = self.city_key(city)
        cities = self.by_city.get(key, [])
        if cities and self._inside(cities).called(name_key(neighborhood), shortened=True):
            return True
        towns = namesakes.cities_with(neighborhood)
        return key in towns or ("brasilia" in towns and any(known.state == "DF" for known in cities))

    def is_mainly_a_city(self, name: str) -> bool:
        ranked = self.namesakes(name)
        return bool(ranked) and not ranked[0].neighborhood and _dominates(ranked)

    def is_one_neighborhood(self, city: str) -> bool:
        """Portals give the DF's Vicente Pires a neighbourhood of its own name, which is nearly all of it."""
        regions = [known for known in self.by_city.get(self.city_key(city), ()) if known.state == "DF"]
        own = [p for p in self.called(city) if p.neighborhood and p.city in regions]
        return bool(own) and own[0].listings >= NEARLY_ALL * own[0].city.listings

    def could_mean(self, neighborhood: str, city: str) -> bool:
        """Whether someone who spoke of this city means its neighbourhood, and not a famous namesake."""
        local, key = self._inside(self.by_city.get(self.city_key(city), [])), name_key(neighborhood)
        own = local.called(key)
        if zones.is_zone(neighborhood) or (own and own[0].listings >= WELL_KNOWN):
            return True
        if not self.is_well_known(neighborhood):
            return bool(local.misspelt(key)) or self.holds(city, neighborhood)
        ranked = self.namesakes(neighborhood)
        weights = [one.weight for one in ranked if one.neighborhood and words(one.city) == words(city)]
        return bool(weights) and (not _dominates(ranked) or weights[0] * DOMINANCE > ranked[0].weight)

    def namesakes(self, name: str, state: str | None = None) -> list[Namesake]:
        """The places in Brazil that have this name, the likeliest first."""
        return [one for one in self._ranked(words(name)) if state in (None, one.state)]

    def nearest(self, point: tuple[float, float], city: City | None, within_km: float) -> Place | None:
        places, centres, city_ids = self._centres
        km = KM_PER_DEGREE * np.hypot(*((centres - point) * [1, math.cos(math.radians(point[0]))]).T)
        if city:
            km[city_ids != city.id] = math.inf
        return places[km.argmin()] if km.min(initial=math.inf) <= within_km else None

    def search(self, query: str, limit: int = 20) -> list[Place]:
        """Places whose label holds every word of the query, largest first; else the nearest spellings."""
        wanted = name_key(gazetteer.NICKNAMES.get(words(query), query)).split()
        found = [
            place
            for place, label in zip(self.places, self._labels, strict=True)
            if all(f" {word}" in label for word in wanted)
        ]
        key = name_key(query)
        return (found or self.everywhere.called(key) or self.everywhere.nearest(key))[:limit]

    @property
    def largest(self) -> list[str]:
        return [city.name for city in self.cities[:CANDIDATES]] + ["…"] * (len(self.cities) > CANDIDATES)

    @cached_property
    def main_cities(self) -> Speller:
        return Speller({*self.by_city, *gazetteer.CAPITALS})

    @cached_property
    def _labels(self) -> list[str]:
        return [f" {name_key(place.label)}" for place in self.places]

    @cached_property
    def _centres(self) -> tuple[list[Place], NDArray[np.float64], NDArray[np.int64]]:
        known = {p: p.neighborhood.centre for p in self.places if p.neighborhood and p.neighborhood.centre}
        return list(known), np.reshape(list(known.values()), (-1, 2)), np.array([p.city.id for p in known])

    def _inside(self, cities: Sequence[City]) -> Directory:
        """Portals disagree on which region a DF neighbourhood belongs to, so there all are searched."""
        ids = tuple(city.id for city in cities)
        if ids not in self._directories:
            in_df = any(city.state == "DF" for city in cities)
            others = [city for city in self.cities if in_df and city.state == "DF" and city.id not in ids]
            self._directories[ids] = Directory(cities, others)
        return self._directories[ids]

    def _city_of_state(self, code: str) -> str:
        """ "SP" and "RJ" are what people call those capitals. Any other state is too wide."""
        inside = [known for known in self.cities if known.state == code]
        if not inside:
            raise self._not_covered(gazetteer.STATES[code][0])
        if code in ("SP", "RJ") and len(inside) > 1:
            return gazetteer.STATES[code][1]
        if len(inside) > 1 or self.is_national:
            raise AmbiguousPlace(code, [known.label for known in inside[:CANDIDATES]])
        return inside[0].name

    def _within(self, name: str, state: str | None, neighborhood: str | None) -> Place:
        if (
            not neighborhood
            and self.city_key(name) not in self.by_city
            and self._is_a_neighborhood_instead(name, state)
        ):
            return self._anywhere(name, state)
        local = self._cities_named(name, state)
        place = self._neighborhood(neighborhood, local.cities) if neighborhood else Place(local.cities[0])
        if not (place.neighborhood or place.unknown_name) and place.city.state == "DF":
            place = self._better_known_in_df(place)
        if not state and not (place.neighborhood and neighborhood):
            self._check_namesake_towns(name, local.cities)
        return place.noting(*local.notes) if local.notes else place

    def _better_known_in_df(self, region: Place) -> Place:
        """Some portals call Jardim Botânico a region, and most a neighbourhood of Brasília."""
        others = [
            p for p in self.called(region.city.name) if p.city.state == "DF" and p.city is not region.city
        ]
        return others[0] if others and others[0].listings > DOMINANCE * region.listings else region

    def _find_cities(self, name: str, state: str | None) -> _Cities:
        key = self.city_key(name)
        is_real = key in self.by_city or key in gazetteer.cities()
        meant = key if is_real else self.main_cities.meant(key) or key
        cities = [
            city for city in self.by_city.get(meant, []) if state in (None, city.state) or not city.state
        ]
        if not cities:
            raise self._unknown_city(name, meant, state)
        return _Cities(cities, () if is_real else (Message("read_as", given=name, meant=cities[0].name),))

    def _is_a_neighborhood_instead(self, name: str, state: str | None) -> bool:
        """Barra is a town in Bahia, and what people call Barra da Tijuca."""
        if words(name) in gazetteer.cities():
            return not state and name_key(name) in everyday.names()
        return bool(self.called(name))

    def _check_namesake_towns(self, name: str, cities: list[City]) -> None:
        """Santa Maria is a region of the DF, and a larger city in the South."""
        if not self.is_national:
            self._one(name, [Place(city) for city in cities])
        elif (
            words(cities[0].name) not in gazetteer.CAPITALS
            and len(gazetteer.cities().get(words(cities[0].name), ())) > 1
        ):
            ranked = namesakes.ranked(cities[0].name, map(Place, cities))
            towns = [one for one in ranked if not one.neighborhood]
            if not (_dominates(towns) and towns[0].state == cities[0].state):
                raise AmbiguousPlace(name, [one.label for one in towns[:CANDIDATES]])

    def _neighborhood(self, name: str, cities: Sequence[City]) -> Place:
        key, local, city = name_key(name), self._inside(cities), cities[0]
        if (found := local.called(key)) and found[0] in local.exactly(key):
            return self._one(name, found)
        if key == name_key(city.name) or not key:
            return Place(city)
        if zones.is_zone(name):
            return zones.place_of(name, city, local)
        if block := city.state == "DF" and everyday.superblock(key):
            return self._neighborhood(block[0], cities)
        if found := found or self._loosely(key, local, city):
            place = self._one(name, found)
            return place.noting(Message("read_as", given=name, meant=place.label))
        if len(longer := local.longer(key)) > 1:  # Cajazeiras II, IV, V…
            raise AmbiguousPlace(name, [place.label for place in longer[:CANDIDATES]])
        near = [place.name for place in local.nearest(key)]
        hint = Message("did_you_mean", names=near) if near else ""
        return Place(
            city, None, name, (Message("unknown_neighborhood", name=name, city=city.name, hint=hint),)
        )

    @staticmethod
    def _loosely(key: str, local: Directory, city: City) -> list[Place]:
        """By a slip or by a part of its name, unless the city has another neighbourhood of that name."""
        found = local.misspelt(key) or local.called(key.removeprefix("condominio "), shortened=True)
        is_a_part = bool(found) and len(found[0].name) > len(key) + 1
        return found if not found or is_a_part or key not in _census_keys(city.name, city.state) else []

    def _anywhere(self, name: str, state: str | None) -> Place:
        key = name_key(name)
        if block := state in (None, "DF") and everyday.superblock(name):
            return self._anywhere(block[0], "DF")
        own = [place for place in self.everywhere.called(key) if state in (None, place.city.state)]
        if own and not self.is_national and words(name) not in gazetteer.CAPITALS:
            return self._one(name, own)
        ranked = self.namesakes(name, state)
        if ranked and (self.is_national or own or words(name) in gazetteer.cities()):
            return self._dominant(name, ranked, own, state)
        if self.city_key(name) in self.by_city or words(name) in gazetteer.cities():
            return self._within(name, state, None)
        return self._guessed(name, state)

    def _dominant(self, name: str, ranked: list[Namesake], own: list[Place], state: str | None) -> Place:
        first, *rest = ranked
        if not _dominates(ranked):
            return self._among_equals(name, ranked, state)
        if first.place:
            place = self._one(name, [place for place in own if place.city is first.place.city])
        else:
            place = self._within(first.city, first.state, first.neighborhood)
        others = [one.city for one in rest if one.neighborhood and one.weight * DOMINANCE > first.weight][:3]
        if others:
            return place.noting(Message("namesakes", name=name, meant=place.label, others=others))
        if place.neighborhood and place not in self.everywhere.exactly(name_key(name)):
            return place.noting(Message("read_as", given=name, meant=place.label))
        return place

    def _among_equals(self, name: str, ranked: list[Namesake], state: str | None) -> Place:
        """ "Centro RJ" is the capital's. Any other such name is a question."""
        if state in ("SP", "RJ") and any(words(one.city) in gazetteer.CAPITALS for one in ranked[:5]):
            return self._within(gazetteer.STATES[state][1], state, name)
        if state and not any(city.state == state for city in self.cities):
            raise self._not_covered(gazetteer.STATES[state][0])
        # Someone who asks is more often helped by a place that can be valued.
        covered = sorted(
            (one for one in ranked if one.place), key=lambda one: -(one.place.listings if one.place else 0)
        )
        shown = dict.fromkeys([*covered[: CANDIDATES - 2], *ranked])
        raise AmbiguousPlace(name, [one.label for one in shown][:CANDIDATES])

    def _guessed(self, name: str, state: str | None) -> Place:
        """A name that no place has: a slip, or a part of a longer one."""
        key = name_key(name)
        found = self.everywhere.misspelt(key) or self._longer(name, state)
        if found := [place for place in found if state in (None, place.city.state)]:
            place = self._anywhere(found[0].name, state) if self.is_national else self._one(name, found)
            return place.noting(Message("read_as", given=name, meant=place.label))
        if state and not any(city.state == state for city in self.cities):
            raise self._not_covered(gazetteer.STATES[state][0])
        if self.main_cities.meant(words(name)):
            return self._within(name, state, None)
        near = [place for place in self.everywhere.nearest(key) if state in (None, place.city.state)]
        raise self._unknown_place(name, [place.label for place in near])

    def _longer(self, name: str, state: str | None) -> list[Place]:
        """In all of Brazil nearly any word starts or ends some name, so only the well known are meant."""
        least = WELL_KNOWN if self.is_national and state != "DF" else 0
        return [place for place in self.called(name, shortened=True) if place.listings >= least]

    @staticmethod
    def _one(name: str, places: list[Place]) -> Place:
        if len(places) == 1:
            return places[0]
        # "Sudoeste" and "Setor Sudoeste" share a key. Those spelled as asked come first, if well known.
        spelled = [place for place in places if words(place.name) == words(name)]
        first, *rest = places = spelled if spelled and spelled[0].listings >= WELL_KNOWN else places
        elsewhere = [place for place in rest if place.city is not first.city]
        if not elsewhere:  # a DF region and its namesake neighbourhood
            return next((place for place in places if place.neighborhood), first)
        if first.listings <= DOMINANCE * sum(place.listings for place in elsewhere):
            raise AmbiguousPlace(name, [place.label for place in places[:CANDIDATES]])
        others = [place.city.name for place in elsewhere][:3]
        return first.noting(Message("namesakes", name=name, meant=first.label, others=others))

    def _unknown_city(self, name: str, key: str, state: str | None) -> NotCovered:
        real = gazetteer.cities().get(key, {})
        if real and state in (None, *real):
            return self._not_covered(real[state] if state else next(iter(real.values())))
        if state and not any(city.state == state for city in self.cities):
            return self._not_covered(f"{name[:80]} ({gazetteer.STATES[state][0]})")
        near = [
            self.by_city[known][0].label for known in self.main_cities.nearest(key) if known in self.by_city
        ]
        return self._unknown_place(f"{name} - {state}" if state else name, near)

    def _unknown_place(self, name: str, near: list[str]) -> NotCovered:
        hint = Message("did_you_mean", names="; ".join(near)) if near else ""
        return NotCovered(Message("unknown_place", name=name, hint=hint, covered=self.largest))

    def _not_covered(self, name: str) -> NotCovered:
        return NotCovered(Message("city_not_covered", name=name, covered=self.largest))


@cache
def _census_keys(city: str, state: str) -> frozenset[str]:
    town = census.municipality(city, state)
    return frozenset(
        name_key(one.name) for one in (census.quarters_in(town) if town else ()) if one.residents
    )


def _dominates(ranked: Sequence[Namesake]) -> bool:
    """Residents alone are a rough guide, so a neighbourhood with few listings needs a far greater lead."""
    first = ranked[0]
    is_famous = not first.neighborhood or bool(first.place and first.place.listings >= FAMOUS)
    rest = [one.weight for one in ranked[1:]]
    times = NATIONAL_DOMINANCE if is_famous else DOMINANCE
    return first.weight >= times * max(rest, default=0) and first.weight >= sum(rest)
