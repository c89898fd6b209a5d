"""Fitting one market: folds, the vote's weights, the ranges, the test, and the final fit on every row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from avm.base.arrays import Flags, Floats, Ints, Keys
from avm.data.cleaning import copies_of
from avm.model.comparables import NO_LABELS, Comparables
from avm.model.identities import Identities
from avm.model.market import CHUNK, Market, estimate
from avm.model.pricer import Pricer
from avm.model.ranges import Ranges, case_of
from avm.model.vote import Ballot, Voters
from avm.training.masks import masked
from avm.training.pricer import TrainingSet, fit_pricer, with_means_of
from avm.training.range_scales import RangeScales, fit_range_scales
from avm.training.ranges import fit_ranges
from avm.training.recipe import Progress
from avm.training.vote import Round, fit_weights

TEST_SHARE = 0.15
TEST = -1
FOLDS = 5
# Folds are fitted until this many rows are out of fold; more would not move the ranges.
CALIBRATION_ROWS = 6_500
# Of a fold that has more, this many rows are used.
FOLD_ROWS = 20_000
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


@dataclass(frozen=True)
class Kept:
    """What a market that keeps its listings stores of each, besides its facts."""

    labels: bytes  # as `Comparables.text`
    ids: Keys
    links: Keys
    listed_prices: Floats


def split(rows: pd.DataFrame, seed: int) -> Ints:
    """Each clean listing's fold, or TEST, as training has them."""
    return assign_folds(copies_of(rows), seed)


def assign_folds(copies: Ints, seed: int) -> Ints:
    """A home's copies share a fold."""
    homes = copies.max() + 1
    place = np.random.default_rng(seed).permutation(homes)
    return np.where(place < round(TEST_SHARE * homes), TEST, place % FOLDS)[copies]


def fit_pricers(training: TrainingSet, subsets: Sequence[Flags]) -> "Parallel":
    jobs = (delayed(fit_pricer)(training[rows]) for rows in subsets)
    return Parallel(n_jobs=-1 if len(training.homes) > 1_000 else 1, return_as="generator")(jobs)


def fit_market(
    training: TrainingSet, fold: Ints, kept: Kept | None, progress: Progress
) -> tuple[Market, RangeScales, Predictions]:
    """The market fitted on every row, its cities' scales, and how its twin without the test rows did on them.

    With `kept`, the market keeps its listings and lets them vote.
    """
    rng, taught = np.random.default_rng(training.seed), fold != TEST
    used = range(min(FOLDS, int(np.ceil(CALIBRATION_ROWS * FOLDS / taught.sum()))))
    subsets = [np.ones(len(fold), bool), *(fold != k for k in (TEST, *used))]
    pricers = []
    for pricer in fit_pricers(training, subsets):
        pricers.append(pricer)
        progress(f"fitted {len(pricers)} of {len(subsets)}")
    final, tested, *others = pricers
    folds = [(p, rng.permutation(np.flatnonzero(fold == k))[:FOLD_ROWS]) for k, p in enumerate(others)]

    voters = test_voters = None
    if kept:
        progress("weighing comparables")
        # The weights must learn what a copy is worth, for the homes that do have one.
        pool = Comparables(training.manifest, training.homes[taught], training.log_price[taught], NO_LABELS)
        weights = _fit_vote(folds, pool, np.cumsum(taught) - 1, rng).astype(float)
        corrections = _corrections(training, fold, final, {TEST: tested, **dict(enumerate(others))})
        identities = Identities(kept.ids, kept.links, kept.listed_prices, training.copies, corrections)
        text = np.frombuffer(kept.labels, np.uint8)
        listings = Comparables(training.manifest, training.homes, training.log_price, text, identities)
        voters, test_voters = Voters(listings, weights), Voters(pool, weights)
    progress("calibrating ranges")
    # Each home is kept from its copies here, as a user's home mostly has none.
    ranges = calibrate(folds, voters, training, training.copies, rng)
    # Where comparables vote, their scatter already tells the hardness model of each place.
    unseen = [(pricer, np.flatnonzero(fold == k)) for k, pricer in enumerate(others)]
    scales = {} if kept else fit_range_scales(training, unseen, ranges)
    homes = training.homes[~taught]
    homes["source_effect"] = 0  # as for any home that is asked about
    found = estimate(tested, test_voters, homes)
    case = case_of(training.manifest, homes)
    test = Predictions(np.flatnonzero(~taught), found.log_price, ranges.scale(found.hardness), case)
    return Market(final, voters, ranges), scales, test


def fit_untested(training: TrainingSet) -> tuple[Market, RangeScales]:
    """With one fit and no vote. Only the homes that calibrate the ranges are left out."""
    rng = np.random.default_rng(training.seed)
    share = min(CALIBRATION_ROWS / len(training.homes), 1 / FOLDS)
    held = (rng.random(training.copies.max() + 1) < share)[training.copies]
    pricer = fit_pricer(training[~held])
    folds = [(pricer, np.flatnonzero(held))]
    ranges = calibrate(folds, None, training, training.copies, rng)
    return Market(pricer, None, ranges), fit_range_scales(training, folds, ranges)


def _corrections(training: TrainingSet, fold: Ints, final: Pricer, unseen_by: dict[int, Pricer]) -> Floats:
    """As `Identities` has them. A large market fits few folds, but there one row hardly moves the trees."""
    corrections = np.zeros(len(fold), np.float32)
    for number in np.unique(fold).tolist():
        blind = unseen_by.get(number) or with_means_of(final, training, fold != number)
        members = np.flatnonzero(fold == number)
        for start in range(0, len(members), CHUNK):
            rows = members[start : start + CHUNK]
            without, seen = (one.log_price(one.table(training.homes[rows])) for one in (blind, final))
            corrections[rows] = without - seen
    return corrections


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
            batches.append(Round(ballot, grown, pool.log_price[rows[part]]))
    return fit_weights(batches)


def calibrate(
    folds: Sequence[Fold], voters: Voters | None, training: TrainingSet, unit: Ints, rng: np.random.Generator
) -> Ranges:
    """Each held-out row counts as it is and under masks. Rows of one `unit` share their errors."""
    parts = []
    masks = 2 if len(training.homes) > 2_000 else 6
    versions = [training.homes, *(masked(training.homes, rng) for _ in range(masks))]
    for pricer, rows in folds:
        for version in versions:
            found = estimate(pricer, voters, version[rows], rows)
            case = case_of(training.manifest, version[rows])
            parts.append((found.hardness, case, found.log_price - training.log_price[rows], rows))
    features, case, error, row = map(np.concatenate, zip(*parts, strict=True))
    return fit_ranges(
        training.manifest, features, case, error, training.copies[row], unit[row], training.seed
    )
