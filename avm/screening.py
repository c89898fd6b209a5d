"""What a model can say about each home: its place, the facts that count there, or why it cannot know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from avm.errors import AvmError, MissingFact, NotCovered
from avm.language.message import Message
from avm.language.vocabulary import AMENITIES
from avm.model.homes import HOME, SIZE_BAND, Columns, Homes, Ints, address_ids, amenity_bits, encode, forget
from avm.model.model import Model
from avm.places.book import City, Place, PlaceBook, Support, km_between
from avm.places.location import split_location
from avm.property import BOUNDS, FAMILIES, PLACEHOLDER_FEE, family_of
from avm.timing import Calendar, Moment

OPTIONAL = [name for name in BOUNDS if name not in ("area_m2", "longitude")]
FEES = ("condo_fee", "iptu")
# A point further than this from the city's centre is a slip.
CITY_KM = 70
FEW_LISTINGS = 15


@dataclass(frozen=True, eq=False)
class Setting:
    """All that homes with one place, type, date and set of stated facts have in common."""

    place: Place
    support: Support
    home_type: str | None
    unused: tuple[str, ...]
    moment: Moment
    notes: tuple[Message, ...]

    @property
    def allowance(self) -> float:
        return math.hypot(self.place.city.allowance, self.moment.drift)


@dataclass(frozen=True)
class Screened:
    """`homes[i]` is the input's row `rows[i]`, under `settings[setting_of[i]]`."""

    rows: Ints
    homes: Homes
    settings: list[Setting]
    setting_of: Ints
    notes: dict[int, list[Message]]  # by input row, besides its setting's
    errors: dict[int, AvmError]


class Screen:
    def __init__(self, model: Model, book: PlaceBook, calendar: Calendar) -> None:
        self.model, self.book, self.calendar = model, book, calendar
        self._named = lru_cache(1 << 14)(self._named_place)
        self._by_street = lru_cache(1 << 14)(self._street_place)
        self._typed = lru_cache(1 << 14)(self._usual_type)
        self._setting = lru_cache(1 << 14)(self._new_setting)

    def __call__(self, columns: Columns) -> Screened:
        """`columns` holds every field, with `month` for the date; unknown numbers are NaN."""
        numbers = {name: np.asarray(columns[name], float) for name in (*BOUNDS, "month")}
        stated = [
            numbers[name] > PLACEHOLDER_FEE if name in FEES else ~np.isnan(numbers[name]) for name in OPTIONAL
        ]
        masks = (1 << np.arange(len(stated) + 1)) @ np.array([*stated, numbers["parking"] == 0])
        texts = (
            columns[name]
            for name in ("state", "city", "neighborhood", "address", "property_type", "amenities")
        )
        figures = (numbers[name].tolist() for name in ("latitude", "longitude", "area_m2", "month"))
        settings: dict[Setting, int] = {}
        valid: dict[int, int] = {}
        notes: dict[int, list[Message]] = {}
        errors: dict[int, AvmError] = {}
        for row, facts in enumerate(zip(*texts, *figures, masks.tolist(), strict=True)):
            state, city, hood, address, kind, amenities, latitude, longitude, area, month, mask = facts
            try:
                point = None if math.isnan(latitude + longitude) else (latitude, longitude)
                place = self._place(state, city, hood, address, point)
                stray = bool(point and place.city.centre and km_between(point, place.city.centre) > CITY_KM)
                if not kind and len(place.city.families) > 1:
                    kind, place = self._typed(place, round(math.log(area) / SIZE_BAND))
                asked = None if math.isnan(month) else int(month)
                setting = self._setting(place, kind, mask, bool(address), amenities, stray, asked)
                if note := _check_area(area, setting):
                    notes[row] = [note]
                valid[row] = settings.setdefault(setting, len(settings))
            except AvmError as error:
                errors[row] = error.with_traceback(None)
        rows, setting_of = np.array(list(valid), int), np.array(list(valid.values()), int)
        homes = _encode(columns, numbers, rows, list(settings), setting_of)
        return Screened(rows, homes, list(settings), setting_of, notes, errors)

    def _place(
        self, state: str | None, city: str | None, hood: str | None, address: str | None, point: Any
    ) -> Place:
        if address and not hood:  # a whole address on one line
            address, hood, *wider = _split_address(address)
            city, state = city or wider[0], state or wider[1]
        place = self._named(state, city, hood) if city or hood or (state and not (point or address)) else None
        if isinstance(place, AvmError):
            raise place
        if place and place.neighborhood:
            return place
        found = self.book.nearest(point, place.city if place else None) if point else None
        if not found and address:
            found = self._by_street(place and place.city.id, address_ids(address))
        if found:
            return self._located(place, found)
        if place:
            return place
        if point:
            raise NotCovered(Message("point_not_covered"))
        raise MissingFact(Message("street_without_city"), "place")

    @staticmethod
    @lru_cache(1 << 14)
    def _located(given: Place | None, found: Place) -> Place:
        unknown = given.unknown_name if given else None
        note = Message("located_instead" if unknown else "located", name=unknown, place=found.label)
        return found.noting(note)

    def _named_place(self, state: str | None, city: str | None, hood: str | None) -> Place | AvmError:
        try:
            return self.book.resolve(state, city, hood)
        except AvmError as error:
            return error

    def _street_place(self, city_id: int | None, ids: tuple[int, ...]) -> Place | None:
        """With no city, only the Distrito Federal's sector addresses ("SQN 308") tell a place."""
        given = [city for city in self.book.cities if city.id == city_id]
        cities = given or [city for city in self.book.cities if city.state == "DF"]
        homes = np.zeros(len(cities), HOME)
        homes["city"], homes["sector"], homes["street"] = [city.id for city in cities], ids[0], ids[1]
        found = [
            self.book.by_id[id] for id in self.model.lookups.neighborhoods(homes) if id in self.book.by_id
        ]
        return found[0] if len(found) == 1 and (given or ids[0] not in _PLAIN_WAYS) else None

    def _usual_type(self, place: Place, size: int) -> tuple[str | None, Place]:
        hood = place.neighborhood.id if place.neighborhood else 0
        family = self.model.lookups.usual_family(place.city.id, hood, math.exp(size * SIZE_BAND))
        if family is None:
            return None, place.noting(Message("either_type"))
        return FAMILIES[family], place.noting(Message("usual_type", kind=Message(FAMILIES[family])))

    def _new_setting(
        self,
        place: Place,
        kind: str | None,
        mask: int,
        address: bool,
        amenities: Any,
        stray: bool,
        asked: int | None,
    ) -> Setting:
        city, notes = place.city, list(place.notes)
        if kind == "house" and "gated" in amenities:  # portals say it either way
            kind, amenities = "condo_house", [name for name in amenities if name != "gated"]
        support, home_type = _support(city, kind, notes)
        stated = [name for bit, name in enumerate(OPTIONAL) if mask >> bit & 1] + ["address"] * address
        lacking = [name for name in (*stated, *amenities) if name not in support.facts]
        if kind and kind != home_type:
            lacking.append(kind)
        if lacking:
            notes.append(Message("unused_facts", facts=[Message(name) for name in lacking], city=city.name))
        if mask >> len(OPTIONAL) and "parking" in support.facts and "no_parking" not in support.facts:
            notes.append(Message("no_parking_unseen", city=city.name))
        if stray:
            notes.append(Message("stray_point", city=city.name))
        if not place.neighborhood and not place.unknown_name and city.neighborhoods:
            notes.append(Message("city_wide", city=city.name))
        if place.count < FEW_LISTINGS:
            notes.append(Message("few_listings", place=place.label, count=place.count))
        unplaced = ["latitude"] * (stray or bool(city.neighborhoods and not place.neighborhood))
        moment = self.calendar.moment(city, asked)
        return Setting(place, support, home_type, (*lacking, *unplaced), moment, (*notes, *moment.notes))


_split_address: Callable[[str], Any] = lru_cache(1 << 14)(split_location)
_PLAIN_WAYS = {address_ids(f"{way} 1")[0] for way in ("Rua", "Avenida", "Quadra", "Alameda")}


def _support(city: City, kind: str | None, notes: list[Message]) -> tuple[Support, str | None]:
    """The listings that speak for this type in the city, and the nearest type that they know."""
    if not city.families or (kind and family_of(kind) not in city.families):
        raise NotCovered(
            Message("type_not_covered", kind=Message(kind or "home"), city=city.name), "property_type"
        )
    if not kind and len(city.families) > 1:
        both = sorted(city.families.values(), key=lambda support: -support.count)
        spans = {
            name: (min(getattr(s, name)[0] for s in both), max(getattr(s, name)[1] for s in both))
            for name in ("usual_area", "area_limits")
        }
        return both[0].model_copy(update={**spans, "facts": both[0].facts + both[1].facts}), None
    family = family_of(kind) if kind else next(iter(city.families))
    support = city.families[family]
    if not kind:
        notes.append(Message("only_type", kind=Message(family), city=city.name))
    return support, next((name for name in (kind, family) if name in support.facts), None)


def _check_area(area: float, setting: Setting) -> Message | None:
    support = setting.support
    if support.usual_area[0] <= area <= support.usual_area[1]:
        return None
    values = {
        "area": area,
        "low": support.usual_area[0],
        "high": support.usual_area[1],
        "city": setting.place.city.name,
    }
    if not support.area_limits[0] <= area <= support.area_limits[1]:
        raise NotCovered(Message("area_not_covered", **values), "area_m2")
    return Message("unusual_area", **values)


def _encode(
    columns: Columns, numbers: Columns, rows: Ints, settings: Sequence[Setting], setting_of: Ints
) -> Homes:
    chosen = {name: values[rows] for name, values in numbers.items()}
    for name in ("address", "amenities"):
        values = list(columns[name])
        chosen[name] = [values[row] for row in rows]
    chosen["property_type"] = [settings[i].home_type for i in setting_of]
    # The vote weighs listings by how near in time they are, which it learned only within the data's months.
    months = [
        min(max(s.moment.month or 0, span[0]), span[2]) if (span := s.place.city.months) else math.nan
        for s in settings
    ]
    chosen["month"] = np.array(months)[setting_of]
    homes = encode(chosen, [setting.place for setting in settings], setting_of)
    for name in {name for setting in settings for name in setting.unused}:
        unused = np.array([name in setting.unused for setting in settings])[setting_of]
        if name in AMENITIES:
            homes["amenities"][unused] &= ~np.uint64(amenity_bits((name,)))
        elif name in (*BOUNDS, "address"):
            forget(homes, [name], unused)
    return homes
