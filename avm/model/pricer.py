"""The price that a home's facts and place suggest: place means, then boosted trees.

It never falls as area, parking, suites or amenities rise.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_real, require
from avm.model.homes import UNSEEN, Floats, Homes
from avm.model.masking import bare, masked
from avm.model.place_means import NAMES, Grouping, PlaceMeans, level_keys
from avm.model.trees import LEAVES, MISSING, Trees, bin_edges, to_bins

RISING = ("area_m2", "parking", "suites")
FREE = ("bedrooms", "bathrooms", "floor", "building_floors", "age", "condo_fee", "iptu", "kind", "family")
AMENITY_BITS = np.arange(24, dtype=np.uint64)
FACTS = len(RISING) + len(AMENITY_BITS) + len(FREE) + 4
FEATURES = FACTS + 3 * len(NAMES) + 1
STREET_LEVEL = FACTS + NAMES.index("street")

# Chosen by cross-validation on the benchmark's training rows.
INNER_FOLDS = 8
STAGES = 8
ROUNDS = {300: 12, 1_000: 18, 4_000: 36}  # of each stage, by the number of listings
RATE = 0.12
LEAF_ROWS = 15  # a listing appears at most three times, so every leaf holds five or more
FLOOR_ERROR = 0.025
ROWS_PER_LEAF = 60
STREET_SHARE = 0.3  # of the street's mean that is given; the trees, which may only rise with it, add the rest
# Past this many, masked copies add time and no accuracy.
MASKED_ROWS = 60_000


def features(homes: Homes, places: Floats) -> NDArray[np.float32]:
    table = np.empty((len(homes), FEATURES), np.float32, order="F")
    facts = [
        *(homes[name] for name in RISING),
        *((homes["amenities"] >> AMENITY_BITS[:, None]) & np.uint64(1)),
        *(homes[name] for name in FREE),
        *(
            np.where(np.isnan(homes[axis]), homes[f"hood_{axis}"], homes[axis])
            for axis in ("latitude", "longitude")
        ),
        np.where(homes["hood"] == 0, np.nan, homes["hood"] == UNSEEN),
        np.where(homes["street"] == 0, np.nan, homes["street"] != homes["building"]),
    ]
    table[:, :FACTS], table[:, FACTS:] = np.array(facts, np.float32).T, places
    return table


@dataclass(frozen=True, eq=False)
class Pricer:
    means: PlaceMeans
    trees: Trees
    slope: NDArray[np.float64]  # the least that log price rises with log area; the trees add the rest

    def __post_init__(self) -> None:
        require(
            self.slope.shape == (1,) and is_real(self.slope, 2) and len(self.trees.edges) == FEATURES, "trees"
        )

    def features(self, homes: Homes) -> NDArray[np.float32]:
        return features(homes, self.means.features(level_keys(homes)))

    def log_price(self, table: Floats) -> Floats:
        return _offset(table, self.slope) + self.trees.predict(table)


def _offset(table: Floats, slope: Floats) -> Floats:
    return slope * np.log(table[:, 0].astype(float)) + STREET_SHARE * table[:, STREET_LEVEL]


def fit_pricer(homes: Homes, log_price: Floats, smallest: int, seed: int) -> Pricer:
    """`smallest` is the fewest listings that a place mean may rest on."""
    rng = np.random.default_rng(seed)
    premium, elasticity = _premium(homes, log_price)
    grouping = Grouping(homes, premium)
    copied = rng.permutation(len(homes))[:MASKED_ROWS]
    rows = np.concatenate([np.arange(len(homes)), copied, copied])
    examples = np.concatenate([homes, masked(homes[copied], rng, 0.1), bare(homes[copied], rng)])

    # A row's place means leave that row out, as they will for a new home.
    table = np.empty((len(rows), FEATURES), np.float32, order="F")
    fold = rng.integers(INNER_FOLDS, size=len(homes))
    for k in range(INNER_FOLDS):
        inside = examples[fold[rows] == k]
        table[fold[rows] == k] = features(
            inside, grouping.means(fold != k, smallest).features(level_keys(inside))
        )

    # Counts and sizes hold no price, and if they varied by fold the trees could work the left-out price back.
    means = grouping.means(np.ones(len(homes), bool), smallest)
    descriptive = table[:, FACTS + len(NAMES) :]
    seen = np.c_[np.tile(descriptive[:, : len(NAMES)] > 0, 2), np.ones(len(table), bool)]
    descriptive[seen] = means.features(level_keys(examples))[:, len(NAMES) :][seen]

    # With few listings the trees cannot learn the effect of area, so the straight line takes more of it.
    slope = np.array([elasticity * np.interp(np.log(len(homes)), np.log([300, 5_000]), [0.85, 0.5])])
    trees = _boost(table, log_price[rows] - _offset(table, slope), len(homes), seed)
    return Pricer(means, trees, slope)


def _premium(homes: Homes, log_price: Floats) -> tuple[Floats, float]:
    """Each price less a straight-line allowance for the home itself; and the slope on area."""
    facts = np.column_stack(
        [np.log(homes["area_m2"]), *(homes[name] for name in ("parking", "suites", "age"))]
    )
    present = ~np.isnan(facts)
    facts = np.nan_to_num(facts - np.nansum(facts, axis=0) / np.maximum(present.sum(axis=0), 1)).astype(float)
    facts[:, 1:3] = facts[:, 1:3].clip(-3, 3)
    _, member, size = np.unique(level_keys(homes)[:, 1], return_inverse=True, return_counts=True)
    *local, target = (x - (np.bincount(member, x) / size)[member] for x in (*facts.T, log_price))
    effects = np.linalg.lstsq(np.column_stack(local), target, rcond=1e-6)[0]
    return log_price - log_price.mean() - facts @ effects, float(np.clip(effects[0], 0.3, 1.1))


def binned(table: Floats, bins: list[int]) -> tuple[NDArray[np.float32], list[int], Floats]:
    """The bins' edges, the columns that vary, and those columns as scikit-learn takes them."""
    edges = bin_edges(table, bins)
    codes = to_bins(table, edges)
    columns = [i for i, column in enumerate(codes.T) if column.min() < column.max()] or [0]
    return edges, columns, np.where(codes[:, columns] == MISSING, np.nan, codes[:, columns])


def _boost(table: Floats, target: Floats, listings: int, seed: int) -> Trees:
    """Least absolute error by reweighting: scikit-learn's own such loss breaks monotonic constraints."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    edges, columns, codes = binned(table, [MISSING] + [128] * (FEATURES - 1))
    start = float(np.median(target))
    left, boosters = target - start, []
    for stage in range(STAGES):
        booster = HistGradientBoostingRegressor(
            max_iter=int(np.interp(listings, list(ROUNDS), list(ROUNDS.values()))),
            learning_rate=RATE,
            max_leaf_nodes=int(np.clip(listings / ROWS_PER_LEAF, 4, LEAVES)),
            min_samples_leaf=LEAF_ROWS,
            max_features=0.4,
            monotonic_cst=[
                int(column < len(RISING) + len(AMENITY_BITS) or FACTS <= column < FACTS + len(NAMES))
                for column in columns
            ],
            early_stopping=False,
            random_state=seed + stage,
        )
        weights = 1 / np.maximum(np.abs(left), FLOOR_ERROR) if stage else None
        boosters.append(booster.fit(codes, left, sample_weight=weights))
        left = left - booster.predict(codes)
    return Trees.export(boosters, columns, edges, start)
