"""Fitting place means: each level's mean of what its parent left unexplained."""

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.model.homes import Homes
from avm.model.keys import Keyer
from avm.model.manifest import Manifest
from avm.model.place_means import COUNT, EFFECT, SIZE, SPREAD, PlaceMeans
from avm.training.masking import with_any_family

# Both chosen by cross-validation. A mean is shrunk as if this many more listings had matched its parent;
SHRINKAGE = 2
# and no one listing pulls a street or a cell further than this, in log price.
PULL = 0.7
WIDE_LEVELS = ("city", "hood")


class Grouping:
    """The listings' groups, found once, so that means can be taken over any subset of the listings."""

    def __init__(self, manifest: Manifest, homes: Homes, premium: Floats) -> None:
        self.levels = manifest.levels
        doubled, self.row = with_any_family(homes)
        self.premium, self.log_area = premium[self.row], np.log(doubled["area_m2"])
        keys = Keyer(manifest.encoding, manifest.levels)(doubled)
        self.keys = np.unique(np.append(keys, np.uint64(0)))
        self.member = np.searchsorted(self.keys, keys.T)

    def means(self, use: Flags, smallest: int) -> PlaceMeans:
        """`smallest` is the fewest listings that a mean may rest on."""
        rows = use[self.row]
        premium, log_area = self.premium[rows], self.log_area[rows]
        stats = np.zeros((len(self.keys), 4))
        fitted: dict[str | None, Floats] = {None: np.zeros(len(premium))}
        for level, member in zip(self.levels, self.member[:, rows], strict=True):
            left = premium - fitted[level.parent]
            if level.name not in WIDE_LEVELS:
                left = left.clip(-PULL, PULL)
            count = self._total(member)
            kept = count >= smallest
            kept[0] = False  # homes that lack the level's facts
            stats[kept, COUNT] = count = count[kept]
            stats[kept, EFFECT] = self._total(member, left)[kept] / (count + SHRINKAGE)
            stats[kept, SIZE] = self._total(member, log_area)[kept] / count
            fitted[level.name] = fitted[level.parent] + stats[member, EFFECT]
            if level.name in WIDE_LEVELS:
                stats[kept, SPREAD] = self._total(member, np.abs(premium - fitted[level.name]))[kept] / count
        kept = (stats[:, COUNT] > 0) | (self.keys == 0)
        return PlaceMeans(self.keys[kept], stats[kept].astype(np.float32))

    def _total(self, member: Ints, values: Floats | None = None) -> Ints:
        return np.bincount(member, values, len(self.keys))
