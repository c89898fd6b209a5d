"""Keys for groups of homes, and finding them in a sorted table."""

from collections.abc import Sequence

import numpy as np

from avm.base.arrays import Ints, Keys
from avm.model.homes import UNSEEN, Homes
from avm.model.manifest import IDS, Encoding, Group

# Fibonacci hashing: 2⁶⁴ over the golden ratio spreads nearby numbers evenly.
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_TOP_BIT = np.uint64(1 << 63)  # so that no group's key is 0


class Keyer:
    """Gives each home a key in each group: equal for homes that agree, and 0 where a field is unknown."""

    def __init__(self, encoding: Encoding, groups: Sequence[Group]) -> None:
        self.encoding = encoding
        self.fields = sorted({name for group in groups for name in group.fields})
        self.salts = np.array([group.salt << 32 for group in groups], np.uint64)[:, None]
        # All groups are hashed together. Step k mixes in the kth field of those that have one.
        self.steps = []
        for k in range(max(len(group.fields) for group in groups)):
            rows = [row for row, group in enumerate(groups) if k < len(group.fields)]
            parts = [self.fields.index(groups[row].fields[k]) for row in rows]
            self.steps.append((np.array(rows), np.array(parts)))

    def __call__(self, homes: Homes) -> Keys:
        """A row for each home, and a column for each group."""
        parts = np.array([self._part(homes, name) for name in self.fields])
        keys = homes["city"] + self.salts
        complete = np.ones(keys.shape, bool)
        for rows, fields in self.steps:
            part = parts[fields]
            keys[rows] = _mixed(keys[rows]) + part
            complete[rows] &= part != 0
        return ((_mixed(keys) | _TOP_BIT) * complete).T

    def _part(self, homes: Homes, name: str) -> Keys:
        """A field as a whole number, with 0 for unknown."""
        if name == "hood":
            return homes[name] * (homes[name] != UNSEEN)
        if name in IDS:
            return homes[name]
        if name in self.encoding.cells:
            row = np.rint(-homes["latitude"].astype(float) / self.encoding.cells[name])
            column = np.rint(-homes["longitude"].astype(float) / self.encoding.cells[name])
            value = (row + 1e4) * 1e5 + column
        elif name == "size":
            value = np.rint(np.log(homes["area_m2"]) / self.encoding.size_band)
        elif name == "family":  # an unknown family is a group of its own: "any type"
            value = np.fmin(homes[name], len(self.encoding.families))
        else:
            value = homes[name]
        return np.fmax(value + 1, 0).astype(np.uint64)


def _mixed(keys: Keys) -> Keys:
    return (keys ^ (keys >> _HALF)) * _MIX


def find(table: Keys, keys: Keys) -> Ints:
    """Where each key is in a sorted table that starts with the key 0; 0 for keys that it lacks."""
    at = table.searchsorted(keys, "right") - 1
    return at * (table[at] == keys)
