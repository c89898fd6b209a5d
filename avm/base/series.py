"""How prices move over time."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from avm.base.arrays import Floats
from avm.base.months import Month
from avm.base.result import Result


class Series(Result):
    """Monthly log growth factors, relative to the last month."""

    first: Month
    levels: tuple[Annotated[float, Field(ge=-20, le=20)], ...] = Field(min_length=1, max_length=2400)

    @classmethod
    def of(cls, first: int, levels: Floats) -> "Series":
        return cls(first=first, levels=tuple(np.round(levels - levels[-1], 5).tolist()))

    @property
    def last(self) -> int:
        return self.first + len(self.levels) - 1

    def at(self, months: Any) -> Any:
        return np.interp(months, np.arange(self.first, self.last + 1), self.levels)

    def between(self, first: int, last: int) -> "Series":
        first = min(max(first, self.first), last)
        return Series.of(first, self.at(np.arange(first, last + 1)))

    def continued_by(self, newer: "Series") -> "Series":
        """`newer` wherever it speaks, and this one before that. One that cannot be joined is ignored."""
        if not newer.first <= self.last <= newer.last:
            return self
        before = self.at(np.arange(self.first, newer.first)) - self.at(newer.first) + newer.levels[0]
        return Series.of(min(self.first, newer.first), np.r_[before, newer.levels])
