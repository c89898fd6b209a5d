"""The neighbourhood that each street of the listings is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Flags, Ints, Keys
from avm.base.result import Result
from avm.model.checks import is_table, require
from avm.model.homes import address_ids
from avm.model.keys import Keyer, find
from avm.model.manifest import Encoding, Group


class StreetKeys(Result):
    encoding: Encoding
    street: Group
    sector: Group


@dataclass(frozen=True, eq=False)
class Streets:
    manifest: StreetKeys
    keys: Keys
    hoods: NDArray[np.int32]

    def __post_init__(self) -> None:
        require(is_table(self.keys, self.hoods), "streets")
        groups = self.manifest.street, self.manifest.sector
        require(all(self.manifest.encoding.can_group_by(group.fields) for group in groups), "streets")

    @cached_property
    def _keyer(self) -> Keyer:
        return Keyer(self.manifest.encoding, [self.manifest.street, self.manifest.sector])

    def neighborhoods(self, address: str, cities: Sequence[int]) -> Ints:
        """In each city, where most listings of the street are, or else of its sector; 0 if unknown."""
        by_street, by_sector = self.hoods[self._rows([address] * len(cities), cities)].T
        return np.where(by_street > 0, by_street, by_sector)

    def has(self, addresses: Sequence[str | None], cities: Sequence[int]) -> tuple[Flags, Flags]:
        """Whether each address's street has listings in its city, and whether its sector has."""
        by_street, by_sector = (self._rows(addresses, cities) > 0).T
        return by_street, by_sector

    def _rows(self, addresses: Sequence[str | None], cities: Sequence[int]) -> Ints:
        """For each address in its city, the table's rows of its street and of its sector; 0 if unknown."""
        encoding = self.manifest.encoding
        homes = np.zeros(len(cities), encoding.dtype)
        homes["city"] = cities
        ids = np.array([address_ids(encoding.spelling, address) for address in addresses], np.uint64)
        homes["sector"], homes["street"], _ = ids.reshape(-1, 3).T
        return find(self.keys, self._keyer(homes))
