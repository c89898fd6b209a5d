"""How far each place's prices stand above or below the wider place that holds it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats, Keys
from avm.model.checks import is_table, require
from avm.model.keys import find

EFFECT, COUNT, SIZE, SPREAD = range(4)


@dataclass(frozen=True, eq=False)
class PlaceMeans:
    keys: Keys
    # For each key: its effect, count, mean log area, and the mean distance of prices from the effect.
    stats: NDArray[np.float32]

    def __post_init__(self) -> None:
        require(is_table(self.keys, self.stats, 4), "place means")

    def of(self, keys: Keys) -> Floats:
        """Zeros for a group that has no listings."""
        return self.stats[find(self.keys, keys)]
