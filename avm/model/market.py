"""The fitted parts for one state, or for several small ones together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_real, require
from avm.model.comparables import Comparables
from avm.model.homes import Floats, Homes, Ints
from avm.model.pricer import Pricer
from avm.model.ranges import Ranges, hardness_features
from avm.model.vote import START, Ballot, Count

# Homes at a time: small enough for their pairs to stay in the processor's cache.
CHUNK = 1_000


@dataclass(frozen=True, eq=False)
class Voters:
    listings: Comparables
    weights: NDArray[np.float64]

    def __post_init__(self) -> None:
        require(self.weights.shape == START.shape and is_real(self.weights, 30), "weights")

    def count(self, homes: Homes, prior: Floats, itself: Ints | None = None) -> Count:
        return Count(Ballot.of(homes, prior, self.listings, itself), self.weights)


@dataclass(frozen=True, eq=False)
class Market:
    pricer: Pricer
    voters: Voters | None  # None in a shareable model
    ranges: Ranges


def estimate(
    pricer: Pricer, voters: Voters | None, homes: Homes, itself: Ints | None = None
) -> tuple[Floats, Floats]:
    """Log prices, and the features from which `Ranges` tells how hard each home is."""
    prices, features = [], []
    for at in range(0, max(len(homes), 1), CHUNK):
        chunk = slice(at, at + CHUNK)
        table = pricer.features(homes[chunk])
        log_price, evidence = pricer.log_price(table), None
        if voters and len(table):
            count = voters.count(homes[chunk], log_price, None if itself is None else itself[chunk])
            log_price, evidence = count.log_price, count.evidence()
        prices.append(log_price)
        features.append(hardness_features(table, log_price, evidence))
    return np.concatenate(prices), np.concatenate(features)
