"""The price that a home's facts and place suggest: place means, then boosted trees."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats
from avm.model.checks import is_real, require
from avm.model.features import Features
from avm.model.homes import Homes
from avm.model.manifest import Manifest
from avm.model.place_means import PlaceMeans
from avm.model.trees import Trees


@dataclass(frozen=True, eq=False)
class Pricer:
    manifest: Manifest
    means: PlaceMeans
    trees: Trees
    slope: NDArray[np.float64]  # the least that log price rises with log area; the trees add the rest

    def __post_init__(self) -> None:
        require(self.slope.shape == (1,) and is_real(self.slope, 2), "trees")
        require(len(self.trees.edges) == len(self.manifest.features), "trees")

    @cached_property
    def features(self) -> Features:
        return Features(self.manifest)

    def table(self, homes: Homes) -> NDArray[np.float32]:
        return self.features.table(homes, self.means)

    def log_price(self, table: Floats) -> Floats:
        return self.features.offset(table, self.slope) + self.trees.predict(table)
