"""How far each place's prices stand above or below the wider place that holds it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_table, require
from avm.model.homes import Floats, Homes, Keys, find, group_keys, with_any_family

# Each level's parent, and the fields that its homes share besides city and family.
LEVELS: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "city": (None, ()),
    "hood": ("city", ("hood",)),
    "sector": ("hood", ("hood", "sector")),
    "street": ("sector", ("hood", "street")),
    "building": ("street", ("hood", "building")),
    "whole_street": ("hood", ("street",)),
    "hood_rooms": ("hood", ("hood", "bedrooms")),
    "street_rooms": ("street", ("hood", "street", "bedrooms")),
    "km": ("hood", ("km",)),
    "block": ("km", ("block",)),
    "fee": ("street", ("hood", "condo_fee")),
}
NAMES = list(LEVELS)
# A group's mean is shrunk as if this many more of its listings had matched its parent.
SHRINKAGE = 2
# No one listing pulls a group further than this, in log price.
PULL = 0.7
SPREAD_ROWS = 15


def _ancestry() -> NDArray[np.float32]:
    lineage = np.eye(len(LEVELS), dtype=np.float32)
    for column, (parent, _) in enumerate(LEVELS.values()):
        if parent:
            lineage[:, column] += lineage[:, NAMES.index(parent)]
    return lineage


_ANCESTRY = _ancestry()


def level_keys(homes: Homes) -> Keys:
    return group_keys(homes, [("family", *fields) for _, fields in LEVELS.values()])


@dataclass(frozen=True, eq=False)
class PlaceMeans:
    keys: Keys
    # Effect, count, mean log area, and the mean distance of prices from the effect.
    stats: NDArray[np.float32]

    def __post_init__(self) -> None:
        require(is_table(self.keys, self.stats, 4), "place means")

    def features(self, keys: Keys) -> Floats:
        """Each level's price, then its count (NaN where the home lacks the fact), then its usual size.

        Last comes the spread of prices in the neighbourhood, or else in the city.
        """
        stats = self.stats[find(self.keys, keys)]
        effect, count, size = stats[..., 0], stats[..., 1], stats[..., 2]
        price = (effect[:, :, None] * _ANCESTRY).sum(axis=1)
        spread = np.where(count[:, 1:2] >= SPREAD_ROWS, stats[:, 1:2, 3], stats[:, :1, 3])
        return np.hstack(
            [price, np.where(keys == 0, np.nan, count), np.where(count == 0, np.nan, size), spread]
        )


class Grouping:
    """The listings' groups, found once, so that means can be taken over any subset of the listings."""

    def __init__(self, homes: Homes, premium: Floats) -> None:
        doubled, self.premium, self.row = with_any_family(homes, premium, np.arange(len(homes)))
        self.log_area = np.log(doubled["area_m2"])
        keys = level_keys(doubled)
        self.keys = np.unique(np.append(keys, np.uint64(0)))
        self.member = np.searchsorted(self.keys, keys.T)

    def means(self, use: NDArray[np.bool_], smallest: int) -> PlaceMeans:
        rows = use[self.row]
        premium, log_area = self.premium[rows], self.log_area[rows]
        stats = np.zeros((len(self.keys), 4))
        fitted: dict[str | None, Floats] = {None: np.zeros(len(premium))}
        for member, (name, (parent, _)) in zip(self.member[:, rows], LEVELS.items(), strict=True):
            left = premium - fitted[parent]
            left = left if name in ("city", "hood") else left.clip(-PULL, PULL)
            count = np.bincount(member, minlength=len(stats))
            kept = count >= smallest
            kept[0] = False
            stats[kept, 0] = np.bincount(member, left, len(stats))[kept] / (count[kept] + SHRINKAGE)
            stats[kept, 1] = count[kept]
            stats[kept, 2] = np.bincount(member, log_area, len(stats))[kept] / count[kept]
            fitted[name] = fitted[parent] + stats[member, 0]
            if name in ("city", "hood"):
                stats[kept, 3] = (
                    np.bincount(member, np.abs(premium - fitted[name]), len(stats))[kept] / count[kept]
                )
        kept = (stats[:, 1] > 0) | (self.keys == 0)
        return PlaceMeans(self.keys[kept], stats[kept].astype(np.float32))
