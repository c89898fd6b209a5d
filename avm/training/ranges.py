"""Fitting ranges: a model of each home's error, and conformal quantiles of the errors over its figure."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from avm.base.arrays import Floats, Ints
from avm.model.manifest import Manifest
from avm.model.ranges import CASES, DEFAULT_LEVEL, GRID, Ranges
from avm.training.boosting import Binned

# With this many rows, the share that an 80% range holds is known to about three points.
CASE_ROWS = 150
# A case with fewer than that, and at least this many, keeps its own errors if they are the wider ones.
RARE_CASE_ROWS = 20


def fit_ranges(
    manifest: Manifest, table: Floats, case: Ints, error: Floats, home: Ints, unit: Ints, seed: int
) -> Ranges:
    """`home` tells which rows are one home, and `unit` which share their errors: a home's, or a city's."""
    binned = Binned.of(table, [32] * table.shape[1])
    target = np.log(np.abs(error) + 0.01)  # an exact hit must not count as minus infinity
    units, unit = np.unique(unit, return_inverse=True)
    half = np.random.default_rng(seed).permutation(len(units))[unit] % 2
    boosters, scale = [], np.empty(len(error))
    for side in (0, 1):  # each half is scaled by a model that has not seen it
        taught = binned.codes[half != side]
        taught[:, np.isnan(taught).all(axis=0)] = 0  # scikit-learn cannot bin an empty column
        booster = _booster(len(units), seed).fit(taught, target[half != side])
        scale[half == side] = np.exp(booster.predict(binned.codes[half == side]))
        boosters.append(booster)

    scaled, sizes, errors = error / scale, [], []
    for k in range(CASES):
        own = case == k
        rows = own if own.sum() >= CASE_ROWS else np.ones(len(case), bool)
        size = _conformal(scaled[rows], home[rows])
        if own.sum() >= RARE_CASE_ROWS:
            size = np.maximum(size, _conformal(scaled[own], home[own]))
        sizes.append(size)
        errors.append(np.quantile(scaled[rows], GRID))
    hardness = binned.export(boosters, share=0.5)
    return Ranges(manifest, hardness, np.array(sizes).clip(0, 99), np.array(errors).clip(-99, 99))


def _booster(homes: int, seed: int) -> HistGradientBoostingRegressor:
    """Small, and smaller for few homes: a larger one learns the noise, and its ranges hold less evenly."""
    return HistGradientBoostingRegressor(
        loss="quantile",
        quantile=DEFAULT_LEVEL,
        max_iter=int(np.clip(homes / 30, 10, 60)),
        learning_rate=0.1,
        max_leaf_nodes=int(np.clip(homes / 600, 8, 31)),
        min_samples_leaf=120,
        max_features=0.4,
        early_stopping=False,
        random_state=seed,
    )


def _conformal(scaled: Floats, home: Ints) -> Floats:
    return np.quantile(np.abs(scaled), np.minimum(GRID * (1 + 1 / len(np.unique(home))), 1))
