"""What a street says of where a home is: by the model's listings, or else by the post's table."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from avm.base.errors import AmbiguousPlace, AvmError
from avm.model.homes import address_ids
from avm.model.model import Model
from avm.places import census, gazetteer, postal
from avm.places.book import PlaceBook
from avm.places.names import address_keys, looks_like_street
from avm.places.records import City, Place

# A table repeats its places, so this many answers are kept.
REMEMBERED = 1 << 14
# These start an address anywhere. Other first words, such as "SQN", are sectors of the Distrito Federal.
PLAIN_WAYS = ("rua", "avenida", "quadra", "alameda", "travessa", "estrada", "rodovia", "praca", "servidao")
# A street is in one neighbourhood when this share of its CEPs are.
MOSTLY = 0.75
# A street named without its city is the one with this many listings, and this many times all its namesakes'.
WELL_KNOWN, DOMINANCE = 30, 10
CANDIDATES = 6
# Each city searched for a street's namesakes takes about a twentieth of a second.
LARGEST = 5


def is_plain_street(address: str) -> bool:
    return address_keys(address).sector in PLAIN_WAYS


class StreetFinder:
    def __init__(self, model: Model, book: PlaceBook) -> None:
        self.model, self.book = model, book
        self._listed = lru_cache(REMEMBERED)(self._by_listings)
        self._posted = lru_cache(REMEMBERED)(self._by_post)

    def place_of(self, address: str, city: City) -> Place | None:
        """Brasília may mean any region of the Distrito Federal."""
        found = self._listed(address, (city.id,))
        if not found and city.state == "DF" and not is_plain_street(address):
            found = self._listed(address, self._ids("DF"))
        if len(found) == 1:
            return found[0]
        if self._has_census and looks_like_street(address):
            return self._posted(address_keys(address).street, city.name, city.state)
        return None

    def place_anywhere(self, address: str, state: str | None) -> Place | None:
        if not is_plain_street(address) and len(found := self._listed(address, self._ids("DF"))) == 1:
            return found[0]
        if not (self._has_census and looks_like_street(address)):
            return None
        code = gazetteer.state_code(state) if state else None
        if (only := postal.only_city_of(address)) and code in (None, only.state):
            city = self.book.resolve(only.state, only.name, None)
            return self.place_of(address, city.city) or city
        found = self._listed(address, self._ids(code))
        counts = self._listings_on(address, found)
        ranked = [found[at] for at in np.argsort(counts, kind="stable")[::-1]]
        if found and max(counts) >= max(WELL_KNOWN, DOMINANCE * (sum(counts) - max(counts))):
            return ranked[0]
        if len(found) == 1 and not self._is_common(address, found[0].city):
            return found[0]
        if found:
            raise AmbiguousPlace(address, [place.label for place in ranked[:CANDIDATES]])
        return None

    @property
    def _has_census(self) -> bool:
        return self.model.main.description.manifest.encoding.has_census

    def _is_common(self, address: str, own: City) -> bool:
        """A name that small towns are likely to have is in one of the largest cities too."""
        others = [
            census.municipality(city.name, city.state)
            for city in self.book.cities[:LARGEST]
            if city is not own
        ]
        return any(postal.neighborhoods_of(address, city) for city in others if city)

    def _ids(self, state: str | None) -> tuple[int, ...]:
        return tuple(city.id for city in self.book.cities if state in (None, city.state))

    def _by_listings(self, address: str, cities: tuple[int, ...]) -> list[Place]:
        hoods = self.model.streets.neighborhoods(address, cities)
        return [self.book.by_id[hood] for hood in hoods if hood in self.book.by_id]

    def _by_post(self, street: str, city: str, state: str) -> Place | None:
        municipality, ceps = census.municipality(city, state), Counter[int]()
        posted = postal.neighborhoods_of(street, municipality) if municipality else Counter()
        for location, count in posted.items():
            try:
                hood = self.book.resolve(location.state, location.city, location.neighborhood).neighborhood
            except AvmError:  # a region that the model lacks; its CEPs still count against the others
                continue
            if hood:
                ceps[hood.id] += count
        ranked = [self.book.by_id[hood] for hood, _ in ceps.most_common(CANDIDATES)]
        if ceps and max(ceps.values()) >= MOSTLY * posted.total():
            return ranked[0]
        if len(ceps) > 1:
            raise AmbiguousPlace(street.title(), [place.label for place in ranked])
        return None

    def _listings_on(self, address: str, places: Sequence[Place]) -> list[float]:
        pricer = self.model.main.market(0).pricer
        encoding = pricer.manifest.encoding
        homes = np.zeros(len(places), encoding.dtype)
        homes["city"], homes["family"] = [place.city.id for place in places], np.nan
        _, homes["street"], _ = address_ids(encoding.spelling, address)
        return pricer.table(homes)[:, pricer.manifest.column("place_mean", "whole_street", "count")].tolist()
