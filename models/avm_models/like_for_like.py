"""What a trait adds to a log price among homes of one place and size, and how such estimates are pooled."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

_ROOMS = ("bedrooms", "bathrooms", "parking")
# A log price further than this from its fit counts for less (Huber's weights).
_USUAL_MISS = 0.3
_ROUNDS = 5


class Estimate(NamedTuple):
    value: float
    error: float  # standard
    listings: int

    def borrowed(self, doubt: float) -> "Estimate":
        """As evidence on another market, whose true value may differ by about `doubt`."""
        return self._replace(error=float(np.hypot(self.error, doubt)))


def pooled(estimates: Iterable[Estimate]) -> float:
    values, errors, _ = np.array(list(estimates)).T
    return float(np.average(values, weights=errors**-2))


def like_for_like(homes: pd.DataFrame, traits: pd.DataFrame, places: list[str]) -> dict[str, Estimate]:
    """An estimate for each column of `traits` that varies within the groups that `places` makes."""
    rooms = homes.reindex(columns=_ROOMS).fillna(0).clip(0, 5)
    table = (
        traits.astype(float).join(rooms).assign(area=np.log(homes["area_m2"]), price=np.log(homes["price"]))
    )
    groups = table.groupby([homes[name] for name in places], dropna=False)
    table = (table - groups.transform("mean"))[groups["price"].transform("size") > 1]
    prices = table.pop("price").to_numpy()
    table = table.loc[:, table.std() > 1e-9]
    columns, weights = table.to_numpy(), np.ones(len(table))
    for _ in range(_ROUNDS):
        inverse = np.linalg.pinv((columns.T * weights) @ columns)
        values = inverse @ (columns.T * weights) @ prices
        misses = prices - columns @ values
        weights = _USUAL_MISS / np.maximum(np.abs(misses), _USUAL_MISS)
    errors = np.sqrt(np.diag(inverse)) * misses.std()
    return {
        name: Estimate(value, error, int((traits[name] != 0).sum()))
        for name, value, error in zip(table.columns, values, errors, strict=True)
        if name in traits
    }
