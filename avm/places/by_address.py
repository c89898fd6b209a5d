"""What a point or a street says of where a home is. Neither overrides a neighbourhood that was named."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from avm.base.errors import MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.places import census, outlines, postal
from avm.places.candidates import WELL_KNOWN, Candidate, WhichNeighborhood, choose, clear_winner, offered
from avm.places.index import PlaceIndex
from avm.places.names import address_keys, is_numbered_way, is_sector, looks_like_street, name_key
from avm.places.records import City, Place, Point, km_between

# A table repeats its places, so this many answers are kept.
REMEMBERED = 1 << 14
# The centres of two neighbourhoods that share a border are seldom further apart than this.
ADJOINING_KM = 6
# Within this, portals and the post are likely to have two names for one stretch of a street.
SAME_STRETCH_KM = 3
# A street is weighed by its CEPs. The model's listings on it count as this many more.
LISTED_CEPS = 3
# A street named without its city is looked for in this many of the largest, and weighs this many listings in
# each one that has it.
LARGEST_CITIES = 5
UNLISTED_STREET = 10


class ModelStreets(Protocol):
    """What the resolver needs of a model, which is in a lower layer."""

    @property
    def has_census(self) -> bool:
        """Whether its neighbourhoods were matched to the census's and the post's."""

    @property
    def nearest_km(self) -> float:
        """How far a point may be from its neighbourhood's centre."""

    def neighborhoods(self, address: str, cities: Sequence[int]) -> list[int]:
        """In each city, the one with most listings on the street; 0 if there is none."""

    def listings_on(self, address: str, cities: Sequence[int]) -> list[float]: ...


class AddressEvidence:
    """`named` resolves a state, a city and a neighbourhood."""

    def __init__(
        self,
        index: PlaceIndex,
        streets: ModelStreets | None,
        named: Callable[[str | None, str | None, str | None], Place],
    ) -> None:
        self._index, self._streets, self._named = index, streets, named
        self._listed = lru_cache(REMEMBERED)(self._by_listings)
        self._posted = lru_cache(REMEMBERED)(self._by_post)

    def narrowed(self, named: Place, address: str | None, point: Point | None) -> Place:
        """The neighbourhood in a city or zone, or the one that an unknown name stands for."""
        if point and (found := self._at(point, named.city)):
            return _located_from(named, found)
        return self._by_street(named, address) if address else named

    def _by_street(self, named: Place, address: str) -> Place:
        candidates = self._on_street(address, named.city)
        known = [one for one in candidates if one.place.neighborhood]
        if not known:
            return named
        winner = clear_winner(candidates)
        if winner and winner.neighborhood and self._agrees(named, winner, address):
            return _located_from(named, winner)
        if named.neighborhood:  # a zone says as much as a street that runs through several of its parts
            return named
        labels = offered(known)
        if named.unknown_name or winner in [one.place for one in known]:
            return _in_conflict(named, address, labels)
        why = Message("street_in_several", street=address, city=named.city.name)
        return replace(named, doubt=WhichNeighborhood(why, named.city, labels))

    def checked(self, named: Place, address: str) -> Place:
        """The named neighbourhood, with a question if the listings and the post put the street far away."""
        if not self._index.is_national:
            return named
        street = address_keys(address).street
        # A block is one spot in its whole municipality, where a street may run on into the next place.
        is_block = is_sector(address)
        cities = self._index.same_municipality(named.city) if is_block else [named.city]
        differs = _are_two_known_places if is_block else are_far_apart
        listed = self._listed(street, tuple(city.id for city in cities))
        if not (listed and all(differs(named, place) for place in listed)):
            return named
        posted = self._posted(street, named.city.name, named.city.state)
        if not (posted and all(differs(named, one.place) for one in posted)):
            return named
        return _in_conflict(named, address, [named.label, *(place.label for place in listed)])

    def with_street(self, places: list[Place], address: str) -> list[Place]:
        """Those in which the post has the street; failing any, those beside which it has it."""
        inside, beside = [], []
        for place in places:
            for _, stretch in self._posted(address_keys(address).street, place.city.name, place.city.state):
                if place.neighborhood and stretch.label == place.label:
                    inside.append(place)
                elif place.centre and stretch.centre and not are_far_apart(place, stretch, SAME_STRETCH_KM):
                    beside.append(place)
        return list(dict.fromkeys(inside or beside))

    def alone(self, address: str | None, point: Point | None, state: str | None) -> Place:
        """The place, when no name was given."""
        if point and (found := self._at(point, None)):
            return _located(found, None)
        if address and (city := self._city_of(address, state)):
            return self.narrowed(Place(city), address, None) if city.is_covered else Place(city)
        if point:
            raise NotCovered(Message("point_not_covered"))
        raise MissingFact(Message("street_without_city"), "place")

    def _city_of(self, address: str, state: str | None) -> City | None:
        listed = self._listed(address, tuple(city.id for city in self._index.in_state(state)))
        may_be_anywhere = self._index.is_national and not is_sector(address)
        if (may_be_anywhere or not listed) and self._reads_the_post(address):
            only = postal.only_city_of(address)
            if only and state in (None, only.state):
                return self._index.city(only.name, only.state)
        return self._likeliest_city(address, listed, may_be_anywhere)

    def _likeliest_city(self, address: str, listed: list[Place], may_be_anywhere: bool) -> City | None:
        if not (listed and self._streets):
            return None
        counts = self._streets.listings_on(address, [place.city.id for place in listed])
        candidates = [Candidate(1 + count, place) for count, place in zip(counts, listed, strict=True)]
        if may_be_anywhere:
            candidates += self._unlisted(address, {place.city.id for place in listed})
        return choose(address, candidates).city

    def _unlisted(self, address: str, listed_in: set[int]) -> list[Candidate]:
        """A name that small towns are likely to have is in one of the largest cities too."""
        street = address_keys(address).street
        cities = [city for city in self._index.cities[:LARGEST_CITIES] if city.id not in listed_in]
        return [
            Candidate(UNLISTED_STREET, Place(city))
            for city in cities
            if self._posted(street, city.name, city.state)
        ]

    def _on_street(self, address: str, city: City) -> list[Candidate]:
        listed = self._listed(address, (city.id,))
        if not listed and not is_numbered_way(address):  # Brasília may mean any of its regions
            listed = self._listed(address, tuple(one.id for one in self._index.same_municipality(city)))
        if len(listed) == 1 and not self._index.is_national:  # its users mean the streets of their listings
            return [Candidate(1, listed[0])]
        posted = self._posted(address_keys(address).street, city.name, city.state)
        if len(listed) != 1:
            return posted
        far = [one for one in posted if are_far_apart(one.place, listed[0], SAME_STRETCH_KM)]
        ceps = sum(one.weight for one in posted if one not in far)
        return [Candidate(LISTED_CEPS + ceps, listed[0]), *far]

    def _agrees(self, named: Place, found: Place, address: str) -> bool:
        """A real neighbourhood that the model lacks is another's name only where the post says so."""
        name, city = named.unknown_name, named.city
        if city.is_region and not name:  # a region that was named is not overridden either
            return found.city is city
        town = census.municipality(city.name, city.state)
        if not (name and town and census.has_quarter(town, name)):
            return True
        if named.doubt and found.label in named.doubt.candidates:
            return True
        posted = self._posted(address_keys(address).street, city.name, city.state)
        return {name_key(one.place.unknown_name or "") for one in posted} == {name_key(name)}

    def _at(self, point: Point, city: City | None) -> Place | None:
        """The neighbourhood whose outline holds the point, or else the one with the nearest centre."""
        if not self._streets:
            return None
        nearest = self._index.nearest(point, city, self._streets.nearest_km)
        city = city or (nearest.city if nearest else None)
        town = census.municipality(city.name, city.state) if city and self._streets.has_census else None
        if city and town and (name := outlines.neighborhood_at(point, town)):
            outlined = self._named(city.state, city.name, name)
            if outlined.neighborhood:
                return self._index.by_id[outlined.neighborhood.id]
        return nearest

    def _by_listings(self, address: str, cities: tuple[int, ...]) -> list[Place]:
        hoods = self._streets.neighborhoods(address, cities) if self._streets else []
        return [self._index.by_id[hood] for hood in hoods if hood in self._index.by_id]

    def _by_post(self, street: str, city: str, state: str) -> list[Candidate]:
        """The neighbourhoods that the street runs through, with those that the model lacks."""
        town = census.municipality(city, state)
        if not (town and self._reads_the_post(street)):
            return []
        ceps = Counter[Place]()
        for location, count in postal.neighborhoods_of(street, town).items():
            place = self._named(location.state, location.city, location.neighborhood)
            if not place.city.is_covered:  # a region that the model lacks
                place = Place(place.city, None, place.name)
            ceps[self._index.by_id[place.neighborhood.id] if place.neighborhood else place] += count
        return [Candidate(count, place) for place, count in ceps.items()]

    def _reads_the_post(self, address: str) -> bool:
        return bool(self._streets and self._streets.has_census) and looks_like_street(address)


def are_far_apart(one: Place, other: Place, km: float = ADJOINING_KM) -> bool:
    return bool(one.centre and other.centre and km_between(one.centre, other.centre) > km)


def _are_two_known_places(one: Place, other: Place) -> bool:
    """A little-used name, or a whole region's, may be another word for the same spot."""
    are_known = all(place.neighborhood and place.listings >= WELL_KNOWN for place in (one, other))
    return are_known and f" {words(one.name)} " not in f" {words(other.label)} "


def _in_conflict(named: Place, address: str, labels: list[str]) -> Place:
    """The note is for whoever takes a value in spite of the question."""
    why = Message("street_elsewhere", street=address, name=named.unknown_name or named.name)
    return replace(named.noting(why), doubt=WhichNeighborhood(why, named.city, labels))


@lru_cache(REMEMBERED)
def _located_from(named: Place, found: Place) -> Place:
    """An unknown name stays as a local one, unless it is a slip for that of the place found."""
    located = _located(found, named.unknown_name)
    is_slip = named.doubt and found.label in named.doubt.candidates
    return replace(located, local_name=named.unknown_name) if named.unknown_name and not is_slip else located


def _located(found: Place, unknown_name: str | None) -> Place:
    if unknown_name:
        note = Message("located_instead", name=unknown_name, place=found.label)
    else:
        note = Message("located", place=found.label)
    return replace(found, notes=(note,), is_located=True)
