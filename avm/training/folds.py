"""Fitting one market: folds, the vote's weights, the ranges, the test, and the final fit on every row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from avm.base.arrays import Floats, Ints
from avm.model.comparables import NO_LABELS, Comparables
from avm.model.homes import Homes
from avm.model.manifest import Manifest
from avm.model.market import Market, estimate
from avm.model.pricer import Pricer
from avm.model.ranges import Ranges, case_of
from avm.model.vote import Ballot, Voters
from avm.training.design import SMALLEST_AGGREGATE
from avm.training.masking import masked
from avm.training.pricer import fit_pricer
from avm.training.ranges import fit_ranges
from avm.training.vote import Lesson, fit_weights

TEST_SHARE = 0.15
TEST = -1
FOLDS = 5
# Folds are fitted until this many rows are out of fold; more would not move the ranges.
CALIBRATION_ROWS = 20_000
VOTE_ROWS = 12_000
VOTE_BATCH = 400
Fold = tuple[Pricer, Ints]


@dataclass(frozen=True)
class Predictions:
    """Of rows that the pricer had not seen."""

    rows: Ints
    log_price: Floats
    scale: Floats
    case: Ints

    def __getitem__(self, some: NDArray[np.bool_]) -> "Predictions":
        return Predictions(*(column[some] for column in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def assign_folds(n: int, seed: int) -> Ints:
    place = np.random.default_rng(seed).permutation(n)
    return np.where(place < round(TEST_SHARE * n), TEST, place % FOLDS)


def predict(market: Market, homes: Homes, rows: Ints) -> Predictions:
    found = estimate(market.pricer, market.voters, homes[rows])
    case = case_of(market.pricer.manifest, homes[rows])
    return Predictions(rows, found.log_price, market.ranges.scale(found.hardness), case)


def fit_pricers(
    manifest: Manifest,
    homes: Homes,
    log_price: Floats,
    subsets: Sequence[NDArray[np.bool_]],
    shareable: bool,
    seed: int,
) -> "Parallel":
    smallest = SMALLEST_AGGREGATE if shareable else 1
    jobs = (delayed(fit_pricer)(manifest, homes[rows], log_price[rows], smallest, seed) for rows in subsets)
    return Parallel(n_jobs=-1 if len(homes) > 1_000 else 1, return_as="generator")(jobs)


def fit_market(
    listings: Comparables, fold: Ints, shareable: bool, seed: int, progress: Callable[[str], None]
) -> tuple[Market, Predictions]:
    """The market fitted on every row, and how its twin without the test rows did on them."""
    homes, log_price = listings.homes, listings.log_price
    rng = np.random.default_rng(seed)
    used = range(min(FOLDS, int(np.ceil(CALIBRATION_ROWS * FOLDS / (fold != TEST).sum()))))
    subsets = [np.ones(len(homes), bool), *(fold != k for k in (TEST, *used))]
    pricers = []
    for pricer in fit_pricers(listings.manifest, homes, log_price, subsets, shareable, seed):
        pricers.append(pricer)
        progress(f"fitted {len(pricers)} of {len(subsets)}")
    final, tested, *others = pricers
    folds = [(p, rng.permutation(np.flatnonzero(fold == k))[:CALIBRATION_ROWS]) for k, p in enumerate(others)]

    voters = test_voters = None
    if not shareable:
        progress("weighing comparables")
        pool = Comparables(listings.manifest, homes[fold != TEST], log_price[fold != TEST], NO_LABELS)
        weights = _fit_vote(folds, pool, np.cumsum(fold != TEST) - 1, rng).astype(float)
        voters, test_voters = Voters(listings, weights), Voters(pool, weights)
    progress("calibrating ranges")
    ranges = _calibrate(folds, voters, listings, rng, seed)
    test = predict(Market(tested, test_voters, ranges), homes, np.flatnonzero(fold == TEST))
    return Market(final, voters, ranges), test


def _fit_vote(folds: Sequence[Fold], pool: Comparables, pool_row: Ints, rng: np.random.Generator) -> Floats:
    batches = []
    for pricer, rows in folds:
        rows = pool_row[rows[: VOTE_ROWS // len(folds)]]
        homes = pool.homes[rows]
        homes = np.where(rng.random(len(rows)) < 0.2, masked(homes, rng), homes)
        larger = homes.copy()
        larger["area_m2"] *= rng.uniform(1.05, 1.2, len(rows))
        for part in np.array_split(np.arange(len(rows)), max(1, len(rows) // VOTE_BATCH)):
            ballot, grown = (
                Ballot.of(some, pricer.log_price(pricer.table(some)), pool, rows[part])
                for some in (homes[part], larger[part])
            )
            batches.append(Lesson(ballot, grown, pool.log_price[rows[part]]))
    return fit_weights(batches)


def _calibrate(
    folds: Sequence[Fold], voters: Voters | None, listings: Comparables, rng: np.random.Generator, seed: int
) -> Ranges:
    """Each held-out row counts as it is and under masks, with every other row as a possible comparable."""
    parts = []
    copies = 2 if len(listings.homes) > 2_000 else 6
    versions = [listings.homes, *(masked(listings.homes, rng) for _ in range(copies))]
    for pricer, rows in folds:
        for version in versions:
            found = estimate(pricer, voters, version[rows], rows)
            case = case_of(listings.manifest, version[rows])
            parts.append((found.hardness, case, found.log_price - listings.log_price[rows], rows))
    features, case, error, home = map(np.concatenate, zip(*parts, strict=True))
    return fit_ranges(listings.manifest, features, case, error, home, seed)
