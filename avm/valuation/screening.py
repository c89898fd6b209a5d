"""From homes' facts to the records that an estimator takes, or to the reason why it cannot know."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Columns, Floats, Ints
from avm.base.errors import AvmError, MissingFact, NotCovered
from avm.base.message import Message
from avm.home.ages import counted_ages, not_yet_built
from avm.home.facts import FEES, GRADES, HOUSE_FACTS, NUMERIC
from avm.home.property import Family, family_of
from avm.home.vocabulary import AMENITIES
from avm.model.effects import usual_figures
from avm.model.homes import Homes, amenity_bits, encode, forget, numbers_in
from avm.model.manifest import SEA_KM
from avm.model.model import Estimator
from avm.model.streets import Streets
from avm.places import coast, shore
from avm.places.by_address import REMEMBERED
from avm.places.names import is_numbered_way
from avm.places.records import Place, Point, km_between
from avm.places.resolver import Clues, PlaceResolver, street_of
from avm.valuation import stand_in, upscale
from avm.valuation.family import TypeQuestion, usual_type
from avm.valuation.local_names import as_own_homes_place_it
from avm.valuation.submarket import Stated, Submarket, coverage_in, submarket_for
from avm.valuation.timing import Calendar

OPTIONAL = [name for name in NUMERIC if name not in ("area_m2", "longitude")]


@dataclass(frozen=True)
class Screened:
    """`homes[i]` is the input's row `rows[i]`, under `submarkets[submarket_of[i]]`."""

    estimator: Estimator
    rows: Ints
    homes: Homes
    submarkets: list[Submarket]
    submarket_of: Ints
    notes: dict[int, Message]  # by input row, besides its submarket's
    errors: dict[int, AvmError]
    addresses: list[str | None]  # each home's own, or its CEP's street
    month: int | None  # that of the rows that ask for none

    def aged(self, columns: Columns) -> Columns:
        """The columns that were screened, with the ages that their homes were given."""
        return {**columns, **counted_ages(columns, self.month)}

    def submarket(self, home: int) -> Submarket:
        return self.submarkets[self.submarket_of[home]]


class _Row(NamedTuple):
    state: str | None
    city: str | None
    neighborhood: str | None
    address: str | None
    cep: str | None
    property_type: str | None
    area_kind: str | None
    amenities: tuple[str, ...]
    latitude: float
    longitude: float
    area_m2: float
    month: float
    parking: float
    standard: float  # a grade's code
    sea: float
    lot_m2: float
    has: tuple[bool, ...]  # each of OPTIONAL

    @property
    def point(self) -> Point | None:
        return None if math.isnan(self.latitude + self.longitude) else (self.latitude, self.longitude)

    @property
    def asked_month(self) -> int | None:
        return None if math.isnan(self.month) else int(self.month)


class _Placed(NamedTuple):
    row: _Row
    place: Place
    address: str | None  # the row's, or its CEP's street


class Screen:
    def __init__(
        self, estimator: Estimator, places: PlaceResolver, streets: Streets, calendar: Calendar
    ) -> None:
        self.estimator, self.calendar = estimator, calendar
        self.places, self.streets = places, streets
        self.manifest = estimator.description.manifest
        self._typed = lru_cache(REMEMBERED)(self._usual_type)
        self._submarket = lru_cache(REMEMBERED)(self._new_submarket)
        self._standing_in = lru_cache(REMEMBERED)(self._new_standing_in)
        self._with_own_names = lru_cache(REMEMBERED)(partial(as_own_homes_place_it, estimator=estimator))
        self._for_itself = lru_cache(REMEMBERED)(_standing_in_for_itself)
        self._stand_ins: dict[tuple[str, Family], Place | None] = {}

    def __call__(
        self, columns: Columns, city_wide: bool = True, stand_ins: Sequence[Family] = ()
    ) -> Screened:
        """`columns` holds every fact, with `month` for the date. An unknown number is NaN.

        A home whose neighbourhood is in doubt gets a question, unless `city_wide` values it as it stands.
        With `stand_ins`, the families that a home of no stated type may be, a home that the model has no
        listings for is screened in a stand-in. Its value then has no level until the user's prices give one.
        """
        count, month = len(columns["area_m2"]), self.calendar.last
        unbuilt = not_yet_built(columns, month)
        columns = {**columns, **counted_ages(columns, month)}
        numbers = {name: numbers_in(columns, name, count) for name in (*NUMERIC, "month")}
        placed, errors = self._placed(self._rows(columns, numbers), anywhere=bool(stand_ins))
        placed, errors = {at: one for at, one in placed.items() if at not in unbuilt}, errors | unbuilt
        submarkets: dict[Submarket, int] = {}
        valued: dict[int, int] = {}
        notes: dict[int, Message] = {}
        for (at, one), is_known in zip(placed.items(), self._has_known_street(placed.values()), strict=True):
            try:
                submarket = self._own_or_stand_in(one, is_known, stand_ins)
                if one.place.doubt and not city_wide:
                    raise one.place.doubt
                if note := _note_on_size(submarket, one.row):
                    notes[at] = note
                valued[at] = submarkets.setdefault(submarket, len(submarkets))
            except AvmError as error:
                errors[at] = error.with_traceback(None)
        rows, submarket_of = np.array(list(valued), int), np.array(list(valued.values()), int)
        chosen = [placed[at] for at in valued]
        homes = self._encode(_columns_of(chosen, numbers, rows), list(submarkets), submarket_of)
        addresses = [one.address for one in chosen]
        return Screened(
            self.estimator, rows, homes, list(submarkets), submarket_of, notes, errors, addresses, month
        )

    def _rows(self, columns: Columns, numbers: dict[str, Floats]) -> Iterator[_Row]:
        least_fee = self.manifest.encoding.placeholder_fee
        has = [numbers[name] > least_fee if name in FEES else ~np.isnan(numbers[name]) for name in OPTIONAL]
        fields = [numbers[name].tolist() if name in numbers else columns[name] for name in _Row._fields[:-1]]
        return map(_Row, *fields, map(tuple, np.array(has).T.tolist()))

    def _placed(self, rows: Iterator[_Row], anywhere: bool) -> tuple[dict[int, _Placed], dict[int, AvmError]]:
        placed: dict[int, _Placed] = {}
        errors: dict[int, AvmError] = {}
        for at, row in enumerate(rows):
            clues = Clues(row.state, row.city, row.neighborhood, row.address, row.cep, row.point)
            try:
                place = self.places.identify(clues) if anywhere else self.places.locate(clues)
            except AvmError as error:
                errors[at] = error.with_traceback(None)
                continue
            if place.unknown_name:
                place = self._with_own_names(place)
            placed[at] = _Placed(row, place, row.address or (street_of(row.cep) if row.cep else None))
        return placed, errors

    def _has_known_street(self, placed: Collection[_Placed]) -> list[bool]:
        """A sector of the Distrito Federal, such as SQN, counts even if its block is unknown."""
        addresses = [one.address for one in placed]
        if not (any(addresses) and self.manifest.serving.ignores_unknown_streets):
            return [True] * len(placed)
        by_street, by_sector = self.streets.has(addresses, [one.place.city.id for one in placed])
        for at in np.flatnonzero(by_sector & ~by_street):
            by_street[at] = not is_numbered_way(addresses[at] or "")
        return by_street.tolist()

    def _own_or_stand_in(
        self, placed: _Placed, has_known_street: bool, families: Sequence[Family]
    ) -> Submarket:
        if self.estimator.description.area_kind == "built" and placed.row.area_kind != "built":
            raise MissingFact(Message("needs_built_area"), "area_kind")
        try:
            own = self._submarket_of(placed, has_known_street)
        except NotCovered as refusal:
            if not (families and stand_in.is_lack_of_listings(refusal)):
                raise
            if found := self._elsewhere(placed, families, refusal.field):
                return found
            raise
        return self._supported(own, placed, has_evidence=bool(families))

    def _elsewhere(self, placed: _Placed, families: Sequence[Family], lack: str) -> Submarket | None:
        row, place, _ = placed
        if not row.property_type and len(families) > 1:
            raise TypeQuestion(place) from None
        facts = tuple(name for name in _stated_facts(row.has, False) if name not in stand_in.LOCAL_FACTS)
        stated = Stated(facts, row.amenities, row.parking == 0, stray_point=False, unknown_street=False)
        return self._standing_in(place, row.property_type or families[0], stated, row.asked_month, lack)

    def _supported(self, submarket: Submarket, placed: _Placed, has_evidence: bool) -> Submarket:
        """With the user's evidence, an upscale home's own place is its stand-in: the level is the user's."""
        if not upscale.lacks_upscale_listings(submarket, placed.row.area_m2):
            return submarket
        refusal = upscale.refusal_of(submarket, _prestige(placed, submarket))
        if not refusal:
            return submarket
        if not has_evidence:
            raise refusal
        return self._for_itself(submarket)

    def _new_standing_in(
        self, place: Place, kind: str, stated: Stated, month: int | None, lack: str
    ) -> Submarket | None:
        """`lack` is the field that the model has no listings for."""
        family, description = family_of(kind), self.estimator.description
        if (place.city.label, family) not in self._stand_ins:
            chosen = stand_in.stand_in_for(place.city, family, description, self.places)
            self._stand_ins[place.city.label, family] = chosen
        if not (other := self._stand_ins[place.city.label, family]):
            return None
        is_one_place = lack == "place" and place.city.id in description.cities
        market = f"{family} {place.facts['neighborhood'] if is_one_place else ''}"
        there = self._submarket(other, kind, stated, month)
        note = Message("own_stand_in", place=place.label, stand_in=other.city.label)
        return replace(
            there,
            place=place,
            stand_in=stand_in.StandIn(other, stand_in.standing(place), market),
            unused=(*there.unused, *stand_in.LOCAL_FACTS),
            notes=(note, *there.notes),
        )

    def _submarket_of(self, placed: _Placed, has_known_street: bool) -> Submarket:
        row, place, _ = placed
        coverage = coverage_in(self.estimator, place.city)
        kind, stated = row.property_type, self._stated(placed, has_known_street)
        if not kind and set(HOUSE_FACTS).intersection(stated.facts):
            kind = "house"
        if not kind and len(coverage.families) > 1:
            typed = self._typed(place, round(math.log(row.area_m2) / self.manifest.encoding.size_band))
            if isinstance(typed, AvmError):
                raise typed
            kind, place = typed
        return self._submarket(place, kind, stated, row.asked_month)

    def _stated(self, placed: _Placed, has_known_street: bool) -> Stated:
        row, place, address = placed
        centre, point = place.city.centre, row.point
        return Stated(
            facts=_stated_facts(row.has, bool(row.address)),
            amenities=row.amenities,
            no_parking=row.parking == 0,
            stray_point=bool(point and centre and km_between(point, centre) > self.manifest.serving.city_km),
            unknown_street=bool(address) and not has_known_street,
            inland_sea=self.manifest.encoding.has_position and row.sea >= 0 and coast.is_inland(place),
            is_near_sea=self.manifest.encoding.has_position and _sea_km(placed) < shore.REACH_KM,
        )

    def _usual_type(self, place: Place, size: int) -> tuple[str | None, Place] | AvmError:
        return usual_type(self.estimator, place, math.exp(size * self.manifest.encoding.size_band))

    def _new_submarket(self, place: Place, kind: str | None, stated: Stated, month: int | None) -> Submarket:
        coverage = self.estimator.description.cities[place.city.id]
        return submarket_for(place, coverage, kind, stated, self.calendar.moment(place.city, month))

    def _encode(
        self, columns: dict[str, object], submarkets: Sequence[Submarket], submarket_of: Ints
    ) -> Homes:
        encoding = self.manifest.encoding
        columns["property_type"] = [submarkets[i].home_type for i in submarket_of]
        columns["month"] = np.array([_voting_month(submarket) for submarket in submarkets])[submarket_of]
        places = [(one.stand_in or one).place for one in submarkets]
        homes = encode(encoding, columns, places, submarket_of)
        is_elsewhere = np.array(
            [one.place is not place for one, place in zip(submarkets, places, strict=True)], bool
        )
        usual_ages = usual_figures(self.manifest.effects, "age")
        forget(homes, [SEA_KM, *usual_ages], is_elsewhere[submarket_of])
        self._forget_unused(homes, submarkets, submarket_of)
        return homes

    def _forget_unused(self, homes: Homes, submarkets: Sequence[Submarket], submarket_of: Ints) -> None:
        for name in {name for submarket in submarkets for name in submarket.unused}:
            rows = np.array([name in submarket.unused for submarket in submarkets])[submarket_of]
            if name in AMENITIES:
                homes["amenities"][rows] &= ~np.uint64(
                    amenity_bits(self.manifest.encoding.amenities, (name,))
                )
            forget(homes, [name], rows)


def _columns_of(chosen: list[_Placed], numbers: dict[str, Floats], rows: Ints) -> dict[str, object]:
    """`chosen` are the homes at these `rows` of the numbers."""
    columns: dict[str, object] = {name: values[rows] for name, values in numbers.items()}
    columns["address"] = [one.address for one in chosen]
    columns["cep"] = [one.row.cep for one in chosen]
    columns["amenities"] = [one.row.amenities for one in chosen]
    return columns


def _standing_in_for_itself(submarket: Submarket) -> Submarket:
    """Its market is apart, or the level that such homes set would pass to the city's ordinary ones."""
    market = f"upscale {family_of(submarket.home_type or 'house')}"
    return replace(submarket, stand_in=stand_in.StandIn(submarket.place, 0, market, is_upscale=True))


def _note_on_size(submarket: Submarket, row: _Row) -> Message | None:
    on_area, on_lot = submarket.check_area(row.area_m2), submarket.check_lot(row.lot_m2, row.area_m2)
    return Message("two_sentences", first=on_area, second=on_lot) if on_area and on_lot else on_area or on_lot


def _sea_km(placed: _Placed) -> float:
    row, place, address = placed
    return shore.home_km(place, address, row.cep, row.latitude, row.longitude)


def _prestige(placed: _Placed, submarket: Submarket) -> upscale.Prestige:
    row = placed.row
    says_front = row.sea == GRADES["sea"]["front"] and "sea" not in submarket.unused
    return upscale.Prestige(
        area_m2=row.area_m2,
        is_gated=row.property_type == "condo_house" or "gated" in row.amenities,
        is_high_standard=row.standard == GRADES["standard"]["high"],
        is_beachfront=says_front or _sea_km(placed) <= upscale.BEACHFRONT_KM,
    )


@lru_cache(REMEMBERED)
def _stated_facts(has: tuple[bool, ...], has_address: bool) -> tuple[str, ...]:
    names = [name for name, is_stated in zip(OPTIONAL, has, strict=True) if is_stated]
    return (*names, "address") if has_address else tuple(names)


def _voting_month(submarket: Submarket) -> float:
    """The vote weighs listings by how near in time they are, which it learned only within their months."""
    if not submarket.coverage.months:
        return math.nan
    first, _, last = submarket.coverage.months
    return min(max(submarket.moment.month or 0, first), last)
