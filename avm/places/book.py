"""The places that a model covers, and which of them a user means."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from avm.base.errors import AmbiguousPlace, InputError, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.places import gazetteer
from avm.places.location import split_location
from avm.places.names import name_key
from avm.places.records import KM_PER_DEGREE, City, Place

# A name shared by several cities goes unasked to one that has this many times the listings of the rest.
DOMINANCE = 20
CANDIDATES = 8
# A neighbourhood with fewer listings than this is not assumed over a town of the same name.
WELL_KNOWN = 100


def typo_of(key: str, known: Iterable[str]) -> str | None:
    """The one known key that is a slip of the finger away. Numbers and lone letters must agree."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(key) < 5:
        return None
    marks = [token for token in key.split() if token.isdigit() or len(token) == 1]
    near = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=1 + (len(key) > 12), limit=3)
    near = [m for m in near if marks == [t for t in m[0].split() if t.isdigit() or len(t) == 1]]
    return near[0][0] if len(near) == 1 or (near and near[0][1] < near[1][1]) else None


class PlaceBook:
    def __init__(self, cities: Sequence[City]) -> None:
        self.cities = sorted(cities, key=lambda city: -city.listings)
        self._is_national = len({city.state for city in cities}) > 2
        self.by_city: dict[str, list[City]] = {}
        for city in self.cities:
            self.by_city.setdefault(words(city.name), []).append(city)

    @cached_property
    def places(self) -> list[Place]:
        found = [Place(city, hood) for city in self.cities for hood in (None, *city.neighborhoods)]
        return sorted(found, key=lambda place: -place.listings)

    @cached_property
    def by_id(self) -> dict[int, Place]:
        return {place.neighborhood.id: place for place in self.places if place.neighborhood}

    @cached_property
    def by_name(self) -> dict[str, list[Place]]:
        """Neighbourhoods by key. The DF's are also found as "Águas Claras Norte" or "Cruzeiro Novo"."""
        found: dict[str, list[Place]] = {}
        for place in self.places:
            region = name_key(place.city.name) if place.city.state == "DF" else None
            key = name_key(place.neighborhood.name) if place.neighborhood else None
            keys = {key or region}
            if region and key and region not in key:
                keys |= {f"{region} {key}", f"{key} {region}"}
            for alias in filter(None, keys):
                found.setdefault(alias, []).append(place)
        return found

    def resolve(self, state: str | None, city: str | None, neighborhood: str | None) -> Place:
        code = gazetteer.state_code(state) if state else None
        if state and not code and not any(known.state == state for known in self.cities):
            raise InputError(Message("unknown_state", name=state), "place")
        if city:
            return self._within(city, gazetteer.true_state(city, code), neighborhood)
        if neighborhood:
            return self._anywhere(neighborhood, code)
        if code:
            inside = [known.label for known in self.cities if known.state == code]
            if not inside:
                raise self._not_covered(gazetteer.STATES[code][0])
            if code not in ("SP", "RJ") and len(inside) > 1:
                raise AmbiguousPlace(code, inside[:CANDIDATES])
            return self._within(gazetteer.STATES[code][1] if len(inside) > 1 else inside[0][:-5], code, None)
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
        return self.by_name.get(key) or self.by_name.get(typo_of(key, self.by_name) or "", [])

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
        return (found or self._near(name_key(query), self.by_name))[:limit]

    @cached_property
    def _labels(self) -> list[str]:
        return [f" {name_key(place.label)}" for place in self.places]

    @cached_property
    def _centres(self) -> tuple[list[Place], NDArray[np.float64], NDArray[np.int64]]:
        known = {p: p.neighborhood.centre for p in self.places if p.neighborhood and p.neighborhood.centre}
        return list(known), np.reshape(list(known.values()), (-1, 2)), np.array([p.city.id for p in known])

    def _within(self, name: str, state: str | None, neighborhood: str | None) -> Place:
        key = (
            words(name) if words(name) in self.by_city else gazetteer.NICKNAMES.get(words(name), words(name))
        )
        notes: tuple[Message, ...] = ()
        if key not in self.by_city and key not in gazetteer.cities():
            if name_key(name) in self.by_name and not neighborhood:
                return self._anywhere(name, state)
            if meant := typo_of(key, {*self.by_city, *gazetteer.CAPITALS}):
                key = meant
                if meant in self.by_city:
                    notes = (Message("read_as", given=name, meant=self.by_city[meant][0].name),)
        cities = [city for city in self.by_city.get(key, []) if state in (None, city.state) or not city.state]
        if not cities and not (state or neighborhood) and key not in gazetteer.CAPITALS:
            self._ask_if_short_for_a_neighborhood(name)
        if not cities:
            raise self._unknown_city(name, key, state)
        if not neighborhood:
            return Place(self._one(name, [Place(city) for city in cities]).city, notes=notes)
        place = self._neighborhood(neighborhood, cities)
        return Place(place.city, place.neighborhood, place.unknown_name, notes + place.notes)

    def _ask_if_short_for_a_neighborhood(self, name: str) -> None:
        """Barra is a town in Bahia, and what people call Barra da Tijuca."""
        longer = [
            p for key, places in self.by_name.items() if key.startswith(f"{name_key(name)} ") for p in places
        ]
        if labels := [place.label for place in longer if place.listings >= 10 * WELL_KNOWN][:CANDIDATES]:
            towns = gazetteer.cities().get(words(name), {})
            raise AmbiguousPlace(name, labels + [f"{town} - {code}" for code, town in towns.items()])

    def _neighborhood(self, name: str, cities: list[City]) -> Place:
        key, ids = name_key(name), {city.id for city in cities}
        in_df = cities[0].state == "DF"

        def inside(alias: str) -> list[Place]:
            named = self.by_name.get(alias, [])
            own = [place for place in named if place.city.id in ids]
            # Portals disagree on which region a DF neighbourhood belongs to.
            return own or [place for place in named if in_df and place.city.state == "DF"]

        if found := inside(key):
            return self._one(name, found)
        if key == name_key(cities[0].name) or not key:
            return Place(cities[0])
        local = {alias: places for alias in self.by_name if (places := inside(alias))}
        if meant := typo_of(key, local):
            place = self._one(name, local[meant])
            return place.noting(Message("read_as", given=name, meant=place.label))
        # "Ingleses" for "Ingleses do Rio Vermelho", or "Recreio" for "Recreio dos Bandeirantes".
        if longer := self._longer(key, local):
            return longer.noting(Message("read_as", given=name, meant=longer.label))
        near = [place.neighborhood.name for place in self._near(key, local) if place.neighborhood]
        hint = Message("did_you_mean", names=near) if near else ""
        note = Message("unknown_neighborhood", name=name, city=cities[0].name, hint=hint)
        return Place(cities[0], None, name, (note,))

    def _anywhere(self, name: str, state: str | None) -> Place:
        key = name_key(name)
        known = {
            alias: inside
            for alias, places in self.by_name.items()
            if (inside := [place for place in places if state in (None, place.city.state)])
        }
        if key in known:
            towns = gazetteer.cities().get(words(name), {})
            lesser = words(name) in gazetteer.CAPITALS or (
                self._is_national and known[key][0].listings < WELL_KNOWN
            )
            if towns and lesser and not state and words(name) not in self.by_city:
                own = [place.label for place in known[key][:CANDIDATES]]
                raise AmbiguousPlace(name, own + [f"{town} - {code}" for code, town in towns.items()])
            return self._one(name, known[key])
        if words(name) in gazetteer.cities() or words(name) in self.by_city:
            return self._within(name, state, None)
        if meant := typo_of(key, known):
            place = self._one(name, known[meant])
            return place.noting(Message("read_as", given=name, meant=place.label))
        if longer := self._longer(key, known):
            return longer.noting(Message("read_as", given=name, meant=longer.label))
        if state and not known:
            raise self._not_covered(gazetteer.STATES[state][0])
        if meant := typo_of(words(name), {*self.by_city, *gazetteer.CAPITALS}):
            return self._within(name, state, None)
        raise self._unknown_place(name, [place.label for place in self._near(key, known)])

    @staticmethod
    def _longer(key: str, known: dict[str, list[Place]]) -> Place | None:
        if len(key) < 7 or key in ("residencial", "condominio", "conjunto", "chacara", "loteamento"):
            return None
        found = {id(p): p for alias, places in known.items() if alias.startswith(f"{key} ") for p in places}
        ranked = sorted(found.values(), key=lambda place: -place.listings)
        rest = sum(place.listings for place in ranked[1:])
        return ranked[0] if ranked and ranked[0].listings >= DOMINANCE * max(rest, 10) else None

    @staticmethod
    def _one(name: str, places: list[Place]) -> Place:
        # "Sudoeste" and "Setor Sudoeste" share a key. Those spelled as asked come first, if well known.
        spelled = [p for p in places if words((p.neighborhood or p.city).name) == words(name)]
        first, *rest = places = spelled if spelled and spelled[0].listings >= WELL_KNOWN else places
        if not rest:
            return first
        if all(place.city is first.city for place in rest):  # a DF region and its namesake neighbourhood
            return next((place for place in places if place.neighborhood), first)
        if first.listings < DOMINANCE * sum(place.listings for place in rest if place.city is not first.city):
            raise AmbiguousPlace(name, [place.label for place in places[:CANDIDATES]])
        others = [place.city.name for place in rest if place.city is not first.city][:3]
        return first.noting(Message("namesakes", name=name, meant=first.label, others=others))

    @staticmethod
    def _near(key: str, known: dict[str, list[Place]]) -> list[Place]:
        from rapidfuzz import fuzz, process

        matches = process.extract(key, list(known), scorer=fuzz.ratio, score_cutoff=65, limit=3)
        return list({id(known[alias][0]): known[alias][0] for alias, _, _ in matches}.values())

    def _unknown_city(self, name: str, key: str, state: str | None) -> NotCovered:
        real = gazetteer.cities().get(key, {})
        if real and state in (None, *real):
            return self._not_covered(real[state] if state else next(iter(real.values())))
        if state and not any(city.state == state for city in self.cities):
            return self._not_covered(f"{name[:80]} ({gazetteer.STATES[state][0]})")
        near = self._near(key, {alias: [Place(cities[0])] for alias, cities in self.by_city.items()})
        return self._unknown_place(f"{name} - {state}" if state else name, [place.label for place in near])

    def _unknown_place(self, name: str, near: list[str]) -> NotCovered:
        hint = Message("did_you_mean", names="; ".join(near)) if near else ""
        return NotCovered(Message("unknown_place", name=name, hint=hint, covered=self.largest))

    def _not_covered(self, name: str) -> NotCovered:
        return NotCovered(Message("city_not_covered", name=name, covered=self.largest))

    @property
    def largest(self) -> list[str]:
        return [city.name for city in self.cities[:CANDIDATES]] + ["…"] * (len(self.cities) > CANDIDATES)
