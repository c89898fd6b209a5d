"""Ranges from held-out errors: a small model says how hard a home is, and conformal quantiles scale that."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats, Ints
from avm.model.checks import is_real, require
from avm.model.homes import UNSEEN, Homes
from avm.model.manifest import Manifest
from avm.model.trees import Trees
from avm.model.vote import EVIDENCE, identifies_building

DEFAULT_LEVEL = 0.8
# The shares at which quantiles of the errors are stored: the middles of a hundred equal bands.
GRID = np.arange(1, 200, 2) / 200
CASES = 4
EVEN_SCALES = (1.0,) * CASES


def case_of(manifest: Manifest, homes: Homes) -> Ints:
    """Homes are calibrated with others that are described as fully.

    0: no neighbourhood; 1: one that the model lacks; 2: a known one; 3: also a street, point or fee.
    """
    placed = 2 + identifies_building(manifest.vote, homes)
    return np.where(homes["hood"] <= UNSEEN, homes["hood"].astype(int), placed)


def hardness_table(homes: Homes, table: Floats, log_price: Floats, evidence: Floats | None) -> Floats:
    """The pricer's table, the vote's evidence, the estimate, and the estimate per m²."""
    if evidence is None:
        evidence = np.zeros((len(table), EVIDENCE))
    per_m2 = log_price - np.log(homes["area_m2"])
    return np.column_stack([table, evidence, log_price, per_m2]).astype(np.float32)


@dataclass(frozen=True)
class Spread:
    """The distribution of each home's log error: the model's own, and a further normal one."""

    sizes: Floats  # a row for each home: quantiles at GRID of its |error|
    errors: Floats  # the same, with their sign
    allowance: Floats  # the further error's SD

    def width(self, level: float) -> Floats:
        """The log error that `level` of such homes stay within."""
        return np.hypot(self.own_width(level), self.allowance * NormalDist().inv_cdf((1 + level) / 2))

    def own_width(self, level: float) -> Floats:
        at = min(max(level * len(GRID) - 0.5, 0), len(GRID) - 1)
        below = min(int(at), len(GRID) - 2)
        return self.sizes[:, below] + (at - below) * (self.sizes[:, below + 1] - self.sizes[:, below])

    @property
    def fsd(self) -> Floats:
        """The SD of the % error."""
        return 100 * np.hypot(np.expm1(self.errors.clip(-5, 5)).std(axis=1), self.allowance)


def confidence(median_log_error: Floats) -> Floats:
    """100 less the typical % error, which is the mean of the error above and the one below."""
    return np.maximum(100 - 100 * np.sinh(median_log_error), 0)


@dataclass(frozen=True, eq=False)
class Ranges:
    manifest: Manifest
    hardness: Trees
    sizes: NDArray[np.float64]  # for each case, quantiles at GRID of |error| / scale
    errors: NDArray[np.float64]  # the same, with their sign

    def __post_init__(self) -> None:
        require(self.sizes.shape == self.errors.shape == (CASES, len(GRID)), "ranges")
        require(is_real(self.sizes, 100) and is_real(self.errors, 100), "ranges")
        require(len(self.hardness.edges) == len(self.manifest.features) + EVIDENCE + 2, "ranges")

    def scale(self, hardness: Floats) -> Floats:
        return np.exp(self.hardness.predict(hardness).clip(-5, 1))

    def spread(self, scale: Floats, case: Ints, allowance: Floats) -> Spread:
        return Spread(scale[:, None] * self.sizes[case], scale[:, None] * self.errors[case], allowance)
