"""How listings fared with models that had not seen their portal or their city, and what follows for ranges.

A table of trials has a row for each held-out listing, with these `COLUMNS`. Its `estimate`, and the `width`
of its default range in log price, are NaN if it was refused.
"""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.home.property import FAMILIES
from avm.measures.functions import Outcomes
from avm.measures.scorecard import HeldOut
from avm.model.ranges import DEFAULT_LEVEL

COLUMNS = ["state", "city", "municipality", "portal", "family", "property_type", "price", "estimate", "width"]
Z = NormalDist().inv_cdf((1 + DEFAULT_LEVEL) / 2)


def _no_trials() -> pd.DataFrame:
    return pd.DataFrame(columns=COLUMNS).astype(dict.fromkeys(COLUMNS[-3:], float))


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
    def portals_with_allowance(self) -> pd.DataFrame:
        """Each city's ranges take the allowance that the other cities need, so that coverage is measured."""
        rows = self.portals.copy()
        for (municipality, family), own in self.portals.groupby(["municipality", "family"]):
            others = self.portals[self.portals["municipality"] != municipality]
            alike = others[others["family"] == family]
            basis = next(some for some in (alike, others, own) if len(some))
            rows.loc[own.index, "width"] = np.hypot(own["width"], Z * _allowance(basis))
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


def _allowance(rows: pd.DataFrame) -> float:
    """Each city counts the same, however many listings it has."""
    rows = rows.dropna(subset="estimate")
    if rows.empty:
        return 0.0
    error = np.log(rows["estimate"] / rows["price"])
    needed: Floats = np.sqrt((error**2 - rows["width"] ** 2).clip(lower=0)).to_numpy() / Z
    weights = 1 / rows.groupby("municipality")["price"].transform("size").to_numpy()
    return round(float(np.quantile(needed, DEFAULT_LEVEL, weights=weights, method="inverted_cdf")), 3)
