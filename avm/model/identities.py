"""What a model that keeps its listings needs to value one of them as if it had never seen it."""

from dataclasses import dataclass

import numpy as np

from avm.base.arrays import Floats, Ints, Keys
from avm.model.checks import is_real, require


@dataclass(frozen=True, eq=False)
class Identities:
    """An entry for each listing."""

    ids: Keys  # hashes, with 0 for none
    links: Keys
    listed_prices: Floats
    copies: Ints  # a number that it shares with the other listings of its home
    corrections: Floats  # in log price: from the pricer's figure to that of a pricer fitted without it

    def __post_init__(self) -> None:
        require(self.ids.ndim == 1 and all(one.shape == self.ids.shape for one in vars(self).values()), "ids")
        require(self.ids.dtype == self.links.dtype == np.uint64 and self.copies.dtype.kind == "i", "ids")
        require(is_real(self.listed_prices, 1e12) and (self.listed_prices > 0).all(), "prices")
        require(is_real(self.corrections, 30), "prices")
