"""How a city's prices or rents moved, by its index."""

import math

import numpy as np

from avm.base.errors import InputError, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.base.months import month_number, month_text
from avm.base.series import Series
from avm.home.vocabulary import Operation
from avm.places.gazetteer import CAPITALS
from avm.places.records import City, Place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.results import Trend

# Five years show a cycle, and still leave the last months legible in a chart.
USUAL_MONTHS = 60
NATION = "Brasil"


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
    last = min(_month(until, "12"), series.last) if until else series.last
    if last <= max(asked, series.first):
        span = {"first": month_text(series.first), "last": month_text(series.last)}
        raise NotCovered(Message("outside_the_index", **span), "date")
    shown = series.between(asked, last)
    levels = np.array(shown.levels) - shown.levels[0]
    growth, years = float(levels[-1]), (shown.last - shown.first) / 12
    index_name = appraiser.screen_for(operation).estimator.description.index_name
    return Trend(
        city=place.city.label,
        neighborhood=place.name if place.neighborhood else place.unknown_name,
        operation=operation,
        index_name=index_name,
        index_of=_lender(appraiser, place.city, operation) if index_name else None,
        asked_since=month_text(asked) if since or months else None,
        asked_until=month_text(_month(until, "12")) if until else None,
        first=month_text(shown.first),
        last=month_text(shown.last),
        change_percent=_percent(growth),
        yearly_percent=_percent(growth / years) if years >= 1 else None,
        last_12_months_percent=_last_year_percent(series) if last == series.last else None,
        points=tuple((month_text(shown.first + at), 100 * math.exp(x)) for at, x in enumerate(levels)),
        paid=paid,
        worth_now=paid * math.exp(growth) if paid else None,
    )


def _last_year_percent(series: Series) -> float | None:
    return _percent(series.levels[-1] - series.levels[-13]) if len(series.levels) > 12 else None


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


def _lender(appraiser: Appraiser, city: City, operation: Operation) -> str | None:
    """The place whose series a city borrows. A file that does not record it shows it by sharing a series."""
    coverages = appraiser.screen_for(operation).estimator.description.cities
    if any(coverage.series_of for coverage in coverages.values()):
        return coverages[city.id].series_of

    def last_year(other: City) -> tuple[float, ...]:
        series = coverages[other.id].series if other.id in coverages else None
        return series.levels[-13:] if series else ()

    sharing = [other for other in appraiser.places.cities if last_year(other) == last_year(city)]
    if len(sharing) == 1:
        return None
    capitals = [other for other in sharing if CAPITALS.get(words(other.name)) == other.state]
    if len({other.state for other in sharing}) > 1 or not capitals:
        return NATION
    return None if capitals[0] is city else capitals[0].name
