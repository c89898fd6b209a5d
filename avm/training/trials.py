"""How listings fared with models that had not seen their portal or their city, and what follows for ranges.

A table of trials has a row for each held-out listing, with these `COLUMNS`. Its `estimate`, the `width` of
its default range and its claimed `typical` error, both in log price, are NaN if it was refused.
"""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.home.property import FAMILIES
from avm.measures.functions import Outcomes, interval_score
from avm.measures.scorecard import HeldOut
from avm.model.ranges import DEFAULT_LEVEL

FIGURES = ["price", "estimate", "width", "typical"]
COLUMNS = ["state", "city", "municipality", "portal", "family", "property_type", *FIGURES]
MARKET = ["state", "city", "family"]
Z = NormalDist().inv_cdf((1 + DEFAULT_LEVEL) / 2)
TYPICAL_Z = NormalDist().inv_cdf(0.75)
# A city's own trials count half as much as they can with this many homes,
PRIOR_ROWS = 200
# and at most this much, since its next portal will differ from those that were tried.
OWN_SHARE = 0.7


def _no_trials() -> pd.DataFrame:
    return pd.DataFrame(columns=COLUMNS).astype(dict.fromkeys(FIGURES, float))


@dataclass(frozen=True)
class Trials:
    portals: pd.DataFrame = field(default_factory=_no_trials)
    cities: pd.DataFrame = field(default_factory=_no_trials)

    @cached_property
    def allowances(self) -> dict[str, float]:
        """By family: the SD of log error that makes the default range hold its share on another portal."""
        if self.portals.empty:
            return {}
        own = {family: self.portals[self.portals["family"] == family] for family in FAMILIES}
        return {family: _allowance(rows if len(rows) else self.portals) for family, rows in own.items()}

    @cached_property
    def _local_allowances(self) -> dict[tuple[str, ...], float]:
        markets = self.portals.groupby(MARKET)
        return {market: _local_allowance(own, self.allowances[market[-1]]) for market, own in markets}

    def allowance_in(self, state: str, city: str, family: str) -> float:
        """The country's, for a city or region in which no portal could be held out."""
        return self._local_allowances.get((state, city, family), self.allowances.get(family, 0.0))

    @cached_property
    def portals_with_allowance(self) -> pd.DataFrame:
        """So that coverage is measured, a portal's allowance comes from other cities and other portals."""
        rows = self.portals.copy()
        for (municipality, family), own in self.portals.groupby(["municipality", "family"]):
            others = self.portals[self.portals["municipality"] != municipality]
            alike = others[others["family"] == family]
            basis = next(some for some in (alike, others, own) if len(some))
            national = _allowance(basis)
            for (city, portal), asked in own.groupby(["city", "portal"]):
                rivals = own[(own["city"] == city) & (own["portal"] != portal)]
                allowance = _local_allowance(rivals, national)
                rows.loc[asked.index, "width"] = np.hypot(asked["width"], Z * allowance)
                rows.loc[asked.index, "typical"] = np.hypot(asked["typical"], TYPICAL_Z * allowance)
        return rows

    @property
    def summary(self) -> tuple[HeldOut, ...]:
        tables: dict[Literal["portal", "city"], pd.DataFrame] = {
            "portal": self.portals_with_allowance,
            "city": self.cities,
        }
        found = []
        for what, rows in tables.items():
            for family, own in rows.groupby("family"):
                cities = by_city(own)
                found.append(
                    HeldOut(
                        what=what,
                        family=family,
                        cities=len(cities),
                        homes=len(own),
                        valued=round(100 * own["estimate"].notna().mean(), 1),
                        median_error=round(cities["error"].median(), 1),
                        coverage=round(cities["coverage"].mean(), 1),
                        claimed_error=claimed_error(own.groupby("municipality")["typical"].median()),
                        interval_score=_interval_score(own),
                        coverage_span=(
                            round(cities["coverage"].min(), 1),
                            round(cities["coverage"].max(), 1),
                        ),
                    )
                )
        return tuple(found)


def by_city(rows: pd.DataFrame) -> pd.DataFrame:
    """In %. A refused home is a miss of 100%, and outside its range."""
    ratio = rows["estimate"] / rows["price"]
    table = rows.assign(
        error=100 * (ratio - 1).abs().fillna(1),
        bias=100 * (ratio - 1),
        coverage=100 * (np.log(ratio).abs() <= rows["width"]),
        valued=100 * ratio.notna(),
    )
    measures = {"price": "size", "error": "median", "bias": "median", "coverage": "mean", "valued": "mean"}
    return table.groupby("municipality").agg(measures).rename(columns={"price": "homes"})


def outcomes_of(rows: pd.DataFrame) -> tuple[pd.DataFrame, Outcomes]:
    """Of the homes that were valued."""
    rows = rows.dropna(subset="estimate")
    estimate, factor = rows["estimate"].to_numpy(), np.exp(rows["width"].to_numpy())
    return rows, Outcomes(rows["price"].to_numpy(), estimate, estimate / factor, estimate * factor)


def claimed_error(typical: pd.Series) -> float | None:
    """In %, as answers state it, for the median of these log errors."""
    return round(100 * float(np.sinh(typical.median())), 1) if typical.notna().any() else None


def _interval_score(rows: pd.DataFrame) -> float | None:
    """The mean over cities, of the homes that were valued."""
    cities = rows.dropna(subset="estimate").groupby("municipality")
    scores = [interval_score(outcomes_of(own)[1]) for _, own in cities]
    return round(float(np.mean(scores)), 1) if scores else None


def _local_allowance(rows: pd.DataFrame, national: float) -> float:
    """What these rows of one city need, shrunk toward the country's."""
    homes = rows["estimate"].count()
    share = OWN_SHARE * homes / (homes + PRIOR_ROWS)
    return round(float(np.sqrt(share * _allowance(rows) ** 2 + (1 - share) * national**2)), 3)


def _allowance(rows: pd.DataFrame) -> float:
    """Each city counts the same, however many listings it has."""
    rows = rows.dropna(subset="estimate")
    if rows.empty:
        return 0.0
    error = np.log(rows["estimate"] / rows["price"])
    needed: Floats = np.sqrt((error**2 - rows["width"] ** 2).clip(lower=0)).to_numpy() / Z
    weights = 1 / rows.groupby("municipality")["price"].transform("size").to_numpy()
    return round(float(np.quantile(needed, DEFAULT_LEVEL, weights=weights, method="inverted_cdf")), 3)
