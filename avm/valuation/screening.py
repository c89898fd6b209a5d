"""From homes' facts to the records that an estimator takes, or to the reason why it cannot know."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Columns, Floats, Ints
from avm.base.errors import AvmError, NotCovered
from avm.base.message import Message
from avm.home.facts import BOUNDS, FEES, label
from avm.home.vocabulary import AMENITIES
from avm.model.homes import Homes, amenity_bits, encode, forget
from avm.model.model import Estimator
from avm.places.records import Place, km_between
from avm.valuation.locating import REMEMBERED, Locator
from avm.valuation.setting import Setting, Stated, setting_for
from avm.valuation.timing import Calendar

OPTIONAL = [name for name in BOUNDS if name not in ("area_m2", "longitude")]
# A home of no stated type is taken as the family that has this share of the listings of its size.
USUAL_SHARE = 0.8


@dataclass(frozen=True)
class Screened:
    """`homes[i]` is the input's row `rows[i]`, under `settings[setting_of[i]]`."""

    estimator: Estimator
    rows: Ints
    homes: Homes
    settings: list[Setting]
    setting_of: Ints
    notes: dict[int, Message]  # by input row, besides its setting's
    errors: dict[int, AvmError]


class _Row(NamedTuple):
    state: str | None
    city: str | None
    neighborhood: str | None
    address: str | None
    cep: str | None
    property_type: str | None
    amenities: tuple[str, ...]
    latitude: float
    longitude: float
    area_m2: float
    month: float
    parking: float
    has: tuple[bool, ...]  # each of OPTIONAL


class Screen:
    def __init__(self, estimator: Estimator, locator: Locator, calendar: Calendar) -> None:
        self.estimator, self.locator, self.calendar = estimator, locator, calendar
        self.manifest = estimator.description.manifest
        self._typed = lru_cache(REMEMBERED)(self._usual_type)
        self._setting = lru_cache(REMEMBERED)(self._new_setting)

    def __call__(self, columns: Columns) -> Screened:
        """`columns` holds every fact, with `month` for the date. An unknown number is NaN."""
        numbers = {name: np.asarray(columns[name], float) for name in (*BOUNDS, "month")}
        settings: dict[Setting, int] = {}
        valued: dict[int, int] = {}
        notes: dict[int, Message] = {}
        errors: dict[int, AvmError] = {}
        for at, row in enumerate(self._rows(columns, numbers)):
            try:
                setting = self._setting_of(row)
                if note := setting.check_area(row.area_m2):
                    notes[at] = note
                valued[at] = settings.setdefault(setting, len(settings))
            except AvmError as error:
                errors[at] = error.with_traceback(None)
        rows, setting_of = np.array(list(valued), int), np.array(list(valued.values()), int)
        chosen: dict[str, object] = {name: values[rows] for name, values in numbers.items()}
        for name in ("address", "amenities"):
            values = list(columns[name])
            chosen[name] = [values[row] for row in valued]
        homes = self._encode(chosen, list(settings), setting_of)
        return Screened(self.estimator, rows, homes, list(settings), setting_of, notes, errors)

    def _rows(self, columns: Columns, numbers: dict[str, Floats]) -> Iterator[_Row]:
        least_fee = self.manifest.encoding.placeholder_fee
        has = [numbers[name] > least_fee if name in FEES else ~np.isnan(numbers[name]) for name in OPTIONAL]
        fields = [numbers[name].tolist() if name in numbers else columns[name] for name in _Row._fields[:-1]]
        return map(_Row, *fields, map(tuple, np.array(has).T.tolist()))

    def _setting_of(self, row: _Row) -> Setting:
        point = None if math.isnan(row.latitude + row.longitude) else (row.latitude, row.longitude)
        if row.cep and not row.neighborhood:
            row = row._replace(**self.locator.by_cep(row.cep))
        place = self.locator.place(row.state, row.city, row.neighborhood, row.address, point)
        if place.city.id not in self.estimator.description.cities:
            if self.estimator.operation == "rent":
                raise NotCovered(Message("no_rents_in", city=place.city.name), "operation")
            raise NotCovered(Message("no_sales_in", city=place.city.name), "operation")
        centre, kind = place.city.centre, row.property_type
        if not kind and len(self.calendar.description.cities[place.city.id].families) > 1:
            kind, place = self._typed(place, round(math.log(row.area_m2) / self.manifest.encoding.size_band))
        stated = Stated(
            facts=_stated_facts(row.has, bool(row.address)),
            amenities=row.amenities,
            no_parking=row.parking == 0,
            stray_point=bool(point and centre and km_between(point, centre) > self.manifest.serving.city_km),
        )
        return self._setting(place, kind, stated, None if math.isnan(row.month) else int(row.month))

    def _usual_type(self, place: Place, size: int) -> tuple[str | None, Place]:
        encoding, hood = self.manifest.encoding, place.neighborhood.id if place.neighborhood else 0
        counts = self.estimator.groups.counts_by_family(
            place.city.id, hood, math.exp(size * encoding.size_band)
        )
        if counts is None or counts.max() < USUAL_SHARE * counts.sum():
            return None, place.noting(Message("either_type"))
        family = encoding.families[counts.argmax()]
        return family, place.noting(Message("usual_type", kind=label(family)))

    def _new_setting(self, place: Place, kind: str | None, stated: Stated, month: int | None) -> Setting:
        coverage = self.estimator.description.cities[place.city.id]
        return setting_for(place, coverage, kind, stated, self.calendar.moment(place.city, month))

    def _encode(self, columns: dict[str, object], settings: Sequence[Setting], setting_of: Ints) -> Homes:
        encoding = self.manifest.encoding
        columns["property_type"] = [settings[i].home_type for i in setting_of]
        columns["month"] = np.array([_voting_month(setting) for setting in settings])[setting_of]
        homes = encode(encoding, columns, [setting.place for setting in settings], setting_of)
        for name in {name for setting in settings for name in setting.unused}:
            rows = np.array([name in setting.unused for setting in settings])[setting_of]
            if name in AMENITIES:
                homes["amenities"][rows] &= ~np.uint64(amenity_bits(encoding.amenities, (name,)))
            else:
                forget(homes, [name], rows)
        return homes


@lru_cache(REMEMBERED)
def _stated_facts(has: tuple[bool, ...], has_address: bool) -> tuple[str, ...]:
    names = [name for name, is_stated in zip(OPTIONAL, has, strict=True) if is_stated]
    return (*names, "address") if has_address else tuple(names)


def _voting_month(setting: Setting) -> float:
    """The vote weighs listings by how near in time they are, which it learned only within their months."""
    if not setting.coverage.months:
        return math.nan
    first, _, last = setting.coverage.months
    return min(max(setting.moment.month or 0, first), last)
