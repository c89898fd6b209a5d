"""Boosted trees as plain arrays, evaluated without walking them.

Each tree's leaves are the bits of one integer. A split that sends a row right rules out the leaves to its
left, so a row's leaf is the lowest bit left after one AND for each feature. No node points to another, so
no file can make this loop.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_real, require
from avm.model.homes import Floats

LEAVES = 64
MISSING = 255
MAX_TREES = 2_000
MAX_FEATURES = 128
_CHUNK = 24


def bin_edges(features: Floats, bins: Sequence[int]) -> NDArray[np.float32]:
    edges = np.full((features.shape[1], MISSING - 1), np.inf, np.float32)
    for row, column, most in zip(edges, features.T, bins, strict=True):
        values = column[~np.isnan(column)]
        distinct = np.unique(values)
        if len(distinct) > most:
            distinct = np.unique(np.quantile(values, np.linspace(0, 1, most), method="nearest"))
        row[: max(len(distinct) - 1, 0)] = (distinct[1:] + distinct[:-1]) / 2
    return edges


def to_bins(features: Floats, edges: Floats) -> NDArray[np.uint8]:
    if len(features) < 16:  # one call is quicker than one for each feature
        bins = (features[:, :, None] > edges).sum(axis=2, dtype=np.uint8)
    else:
        bins = np.column_stack([row.searchsorted(x) for row, x in zip(edges, features.T, strict=True)])
    return np.where(np.isnan(features), MISSING, bins).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Trees:
    edges: NDArray[np.float32]
    # Each split's tree, feature, last bin on the left, whether missing goes left, and its left leaves' span.
    splits: NDArray[np.uint16]
    leaves: NDArray[np.float32]

    def __post_init__(self) -> None:
        edges, splits, leaves = self.edges, self.splits, self.leaves
        require(edges.dtype == np.float32 and edges.shape[1:] == (MISSING - 1,), "bins")
        require(len(edges) <= MAX_FEATURES and (edges[:, 1:] >= edges[:, :-1]).all(), "bins")
        require(
            leaves.shape[1:] == (LEAVES,) and 0 < len(leaves) <= MAX_TREES and is_real(leaves, 30), "leaves"
        )
        require(splits.dtype == np.uint16 and splits.ndim == 2 and len(splits) == 6, "splits")
        require(([len(leaves), len(edges), MISSING, 2, LEAVES, LEAVES] > splits.T).all(), "splits")

    @classmethod
    def export(
        cls, boosters: Sequence[Any], columns: Sequence[int], edges: NDArray[np.float32], start: float
    ) -> "Trees":
        """The sum of `start` and scikit-learn boosters that were fitted on these `columns` of the bins."""
        trees = [stage[0].nodes.tolist() for booster in boosters for stage in booster._predictors]
        names = boosters[0]._predictors[0][0].nodes.dtype.names
        at = {name: i for i, name in enumerate(names)}
        splits: list[tuple[int, ...]] = []
        leaves = np.zeros((len(trees), LEAVES))

        def visit(tree: int, node: tuple[Any, ...], first: int) -> int:
            if node[at["is_leaf"]]:
                leaves[tree, first] = node[at["value"]]
                return first + 1
            middle = visit(tree, trees[tree][node[at["left"]]], first)
            last_bin = int(min(node[at["num_threshold"]], MISSING - 1))
            splits.append(
                (
                    tree,
                    columns[node[at["feature_idx"]]],
                    last_bin,
                    node[at["missing_go_to_left"]],
                    first,
                    middle,
                )
            )
            return visit(tree, trees[tree][node[at["right"]]], middle)

        for tree, nodes in enumerate(trees):
            visit(tree, nodes[0], 0)
        leaves[0] += start + sum(booster._baseline_prediction.item() for booster in boosters)
        return cls(edges, np.array(splits, np.uint16).reshape(-1, 6).T.copy(), leaves.astype(np.float32))

    @cached_property
    def _tables(self) -> tuple[NDArray[Any], ...]:
        """The features in use, the row for each one's bins, and the rows: leaves still possible."""
        tree, feature, last_bin, missing_left, first, middle = self.splits.astype(np.int64)
        used, slot = np.unique(feature, return_inverse=True)
        starts_row = np.zeros((len(used), MISSING + 1), bool)  # bins that no split tells apart share a row
        starts_row[slot, last_bin + 1] = starts_row[:, [0, MISSING]] = True
        row_of = starts_row.cumsum().reshape(starts_row.shape) - 1
        word = np.uint32 if self.leaves[:, 32:].any() == 0 and middle.max(initial=0) < 32 else np.uint64
        masks = (
            ~((np.uint64(1) << middle.astype(np.uint64)) - (np.uint64(1) << first.astype(np.uint64)))
        ).astype(word)
        table = np.full((starts_row.sum(), len(self.leaves)), ~word(0))
        np.bitwise_and.at(table, (row_of[slot, last_bin + 1], tree), masks)
        for top, missing in row_of[:, [0, MISSING]]:
            np.bitwise_and.accumulate(table[top:missing], out=table[top:missing])
            table[missing] = ~word(0)
        right = missing_left == 0
        np.bitwise_and.at(table, (row_of[slot[right], MISSING], tree[right]), masks[right])
        return used, row_of, table

    def predict(self, features: Floats) -> NDArray[np.float64]:
        used, row_of, table = self._tables
        bins = to_bins(features[:, used], self.edges[used]) if len(used) else features[:, :0].astype(np.uint8)
        rows = row_of[np.arange(len(used)), bins]
        values, offsets = self.leaves.ravel(), np.arange(len(self.leaves)) * LEAVES - 1
        total = np.empty(len(features))
        for at in range(0, len(features), _CHUNK):
            possible = np.bitwise_and.reduce(table.take(rows[at : at + _CHUNK].T, axis=0), axis=0)
            leaf = np.bitwise_count(possible ^ (possible - 1))
            total[at : at + _CHUNK] = values.take(leaf + offsets).sum(axis=1, dtype=np.float64)
        return total
