"""The neighbourhoods of some cities, by each way that people write them."""

from collections.abc import Sequence
from functools import cached_property

from avm.base.folding import words
from avm.places import everyday
from avm.places.names import name_key
from avm.places.records import City, Place
from avm.places.typos import Speller

# A neighbourhood with this many listings is one that people name without its city.
WELL_KNOWN = 100
# A part of a name stands for the whole only where that has this many times the listings of all others like
# it.
SHORT_DOMINANCE = 5


class Directory:
    """Every search takes a name's key, and gives places with the most listings first.

    A name that none of `cities` has is looked for in `neighbours`.
    """

    def __init__(self, cities: Sequence[City], neighbours: Sequence[City] = ()) -> None:
        self.by_name = _by_name(neighbours) | _by_name(cities)

    def exactly(self, key: str) -> list[Place]:
        return self.by_name.get(key, [])

    def called(self, key: str, shortened: bool = False) -> list[Place]:
        """By its own name or an everyday one; or, if `shortened`, by a part of its name."""
        found = self.exactly(key)
        for city, state, proper in everyday.names().get(key, ()):
            found = self._with_everyday(found, city, state, proper)
        if found or not shortened:
            return found
        longer = self._by_short.get(key, [])
        others = sum(place.listings or 1 for place in longer[1:])
        return longer[:1] if longer and longer[0].listings >= SHORT_DOMINANCE * others else []

    def _with_everyday(self, found: list[Place], city: str, state: str, proper: list[str]) -> list[Place]:
        """In its city an everyday name means the proper one, unless listings use it about as often."""
        options = [p for name in proper for p in self.exactly(name_key(name)) if _is_in(p, city, state)]
        own = [place for place in found if _is_in(place, city, state)]
        meant = next((place for place in options if place.listings), options[0]) if options else None
        if not meant or (own and 2 * own[0].listings > meant.listings):
            return found
        return sorted([meant, *(place for place in found if place not in own)], key=lambda p: -p.listings)

    def longer(self, key: str) -> list[Place]:
        """Those whose name starts so."""
        return [place for place in self._by_short.get(key, ()) if name_key(place.name).startswith(key)]

    def misspelt(self, key: str) -> list[Place]:
        return self.exactly(self._speller.meant(key) or "")

    def nearest(self, key: str) -> list[Place]:
        return list({self.by_name[near][0]: None for near in self._speller.nearest(key)})

    @cached_property
    def well_known(self) -> Speller:
        return Speller(key for key, places in self.by_name.items() if places[0].listings >= WELL_KNOWN / 4)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.by_name)

    @cached_property
    def _by_short(self) -> dict[str, list[Place]]:
        found: dict[str, dict[Place, None]] = {}
        for key, places in self.by_name.items():
            for short in everyday.short_keys(key):
                found.setdefault(short, {}).update(dict.fromkeys(places))
        return {short: sorted(places, key=lambda place: -place.listings) for short, places in found.items()}


def _is_in(place: Place, city: str, state: str) -> bool:
    return place.city.state in (state, "") and words(place.city.name) == words(city)


def _by_name(cities: Sequence[City]) -> dict[str, list[Place]]:
    """The DF's regions are found as neighbourhoods too, and theirs also as "Águas Claras Norte"."""
    found: dict[str, list[Place]] = {}
    for city in cities:
        region = name_key(city.name) if city.state == "DF" else None
        if region:
            found.setdefault(region, []).append(Place(city))
        for hood in city.neighborhoods:
            key, place = name_key(hood.name), Place(city, hood)
            joined = (f"{region} {key}", f"{key} {region}") if region and region not in key else ()
            for alias in filter(None, (key, *joined)):
                found.setdefault(alias, []).append(place)
    for places in found.values():
        if len(places) > 1:
            places.sort(key=lambda place: -place.listings)
    return found
