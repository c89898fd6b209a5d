"""Ranges from held-out errors: a small model says how hard a home is, and conformal quantiles scale that."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_real, require
from avm.model.homes import UNSEEN, Floats, Homes, Ints
from avm.model.pricer import FEATURES, binned
from avm.model.trees import Trees
from avm.model.vote import identifies_building

DEFAULT_LEVEL = 0.8
LEVEL_BOUNDS = (0.5, 0.95)
GRID = np.arange(1, 200, 2) / 200
EVIDENCE = 5
HARDNESS_FEATURES = FEATURES + EVIDENCE + 2
# Homes are calibrated with others that are described as fully; a case with fewer rows uses them all.
CASES = 4
CASE_ROWS = 150


def case_of(homes: Homes) -> Ints:
    """0: no neighbourhood; 1: one that the model lacks; 2: a known one; 3: also a street, point or fee."""
    return np.where(homes["hood"] <= UNSEEN, homes["hood"].astype(int), 2 + identifies_building(homes))


def confidence(median_log_error: Floats) -> Floats:
    return np.maximum(100 - 100 * np.sinh(median_log_error), 0)


def hardness_features(table: Floats, log_price: Floats, evidence: Floats | None) -> Floats:
    evidence = np.zeros((len(table), EVIDENCE)) if evidence is None else evidence
    return np.column_stack([table, evidence, log_price, log_price - np.log(table[:, 0])]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Ranges:
    hardness: Trees
    sizes: NDArray[np.float64]  # for each case, quantiles at GRID of |error| / scale
    errors: NDArray[np.float64]  # the same, with their sign

    def __post_init__(self) -> None:
        require(self.sizes.shape == self.errors.shape == (CASES, len(GRID)), "ranges")
        require(is_real(self.sizes, 100) and is_real(self.errors, 100), "ranges")
        require(len(self.hardness.edges) == HARDNESS_FEATURES, "ranges")

    def scale(self, features: Floats) -> Floats:
        return np.exp(self.hardness.predict(features).clip(-5, 1))

    def width(self, scale: Floats, case: Ints, level: float, allowance: Floats | float) -> Floats:
        """The log error that `level` of such homes stay within, given a further error of SD `allowance`."""
        quantile = np.array([np.interp(level, GRID, sizes) for sizes in self.sizes])
        return np.hypot(scale * quantile[case], allowance * NormalDist().inv_cdf((1 + level) / 2))

    def fsd(self, scale: float, case: int, allowance: float) -> float:
        return 100 * float(np.hypot(np.expm1((scale * self.errors[case]).clip(-5, 5)).std(), allowance))


def fit_ranges(features: Floats, case: Ints, error: Floats, home: Ints, seed: int) -> Ranges:
    """`home` tells which rows are one listing under different masks."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    edges, columns, codes = binned(features, [32] * HARDNESS_FEATURES)
    target = np.log(np.abs(error) + 0.01)
    half = np.random.default_rng(seed).permutation(home.max() + 1)[home] % 2
    homes = len(np.unique(home))
    boosters, scale = [], np.empty(len(error))
    for side in (0, 1):  # each half is scaled by a model that has not seen it
        booster = HistGradientBoostingRegressor(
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
        taught = codes[half != side]
        taught[:, np.isnan(taught).all(axis=0)] = 0  # scikit-learn cannot bin an empty column
        boosters.append(booster.fit(taught, target[half != side]))
        scale[half == side] = np.exp(booster.predict(codes[half == side]))
    both = Trees.export(boosters, columns, edges, 0)
    sizes, errors = [], []
    for k in range(CASES):
        rows = case == k if (case == k).sum() >= CASE_ROWS else case >= 0
        # A case too rare to calibrate alone keeps its own errors if they are the wider ones.
        own = case == k if (case == k).sum() >= 20 else rows
        sizes.append(np.maximum(*(_conformal(np.abs(error / scale)[r], home[r]) for r in (rows, own))))
        errors.append(np.quantile((error / scale)[rows], GRID))
    mean = Trees(edges, both.splits, (both.leaves / 2).astype(np.float32))
    return Ranges(mean, np.array(sizes).clip(0, 99), np.array(errors).clip(-99, 99))


def _conformal(scores: Floats, home: Ints) -> Floats:
    return np.quantile(scores, np.minimum(GRID * (1 + 1 / len(np.unique(home))), 1))
