"""The neighbourhoods of some cities, by each way that people write them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from avm.base.folding import words
from avm.places import aliases, regions
from avm.places.candidates import WELL_KNOWN
from avm.places.coded_names import coded, is_coded
from avm.places.names import name_key
from avm.places.records import City, Place
from avm.places.typos import Speller

_SIDES = ("norte", "sul", "leste", "oeste", "centro")


class Directory:
    """Every search takes a name's key, and gives places with the most listings first.

    A name that none of `cities` has is looked for in `neighbours`.
    """

    def __init__(self, cities: Sequence[City], neighbours: Sequence[City] = ()) -> None:
        self.by_name = _by_name(neighbours) | _by_name(cities)

    def exactly(self, key: str) -> list[Place]:
        if key in self.by_name or not self._has_coded_names:
            return self.by_name.get(key, [])
        return self.by_name.get(name_key(coded(key)), [])

    def called(self, key: str) -> list[Place]:
        """By its own name or an everyday one."""
        found = self.exactly(key)
        for alias in aliases.by_key().get(key, ()):
            found = self._with_alias(found, alias)
        return found

    def shortened_to(self, key: str) -> list[Place]:
        """Those that people may call by this part of their name."""
        return self._by_short.get(key, [])

    def starting_with(self, key: str) -> list[Place]:
        start = f"{key} "
        return [places[0] for name, places in self.by_name.items() if name.startswith(start)]

    def misspelt(self, key: str) -> list[Place]:
        return self.exactly(self._speller.meant(key) or "")

    def nearest(self, key: str) -> list[Place]:
        """Up to three that are spelled alike."""
        return list({self.by_name[near][0]: None for near in self._speller.nearest(key)})

    @cached_property
    def well_known(self) -> Speller:
        return Speller(key for key, places in self.by_name.items() if places[0].listings >= WELL_KNOWN / 4)

    def _with_alias(self, found: list[Place], alias: aliases.Alias) -> list[Place]:
        """In its city both names are one place, so the one that more listings use stands for it."""
        proper = [place for name in alias.proper for place in self.exactly(name_key(name))]
        proper = [place for place in proper if _is_in(place, alias)]
        if not proper:
            return found
        meant = next((place for place in proper if place.listings), proper[0])
        own = [place for place in found if _is_in(place, alias)]
        others = [place for place in found if place not in own]
        return _by_listings([*others, _by_listings([meant, *own])[0]])

    @cached_property
    def _has_coded_names(self) -> bool:
        return any(is_coded(places[0].name) for places in self.by_name.values())

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.by_name)

    @cached_property
    def _by_short(self) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        for key, places in self.by_name.items():
            for short in aliases.short_keys(key):
                found.setdefault(short, []).extend(places)
        return {short: _by_listings(places) for short, places in found.items()}


def _is_in(place: Place, alias: aliases.Alias) -> bool:
    return place.city.state in (alias.state, "") and words(place.city.name) == words(alias.city)


def _by_listings(places: list[Place]) -> list[Place]:
    return sorted(dict.fromkeys(places), key=lambda place: -place.listings)


def _by_name(cities: Sequence[City]) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for city in cities:
        for key, place in _names_in(city):
            found.setdefault(key, []).append(place)
    return {key: _by_listings(places) if places[1:] else places for key, places in found.items()}


def _names_in(city: City) -> Iterator[tuple[str, Place]]:
    own = [(name_key(hood.name), Place(city, hood)) for hood in city.neighborhoods]
    yield from own
    if not regions.is_divided(city.state):
        return
    # A region is a neighbourhood too, and lends its name to its own: "Águas Claras Norte", "Sul (Gama)".
    # In Ceilândia, "Sul" is Ceilândia Sul.
    region = name_key(city.name)
    if region not in dict(own):
        yield region, Place(city)
    for key, place in own:
        if region not in key:
            yield f"{region} {key}", place
            yield f"{key} {region}", place
        elif (side := key.removeprefix(f"{region} ")) in _SIDES:
            yield side, place
