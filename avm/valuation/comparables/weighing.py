"""How far the comparables that come with a question move one home's value and narrow its range.

They are kriged as a refined model's homes are, but each one is shown, so none gets a negative weight.

The estimate is the weighted geometric mean of their adjusted prices and the model's value. Where the model
has no value, the level is wholly theirs, and their differences are priced as in the nearest well-listed city.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.home.closing import Gap
from avm.home.property import Grounding
from avm.model.kernel import Kernel
from avm.model.panel import fit_panel
from avm.model.traits import Traits
from avm.valuation.rows import Row
from avm.valuation.stand_in import ENOUGH

# More than this many add next to nothing, and no one would read them.
MOST_USED = 20
# The SD among FipeZap's cities of yearly growth from 2022 to 2025: the risk in dating by a stand-in's index.
CITY_DRIFT = 0.035
# In log: no whole price is this far from the model's value, however many agree, nor from a stand-in's.
ABSURD = math.log(4)
ABSURD_IN_STAND_IN = math.log(10)
# A price is an outlier when it is this far from the others', and three of their SDs.
OUTLIER = math.log(1.6)
# Among five real listings one is that far a quarter of the time. Where each is needed, it must be this far.
GROSS_OUTLIER = math.log(2.5)
# One or two comparables cannot outvote the model: beyond this, they are part payments or slips.
LONE_OUTLIER = math.log(2)


@dataclass(frozen=True)
class Choice:
    """The comparables that are most like one home, each beside it. All are by their number in the pool."""

    home: Traits
    grounding: Grounding  # of the value that they are to move. "comparables": it has no level yet
    itself: Ints  # those that are this very home
    chosen: Ints
    traits: Traits  # of those chosen
    pairs: Mapping[int, tuple[Row, Row]]  # the comparable and the home, with only what both state


@dataclass(frozen=True)
class Weighing:
    choice: Choice
    gap: Gap
    residuals: Mapping[int, float]  # each one's log adjusted price, less the home's value before them
    used: Ints = field(default_factory=lambda: np.zeros(0, int))
    weights: Floats = field(default_factory=lambda: np.zeros(0))  # what they leave of 1 is the model's
    range_factor: float = 1.0
    drift: float = 0.0  # the SD of log error that another city's index adds to them all alike

    @property
    def shift(self) -> float:
        return float(self.weights @ [self.residuals[at] for at in self.used.tolist()])


def weigh(kernel: Kernel, choice: Choice, residuals: Floats, is_deal: Flags, gap: Gap, sd: float) -> Weighing:
    """`residuals` are NaN where there is none. A price that `is_deal` is yet to be lifted to an asking one.

    `sd` is of the home's log error before the comparables.
    """
    is_whole, prior = choice.grounding == "comparables", kernel.priors[choice.grounding]

    def lifted(by: Gap) -> Floats:
        return residuals + is_deal * by.lift

    def by_number(values: Floats) -> dict[int, float]:
        return {at: value for at, value in zip(choice.chosen.tolist(), values, strict=True) if value == value}

    kept = _sound(lifted(gap), is_whole)
    if not len(kept):
        return Weighing(choice, gap, by_number(lifted(gap)))
    scaled, homes = lifted(gap)[kept] / sd, choice.traits[kept]
    level = np.median(scaled) if is_whole else 0
    panel = fit_panel(kernel, np.array(prior.variances), homes, scaled - level)
    covariance, shared = panel.covariance(), panel.shared_with(choice.home)[0]
    if gap.discount_percent and 0 < is_deal[kept].sum() < len(kept):
        pull, precision = panel.sight_of(is_deal[kept].astype(float))
        gap = gap.in_light_of(pull / sd, precision / sd**2)

    exact = panel.weights(shared)
    weights = np.maximum(exact, 1e-4)
    weights *= (1 if is_whole else exact.sum().clip(0, 1)) / weights.sum()
    left = panel.variances.sum() - 2 * weights @ shared + weights @ covariance @ weights
    factor = math.sqrt(1 - weights.sum() + weights.sum() * left * prior.range_factor**2)
    years = np.nan_to_num(np.abs(homes["month"] - choice.home["month"])) / 12
    drift = CITY_DRIFT * float(weights @ years) if is_whole else 0.0
    return Weighing(choice, gap, by_number(lifted(gap)), choice.chosen[kept], weights, factor, drift)


def _sound(residuals: Floats, is_whole: bool) -> Ints:
    possible = np.flatnonzero(np.abs(residuals) <= (ABSURD_IN_STAND_IN if is_whole else ABSURD))
    return possible[~_outliers(residuals[possible], ENOUGH if is_whole else 0)]


def _outliers(residuals: Floats, needed: int) -> Flags:
    if len(residuals) < 3:
        return np.abs(residuals) > LONE_OUTLIER
    gaps = np.abs(residuals - np.median(residuals))
    robust_sd = 1.4826 * np.median(gaps)
    outliers = gaps > max(OUTLIER, 3 * robust_sd)
    return outliers if (~outliers).sum() >= needed else outliers & (gaps > GROSS_OUTLIER)
