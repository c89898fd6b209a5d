"""What groups of like homes cost: the evidence that a shareable model shows in place of listings."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats, Keys
from avm.model.checks import is_table, require
from avm.model.homes import Homes
from avm.model.keys import Keyer, find
from avm.model.manifest import Manifest


class LikeHomes(NamedTuple):
    fields: tuple[str, ...]  # what they have in common
    listings: int
    quartiles: list[float]  # of R$/m²


@dataclass(frozen=True, eq=False)
class Groups:
    manifest: Manifest
    keys: Keys
    stats: NDArray[np.float32]  # count, then the quartiles of R$/m²

    def __post_init__(self) -> None:
        require(is_table(self.keys, self.stats, 4) and self.manifest.groups, "groups")

    @cached_property
    def _keyer(self) -> Keyer:
        return Keyer(self.manifest.encoding, self.manifest.groups)

    def narrowest(self, home: Homes) -> LikeHomes | None:
        rows = find(self.keys, self._keyer(home)[0])
        for group, row in zip(self.manifest.groups, rows, strict=True):
            if row:
                count, *quartiles = self.stats[row].tolist()
                return LikeHomes(group.fields, int(count), quartiles)
        return None

    def counts_by_family(self, city: int, hood: int, area_m2: float) -> Floats | None:
        """The listings of this size in each family: in the neighbourhood, or else in the city."""
        encoding = self.manifest.encoding
        homes = np.zeros(len(encoding.families), encoding.dtype)
        homes["city"], homes["hood"], homes["area_m2"] = city, hood, area_m2
        homes["family"] = range(len(homes))
        counts = self.stats[find(self.keys, self._keyer(homes)), 0]
        for group, by_family in zip(self.manifest.groups, counts.T, strict=True):
            if set(group.fields) - {"hood"} == {"family", "size"} and by_family.any():
                return by_family
        return None
