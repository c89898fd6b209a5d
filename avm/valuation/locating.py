"""Where a home is: by the names given, or else by its point or its street."""

from functools import lru_cache
from typing import Any

from avm.base.errors import AvmError, InputError, MissingFact, NotCovered
from avm.base.message import Message
from avm.base.numbers import cep_digits
from avm.model.model import Model
from avm.places import postal
from avm.places.book import PlaceBook
from avm.places.location import split_location
from avm.places.names import address_keys
from avm.places.records import Place, Point

# A table repeats its places, so this many answers are kept.
REMEMBERED = 1 << 14
# These start an address anywhere. Other first words, such as "SQN", are sectors of the Distrito Federal.
_PLAIN_WAYS = ("rua", "avenida", "quadra", "alameda")
_split_location = lru_cache(REMEMBERED)(split_location)


class Locator:
    def __init__(self, model: Model, book: PlaceBook) -> None:
        self.model, self.book = model, book
        self._named = lru_cache(REMEMBERED)(self._resolve)
        self._by_street = lru_cache(REMEMBERED)(self._place_of_street)

    def place(
        self, state: str | None, city: str | None, hood: str | None, address: str | None, point: Point | None
    ) -> Place:
        if address and not hood:  # it may be a whole address on one line
            line = _split_location(address)
            address, hood = line.address, line.neighborhood
            city, state = city or line.city, state or line.state
        named = None
        if city or hood or not (point or address):
            named = self._named(state, city, hood)
        if isinstance(named, AvmError):
            raise named
        if named and named.neighborhood:
            return named
        return self._narrowed(named, address, point)

    def by_cep(self, cep: str) -> dict[str, Any]:
        found = postal.locate(cep_digits(cep) or "00")
        if not found:
            raise InputError(Message("unknown_cep", cep=cep), "cep")
        return {"state": found.state, "city": found.city, "neighborhood": found.neighborhood}

    def _narrowed(self, named: Place | None, address: str | None, point: Point | None) -> Place:
        city, found = named.city if named else None, None
        if point:
            found = self.book.nearest(point, city, self.model.main.description.manifest.serving.nearest_km)
        if address and not found:
            found = self._by_street(city.id if city else None, address)
        if found:
            return _located(named, found)
        if named:
            return named
        if point:
            raise NotCovered(Message("point_not_covered"))
        raise MissingFact(Message("street_without_city"), "place")

    def _resolve(self, state: str | None, city: str | None, hood: str | None) -> Place | AvmError:
        """The error is returned, so that it is remembered too."""
        try:
            return self.book.resolve(state, city, hood)
        except AvmError as error:
            return error

    def _place_of_street(self, city: int | None, address: str) -> Place | None:
        if city is not None:
            cities = [city]
        elif address_keys(address).sector in _PLAIN_WAYS:
            return None
        else:
            cities = [known.id for known in self.book.cities if known.state == "DF"]
        hoods = self.model.streets.neighborhoods(address, cities)
        found = [self.book.by_id[hood] for hood in hoods if hood in self.book.by_id]
        return found[0] if len(found) == 1 else None


@lru_cache(REMEMBERED)
def _located(named: Place | None, found: Place) -> Place:
    if named and named.unknown_name:
        return found.noting(Message("located_instead", name=named.unknown_name, place=found.label))
    return found.noting(Message("located", place=found.label))
