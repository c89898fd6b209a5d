"""The user's comparables, checked and valued once, whichever homes they will speak for."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from avm.base.arrays import Floats
from avm.base.errors import AvmError, InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.home.appraisal import SetAside
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.priced import Given, PricedHome
from avm.home.property import Family, Property
from avm.home.validity import without_slips
from avm.home.vocabulary import Operation
from avm.places.records import Place
from avm.places.resolver import PlaceResolver
from avm.valuation.comparables import likeness, stand_in
from avm.valuation.pricing import price
from avm.valuation.rows import Row, as_columns, row_of
from avm.valuation.screening import Screen, Screened

# Far more than any appraisal uses, and enough for a portfolio's. Each home is set against all in its city.
MOST = 5_000


class Refusal(NamedTuple):
    kind: SetAside
    reason: Message | str


class Site(NamedTuple):
    """Where a home is and what it is, as far as they are known."""

    place: Place
    home_type: str | None
    month: float


@dataclass(frozen=True)
class Residuals:
    """Each comparable's log price less the model's value for it. NaN where there is none."""

    values: Floats
    errors: Mapping[int, AvmError] = field(default_factory=dict)


def check_count(count: int) -> None:
    if count > MOST:
        raise InputError(Message("too_many_comparables", count=count, most=MOST), "comparables")


def sites_of(rows: Sequence[Row], screened: Screened, book: PlaceResolver) -> dict[int, Site | AvmError]:
    """By row: its site, even where the model has no listings, or else why it has none."""
    sites: dict[int, Site | AvmError] = {}
    for row, number in zip(screened.rows.tolist(), screened.submarket_of.tolist(), strict=True):
        submarket = screened.submarkets[number]
        kind = rows[row]["property_type"] or submarket.home_type
        sites[row] = Site(submarket.place, kind, submarket.moment.month or math.nan)
    cities = screened.estimator.description.cities.values()
    latest = max((city.series.last for city in cities if city.series), default=math.nan)
    for row, error in screened.errors.items():
        try:
            place = stand_in.place_named(rows[row], book) if stand_in.is_lack_of_listings(error) else None
            month = latest if math.isnan(rows[row]["month"]) else rows[row]["month"]
            sites[row] = Site(place, rows[row]["property_type"], month) if place else error
        except AvmError as doubt:
            sites[row] = doubt
    return sites


class Pool:
    """`near` is the site of the one home that they are for. It fills in what a comparable leaves out."""

    def __init__(
        self, screen: Screen, book: PlaceResolver, given: Sequence[Given], near: Site | None = None
    ) -> None:
        self.screen, self.book = screen, book
        self.homes = _once_each([_priced(home) for home in given], screen.estimator.operation)
        check_count(len(self.homes))
        self.prices = np.array([home.price or math.nan for home in self.homes], float)
        self.traits = np.zeros(len(self.homes), likeness.DTYPE)
        self.refused: dict[int, Refusal] = {}
        self.rows: dict[int, Row] = {}
        self.places: dict[int, Place] = {}
        self.assumed_near: list[int] = []  # those that were taken to be in the home's neighbourhood
        self._in_stand_in: dict[tuple[int, Family], Residuals] = {}
        for at, home in enumerate(self.homes):
            try:
                self.rows[at] = row_of(self._checked(home, near))
            except AvmError as error:
                self.refused[at] = Refusal("unusable", error.message)
        if near and near.place.facts["neighborhood"]:
            self._assume_neighborhood(near.place)
        self._describe()
        self._refuse_duplicates()
        self.sound = np.array([at for at in self.rows if at not in self.refused], int)
        self.in_unknown_neighborhood = np.zeros(len(self.homes), bool)
        self.in_unknown_neighborhood[[at for at, place in self.places.items() if place.unknown_name]] = True
        self.residuals = self._residuals({at: self.rows[at] for at in self.sound.tolist()})

    def name(self, at: int) -> str:
        return self.homes[at].name or f"#{at + 1}"

    @property
    def set_aside(self) -> list[Message]:
        """A line for each comparable that can speak for no home."""
        return [
            Message("own_set_aside", name=self.name(at), reason=refusal.reason)
            for at, refusal in sorted(self.refused.items())
        ]

    def residuals_in(self, place: Place, city: int, family: Family) -> Residuals:
        """Of the comparables in a city, by its key, as if they were in a stand-in."""
        if (city, family) not in self._in_stand_in:
            local = self.sound[self.traits["city"][self.sound] == city].tolist()
            found = self._residuals({at: stand_in.moved_to(place, self.rows[at], family) for at in local})
            found.values[local] -= [stand_in.standing(self.places[at]) for at in local]
            self._in_stand_in[city, family] = found
        return self._in_stand_in[city, family]

    def _checked(self, home: PricedHome, near: Site | None) -> Property:
        operation = self.screen.estimator.operation
        if home.problem:
            raise InputError(home.problem)
        if home.operation not in (None, operation):
            raise InputError(Message("own_is_rent" if home.operation == "rent" else "own_is_sale"))
        if not home.price:
            raise InputError(Message("own_no_price"))
        low, high = PRICE_BOUNDS if operation == "sale" else RENT_BOUNDS
        if not low <= home.price <= high:
            raise InputError(Message("own_absurd_price", low=low, high=high))
        facts, _ = without_slips(home.stated())
        return Property(**(_filled_in(facts, near) if near else facts))

    def _sites(self) -> Iterable[tuple[int, Site | AvmError]]:
        numbers, rows = list(self.rows), list(self.rows.values())
        sites = sites_of(rows, self.screen(as_columns(rows)), self.book) if rows else {}
        return [(numbers[row], site) for row, site in sites.items()]

    def _assume_neighborhood(self, place: Place) -> None:
        """People compare with homes nearby. Valued as anywhere in the city, those would be adjusted amiss."""
        for at, site in self._sites():
            if (
                isinstance(site, Site)
                and site.place.label == place.city.label
                and not site.place.unknown_name
            ):
                self.rows[at] = {**self.rows[at], **place.facts}
                self.assumed_near.append(at)

    def _describe(self) -> None:
        for at, site in self._sites():
            if isinstance(site, Site):
                self.places[at] = site.place
                row = {**self.rows[at], "month": site.month}
                self.traits[at] = likeness.traits_of(row, site.place, site.home_type)
            else:
                self.refused[at] = Refusal("unusable", site.message)

    def _refuse_duplicates(self) -> None:
        """The first of each home's copies stays."""
        kept = np.zeros(len(self.homes), bool)
        by_url: dict[str, int] = {}
        for at in sorted(self.places):
            rivals = np.flatnonzero(kept & likeness.at_one_price(self.prices, self.prices[at]))
            copies = rivals[likeness.could_be_one(self.traits[at], self.traits[rivals])].tolist()
            url = self.homes[at].url
            # A table may give one link, such as the agency's, for homes that plainly differ.
            if url in by_url and likeness.could_be_one(self.traits[at], self.traits[by_url[url]]):
                copies.append(by_url[url])
            if copies:
                self.refused[at] = Refusal("duplicate", Message("own_duplicate", name=self.name(copies[0])))
                continue
            kept[at] = True
            if url:
                by_url[url] = at

    def _residuals(self, rows: Mapping[int, Row]) -> Residuals:
        values, numbers = np.full(len(self.homes), np.nan), np.array(list(rows), int)
        if not rows:
            return Residuals(values)
        screened = self.screen(as_columns(list(rows.values())))
        valued = numbers[screened.rows]
        values[valued] = np.log(self.prices[valued]) - price(screened).log_value
        return Residuals(values, {int(numbers[row]): error for row, error in screened.errors.items()})


def _priced(home: Given) -> PricedHome:
    if isinstance(home, PricedHome):
        return home
    if not isinstance(home, Mapping):
        raise InputError(Message("bad_comparables"), "comparables")
    return PricedHome(**home)


def _once_each(homes: list[PricedHome], operation: Operation) -> list[PricedHome]:
    """A table's row that is for both sale and rent comes twice, and only one of the two is wanted."""
    wanted = {
        (home.name, home.area_m2) for home in homes if home.name and home.operation in (None, operation)
    }
    return [h for h in homes if h.operation in (None, operation) or (h.name, h.area_m2) not in wanted]


def _filled_in(facts: Mapping[str, Any], near: Site) -> dict[str, Any]:
    filled, city = {"property_type": _plain_type(near.home_type), **facts}, near.place.city
    names_its_city = "city" in facts or "cep" in facts
    if not names_its_city:
        filled["city"] = city.name
    if words(filled.get("city", "")) == words(city.name):
        filled.setdefault("state", city.state or None)
    return filled


def _plain_type(home_type: str | None) -> str | None:
    """That a home is a penthouse or a studio says nothing of its neighbours."""
    return "apartment" if home_type in ("penthouse", "studio") else home_type
