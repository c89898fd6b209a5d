"""Each measure is a pure function of prices and estimates. Percentages run from 0 to 100."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.floating[Any]]
PERCENTILES = (10, 25, 90, 95)
# Of the interval score: 2 / α, for a range that should miss α = 20% of prices.
MISS_PENALTY = 10


class Undefined(Exception):
    """The measure has no value on these rows. The argument is the key of the reason's message."""


@dataclass(frozen=True)
class Outcomes:
    price: Column
    estimate: Column
    low: Column | None = None
    high: Column | None = None

    def __len__(self) -> int:
        return len(self.price)

    def __getitem__(self, rows: Any) -> "Outcomes":
        low, high = (None if end is None else end[rows] for end in (self.low, self.high))
        return Outcomes(self.price[rows], self.estimate[rows], low, high)

    @cached_property
    def error(self) -> Column:
        return self.estimate - self.price

    @cached_property
    def percent_error(self) -> Column:
        if (self.price <= 0).any():
            raise Undefined("undefined_zero_price")
        return 100 * self.error / self.price

    @cached_property
    def ape(self) -> Column:
        return np.abs(self.percent_error)

    @cached_property
    def ratio(self) -> Column:
        return 1 + self.percent_error / 100

    def several(self) -> "Outcomes":
        if len(self) < 2:
            raise Undefined("undefined_one_row")
        return self


def _positive(value: float) -> float:
    if value <= 0:
        raise Undefined("undefined_zero_estimate")
    return value


def r2(o: Outcomes) -> float:
    if np.ptp(o.several().price) == 0:
        raise Undefined("undefined_no_spread")
    return 1 - np.mean(o.error**2) / o.price.var()


def mae(o: Outcomes) -> float:
    return np.abs(o.error).mean()


def median_ae(o: Outcomes) -> float:
    return float(np.median(np.abs(o.error)))


def rmse(o: Outcomes) -> float:
    return np.sqrt(np.mean(o.error**2))


def mape(o: Outcomes) -> float:
    return o.ape.mean()


def median_ape(o: Outcomes) -> float:
    return float(np.median(o.ape))


def confidence_score(o: Outcomes) -> float:
    return 100 - median_ape(o)


def within(o: Outcomes, percent: float = 10) -> float:
    # The margin keeps an error of exactly 10% inside, whatever binary fractions make of it.
    return 100 * float(np.mean(o.ape <= percent + 1e-9))


def mean_bias(o: Outcomes) -> float:
    return o.error.mean()


def median_bias(o: Outcomes) -> float:
    return float(np.median(o.error))


def over_rate(o: Outcomes) -> float:
    return 100 * float(np.mean(o.error > 0))


def under_rate(o: Outcomes) -> float:
    return 100 * float(np.mean(o.error < 0))


def _percentiles(values: Column) -> dict[str, float]:
    return dict(zip(map(str, PERCENTILES), np.percentile(values, PERCENTILES).tolist(), strict=True))


def error_percentiles(o: Outcomes) -> dict[str, float]:
    return _percentiles(np.abs(o.error))


def pct_error_percentiles(o: Outcomes) -> dict[str, float]:
    return _percentiles(o.ape)


def forecast_sd(o: Outcomes) -> float:
    return o.several().estimate.std()


def coefficient_of_variation(o: Outcomes) -> float:
    return 100 * forecast_sd(o) / _positive(o.estimate.mean())


def fsd(o: Outcomes) -> float:
    return o.several().percent_error.std()


def median_ratio(o: Outcomes) -> float:
    return float(np.median(o.ratio))


def cod(o: Outcomes) -> float:
    middle = _positive(median_ratio(o.several()))
    return 100 * np.abs(o.ratio - middle).mean() / middle


def prd(o: Outcomes) -> float:
    return o.several().ratio.mean() * o.price.sum() / _positive(o.estimate.sum())


def prb(o: Outcomes) -> float:
    middle = _positive(median_ratio(o.several()))
    value = o.price / 2 + o.estimate / (2 * middle)
    _positive(value.min())
    size = np.log2(value)
    if np.ptp(size) < 1e-12:
        raise Undefined("undefined_no_spread")
    return np.mean((size - size.mean()) * (o.ratio - middle) / middle) / size.var()


def coverage(o: Outcomes) -> float:
    if o.low is None or o.high is None:
        raise Undefined("undefined_no_range")
    ranged = o[~np.isnan(o.low + o.high)]
    if not len(ranged):
        raise Undefined("undefined_no_range")
    return 100 * float(np.sum((o.low <= o.price) & (o.price <= o.high))) / len(ranged)


def interval_score(o: Outcomes) -> float:
    """Winkler's score of an 80% range. It is in log price, so that dear homes count no more than others."""
    if o.low is None or o.high is None or np.isnan(o.low + o.high).all():
        raise Undefined("undefined_no_range")
    ranged = ~np.isnan(o.low + o.high)
    price, low, high = o.price[ranged], o.low[ranged], o.high[ranged]
    if (price <= 0).any():
        raise Undefined("undefined_zero_price")
    _positive(min(low.min(), high.min()))
    miss = np.log(low / price).clip(min=0) + np.log(price / high).clip(min=0)
    return 100 * float(np.mean(np.log(high / low) + MISS_PENALTY * miss))
