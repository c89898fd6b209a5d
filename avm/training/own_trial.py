"""Whether the user's homes help the starter, on homes that were held out; and how wide that leaves ranges."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.measures.scorecard import SEGMENT_ROWS
from avm.model.own_homes import OwnFit
from avm.model.ranges import DEFAULT_LEVEL
from avm.training.folds import FOLDS
from avm.training.own_homes import Residuals, fit_own_homes
from avm.valuation.pricing import SDS_IN_RANGE
from avm.valuation.refining import refinement_of
from avm.valuation.stand_in import ENOUGH

# helps: they have their say. borrowed: so do they, but they were too few to test.
# no_help: the starter did as well alone. no_pattern: the prices do not follow the homes.
Verdict = Literal["helps", "borrowed", "no_help", "no_pattern"]
FEWEST_TESTED = SEGMENT_ROWS
# Folds are fitted until this many homes are tested; more would not move the figures.
MOST_TESTED = 3_000
# The share of the starter's mean error that the user's homes must take off.
LEAST_GAIN = 0.01
# The default factor on ranges counts as much as this many held-out homes.
FACTOR_HOMES = 30
# In log: one price counts for no more than this in a mean, since a slip says nothing of either model.
LARGEST_ERROR = 0.7


@dataclass(frozen=True)
class HeldOutHomes:
    """Each was valued with panels that were fitted without it or its copies."""

    rows: Ints
    before: Floats  # the starter's log error. NaN where it has no value
    after: Floats
    share: Floats
    variance_left: Floats
    sd: Floats  # the starter's

    def range_factors(self, factor: float) -> Floats:
        """On each home's range by the starter."""
        return np.sqrt(1 - self.share + self.share * self.variance_left * factor**2)

    def fitted_factor(self, default: float) -> float:
        """Near the one at which the default range holds its share."""
        factors = np.geomspace(0.1, 10, 200)
        widths = (SDS_IN_RANGE * self.sd * self.range_factors(factor) for factor in factors)
        held = np.array([np.mean(np.abs(self.after) <= width) for width in widths])
        wanted = min(DEFAULT_LEVEL * (1 + 1 / len(self.rows)), held[-1])
        own = factors[np.searchsorted(held, wanted)]
        return float(np.exp(np.average(np.log([own, default]), weights=[len(self.rows), FACTOR_HOMES])))


def held_out(residuals: Residuals, copies: Ints, fit: OwnFit, smallest: int, seed: int) -> HeldOutHomes:
    """Rows with one number in `copies` stay on one side."""
    fold = np.random.default_rng(seed).permutation(copies.max() + 1)[copies] % FOLDS
    in_stand_in, parts = residuals.strength == "comparables", [np.zeros((6, 0))]
    for number in range(FOLDS):
        rows = np.flatnonzero(fold == number)
        own = fit_own_homes(residuals[fold != number], fit, smallest) if (fold != number).any() else None
        if not own:
            continue
        asked = residuals[rows]
        found = refinement_of(own, asked.homes, in_stand_in[rows])
        before = np.where(in_stand_in[rows], np.nan, asked.lifted(fit.gap))
        after = asked.lifted(own.manifest.gap) - found.shift
        is_valued = ~in_stand_in[rows] | (found.in_market >= ENOUGH)
        parts.append(
            np.array([rows, before, after, found.share, found.variance_left, asked.sd])[:, is_valued]
        )
        if sum(part.shape[1] for part in parts) >= MOST_TESTED:
            break
    rows, *figures = np.hstack(parts)
    return HeldOutHomes(rows.astype(int), *figures)


def verdict_on(tested: HeldOutHomes, residuals: Residuals) -> Verdict:
    if len(tested.rows) < FEWEST_TESTED:
        return "borrowed"
    if _has_no_pattern(tested, residuals):
        return "no_pattern"
    has_rival = ~np.isnan(tested.before)
    if has_rival.sum() < FEWEST_TESTED:
        return "helps"
    before, after = (mean_error(errors[has_rival]) for errors in (tested.before, tested.after))
    return "helps" if after < (1 - LEAST_GAIN) * before else "no_help"


def mean_error(log_errors: Floats) -> float:
    return float(np.abs(log_errors).clip(0, LARGEST_ERROR).mean())


def _has_no_pattern(tested: HeldOutHomes, residuals: Residuals) -> bool:
    """Prices that were sorted apart from their rows are foretold best by their middle, which is no gain.

    So are those of homes that are all alike, but then the error is small.
    """
    prices = np.log(residuals.homes["price"][tested.rows])
    error = mean_error(tested.after)
    return error > 0.9 * mean_error(prices - np.median(prices)) and error > 0.8 * float(np.median(tested.sd))
