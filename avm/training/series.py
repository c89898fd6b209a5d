"""Bringing listings' prices to one month: by an index, or by one learned from their own dates."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base.arrays import Flags
from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.series import Series
from avm.places.indexes import lender_of, series_for

# A model keeps this much of an index before its own listings, for values as of a past month.
INDEX_MONTHS = 240
# With fewer listings than this in a state, their dates say less than chance, and prices are left flat.
SERIES_ROWS = 120
KNOT_MONTHS = 6
# A month has an index only with this many rows within half a knot of it: a few late deeds make no history.
PERIOD_ROWS = 20
# As much as this many listings would say that prices stood still from one knot to the next.
STIFFNESS = 3.0
# A neighbourhood's mix of buildings shifts over time, so comparing across them counts as only this many rows.
NEIGHBORHOOD_ROWS = 200


class Trend(NamedTuple):
    series: Series | None = None  # an undated model has none
    borrowed_from: str | None = None  # the place whose series it is, unless it is the city's own


Trends = Mapping[tuple[str, str], Trend]  # by state and city


def at_latest_prices(
    rows: pd.DataFrame, learn_from: Flags, index: Mapping[str, Series]
) -> tuple[pd.DataFrame, Trends]:
    """Prices moved to the last month of each city's series; and those series."""
    if rows["month"].isna().all():
        if index:
            raise InputError(Message("index_needs_dates"))
        return rows, {}
    price, trends = rows["price"].copy(), {}
    for state, in_state in rows.groupby("state"):
        learned = None if index else Trend(_learned(in_state, learn_from[in_state.index]))
        for city, months in in_state.groupby("city")["month"]:
            trends[state, city] = trend = learned or indexed(index, state, city, months)
            assert trend.series
            price[months.index] *= np.exp(-trend.series.at(months))
    return rows.assign(price=price), trends


def indexed(index: Mapping[str, Series], state: str, city: str, months: Collection[float] = ()) -> Trend:
    """The index's series for a city, from its listings' `months` on, or from as early as a model keeps."""
    series = series_for(index, city, state)
    if series is None:
        raise InputError(Message("index_lacks_series", city=city))
    first = max(series.first, int(min([*months, series.last - INDEX_MONTHS])))
    return Trend(
        series.between(first, int(max([*months, series.last]))), lender_of(index, series, city, state)
    )


def _learned(rows: pd.DataFrame, training: Flags) -> Series:
    """It spans the busy months. A listing from outside them is taken as of the nearest."""
    is_busy = _is_in_busy_period(rows["month"])
    months = rows["month"][is_busy] if is_busy.sum() >= SERIES_ROWS else rows["month"]
    first, last = int(months.min()), int(months.max())
    rows = rows[training & is_busy]
    if len(rows) < SERIES_ROWS or first == last:
        return Series.of(first, np.zeros(last - first + 1))
    wider = ["city", "hood_key", "family", "source"]
    building, neighborhood = (rows.groupby(by).ngroup().to_numpy() for by in ([*wider, "building"], wider))
    log_area, log_price = (np.log(rows[name].to_numpy()) for name in ("area_m2", "price"))
    series = learn_series(rows["month"].to_numpy(), log_area, log_price, building, neighborhood)
    return Series.of(first, series.at(np.arange(first, last + 1)))


def _is_in_busy_period(months: pd.Series) -> Flags:
    ordered, reach = np.sort(months.dropna().to_numpy()), KNOT_MONTHS // 2
    around = np.searchsorted(ordered, months + reach, "right") - np.searchsorted(ordered, months - reach)
    return np.asarray(around >= PERIOD_ROWS)


def learn_series(
    months: NDArray[Any],
    log_area: NDArray[Any],
    log_price: NDArray[Any],
    building: NDArray[Any],
    neighborhood: NDArray[Any],
) -> Series:
    """An index from the listings themselves, comparing homes of one building where it can."""
    span = np.arange(months.min(), months.max() + 1)
    knots = np.linspace(span[0], span[-1], min(len(span), 2 + len(span) // KNOT_MONTHS, 60))
    hats = [np.interp(months, knots, unit) for unit in np.eye(len(knots))]

    def within(group: NDArray[Any]) -> NDArray[Any]:
        size = np.bincount(group)
        return np.column_stack(
            [x - (np.bincount(group, x) / size)[group] for x in (*hats, log_area, log_price)]
        )

    wider = within(neighborhood) * np.sqrt(min(NEIGHBORHOOD_ROWS / len(months), 1))
    steps = np.sqrt(STIFFNESS) * np.diff(np.eye(len(knots), len(knots) + 2), axis=0)
    table = np.r_[within(building), wider, steps]
    fit = np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=1e-8)[0]
    return Series.of(int(span[0]), np.interp(span, knots, fit[:-1]))
