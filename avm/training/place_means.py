"""Fitting place means: each level's mean of what its parent left unexplained."""

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Flags, Floats, Ints
from avm.model.homes import Homes
from avm.model.keys import Keyer
from avm.model.manifest import Manifest
from avm.model.place_means import COUNT, EFFECT, SIZE, SPREAD, PlaceMeans
from avm.training.masks import with_any_family

# Both chosen by cross-validation. A mean is shrunk as if this many more listings had matched its parent;
SHRINKAGE = 2
# and no one listing pulls a street or a cell further than this, in log price.
PULL = 0.7
# A neighbourhood has two means, of all its homes and of one family. Together they shrink about as one does.
HOOD_SHRINKAGE = 5
WIDE_LEVELS = ("whole_city", "city", "whole_hood", "hood")


class Grouping:
    """The listings' groups, found once, so that means can be taken over any subset of the listings."""

    def __init__(self, manifest: Manifest, homes: Homes, premium: Floats) -> None:
        self.levels = manifest.levels
        doubled, self.row = with_any_family(homes)
        self.premium, self.log_area = premium[self.row], np.log(doubled["area_m2"])
        keys = Keyer(manifest.encoding, manifest.levels)(doubled)
        self.keys = np.unique(np.append(keys, np.uint64(0)))
        self.member = np.searchsorted(self.keys, keys.T)
        self.priors = {
            level.name: np.nan_to_num(doubled[level.prior]) for level in self.levels if level.prior
        }
        self.is_first = np.arange(len(doubled)) < len(homes)

    def means(self, use: Flags, smallest: int) -> PlaceMeans:
        """`smallest` is the fewest listings that a mean may rest on."""
        rows = use[self.row]
        premium, log_area = self.premium[rows], self.log_area[rows]
        stats = np.zeros((len(self.keys), 4))
        fitted: dict[str | None, Floats] = {None: np.zeros(len(premium))}
        for level, member in zip(self.levels, self.member[:, rows], strict=True):
            expected = fitted[level.parent] + (self.priors[level.name][rows] if level.prior else 0)
            left = premium - expected
            # A level that pools the families would count a doubled home twice.
            counted = member if "family" in level.fields else member * self.is_first[rows]
            if level.name not in WIDE_LEVELS:
                left = left.clip(-PULL, PULL)
            count = self._total(counted)
            shrinkage = HOOD_SHRINKAGE if level.name in ("whole_hood", "hood") else SHRINKAGE
            kept = count >= smallest
            kept[0] = False  # homes that lack the level's facts
            stats[kept, COUNT] = count = count[kept]
            stats[kept, EFFECT] = self._total(counted, left)[kept] / (count + shrinkage)
            stats[kept, SIZE] = self._total(counted, log_area)[kept] / count
            fitted[level.name] = expected + stats[member, EFFECT]
            if level.name in WIDE_LEVELS:
                stats[kept, SPREAD] = self._total(counted, np.abs(premium - fitted[level.name]))[kept] / count
        kept = (stats[:, COUNT] > 0) | (self.keys == 0)
        return PlaceMeans(self.keys[kept], _rounded(stats[kept]))

    def _total(self, member: Ints, values: Floats | None = None) -> Ints:
        return np.bincount(member, values, len(self.keys))


def _rounded(stats: Floats) -> NDArray[np.float32]:
    """To a fifth of a percent, in binary, which halves their size in the file."""
    return (np.round(stats * 512) / 512).astype(np.float32)
