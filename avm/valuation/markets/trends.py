"""How a city's prices or rents moved, by its index."""

import math

import numpy as np

from avm.base.errors import InputError, NotCovered
from avm.base.message import Message
from avm.base.months import month_number, month_text
from avm.base.series import Series
from avm.costs import rates
from avm.home.vocabulary import Operation
from avm.places.records import City, Place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.results import Trend

# Five years show a cycle, and still leave the last months legible in a chart.
USUAL_MONTHS = 60


def trend(
    appraiser: Appraiser,
    place: Place,
    operation: Operation,
    since: str | None,
    until: str | None,
    months: int | None,
    paid: float | None,
) -> Trend:
    series = _series(appraiser, place.city, operation)
    asked = _first_month(series, since, months)
    if paid and asked < series.first:
        raise NotCovered(Message("paid_before_index", first=month_text(series.first)), "date")
    asked_until = _month(until, "12") if until else None
    shown = _part_shown(series, asked, asked_until)
    levels = np.array(shown.levels) - shown.levels[0]
    growth = float(levels[-1])
    inflation = rates.inflation(month_text(shown.first), month_text(shown.last))
    calendar = appraiser.screen_for(operation).calendar
    description, was_given = calendar.description, bool(appraiser.screen.calendar.newer)
    return Trend(
        city=place.city.label,
        neighborhood=place.name if place.neighborhood else place.unknown_name,
        operation=operation,
        index_name=description.index_name,
        index_of=calendar.lenders.get(place.city.id, description.cities[place.city.id].series_of),
        given_index=calendar.index_use.get(place.city.id, "lacks_city") if was_given else None,
        asked_since=month_text(asked) if since or months else None,
        asked_until=month_text(asked_until) if asked_until else None,
        first=month_text(shown.first),
        last=month_text(shown.last),
        change_percent=_percent(growth),
        inflation_percent=inflation,
        real_change_percent=None if inflation is None else _percent(growth - math.log1p(inflation / 100)),
        yearly_percent=_yearly_percent(growth, shown.last - shown.first),
        last_12_months_percent=_last_year_percent(series, shown),
        points=tuple((month_text(shown.first + at), 100 * math.exp(x)) for at, x in enumerate(levels)),
        paid=paid,
        worth_now=paid * math.exp(growth) if paid else None,
    )


def _part_shown(series: Series, first: int, until: int | None) -> Series:
    last = series.last if until is None else min(until, series.last)
    if last <= max(first, series.first):
        span = {"first": month_text(series.first), "last": month_text(series.last)}
        raise NotCovered(Message("outside_the_index", **span), "date")
    return series.between(first, last)


def _yearly_percent(log_growth: float, months: int) -> float | None:
    return _percent(log_growth / (months / 12)) if months >= 12 else None


def _last_year_percent(series: Series, shown: Series) -> float | None:
    """Only beside a period that runs to the latest month."""
    if shown.last != series.last or len(series.levels) <= 12:
        return None
    return _percent(series.levels[-1] - series.levels[-13])


def _percent(log_growth: float) -> float:
    return 100 * math.expm1(log_growth)


def _series(appraiser: Appraiser, city: City, operation: Operation) -> Series:
    calendar = appraiser.screen_for(operation).calendar
    coverage = calendar.description.cities.get(city.id)
    series = calendar.newer.get(city.id, coverage.series if coverage else None)
    # Training leaves a series flat where the listings' dates say nothing. That is not a market at rest.
    if not series or not any(series.levels):
        key = "no_rent_index" if operation == "rent" else "no_price_index"
        raise NotCovered(Message(key, city=city.name))
    return series


def _first_month(series: Series, since: str | None, months: int | None) -> int:
    if months is not None and not 0 < months <= 1200:
        raise InputError(Message("bad_period"), "months")
    if not since:
        return series.last - (months or USUAL_MONTHS)
    return _month(since, "06")  # the middle of a year stands for it


def _month(given: str, if_a_year: str) -> int:
    return month_number(f"{given}-{if_a_year}" if given.isdigit() and len(given) == 4 else given)
