"""Comparable listings vote on the pricer's figure: the result is a soft, weighted median.

A listing pulls toward its own price, adjusted for area, with a weight learned from how alike the two homes
are. The pulls are one-sided: a listing with more parking, suites or area than the home counts for less when
it pulls up, and one with less counts for less when it pulls down. So one more parking space or suite never
lowers the result, and one more year of age never raises it. Area also tells a street's buildings apart, which
can make a larger home cheaper; fitting penalises that.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Flags, Floats, Ints
from avm.model.checks import is_real, require
from avm.model.comparables import Comparables
from avm.model.homes import UNSEEN, Homes, known
from avm.model.manifest import Vote

# Each takes the home's value, the listing's and a width. `fmax` turns an unknown into 0.
LIKENESS: dict[str, Callable[[Any, Any, float], Any]] = {
    "equal": lambda a, b, width: a == b,
    "same": lambda a, b, width: (a == b) & (a > UNSEEN),
    "differ": lambda a, b, width: (a != b) & (a > 0) & (b > 0),
    "both": lambda a, b, width: ~np.isnan(a + b),
    "steps": lambda a, b, width: np.fmax(np.minimum(np.abs(a - b), 1), 0),
    "ratio": lambda a, b, width: np.fmax(np.minimum(np.abs(a - b) / (a + b) / width, 1), 0),
    "close": lambda a, b, width: np.fmax(1 - np.abs(a - b) / (a + b) * (2 / width), 0),
    "log_gap": lambda a, b, width: np.fmax(np.log1p(np.abs(a - b) / width), 0),
}
# The row of `Ballot.gaps` that is the plain difference in log area.
AREA_GAP = 2
EVIDENCE = 5


def identifies_building(rules: Vote, homes: Homes) -> Flags:
    """Without one of these facts, listings of the same size say little, and none votes."""
    return np.logical_or.reduce([known(homes, fact) for fact in rules.voting_facts])


class Weights(NamedTuple):
    alike: Floats  # of each likeness, and last of the distance
    discounts: Floats  # of each gap
    wrong_way: Any  # the slope on area that a listing is adjusted by when that weakens its pull

    @staticmethod
    def count(rules: Vote) -> int:
        return len(rules.likeness) + 1 + AREA_GAP + 1 + len(rules.counts) + len(rules.falling) + 1

    @classmethod
    def of(cls, rules: Vote, stored: Floats) -> "Weights":
        """The discounts are stored as logs, and the slope as a logit, so that fitting is unconstrained."""
        stored, alike = stored.astype(np.float32), len(rules.likeness) + 1
        return cls(stored[:alike], np.exp(stored[alike:-1]), rules.slope / (1 + np.exp(-stored[-1])))


@dataclass(frozen=True)
class Ballot:
    """Every pair of a home and a candidate."""

    rules: Vote
    prior: Floats  # by home; the rest are by pair
    home: Ints
    listing: Ints
    price: Floats
    likeness: Floats
    gaps: Floats  # how far the home exceeds the listing: in area at three scales, in each count, in newness
    voting: Flags

    @classmethod
    def of(cls, homes: Homes, prior: Floats, pool: Comparables, itself: Ints | None = None) -> "Ballot":
        rules = pool.manifest.vote
        home, listing = pool.candidates(homes, itself)
        pairs: dict[str, tuple[Any, Any]] = {}

        def pair(name: str) -> tuple[Any, Any]:
            if name not in pairs:
                pairs[name] = homes[name].take(home), pool.columns[name].take(listing)
            return pairs[name]

        likeness = np.zeros((len(rules.likeness) + 1, len(home)), np.float32)
        for row, way in enumerate(rules.likeness):
            if not np.isnan(homes[way.field]).all():
                likeness[row] = LIKENESS[way.measure](*pair(way.field), way.width)
        if known(homes, "latitude").any():
            degrees = np.hypot(np.subtract(*pair("latitude")), np.subtract(*pair("longitude")))
            likeness[-1] = np.fmax(np.log1p(degrees * rules.distance_scale), 0)

        area = np.log(np.divide(*pair("area_m2")))
        gaps = np.array(
            [area / scale for scale in rules.area_scales]
            + [area]
            + [np.subtract(*pair(name)) for name in rules.counts]
            + [-np.subtract(*np.log1p(pair(name))) for name in rules.falling]
        ).clip(-1, 1)
        gaps[np.isnan(gaps)] = 0
        gaps[AREA_GAP] = area
        price = pool.log_price.take(listing).astype(np.float32)
        voting = identifies_building(rules, homes).take(home)
        return cls(rules, prior, home, listing, price, likeness, gaps, voting)

    def total(self, values: Floats) -> NDArray[Any]:
        """By home."""
        return np.bincount(self.home, values, len(self.prior))


class Tally:
    """The outcome of a ballot under one set of weights."""

    def __init__(self, ballot: Ballot, weights: Weights) -> None:
        self.ballot, self.weights = ballot, weights
        self.more, self.less = np.maximum(ballot.gaps, 0), np.maximum(-ballot.gaps, 0)
        self.alike = _weighted(weights.alike, ballot.likeness).clip(-30, 30)
        # Each listing's weight when it pulls up, and when it pulls down.
        self.up = np.exp(self.alike - _weighted(weights.discounts, self.less)) * ballot.voting
        self.down = np.exp(self.alike - _weighted(weights.discounts, self.more)) * ballot.voting
        # It pulls up a result under its floor, and down one over its ceiling.
        larger, smaller, slope = self.more[AREA_GAP], self.less[AREA_GAP], ballot.rules.slope
        self.floor = ballot.price + weights.wrong_way * larger - slope * smaller
        self.ceiling = ballot.price + slope * larger - weights.wrong_way * smaller
        self.log_price = self._balance() if ballot.voting.any() else ballot.prior

    def pulls(self, guess: Floats) -> tuple[Floats, Floats, Floats]:
        """How hard each listing pulls a guess up and down, and how hard the pricer pulls it."""
        rules = self.ballot.rules
        at = guess.astype(np.float32).take(self.ballot.home)
        up = np.minimum(np.maximum(self.floor - at, 0), rules.softness)
        down = np.minimum(np.maximum(at - self.ceiling, 0), rules.softness)
        return up, down, np.tanh((self.ballot.prior - guess) / rules.pricer_softness)

    def _balance(self) -> Floats:
        """The log price at which the pulls cancel, by bisection."""
        ballot, rules = self.ballot, self.ballot.rules
        ticks = np.floor(ballot.prior / rules.tick) - 2 ** (rules.halvings - 1)
        for power in reversed(range(rules.halvings)):
            step = 2**power
            up, down, prior = self.pulls((ticks + step) * rules.tick)
            net = ballot.total(self.up * up - self.down * down) / rules.softness + prior
            ticks += step * (net >= 0)
        return np.where(ballot.total(self.up) > 0, ticks * rules.tick, ballot.prior)

    @property
    def closeness(self) -> Floats:
        """Log weight with every difference counted: the order in which to show the listings."""
        return self.alike - _weighted(self.weights.discounts + 1, self.more + self.less)

    def closest(self, listings: Comparables, count: int) -> Ints:
        """For one home: rows of as many homes, each by its closest listing."""
        rows = self.ballot.listing[np.argsort(-self.closeness, kind="stable")]
        _, first = np.unique(listings.home_of(rows), return_index=True)
        return rows[np.sort(first)[:count]]

    def evidence(self) -> Floats:
        """For each home: the voters' weight, scatter and agreement, and how far they moved it."""
        ballot, rules = self.ballot, self.ballot.rules
        weight = np.minimum(self.up, self.down)
        result = self.log_price.astype(np.float32).take(ballot.home)
        off = np.abs((self.floor + self.ceiling) / 2 - result)
        total = ballot.total(weight)
        agreeing = ballot.total(weight * (off < rules.agreement))
        scatter = ballot.total(weight * np.minimum(off, rules.largest_scatter))
        moved = np.abs(self.log_price - ballot.prior)
        mean_scatter = scatter / np.where(total > 0, total, np.nan)
        return np.array([total, mean_scatter, agreeing, agreeing / (total + 1), moved]).T


def _weighted(weights: Floats, rows: Floats) -> Floats:
    # Not `@`: BLAS rounds differently for different sizes, and a home must get the same result in any batch.
    return (weights[:, None] * rows).sum(axis=0)


@dataclass(frozen=True, eq=False)
class Voters:
    listings: Comparables
    weights: NDArray[np.float64]

    def __post_init__(self) -> None:
        count = Weights.count(self.listings.manifest.vote)
        require(self.weights.shape == (count,) and is_real(self.weights, 30), "weights")

    def tally(self, homes: Homes, prior: Floats, itself: Ints | None = None) -> Tally:
        ballot = Ballot.of(homes, prior, self.listings, itself)
        return Tally(ballot, Weights.of(ballot.rules, self.weights))
