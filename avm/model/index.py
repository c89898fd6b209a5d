"""How prices move over time."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from avm.language.folding import words
from avm.months import Month
from avm.places import gazetteer

NATIONAL = "brasil"
KNOT_MONTHS = 6
# As much as this many listings would say that prices stood still from one knot to the next.
STIFFNESS = 3.0
# A neighbourhood's mix of buildings shifts over time, so comparing across them counts as only this many rows.
NEIGHBORHOOD_ROWS = 200


class Series(BaseModel, frozen=True, allow_inf_nan=False):
    """Monthly log growth factors, relative to the last month."""

    first: Month
    levels: tuple[Annotated[float, Field(ge=-20, le=20)], ...] = Field(min_length=1, max_length=2400)

    @classmethod
    def of(cls, first: int, levels: NDArray[Any]) -> "Series":
        return cls(first=first, levels=tuple(np.round(levels - levels[-1], 5).tolist()))

    @property
    def last(self) -> int:
        return self.first + len(self.levels) - 1

    def at(self, months: Any) -> Any:
        return np.interp(months, np.arange(self.first, self.last + 1), self.levels)

    def between(self, first: int, last: int) -> "Series":
        first = min(max(first, self.first), last)
        return Series.of(first, self.at(np.arange(first, last + 1)))


def series_for(index: Mapping[str, Series], city: str, state: str) -> Series | None:
    """The city's own series, else its state capital's, else the country's."""
    capital = gazetteer.STATES.get(state, ("", ""))[1]
    own = words(city) if gazetteer.CAPITALS.get(words(city), state) == state else ""
    return next((index[name] for name in (own, words(capital), NATIONAL) if name in index), None)


def learn_series(
    months: NDArray[Any],
    log_area: NDArray[Any],
    log_price: NDArray[Any],
    building: NDArray[Any],
    neighborhood: NDArray[Any],
) -> Series:
    """An index from the listings themselves, comparing homes of one building where it can."""
    span = np.arange(months.min(), months.max() + 1)
    knots = np.linspace(span[0], span[-1], min(len(span), 2 + len(span) // KNOT_MONTHS, 60))
    hats = [np.interp(months, knots, unit) for unit in np.eye(len(knots))]

    def within(group: NDArray[Any]) -> NDArray[Any]:
        size = np.bincount(group)
        return np.column_stack(
            [x - (np.bincount(group, x) / size)[group] for x in (*hats, log_area, log_price)]
        )

    wider = within(neighborhood) * np.sqrt(min(NEIGHBORHOOD_ROWS / len(months), 1))
    steps = np.sqrt(STIFFNESS) * np.diff(np.eye(len(knots), len(knots) + 2), axis=0)
    table = np.r_[within(building), wider, steps]
    fit = np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=1e-8)[0]
    return Series.of(int(span[0]), np.interp(span, knots, fit[:-1]))
