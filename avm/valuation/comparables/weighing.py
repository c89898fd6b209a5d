"""How far comparables move one home's value, and how much they narrow its range.

A comparable's residual is its log price less the model's value for it. Homes share their residuals as far as
they share a city, a neighbourhood, a size, a street or a building. The best linear guess at the subject's
residual (kriging) then weighs near and like homes most, and counts several from one building as less than
as many apart.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.home.property import Grounding
from avm.valuation.comparables.likeness import Traits, shared

# By what the model's own value rests on ("comparables": it has none there): the variance of each of
# `likeness.PARTS`, where a home's own is 1. `benchmarks/comparables.py --fit` gives these and RANGE_FACTORS.
VARIANCES: dict[Grounding, tuple[float, ...]] = {
    "listings": (0.3, 0.06, 0.1, 0.23, 0.43, 0.1),
    "reference": (0.8, 0.3, 0.94, 1.11, 0.88, 0.94),
    "comparables": (6.07, 0.53, 1.33, 0.41, 0.6, 0.27),
}
# With this many comparables, the factor on the range at which it held 80% of held-out prices.
COUNTS = (1, 3, 5, 8, 20)
RANGE_FACTORS: dict[Grounding, tuple[float, ...]] = {
    "listings": (1.09, 1.11, 1.13, 1.06, 1.06),
    "reference": (0.89, 0.91, 0.95, 0.94, 1.01),
    "comparables": (1.14, 1.14, 1.14, 1.15, 1.1),
}
# With this many, a value rests on the comparables, and needs no listings of the model's own.
ENOUGH = 5
# More than this many add next to nothing, and no one would read them.
MOST_USED = COUNTS[-1]
# A home's price strays from its city's index by about 6% in a year, which is this much of its own variance.
VARIANCE_A_YEAR = 0.15
# The SD among FipeZap's cities of yearly growth from 2022 to 2025: the risk in dating by a stand-in's index.
CITY_DRIFT = 0.035
# The model's range counts as much as the scatter of this many comparables.
MODEL_VOTES = 6
# In log: a price is an outlier when it is this far from the others', and three of their SDs.
OUTLIER = math.log(1.6)
# Among five real listings one is that far a quarter of the time. Where each is needed, it must be this far.
GROSS_OUTLIER = math.log(2.5)
# One or two comparables cannot outvote the model: beyond this, they are part payments or slips.
LONE_OUTLIER = math.log(2)


@dataclass(frozen=True)
class Weighing:
    """Of one home. `used` and `outliers` number the comparables."""

    used: Ints = field(default_factory=lambda: np.zeros(0, int))
    weights: Floats = field(default_factory=lambda: np.zeros(0))  # what they leave of 1 is the model's
    residuals: Floats = field(default_factory=lambda: np.zeros(0))
    outliers: Ints = field(default_factory=lambda: np.zeros(0, int))
    variance_left: float = 1.0  # as a share of the model's own
    scatter: float = 0.0  # the residuals' sum of squares, on the scale of the model's own variance
    drift: float = 0.0  # the SD of log error that another city's index adds to them all alike

    @property
    def shift(self) -> float:
        return float(self.weights @ self.residuals)

    def range_factor(self, model_sd: float) -> float:
        """Comparables that agree narrow the range, and those that disagree can widen it."""
        agreement = (MODEL_VOTES + self.scatter / model_sd**2) / (MODEL_VOTES + len(self.used))
        return math.sqrt(self.variance_left * agreement)


def weigh(subject: Traits, homes: Traits, residuals: Floats, usable: Ints, grounding: Grounding) -> Weighing:
    """`usable` numbers the `homes` that may speak for the subject."""
    variances = np.array(VARIANCES[grounding])
    likeness = shared(subject, homes.take(usable)) @ variances
    nearest = np.argsort(-likeness, kind="stable")[:MOST_USED]
    is_outlier = _outliers(residuals[usable[nearest]], ENOUGH if grounding == "comparables" else 0)
    outliers, kept = usable[nearest[is_outlier]], nearest[~is_outlier]
    if not len(kept):
        return Weighing(outliers=outliers)
    used, likeness = usable[kept], likeness[kept]
    homes, residuals = homes[used], residuals[used]

    total = 1 + variances.sum()
    covariance = shared(homes[:, None], homes[None, :]) @ variances
    years = np.nan_to_num(np.abs(homes["month"] - subject["month"])) / 12
    np.fill_diagonal(covariance, total + VARIANCE_A_YEAR * years)
    weights = _weights(covariance, likeness, residuals, whole=grounding == "comparables")

    left = total - 2 * weights @ likeness + weights @ covariance @ weights
    # A stand-in's range allows nothing for being in another city.
    model_variance = total - variances[0] if grounding == "comparables" else total
    factor = np.interp(len(used), COUNTS, RANGE_FACTORS[grounding])
    scatter = residuals @ np.linalg.solve(covariance, residuals) * model_variance
    drift = CITY_DRIFT * float(weights @ years) if grounding == "comparables" else 0.0
    return Weighing(used, weights, residuals, outliers, factor**2 * left / model_variance, scatter, drift)


def _outliers(residuals: Floats, needed: int) -> Flags:
    if len(residuals) < 3:
        return np.abs(residuals) > LONE_OUTLIER
    gaps = np.abs(residuals - np.median(residuals))
    outliers = gaps > max(OUTLIER, 3 * _robust_sd(gaps))
    return outliers if (~outliers).sum() >= needed else outliers & (gaps > GROSS_OUTLIER)


def _robust_sd(gaps: Floats) -> float:
    return 1.4826 * float(np.median(gaps))


def _weights(covariance: Floats, likeness: Floats, residuals: Floats, whole: bool) -> Floats:
    """None is negative, and they add up to 1 if `whole`, or else to no more."""
    if len(residuals) >= 3:
        # Prices have heavy tails, so one that is far from the others' is trusted less.
        gaps = np.abs(residuals - np.median(residuals))
        covariance = covariance + np.diag((gaps / max(_robust_sd(gaps), OUTLIER / 3)) ** 2 / 2)
    exact = np.linalg.solve(covariance, likeness)
    weights = np.maximum(exact, 1e-4)
    return weights / weights.sum() * (1 if whole else min(max(exact.sum(), 0), 1))
