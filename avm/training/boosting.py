"""Fitting scikit-learn's boosted trees on binned features, and exporting them as `Trees`.

Both use private parts of scikit-learn, so pyproject.toml caps it at the versions that were run.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingRegressor

from avm.base.arrays import Floats
from avm.model.trees import LEAVES, MISSING, Trees, to_bins


class Stage(HistGradientBoostingRegressor):  # type: ignore[misc]
    """One of a series of boosters on the same table. On few rows, binning it costs as much as the trees."""

    previous: "Stage | None" = None
    _bin_mapper: Any

    def _bin_data(self, *arguments: Any, **options: Any) -> NDArray[np.uint8]:
        if self.previous is None:
            self.bins: NDArray[np.uint8] = super()._bin_data(*arguments, **options)
        else:
            self._bin_mapper, self.bins = self.previous._bin_mapper, self.previous.bins
        return self.bins


@dataclass(frozen=True)
class Binned:
    edges: NDArray[np.float32]
    columns: list[int]  # those that vary
    codes: Floats  # their bins, as scikit-learn takes them

    @classmethod
    def of(cls, table: Floats, bins: Sequence[int]) -> "Binned":
        """`bins` is the most for each column. A column with one is hidden from the trees."""
        edges = np.full((table.shape[1], MISSING - 1), np.inf, np.float32)
        for row, column, most in zip(edges, table.T, bins, strict=True):
            cuts = _cuts(column[~np.isnan(column)], most)
            row[: len(cuts)] = cuts
        codes = to_bins(table, edges)
        varies = (codes.min(axis=0) < codes.max(axis=0)) & (np.array(bins) > 1)
        columns = np.flatnonzero(varies).tolist() or [0]
        return cls(edges, columns, np.where(codes[:, columns] == MISSING, np.nan, codes[:, columns]))

    def export(self, boosters: Sequence[Any], start: float = 0, share: float = 1) -> Trees:
        """`start`, plus `share` of the sum of boosters that were fitted on `codes`."""
        trees = [stage[0].nodes for booster in boosters for stage in booster._predictors]
        splits: list[tuple[int, ...]] = []
        leaves = np.zeros((len(trees), LEAVES))
        for number, nodes in enumerate(trees):
            tree = {name: nodes[name].tolist() for name in nodes.dtype.names}
            values: list[float] = []
            splits += [(number, *split) for split in self._walk(tree, 0, values)]
            leaves[number, : len(values)] = values
        leaves[0] += sum(booster._baseline_prediction.item() for booster in boosters) + start / share
        table = np.array(splits, np.uint16).reshape(-1, 6).T.copy()
        return Trees(self.edges, table, (share * leaves).astype(np.float32))

    def _walk(self, tree: dict[str, list[Any]], node: int, leaves: list[float]) -> list[tuple[int, ...]]:
        """The splits under a node. Its leaves are added to `leaves`, from left to right."""
        if tree["is_leaf"][node]:
            leaves.append(tree["value"][node])
            return []
        first = len(leaves)
        left = self._walk(tree, tree["left"][node], leaves)
        feature = self.columns[tree["feature_idx"][node]]
        last_bin = int(min(tree["num_threshold"][node], MISSING - 1))
        split = (feature, last_bin, tree["missing_go_to_left"][node], first, len(leaves))
        return [*left, split, *self._walk(tree, tree["right"][node], leaves)]


def _cuts(values: Floats, most: int) -> Floats:
    distinct = np.unique(values)
    if len(distinct) > most:
        distinct = np.unique(np.quantile(values, np.linspace(0, 1, most), method="nearest"))
    return (distinct[1:] + distinct[:-1]) / 2
