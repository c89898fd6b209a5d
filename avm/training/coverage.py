"""What training learns about each place: its names, size, dates, and the facts that its listings have."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Ints
from avm.base.series import Series
from avm.home.facts import BOUNDS
from avm.home.property import FAMILIES
from avm.model.about import Coverage, Support
from avm.model.homes import UNSEEN
from avm.places.names import written
from avm.places.records import City, Neighborhood, Place, Point

# A state with fewer listings than this is fitted together with the largest one.
MARKET_ROWS = 2_000
# A fact counts in a city when this many of its listings have it, or a fifth of them.
FACT_ROWS = 30
FAMILY_ROWS = 5
# How far past the areas seen a home is still valued.
AREA_MARGIN = 1.6


def name_places(rows: pd.DataFrame, smallest: int) -> tuple[list[City], list[Place], Ints]:
    """The cities, every place, and each row's place. Neighbourhoods under `smallest` rows go unnamed."""
    cities: list[City] = []
    places: list[Place] = []
    place_of = np.zeros(len(rows), int)
    next_id = UNSEEN + 1
    for (state, name), local in rows.groupby(["state", "city"]):
        groups = dict(iter(local.groupby("hood_key")))
        hoods = {}
        for key, group in groups.items():
            if key and len(group) >= smallest:
                hoods[key] = Neighborhood(next_id, _spelling(group), len(group), _centre(group, smallest))
                next_id += 1
        city = City(
            id=len(cities) + 1,
            name=name,
            state=state,
            listings=len(local),
            centre=_centre(local, smallest),
            neighborhoods=tuple(hoods.values()),
        )
        cities.append(city)
        for key, group in groups.items():
            place_of[group.index] = len(places)
            places.append(Place(city, hoods.get(key), None if key in hoods else key or None))
    return cities, places, place_of


def cover(rows: pd.DataFrame, series: Mapping[tuple[str, str], Series]) -> dict[int, Coverage]:
    sizes = rows["state"].value_counts()
    states = list(sizes.index[sizes >= MARKET_ROWS])
    market = rows["state"].map(lambda state: states.index(state) if state in states else 0)
    coverage = {}
    for (city, state, name), local in rows.groupby(["city_id", "state", "city"]):
        months, number = local["month"].dropna(), int(market[local.index[0]])
        hoods = local[local["hood_id"] > UNSEEN].groupby("hood_id")
        coverage[city] = Coverage(
            market=number,
            count=len(local),
            price_per_m2=_unit_price(local),
            months=(int(months.min()), int(months.median()), int(months.max())) if len(months) else None,
            series=series.get((state, name)),
            families=_families(local, rows[market == number]),
            neighborhoods={hood: (len(group), _unit_price(group)) for hood, group in hoods},
        )
    return coverage


def _spelling(rows: pd.DataFrame) -> str:
    counts = Counter(rows["neighborhood"])
    return written(max(counts, key=lambda name: (not name.isascii(), counts[name])))


def _unit_price(rows: pd.DataFrame) -> float:
    return float(max(round((rows["price"] / rows["area_m2"]).median(), -1), 10))


def _centre(rows: pd.DataFrame, smallest: int) -> Point | None:
    points = rows[["latitude", "longitude"]].dropna()
    return tuple(points.median().round(3)) if len(points) >= smallest else None


def _families(city: pd.DataFrame, market: pd.DataFrame) -> dict[Any, Support]:
    """Listings that state no type speak for both families."""
    families = {}
    for family in FAMILIES:
        own, wider = (rows[rows["family"].isin([family, ""])] for rows in (city, market))
        if len(own) >= FAMILY_ROWS:
            low, high = wider["area_m2"].quantile([0.002, 0.998])
            families[family] = Support(
                count=len(own),
                price_per_m2=_unit_price(own),
                median_area=round(own["area_m2"].median()),
                usual_area=tuple(
                    (own if len(own) > 100 else wider)["area_m2"].quantile([0.005, 0.995]).round()
                ),
                area_limits=(round(low / AREA_MARGIN), round(high * AREA_MARGIN, -1)),
                facts=_facts(own),
            )
    return families


def _facts(rows: pd.DataFrame) -> tuple[str, ...]:
    counts = Counter({name: int(rows[name].notna().sum()) for name in (*BOUNDS, "address")})
    counts.update(amenity for amenities in rows["amenities"] for amenity in amenities)
    counts["no_parking"] = int((rows["parking"] == 0).sum())
    counts.update(rows["property_type"].dropna())
    return tuple(sorted(name for name, count in counts.items() if count >= min(FACT_ROWS, len(rows) / 5)))
