"""Where a home is: by the names given, or else by its CEP, its point or its street."""

from functools import lru_cache

from avm.base.errors import AmbiguousPlace, AvmError, Doubt, InputError, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.base.numbers import cep_digits
from avm.model.model import Model
from avm.places import census, outlines, postal
from avm.places.book import PlaceBook
from avm.places.location import Location, split_location
from avm.places.records import City, Place, Point, km_between
from avm.places.zones import Zone
from avm.valuation.streets import REMEMBERED, StreetFinder

# The centres of two neighbourhoods that share a border are seldom further apart than this.
ADJOINING_KM = 6
_split_location = lru_cache(REMEMBERED)(split_location)


class Locator:
    def __init__(self, model: Model, book: PlaceBook) -> None:
        self.model, self.book = model, book
        self.streets = StreetFinder(model, book)
        self._named = lru_cache(REMEMBERED)(self._resolve)
        self._posted = lru_cache(REMEMBERED)(self._by_cep)

    def place(self, given: Location, cep: str | None, point: Point | None) -> tuple[Place, str | None]:
        """The place, and the address: as given, or else the CEP's street."""
        address, hood, city, state = given
        if address and not hood:  # it may be a whole address on one line
            line = _split_location(address)
            address, hood = line.address, line.neighborhood
            city, state = city or line.city, state or line.state
        named = None
        if cep:
            named, street = self._posted(cep, state, city, hood)
            address = address or street
        elif city or hood or not (point or address):
            named = self._named(state, city, hood)
        if isinstance(named, AvmError):
            raise named
        if not named or not _is_one_neighborhood(named):
            named = self._narrowed(named, address, point, state)
        return named, given.address or address

    def _by_cep(
        self, cep: str, state: str | None, city: str | None, hood: str | None
    ) -> tuple[Place | AvmError, str | None]:
        """A name that was given wins over the CEP's nearby one: portals and the post draw other borders."""
        posted = postal.locate(cep_digits(cep) or "00")
        if not posted:
            return InputError(Message("unknown_cep", cep=cep), "cep"), None
        if city and not self._is_same_city(state, city, posted):
            labels = [city, f"{posted.city} - {posted.state}"]
            return Doubt(
                Message("cep_elsewhere", cep=cep, given=city, found=labels[1]), "place", labels
            ), None
        named = self._named(posted.state, posted.city, hood) if hood else None
        found = self._named(posted.state, posted.city, posted.neighborhood or hood)
        if isinstance(named, Place) and _is_one_neighborhood(named):
            if isinstance(found, Place) and _are_far_apart(named, found):
                question = Message("cep_elsewhere", cep=cep, given=named.name, found=found.label)
                return Doubt(question, "place", [named.label, found.label]), None
            return named, posted.address
        if isinstance(found, Place):
            where = ", ".join(filter(None, (posted.address, found.label)))
            found = found.noting(Message("by_cep", cep=cep, place=where))
        return found, posted.address

    def _is_same_city(self, state: str | None, city: str, posted: Location) -> bool:
        named = self._named(state, city, None)
        if not isinstance(named, Place):  # a name that settles nothing by itself, such as an uncovered city's
            return words(city) == words(posted.city or "") or not census.municipalities_named(city)
        return named.city.state == posted.state and (posted.state == "DF" or named.city.name == posted.city)

    def _narrowed(
        self, named: Place | None, address: str | None, point: Point | None, state: str | None
    ) -> Place:
        city = named.city if named else None
        found = self._at(point, city) if point else None
        if address and not found:
            found = self._on_street(named, address, state)
        if found:
            return _located(named, found)
        if named:
            return named
        if point:
            raise NotCovered(Message("point_not_covered"))
        raise MissingFact(Message("street_without_city"), "place")

    def _on_street(self, named: Place | None, address: str, state: str | None) -> Place | None:
        if not named:
            return self.streets.place_anywhere(address, state)
        try:
            return self.streets.place_of(address, named.city)
        except AmbiguousPlace:
            if named.unknown_name or named.neighborhood:  # the user has already said which one it is
                return None
            raise

    def _at(self, point: Point, city: City | None) -> Place | None:
        """The neighbourhood whose outline holds the point, or else the one with the nearest centre."""
        manifest = self.model.main.description.manifest
        nearest = self.book.nearest(point, city, manifest.serving.nearest_km)
        city = city or (nearest.city if nearest else None)
        if city and manifest.encoding.has_census and (known := census.municipality(city.name, city.state)):
            name = outlines.neighborhood_at(point, known)
            outlined = self._named(city.state, city.name, name) if name else None
            if isinstance(outlined, Place) and outlined.neighborhood:
                return self.book.by_id[outlined.neighborhood.id]
        return nearest

    def _resolve(self, state: str | None, city: str | None, hood: str | None) -> Place | AvmError:
        """The error is returned, so that it is remembered too."""
        try:
            return self.book.resolve(state, city, hood)
        except AvmError as error:
            return error


def _are_far_apart(one: Place, other: Place) -> bool:
    a, b = (place.neighborhood.centre if place.neighborhood else None for place in (one, other))
    return bool(a and b and km_between(a, b) > ADJOINING_KM)


def _is_one_neighborhood(place: Place) -> bool:
    return bool(place.neighborhood) and not isinstance(place, Zone)


@lru_cache(REMEMBERED)
def _located(named: Place | None, found: Place) -> Place:
    if named and named.unknown_name:
        return found.noting(Message("located_instead", name=named.unknown_name, place=found.label))
    return found.noting(Message("located", place=found.label))
