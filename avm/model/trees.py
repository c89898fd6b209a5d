"""Boosted trees as plain arrays, evaluated without walking them.

Each tree's leaves are the bits of one integer. A split that sends a row right rules out the leaves to its
left, so a row's leaf is the lowest bit left after one AND for each feature. No node points to another, so
no file can make this loop.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats, Ints
from avm.model.checks import is_real, require

LEAVES = 64  # the bits of the widest integer
MISSING = 255  # the last bin of a byte
# Several times what training makes; they bound the memory that a crafted file can ask for.
MAX_TREES = 2_000
MAX_FEATURES = 128
# Rows at a time: few enough for their bits to stay in the processor's cache.
_CHUNK = 24
# With fewer rows than this, one call for all features is quicker than one for each.
_FEW_ROWS = 16


def to_bins(features: Floats, edges: Floats) -> NDArray[np.uint8]:
    if len(features) < _FEW_ROWS:
        bins = (features[:, :, None] > edges).sum(axis=2, dtype=np.uint8)
    else:
        bins = np.empty(features.shape, np.uint8)
        for column, row in enumerate(edges):
            bins[:, column] = row.searchsorted(features[:, column])
    bins[np.isnan(features)] = MISSING
    return bins


class _Lookup(NamedTuple):
    features: Ints  # those that some split uses
    edges: Floats  # theirs
    row_of: Ints  # for each of them and each bin, a row of `possible`
    possible: NDArray[Any]  # a column for each tree: the leaves that a home in that bin can still reach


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
        require(leaves.shape[1:] == (LEAVES,) and 0 < len(leaves) <= MAX_TREES, "leaves")
        require(is_real(leaves, 30), "leaves")
        require(splits.dtype == np.uint16 and splits.ndim == 2 and len(splits) == 6, "splits")
        require(([len(leaves), len(edges), MISSING, 2, LEAVES, LEAVES] > splits.T).all(), "splits")

    def predict(self, features: Floats) -> NDArray[np.float64]:
        lookup = self._lookup
        bins = to_bins(features[:, lookup.features], lookup.edges)
        rows = lookup.row_of[np.arange(len(lookup.features)), bins]
        values, before_tree = self.leaves.ravel(), np.arange(len(self.leaves)) * LEAVES - 1
        total = np.empty(len(features))
        for at in range(0, len(features), _CHUNK):
            chunk = slice(at, at + _CHUNK)
            possible = np.bitwise_and.reduce(lookup.possible.take(rows[chunk].T, axis=0), axis=0)
            lowest_bit = np.bitwise_count(possible ^ (possible - 1))  # counted from 1
            total[chunk] = values.take(lowest_bit + before_tree).sum(axis=1, dtype=np.float64)
        return total

    @cached_property
    def _lookup(self) -> _Lookup:
        tree, feature, last_bin, missing_left, first, middle = self.splits.astype(np.int64)
        used, slot = np.unique(feature, return_inverse=True)

        # Bins that no split tells apart share a row.
        starts_row = np.zeros((len(used), MISSING + 1), bool)
        starts_row[slot, last_bin + 1] = True
        starts_row[:, [0, MISSING]] = True
        row_of = starts_row.cumsum().reshape(starts_row.shape) - 1

        is_small = not self.leaves[:, 32:].any() and middle.max(initial=0) < 32
        word = np.uint32 if is_small else np.uint64
        left_leaves = (np.uint64(1) << middle.astype(np.uint64)) - (np.uint64(1) << first.astype(np.uint64))
        after_going_right = (~left_leaves).astype(word)

        # A split sends right its first bin on the right, and every later one.
        possible = np.full((starts_row.sum(), len(self.leaves)), ~word(0))
        np.bitwise_and.at(possible, (row_of[slot, last_bin + 1], tree), after_going_right)
        for top, missing in row_of[:, [0, MISSING]]:
            np.bitwise_and.accumulate(possible[top:missing], out=possible[top:missing])
            possible[missing] = ~word(0)
        right = missing_left == 0
        np.bitwise_and.at(possible, (row_of[slot[right], MISSING], tree[right]), after_going_right[right])
        return _Lookup(used, self.edges[used], row_of, possible)
