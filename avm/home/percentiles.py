"""Where a price stands among the prices of homes like one home."""

import math
from bisect import bisect
from collections.abc import Sequence
from statistics import NormalDist
from typing import Literal, get_args

Grade = Literal["well_below", "below", "fair", "above", "well_above"]
GRADES: tuple[Grade, ...] = get_args(Grade)
# An appraisal carries the price at each of these. They include every cut between grades.
PERCENTILES = tuple(range(5, 100, 5))
_NORMAL = NormalDist()
_SCORES = tuple(_NORMAL.inv_cdf(percentile / 100) for percentile in PERCENTILES)


def grade_of(percentile: float) -> Grade:
    """The middle half is fair, and the outer tenths are well below and well above."""
    if percentile < 10:
        return "well_below"
    if percentile < 25:
        return "below"
    if percentile <= 75:
        return "fair"
    return "above" if percentile <= 90 else "well_above"


def shown_percentile(percentile: float) -> int:
    """From 1 to 99, and never rounded across a cut between grades."""
    shown = round(percentile)
    if grade_of(shown) != grade_of(percentile):
        shown += 1 if percentile > shown else -1
    return min(max(shown, 1), 99)


def price_at(prices: Sequence[float], percentile: float) -> float:
    """`prices` are those at `PERCENTILES`. Between and beyond them, prices are taken to be log-normal."""
    return math.exp(_along(_SCORES, [math.log(p) for p in prices], _NORMAL.inv_cdf(percentile / 100)))


def percentile_of(prices: Sequence[float], price: float) -> float:
    """The inverse of `price_at`."""
    score = _along([math.log(p) for p in prices], _SCORES, math.log(price))
    return round(100 * _NORMAL.cdf(score), 6)  # so that a band's own end falls on its cut


def _along(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """The broken line through the points, with its end pieces extended."""
    at = min(max(bisect(xs, x), 1), len(xs) - 1)
    slope = (ys[at] - ys[at - 1]) / max(xs[at] - xs[at - 1], 1e-12)
    return ys[at - 1] + slope * (x - xs[at - 1])
