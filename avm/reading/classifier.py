"""A linear classifier over named features, served with numpy. `avm_models.interpreter` trains it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats


def feature_keys(features: Iterable[str]) -> NDArray[np.uint32]:
    """Sorted, and each once. A file holds these hashes, and so no message's words."""
    return np.unique(np.array([zlib.crc32(name.encode(errors="replace")) for name in features], np.uint32))


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: NDArray[np.str_]
    keys: NDArray[np.uint32]  # of the features that it knows, sorted
    weights: Floats  # a row for each key, and a column for each label
    intercepts: Floats
    threshold: Floats  # under this probability it abstains, as measured on writers that it had not seen

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    def scores(self, features: Iterable[str]) -> Floats:
        """Each feature counts as 1 over the root of how many there are, so length alone decides nothing."""
        keys = feature_keys(features)
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        known = self.weights[rows[self.keys[rows] == keys]].astype(np.float32)
        return known.sum(axis=0) / np.sqrt(max(len(keys), 1)) + self.intercepts

    def probabilities(self, features: Iterable[str]) -> dict[str, float]:
        """Of labels that exclude each other, likeliest first."""
        scores = self.scores(features)
        odds = np.exp(scores - scores.max())
        return {str(self.labels[at]): float(odds[at] / odds.sum()) for at in np.argsort(-odds, kind="stable")}
