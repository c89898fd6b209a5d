"""Where a neighbourhood's prices should stand in its city, before any listing of its own is seen.

Its income, its distance from the centre and its rents (or, for rents, its sales) give a first figure. Then
its neighbours say how far such figures miss in that part of the city.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from avm.base.arrays import Flags, Floats
from avm.home.vocabulary import Operation
from avm.places.records import KM_PER_DEGREE
from avm.training.design import OPERATIONS
from avm.training.like_for_like import is_house, like_for_like

KEY = ["state", "city", "hood_key"]
CITY = ["state", "city"]
# A neighbourhood with this many listings counts as half known.
HALF_KNOWN = 5
# A neighbour's say falls by e with each of these, which is about a neighbourhood's width.
REACH_KM = 1.0
# The say of one known neighbour a little over 1 km away. With less around it, a place is on its own.
FAINT_SAY = 0.3
# The country's slopes, without the other operation's standing and with it. A small model leans on them,
# as much as on this many known neighbourhoods.
USUAL_SLOPES = {False: [0.35, -0.05, 0], True: [0.15, -0.02, 0.5]}
USUAL_WEIGHT = 3
# Neighbours are alike when the SD of their log prices is under this, about a city's middle ranks.
ALIKE = 0.2
# In log price. A neighbourhood this far below its surroundings is another kind of place than they are.
ENCLAVE = 0.35
# In log price and log income: about three times. Among the poorest places, no sea front stands that high.
NAMESAKE = 1.1


def fit_standing(
    hoods: pd.DataFrame, listings: Mapping[Operation, pd.DataFrame], smallest: int
) -> pd.DataFrame:
    """The neighbourhoods for which something speaks, with more columns.

    They are `hood_income` and, for each operation: `OPERATION_seen` from its own listings,
    `OPERATION_by_census`, `OPERATION_first` with the other operation's listings too, and
    `hood_OPERATION_standing`.
    """
    hoods = hoods.copy()
    for operation in OPERATIONS:
        seen = (
            _seen(listings[operation], smallest)
            if operation in listings
            else pd.DataFrame(columns=["mean", "size"], dtype=float)
        )
        seen = seen.reindex(hoods.index)
        hoods[f"{operation}_seen"] = seen["mean"]
        hoods[f"{operation}_known"] = (seen["size"] / (seen["size"] + HALF_KNOWN)).fillna(0)
    cities = [(rows, _says(hoods.iloc[rows])) for rows in hoods.groupby(CITY).indices.values()]

    outside = np.full((len(hoods), 2), np.nan)
    for rows, says in cities:
        outside[rows] = _income_and_distance(hoods.iloc[rows], says)
    hoods["hood_income"] = outside[:, 0]
    spoken_for = (hoods["listings"] > 0).to_numpy() | hoods["income"].notna().to_numpy()
    for operation, other in zip(OPERATIONS, reversed(OPERATIONS), strict=True):
        seen, known = hoods[f"{operation}_seen"].to_numpy(), hoods[f"{operation}_known"].to_numpy()
        other_seen = (hoods[f"{other}_seen"] * hoods[f"{other}_known"]).to_numpy()
        by_census, first = _first_figures(
            np.c_[outside, other_seen], seen, known, hoods.groupby(CITY).ngroup().to_numpy()
        )
        standing = first.copy()
        for rows, says in cities:
            if known[rows].any():
                standing[rows] += _neighbours_miss(seen[rows] - first[rows], known[rows], says)
                spoken_for[rows] |= _has_like_neighbours(seen[rows], known[rows], says)
        hoods[f"{operation}_by_census"] = by_census
        hoods[f"{operation}_first"], hoods[f"hood_{operation}_standing"] = first, standing
    return hoods[spoken_for].copy()


def enclaves(hoods: pd.DataFrame, operation: Operation) -> set[int]:
    """The ids of a city's places in which one family's listings say too little about the other."""
    gap = _above(hoods, operation, f"hood_{operation}_standing")
    return set(hoods["id"][(gap < -ENCLAVE) & hoods["income"].isna() & hoods["latitude"].notna()])


def namesakes(hoods: pd.DataFrame, operation: Operation) -> set[int]:
    """The ids of a city's poor places whose listings must be of a rich one with that name, such as a mall."""
    gap = _above(hoods, operation, f"{operation}_by_census")
    return set(hoods["id"][(gap > NAMESAKE) & (hoods["hood_income"] < -1) & hoods["income"].notna()])


def _above(hoods: pd.DataFrame, operation: Operation, expected: str) -> pd.Series:
    gap = hoods[f"{operation}_seen"] - hoods[expected]
    return gap - _mean(gap.to_numpy(), hoods[f"{operation}_known"].to_numpy())


def _seen(rows: pd.DataFrame, smallest: int) -> pd.DataFrame:
    """Each neighbourhood's mean price against its city's, like for like, and its count of listings."""
    rows = rows[rows["is_taught"] & (rows["hood_key"] != "")]
    price = like_for_like(rows)
    family, hood = rows.groupby([*CITY, is_house(rows)]).ngroup(), rows.groupby(KEY).ngroup()
    effect = 0
    for _ in range(3):  # houses and flats lie in different neighbourhoods, so each mean needs the other
        left = price - (price - effect).groupby(family).transform("mean")
        effect = left.groupby(hood).transform("mean")
    seen = left.groupby([rows[name] for name in KEY]).agg(["mean", "size"])
    return seen[seen["size"] >= smallest]


def _says(hoods: pd.DataFrame) -> Floats:
    """How much each of a city's neighbourhoods says about each other one."""
    north, east = _km(hoods)
    says = np.nan_to_num(np.exp(-np.hypot(north - north[:, None], east - east[:, None]) / REACH_KM))
    np.fill_diagonal(says, 0)
    return says


def _km(hoods: pd.DataFrame) -> tuple[Floats, Floats]:
    latitude, longitude = hoods["latitude"].to_numpy(), hoods["longitude"].to_numpy()
    return KM_PER_DEGREE * latitude, KM_PER_DEGREE * longitude * np.cos(np.radians(hoods["latitude"].mean()))


def _income_and_distance(hoods: pd.DataFrame, says: Floats) -> Floats:
    """Log income and log km from the centre, both against the place where the city's usual flat is sold."""
    income = np.log(hoods["income"].to_numpy())
    has_income = ~np.isnan(income)
    # Flats for sale gather where many well-off people live.
    flats = np.nan_to_num(hoods["residents"] * hoods["income"] ** 1.5)
    if not flats.any():
        flats = hoods["listings"].to_numpy() + 1
    near = says @ has_income
    nearby_income = says @ np.nan_to_num(income) / np.where(near > FAINT_SAY / 10, near, np.nan)
    income = np.where(has_income, income, nearby_income)

    north, east = _km(hoods)
    distance = np.log(1 + np.hypot(north - _mean(north, flats), east - _mean(east, flats)))
    return np.c_[income - _mean(income, flats), distance - _mean(distance, flats)]


def _mean(values: Floats, weights: Floats) -> float:
    weights = np.where(np.isnan(values), 0, weights)
    return float(np.nan_to_num(values) @ weights / weights.sum()) if weights.any() else np.nan


def _first_figures(table: Floats, seen: Floats, known: Floats, city: Floats) -> tuple[Floats, Floats]:
    """From the census alone; and from the other operation's listings too, where a place has them."""
    has_other = ~np.isnan(table[:, -1])
    table, lines = np.nan_to_num(table), {}
    for with_other, usual in USUAL_SLOPES.items():
        columns = table * [1, 1, with_other]
        weights = known * (has_other | (not with_other))
        both = np.c_[columns, np.nan_to_num(seen) - columns @ usual]
        for rows in pd.Series(city).groupby(city).indices.values():
            if weights[rows].any():
                both[rows] -= np.average(both[rows], axis=0, weights=weights[rows])
        weighted = both[:, :-1].T * weights
        change = np.linalg.solve(weighted @ both[:, :-1] + USUAL_WEIGHT * np.eye(3), weighted @ both[:, -1])
        lines[with_other] = columns @ (usual + change)
    return lines[False], np.where(has_other, lines[True], lines[False])


def _neighbours_miss(miss: Floats, known: Floats, says: Floats) -> Floats:
    miss = np.nan_to_num(miss - _mean(miss, known))
    return says @ (miss * known) / (says @ known + FAINT_SAY)


def _has_like_neighbours(seen: Floats, known: Floats, says: Floats) -> Flags:
    """Only the city's cheapest third counts: among dearer places, one with no listings may be a favela."""
    say, values = np.maximum(says @ known, 1e-9), np.nan_to_num(seen)
    mean = says @ (values * known) / say
    variance = says @ (values**2 * known) / say - mean**2
    return (say >= FAINT_SAY) & (variance < ALIKE**2) & (mean <= np.nanquantile(seen, 1 / 3))
