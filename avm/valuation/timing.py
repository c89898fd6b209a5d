"""Which month a value is for, how far prices have moved by then, and how stale the data is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from avm.base.errors import NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.base.months import month_text
from avm.base.series import Series
from avm.model.about import Description
from avm.model.manifest import Serving
from avm.places.indexes import lender_of, series_for
from avm.places.records import City

# What became of the user's index, for one city.
IndexUse = Literal["used", "lacks_city", "ends_earlier", "starts_later"]
# A borrowed series' error grows with this power of the years: cities keep apart for longer than by chance.
BORROWED_POWER = 0.7


@dataclass(frozen=True)
class Moment:
    month: int | None = None  # None for an undated model
    growth: float = 0.0  # in log price, from the model's stored prices or from the start of a `movement`
    drift: float = 0.0  # the SD of log error that time adds
    lender: str | None = None  # the place whose series moved it, unless that is the city's own
    notes: tuple[Message, ...] = ()


class Calendar:
    def __init__(self, description: Description, cities: Sequence[City], index: Mapping[str, Series]) -> None:
        self.description = description
        self._cities, self._index = {city.id: city for city in cities}, index
        # By city id: the series of `index` that take over where the model's own end.
        self.newer: dict[int, Series] = {}
        self.index_use: dict[int, IndexUse] = {}  # of the cities that both have a series for
        self.lenders: dict[int, str | None] = {}  # whose series of `index` a city uses; None for its own
        self._moment = lru_cache(1024)(self._new_moment)
        for city in cities if index else ():
            coverage = description.cities.get(city.id)
            own, given = coverage.series if coverage else None, series_for(index, city.name, city.state)
            if not (own and given):
                continue
            if given.first > own.last:
                self.index_use[city.id] = "starts_later"
            elif given.last < own.last:
                self.newer[city.id], self.index_use[city.id] = own, "ends_earlier"
            else:
                self.newer[city.id], self.index_use[city.id] = given, "used"
                self.lenders[city.id] = lender_of(index, given, city.name, city.state)

    @cached_property
    def last(self) -> int | None:
        """The month that the model values at, unless another is asked for. None for an undated model."""
        own = (coverage.series for coverage in self.description.cities.values() if coverage.series)
        return max((series.last for series in (*own, *self.newer.values())), default=None)

    def moment(self, city: City, asked: int | None) -> Moment:
        return self._moment(city.id, asked)

    def movement(self, city: City, start: int, end: int | None = None) -> Moment:
        """How a price of `start` moves by `end`, in any real city, whether or not the model covers it.

        The series is the first that reaches back to `start`: the city's, its capital's or the country's.
        """
        if not self.last:
            raise NotCovered(Message("undated_model"), "date")
        end, rules = end or self.last, self.description.manifest.serving
        index = {name: one for name, one in self._series_by_place.items() if one.first <= min(start, end)}
        series = series_for(index, city.municipality, city.state)
        if not series:
            raise NotCovered(
                Message("no_index_then", city=city.name, month=month_text(min(start, end))), "date"
            )
        lender = lender_of(index, series, city.municipality, city.state)
        since, month = min(start, series.last), min(end, series.last)
        years = abs(month - since) / 12
        blind_years = abs(end - start) / 12 - years
        notes = [Message("borrowed_index", city=city.name, lender=lender)] if lender and years else []
        if end > month:
            notes.append(Message("outside_index", asked=month_text(end), month=month_text(month)))
        drift = _drift(rules, years, blind_years, years if lender else 0)
        return Moment(month, float(series.at(month) - series.at(since)), drift, lender, tuple(notes))

    @cached_property
    def _series_by_place(self) -> dict[str, Series]:
        """The model's series under the names of their owners, each continued by the user's index."""
        found = {
            words(coverage.series_of or self._cities[city].name): coverage.series
            for city, coverage in self.description.cities.items()
            if coverage.series
        }
        for name, given in self._index.items():
            found[name] = found[name].continued_by(given) if name in found else given
        return found

    def _lender(self, city: int) -> str | None:
        """Brasília's series is that of each of its regions."""
        lender = self.lenders.get(city, self.description.cities[city].series_of)
        return None if lender == self._cities[city].municipality else lender

    def _new_moment(self, city: int, asked: int | None) -> Moment:
        coverage, rules = self.description.cities[city], self.description.manifest.serving
        if not coverage.series:
            return Moment() if asked is None else Moment(notes=(Message("undated_model"),))
        series = self.newer.get(city, coverage.series)
        if asked is None:
            asked = series.last
        if asked < series.first - rules.months_before_start:
            raise NotCovered(
                Message("too_early", asked=month_text(asked), first=month_text(series.first)), "date"
            )
        month = min(max(asked, series.first), series.last)
        growth = float(series.at(month) - series.at(coverage.series.last))

        first, _, last = coverage.months or (month, month, month)
        stale_years = max(first - month, month - last, 0) / 12
        blind_years = abs(asked - month) / 12
        lender = self._lender(city)
        borrowed_years = abs(month - coverage.series.last) / 12 if lender and rules.borrowed_drift else 0
        notes = []
        if self.index_use.get(city) == "ends_earlier":
            notes.append(Message("older_index", month=month_text(series.last)))
        if borrowed_years:
            notes.append(Message("borrowed_index", city=self._cities[city].name, lender=lender))
        if blind_years:
            notes.append(Message("outside_index", asked=month_text(asked), month=month_text(month)))
        drift = _drift(rules, stale_years, blind_years, borrowed_years)
        return Moment(month, growth, drift, lender, tuple(notes))


def _drift(rules: Serving, stale_years: float, blind_years: float, borrowed_years: float) -> float:
    """A home strays from its city's index, a market moves where no index is, and a city from its lender."""
    drift = math.hypot(
        rules.drift * math.sqrt(stale_years),
        rules.blind_drift * blind_years,
        rules.borrowed_drift * borrowed_years**BORROWED_POWER,
    )
    return min(drift, rules.largest_drift)
