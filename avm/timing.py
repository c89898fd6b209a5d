"""Which month a value is for, how far prices have moved by then, and how stale the data is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from avm.errors import InputError, NotCovered
from avm.language.message import Message
from avm.model.index import Series, series_for
from avm.model.model import About
from avm.months import month_text
from avm.places.book import City

# SD of log error after a year between the data and the value; it grows with the root of the time. Since
# 2019, FipeZap's series for one bedroom count drift from their city's total by 2.6% in a year, 6.7% in five.
DRIFT = 0.03
# For each year with no index, the market's whole movement is error: FipeZap's cities move about this much.
BLIND_DRIFT = 0.08
MONTHS_BEFORE_START = 12


@dataclass(frozen=True)
class Moment:
    month: int | None = None  # None for an undated model
    growth: float = 0.0  # in log price, from the model's stored prices
    drift: float = 0.0
    notes: tuple[Message, ...] = ()


class Calendar:
    def __init__(self, about: About, index: Mapping[str, Series] | None) -> None:
        self.stored = about.series
        self.series = dict(about.series)
        if index is None:
            return
        newer = {c.id: series_for(index, c.name, c.state) for c in about.cities if c.id in about.series}
        usable = {id: s for id, s in newer.items() if s and s.first <= self.stored[id].last <= s.last}
        if not usable:
            raise InputError(
                "The index cannot move this model's values: it needs a dated model, and a series for its "
                "cities that includes the model's last month. `avm places` shows the cities and dates."
            )
        self.series |= usable

    def moment(self, city: City, asked: int | None) -> Moment:
        if city.months is None:
            return Moment(notes=(Message("undated_model"),) * (asked is not None))
        series = self.series[city.id]
        asked = series.last if asked is None else asked
        if asked < series.first - MONTHS_BEFORE_START:
            raise NotCovered(
                Message("too_early", asked=month_text(asked), first=month_text(series.first)), "date"
            )
        month = min(max(asked, series.first), series.last)
        first, _, last = city.months
        unindexed = abs(asked - month)
        stale = max(first - month, month - last, 0)
        notes = (Message("outside_index", asked=month_text(asked), month=month_text(month)),) * bool(
            unindexed
        )
        growth = float(series.at(month) - series.at(self.stored[city.id].last))
        drift = math.hypot(DRIFT * math.sqrt(stale / 12), BLIND_DRIFT * unindexed / 12)
        return Moment(month, growth, min(drift, 0.5), notes)
