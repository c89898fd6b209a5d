"""Two tables of aggregates: the neighbourhood that a street is in, and what groups of like homes cost."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_table, require
from avm.model.homes import (
    HOME,
    SMALLEST_AGGREGATE,
    UNSEEN,
    Floats,
    Homes,
    Ints,
    Keys,
    find,
    group_keys,
    with_any_family,
)
from avm.property import FAMILIES

# A home's comparable group is the first of these that has enough listings.
GROUPS = (
    ("hood", "street", "bedrooms", "size"),
    ("hood", "bedrooms", "size"),
    ("hood", "size"),
    ("hood", "bedrooms"),
    ("hood",),
    ("bedrooms", "size"),
    ("size",),
    (),
)
_GROUPS = [("family", *fields) for fields in GROUPS]
_STREET = [("street",), ("sector",)]
# A sector's initials ("SQN") name a neighbourhood only if nearly all of its listings agree.
SECTOR_SHARE = 0.9
FAMILY_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Lookups:
    street_keys: Keys
    street_hoods: NDArray[np.int32]
    group_keys: Keys
    group_stats: NDArray[np.float32]  # count, then the quartiles of R$/m²

    def __post_init__(self) -> None:
        require(is_table(self.street_keys, self.street_hoods), "streets")
        require(is_table(self.group_keys, self.group_stats, 4), "groups")

    def neighborhoods(self, homes: Homes) -> Ints:
        """Where most listings of each home's street are; 0 if unknown."""
        street, sector = self.street_hoods[find(self.street_keys, group_keys(homes, _STREET))].T
        return np.where(street > 0, street, sector)

    def usual_family(self, city: int, hood: int, area_m2: float) -> int | None:
        """The family of nearly all homes of this size in the neighbourhood, or else in the city."""
        homes = np.zeros(len(FAMILIES), HOME)
        homes["city"], homes["hood"], homes["area_m2"], homes["family"] = (
            city,
            hood,
            area_m2,
            range(len(homes)),
        )
        keys = group_keys(homes, _GROUPS)[:, [GROUPS.index(("hood", "size")), GROUPS.index(("size",))]]
        counts = next((c for c in self.group_stats[find(self.group_keys, keys), 0].T if c.any()), None)
        return (
            int(counts.argmax())
            if counts is not None and counts.max() >= FAMILY_SHARE * counts.sum()
            else None
        )

    def group(self, home: Homes) -> tuple[tuple[str, ...], list[float]] | None:
        rows = find(self.group_keys, group_keys(home, _GROUPS)[0])
        first = int((rows > 0).argmax())
        return (GROUPS[first], self.group_stats[rows[first]].tolist()) if rows[first] else None


def fit_lookups(homes: Homes, log_price: Floats, smallest: int) -> Lookups:
    import pandas as pd

    placed = homes[homes["hood"] > UNSEEN]
    streets = []
    for keys, share in zip(group_keys(placed, _STREET).T, (0, SECTOR_SHARE), strict=True):
        counts = pd.DataFrame({"key": keys, "hood": placed["hood"]}).value_counts().sort_index()
        total = counts.groupby("key").transform("sum")
        counts = counts[(total >= smallest) & (counts >= share * total)].sort_values(kind="stable")
        streets.append(counts.reset_index().drop_duplicates("key", keep="last").set_index("key")["hood"])
    hoods = pd.concat(streets).drop(0, errors="ignore").sort_index()

    doubled, unit_price = with_any_family(homes, np.exp(log_price) / homes["area_m2"])
    keys = group_keys(doubled, _GROUPS).ravel()
    groups = pd.Series(unit_price.repeat(len(GROUPS))[keys > 0]).groupby(keys[keys > 0])
    stats = pd.concat([groups.size(), *(groups.quantile(q).round(-1) for q in (0.25, 0.5, 0.75))], axis=1)
    stats = stats[groups.size() >= SMALLEST_AGGREGATE]
    zero = np.zeros(1, np.uint64)
    return Lookups(
        np.r_[zero, hoods.index.to_numpy(np.uint64)],
        np.r_[0, hoods].astype(np.int32),
        np.r_[zero, stats.index.to_numpy(np.uint64)],
        np.r_[np.zeros((1, 4)), stats].astype(np.float32),
    )
