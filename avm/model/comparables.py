"""The listings that a model keeps, and which of them are candidates for a home."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.model.arrays import is_real, require
from avm.model.homes import HOME, Floats, Homes, Ints, Keys, group_keys

# A home looks in each of these, taking the first group of each line that it has the facts for.
SEARCHES = (
    (("hood", "building"),),
    (("hood", "street", "bedrooms"), ("hood", "street")),
    (("hood", "bedrooms"), ("hood",), ("bedrooms",), ()),
    (("hood", "condo_fee"),),
    (("hood", "iptu"),),
    (("block",),),
)
GROUPS = [group for search in SEARCHES for group in search]
# Listings taken from each group: the nearest in area. The work for a home does not grow with the data.
WINDOW = 16
_AREA_BITS = np.uint64((1 << 20) - 1)


def _with_area(keys: Keys, homes: Homes) -> Keys:
    area = (np.log(homes["area_m2"]) * 1e5).astype(np.uint64) & _AREA_BITS
    return (keys & ~_AREA_BITS) | area[:, None]


@dataclass(frozen=True, eq=False)
class Comparables:
    homes: Homes
    log_price: Floats  # at the last month of the model's index
    text: NDArray[np.uint8]  # each listing's address and link, each ended by a newline

    def __post_init__(self) -> None:
        require(self.homes.dtype == HOME and self.homes.ndim == 1 and len(self.homes), "listings")
        require(self.log_price.shape == self.homes.shape and is_real(self.log_price, 30), "prices")
        require((self.homes["area_m2"] >= 1).all() and is_real(self.homes["area_m2"]), "areas")
        require(not any(np.isinf(self.homes[name]).any() for name in HOME.names or ()), "listings")
        require(self.text.dtype == np.uint8 and self.text.ndim == 1, "links")
        require(len(self._line_ends) in (1, 2 * len(self.homes) + 1), "links")

    @cached_property
    def _line_ends(self) -> Ints:
        return np.r_[-1, np.flatnonzero(self.text == ord("\n"))]

    def labels(self, row: int) -> tuple[str | None, str | None]:
        """The address and the link."""
        lines = self._line_ends[2 * row : 2 * row + 3]
        if len(lines) < 3:
            return None, None
        address, url = self.text[lines[0] + 1 : lines[2]].tobytes().decode(errors="replace").split("\n")
        return address or None, url or None

    @cached_property
    def columns(self) -> dict[str, NDArray[Any]]:
        return {name: self.homes[name].copy() for name in HOME.names or ()}

    @cached_property
    def _sorted(self) -> tuple[Keys, Ints]:
        keys = group_keys(self.homes, GROUPS)
        rows, _ = np.nonzero(keys)
        entries = _with_area(keys, self.homes)[keys != 0]
        order = np.argsort(entries, kind="stable")
        return entries[order], rows[order].astype(np.int32)

    def candidates(self, homes: Homes, itself: Ints | None = None) -> tuple[Ints, Ints]:
        """Pairs of (home, listing), ordered by home. `itself` is each home's own row, to be left out."""
        entries, rows = self._sorted
        options, chosen = iter(group_keys(homes, GROUPS).T), []
        for search in SEARCHES:
            key = next(options)
            for _ in search[1:]:
                key = np.where(key == 0, next(options), key)
            chosen.append(key)
        keys = _with_area(np.column_stack(chosen), homes)
        keys = keys[:, (keys > _AREA_BITS).any(axis=0)]
        first, low, high, end = entries.searchsorted([keys & ~_AREA_BITS, keys, keys + 1, keys | _AREA_BITS])
        start = np.maximum(np.minimum((low + high - WINDOW) // 2, end - WINDOW), first)
        at = start[..., None] + np.arange(WINDOW)
        found = np.where(at < end[..., None], rows.take(at, mode="clip"), -1).reshape(len(homes), -1)
        found.sort(axis=1)
        fresh = found >= 0
        fresh[:, 1:] &= found[:, 1:] != found[:, :-1]
        if itself is not None:
            fresh &= found != itself[:, None]
        return np.nonzero(fresh)[0], found[fresh]


def without_labels(homes: Homes, log_price: Floats) -> Comparables:
    return Comparables(homes, log_price.astype(float), np.zeros(0, np.uint8))
