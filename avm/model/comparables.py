"""The listings that a model keeps, and which of them are candidates for a home."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats, Ints, Keys
from avm.model.checks import is_real, require
from avm.model.homes import Homes
from avm.model.identities import Identities
from avm.model.keys import Keyer
from avm.model.manifest import Manifest

# A key's low bits give way to the home's area, so that each group's listings sort by size.
_AREA_BITS = np.uint64((1 << 20) - 1)
NO_LABELS = np.zeros(0, np.uint8)


def with_area(keys: Keys, homes: Homes) -> Keys:
    area = (np.log(homes["area_m2"]) * 1e5).astype(np.uint64) & _AREA_BITS
    return (keys & ~_AREA_BITS) | area[:, None]


@dataclass(frozen=True, eq=False)
class Comparables:
    manifest: Manifest
    homes: Homes
    log_price: Floats  # at the last month of the model's index
    text: NDArray[np.uint8]  # each listing's address and link, each ended by a newline
    identities: Identities | None = None  # None before format 3

    def __post_init__(self) -> None:
        homes = self.homes
        require(homes.dtype == self.manifest.encoding.dtype and homes.ndim == 1 and len(homes), "listings")
        require(self.log_price.shape == homes.shape and is_real(self.log_price, 30), "prices")
        require((homes["area_m2"] >= 1).all() and is_real(homes["area_m2"]), "areas")
        require(not any(np.isinf(homes[name]).any() for name in homes.dtype.names or ()), "listings")
        require(self.text.dtype == np.uint8 and self.text.ndim == 1, "links")
        require(len(self._line_ends) in (1, 2 * len(homes) + 1), "links")
        require(not self.identities or len(self.identities.ids) == len(homes), "ids")

    def labels(self, row: int) -> tuple[str | None, str | None]:
        """The address and the link."""
        ends = self._line_ends[2 * row : 2 * row + 3]
        if len(ends) < 3:
            return None, None
        address, url = self.text[ends[0] + 1 : ends[2]].tobytes().decode(errors="replace").split("\n")
        return address or None, url or None

    def candidates(self, homes: Homes, itself: Ints | None = None) -> tuple[Ints, Ints]:
        """Pairs of (home, listing), ordered by home. The work for a home does not grow with the data.

        `itself` is each home's own row, or −1. It is left out, and so are its copies where those are known.
        """
        entries, rows = self._sorted
        window, keys = self.manifest.vote.window, self._searched(homes)
        first, low, high, end = entries.searchsorted([keys & ~_AREA_BITS, keys, keys + 1, keys | _AREA_BITS])
        centred = (low + high - window) // 2
        start = np.maximum(np.minimum(centred, end - window), first)
        at = start[..., None] + np.arange(window)
        found = np.where(at < end[..., None], rows.take(at, mode="clip"), -1).reshape(len(homes), -1)

        found.sort(axis=1)
        fresh = found >= 0
        fresh[:, 1:] &= found[:, 1:] != found[:, :-1]
        if itself is not None:
            fresh &= (self.home_of(found) != self.home_of(itself)[:, None]) | (itself < 0)[:, None]
        return np.nonzero(fresh)[0], found[fresh]

    def home_of(self, rows: Ints) -> Ints:
        """A number that the listings of one home share."""
        return self.identities.copies[rows] if self.identities else rows

    def corrections(self, itself: Ints) -> Floats:
        """What to add to the final pricer's figure, which has seen the homes that have a row here."""
        if not self.identities:
            return np.zeros(len(itself))
        return np.where(itself < 0, 0, self.identities.corrections[itself])

    @cached_property
    def columns(self) -> dict[str, NDArray[Any]]:
        """Each field in one piece of memory, which is quicker to pick from."""
        return {name: self.homes[name].copy() for name in self.homes.dtype.names or ()}

    def _searched(self, homes: Homes) -> Keys:
        """For each search that some home can make, the key of the first group that the home has."""
        options, chosen = iter(self._keys(homes).T), []
        for search in self.manifest.vote.searches:
            key = next(options)
            for _ in search[1:]:
                key = np.where(key == 0, next(options), key)
            chosen.append(key)
        keys = with_area(np.array(chosen).T, homes)
        return keys[:, (keys > _AREA_BITS).any(axis=0)]

    @cached_property
    def _keys(self) -> Keyer:
        groups = [group for search in self.manifest.vote.searches for group in search]
        return Keyer(self.manifest.encoding, groups)

    @cached_property
    def _sorted(self) -> tuple[Keys, Ints]:
        keys = self._keys(self.homes)
        rows, _ = np.nonzero(keys)
        entries = with_area(keys, self.homes)[keys != 0]
        order = np.argsort(entries, kind="stable")
        return entries[order], rows[order].astype(np.int32)

    @cached_property
    def _line_ends(self) -> Ints:
        return np.r_[-1, np.flatnonzero(self.text == ord("\n"))]
