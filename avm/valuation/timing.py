"""Which month a value is for, how far prices have moved by then, and how stale the data is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from avm.base.errors import NotCovered
from avm.base.message import Message
from avm.base.months import month_text
from avm.base.series import Series
from avm.model.about import Description
from avm.places.indexes import lender_of, series_for
from avm.places.records import City

# What became of the user's index, for one city.
IndexUse = Literal["used", "lacks_city", "ends_earlier", "starts_later"]


@dataclass(frozen=True)
class Moment:
    month: int | None = None  # None for an undated model
    growth: float = 0.0  # in log price, from the model's stored prices
    drift: float = 0.0  # the SD of log error that time adds
    notes: tuple[Message, ...] = ()


class Calendar:
    def __init__(self, description: Description, cities: Sequence[City], index: Mapping[str, Series]) -> None:
        self.description = description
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

    def moment(self, city: City, asked: int | None) -> Moment:
        return self._moment(city.id, asked)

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
        drift = math.hypot(rules.drift * math.sqrt(stale_years), rules.blind_drift * blind_years)
        notes = []
        if self.index_use.get(city) == "ends_earlier":
            notes.append(Message("older_index", month=month_text(series.last)))
        if blind_years:
            notes.append(Message("outside_index", asked=month_text(asked), month=month_text(month)))
        return Moment(month, growth, min(drift, rules.largest_drift), tuple(notes))
