"""Comparable listings vote on the pricer's figure: the result is a soft, weighted median.

A listing pulls toward its own price, adjusted for area, with a weight learned from how alike the two homes
are. The pulls are one-sided: a listing with more parking, suites or area than the home counts for less when
it pulls up, and one with less counts for less when it pulls down. So one more parking space or suite never
lowers the result. Area also tells a street's buildings apart, which can make a larger home cheaper; fitting
penalises that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.model.comparables import Comparables
from avm.model.homes import UNSEEN, Floats, Homes, Ints, known

Measure = Callable[[Any, Any], Any]


def _same(a: Any, b: Any) -> Any:
    return (a == b) & (a > UNSEEN)


def _differ(a: Any, b: Any) -> Any:
    return (a != b) & (a > 0) & (b > 0)


def _steps(a: Any, b: Any) -> Any:
    return np.fmax(np.minimum(np.abs(a - b), 1), 0)


def _ratio(a: Any, b: Any) -> Any:
    return np.fmax(np.minimum(np.abs(a - b) / (a + b) / 0.15, 1), 0)


def _close(width: float) -> Measure:
    return lambda a, b: np.fmax(1 - np.abs(a - b) / (a + b) * (2 / width), 0)


def _both(a: Any, b: Any) -> Any:
    return ~np.isnan(a + b)


# A field, a measure of the two homes' values, and where its weight starts.
LIKENESS: tuple[tuple[str, Measure, float], ...] = (
    ("city", np.equal, -1.0),
    ("hood", _same, 0.0),
    ("street", _same, 1.0),
    ("street", _differ, -0.5),
    ("building", _same, 0.5),
    ("building", _differ, -0.3),
    ("amenities", _same, 0.7),
    ("family", _steps, -3.0),
    ("kind", _steps, -1.0),
    ("area_m2", _close(0.15), 1.0),
    ("area_m2", _close(0.03), 0.3),
    ("bedrooms", _steps, -1.0),
    ("bathrooms", _steps, -0.5),
    ("floor", _steps, -0.2),
    ("building_floors", _steps, -0.5),
    ("condo_fee", _both, 0.5),
    ("condo_fee", np.equal, 0.6),
    ("condo_fee", _ratio, -1.8),
    ("iptu", _both, 0.3),
    ("iptu", np.equal, 0.8),
    ("iptu", _ratio, -1.2),
    ("age", lambda a, b: np.fmax(np.log1p(np.abs(a - b)), 0), -0.4),
    ("month", lambda a, b: np.fmax(np.log1p(np.abs(a - b) / 3), 0), -0.8),
    ("latitude", _both, 0.7),
)
_DISTANCE = -0.7
_GAPS = 5
# The likenesses, the distance, the log of each one-sided discount, and the logit of the "wrong way" slope.
START = np.array([*(start for _, _, start in LIKENESS), _DISTANCE, -1, 0, 0, 0, 0, -1])
_ALIKE = len(LIKENESS) + 1

SLOPE = 0.85  # of log price on log area
SOFTNESS = 0.04  # a listing this near the result pulls at less than its full weight
PRICER_SOFTNESS = 0.35
TICK = 0.0002  # results lie on a fixed grid of log prices, so rounding cannot break their order
HALVINGS = 13

# Fitting; chosen by cross-validation on the benchmark's training rows.
STEPS = 160
DIP_PENALTY = 1.0
ERROR_SCALE = 0.04
STAY = 0.002
DAMPING = 1.0  # without it, homes balanced between two clusters of listings swamp the gradient


def identifies_building(homes: Homes) -> NDArray[np.bool_]:
    """Without one of these facts, listings of the same size say little, and none votes."""
    return np.logical_or.reduce([known(homes, fact) for fact in ("address", "latitude", "condo_fee", "iptu")])


@dataclass(frozen=True)
class Ballot:
    """Every pair of a home and a candidate."""

    prior: Floats
    home: Ints
    listing: Ints
    price: Floats
    likeness: Floats
    gaps: Floats  # how far the home exceeds the listing: in area at three scales, parking and suites
    voting: NDArray[np.bool_]

    @classmethod
    def of(cls, homes: Homes, prior: Floats, pool: Comparables, itself: Ints | None = None) -> "Ballot":
        home, listing = pool.candidates(homes, itself)
        pairs: dict[str, tuple[Any, Any]] = {}

        def pair(name: str) -> tuple[Any, Any]:
            if name not in pairs:
                pairs[name] = homes[name].take(home), pool.columns[name].take(listing)
            return pairs[name]

        likeness = np.zeros((_ALIKE, len(home)), np.float32)
        for row, (name, measure, _) in zip(likeness, LIKENESS, strict=False):
            if (homes[name] == homes[name]).any():
                row[:] = measure(*pair(name))
        if known(homes, "latitude").any():
            degrees = np.hypot(np.subtract(*pair("latitude")), np.subtract(*pair("longitude")))
            likeness[-1] = np.fmax(np.log1p(degrees * 2000), 0)
        area = np.log(np.divide(*pair("area_m2")))
        counts = (np.nan_to_num(np.subtract(*pair(name)).clip(-1, 1)) for name in ("parking", "suites"))
        gaps = np.array([(area / 0.03).clip(-1, 1), (area / 0.15).clip(-1, 1), area, *counts])
        price = pool.log_price.take(listing).astype(np.float32)
        return cls(prior, home, listing, price, likeness, gaps, identifies_building(homes).take(home))

    def total(self, values: Floats) -> NDArray[Any]:
        return np.bincount(self.home, values, len(self.prior))


class Count:
    """The outcome of a ballot under one set of weights."""

    def __init__(self, ballot: Ballot, weights: Floats) -> None:
        self.ballot = ballot
        weights = weights.astype(np.float32)
        self.discounts = np.exp(weights[_ALIKE:-1])
        self.wrong_way = SLOPE / (1 + np.exp(-weights[-1]))
        self.more, self.less = np.maximum(ballot.gaps, 0), np.maximum(-ballot.gaps, 0)
        self.alike = _weighted(weights[:_ALIKE], ballot.likeness).clip(-30, 30)
        self.up = np.exp(self.alike - _weighted(self.discounts, self.less)) * ballot.voting
        self.down = np.exp(self.alike - _weighted(self.discounts, self.more)) * ballot.voting
        self.floor = ballot.price + self.wrong_way * self.more[2] - SLOPE * self.less[2]
        self.ceiling = ballot.price + SLOPE * self.more[2] - self.wrong_way * self.less[2]
        self.log_price = self._solve() if ballot.voting.any() else ballot.prior

    def _pulls(self, guess: Floats) -> tuple[Floats, Floats, Floats]:
        at = guess.astype(np.float32).take(self.ballot.home)
        up = np.minimum(np.maximum(self.floor - at, 0), SOFTNESS)
        down = np.minimum(np.maximum(at - self.ceiling, 0), SOFTNESS)
        return up, down, np.tanh((self.ballot.prior - guess) / PRICER_SOFTNESS)

    def _solve(self) -> Floats:
        ticks = np.floor(self.ballot.prior / TICK) - 2 ** (HALVINGS - 1)
        for power in reversed(range(HALVINGS)):
            up, down, prior = self._pulls((ticks + 2**power) * TICK)
            ticks += 2**power * (self.ballot.total(self.up * up - self.down * down) / SOFTNESS + prior >= 0)
        return np.where(self.ballot.total(self.up) > 0, ticks * TICK, self.ballot.prior)

    @property
    def closeness(self) -> Floats:
        """Log weight with every difference counted: the order in which to show the listings."""
        return self.alike - _weighted(self.discounts + 1, self.more + self.less)

    def evidence(self) -> Floats:
        """For each home: the voters' weight, scatter and agreement, and how far they moved it."""
        ballot = self.ballot
        weight = np.minimum(self.up, self.down)
        off = np.abs((self.floor + self.ceiling) / 2 - self.log_price.astype(np.float32).take(ballot.home))
        total = ballot.total(weight)
        agreeing = ballot.total(weight * (off < 0.06))
        scatter = ballot.total(weight * np.minimum(off, 0.5)) / np.where(total > 0, total, np.nan)
        return np.column_stack(
            [total, scatter, agreeing, agreeing / (total + 1), np.abs(self.log_price - ballot.prior)]
        )

    def gradient(self, loss_slope: Floats) -> Floats:
        """Of a loss with this slope in each home's result, by implicit differentiation of the balance."""
        up, down, prior = self._pulls(self.log_price)
        up_moves = self.up * ((up > 0) & (up < np.float32(SOFTNESS))) / SOFTNESS
        down_moves = self.down * ((down > 0) & (down < np.float32(SOFTNESS))) / SOFTNESS
        stiffness = self.ballot.total(up_moves + down_moves) + (1.2 - prior**2) / PRICER_SOFTNESS
        stiffness += DAMPING * self.ballot.total(self.up * up + self.down * down) / SOFTNESS
        each = (loss_slope / stiffness).astype(np.float32).take(self.ballot.home)
        rise, fall = each * self.up * up / SOFTNESS, each * self.down * down / SOFTNESS
        slope = (each * (up_moves * self.more[2] - down_moves * self.less[2])).sum()
        return np.r_[
            (self.ballot.likeness * (rise - fall)).sum(axis=1),
            (self.more * fall - self.less * rise).sum(axis=1) * self.discounts,
            slope * self.wrong_way * (1 - self.wrong_way / SLOPE),
        ]


def _weighted(weights: Floats, rows: Floats) -> Floats:
    # Not `@`: BLAS rounds differently for different sizes, and a home must get the same result in any batch.
    return (weights[:, None] * rows).sum(axis=0)


def fit_weights(batches: Sequence[tuple[Ballot, Ballot, Floats]]) -> Floats:
    """Adam on (held-out homes, the same homes a little larger, their log prices)."""
    weights, mean, square = START.copy(), np.zeros(len(START)), np.zeros(len(START))
    for step in range(1, STEPS + 1):
        ballot, larger, actual = batches[step % len(batches)]
        now, grown = Count(ballot, weights), Count(larger, weights)
        error = now.log_price - actual
        dip = (now.log_price - grown.log_price + 0.01) / 0.03
        dip_slope = DIP_PENALTY * (dip > 0) * (1 - np.tanh(dip) ** 2) / 0.03
        slope = now.gradient(2 * error / (ERROR_SCALE**2 + error**2) + dip_slope) - grown.gradient(dip_slope)
        rows = sum(len(batch[2]) for batch in batches)
        slope = slope / len(actual) + 2 * max(STAY, 10 / rows) * (weights - START)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        rate = 0.07 * min(1, 2 * (1.02 - step / STEPS))
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights
