"""What an estimator knows of each city: its listings' size and dates, and the facts that it can use."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from avm.home.facts import BOUNDS
from avm.home.property import FAMILIES, Family
from avm.model.about import Coverage, Support
from avm.model.homes import UNSEEN
from avm.training import design
from avm.training.series import Trend
from avm.training.usual import usual_facts

LISTINGS_MARKET, REFERENCE_MARKET = 0, 1
# A fact counts when this many listings have it, or a fifth of them.
FACT_ROWS = 30
FAMILY_ROWS = 5
# A city with more listings of a family than this has its own span of usual areas.
OWN_SPAN_ROWS = 100
# How far past the areas seen a home is still valued.
AREA_MARGIN = 1.6
# In m². Listings from this size on show what a neighbourhood's upscale homes are worth.
UPSCALE_AREA = {"apartment": 120, "house": 200}
# With a portal held out, large flats erred by over 30% in neighbourhoods with under 15 listings.
UPSCALE_ROWS = {"apartment": 15, "house": 5}
# What only listings of the city itself can give a meaning to.
LOCAL_FACTS = ("address", "latitude", "longitude", "condo_fee", "iptu")


def pooled_support(rows: pd.DataFrame, allowances: Mapping[str, float]) -> dict[Family, Support]:
    """What all the listings of each family can speak for, in whatever city."""
    pooled = {}
    for family in FAMILIES:
        own = _of_family(rows, family)
        if len(own) >= FAMILY_ROWS:
            low, high = own["area_m2"].quantile([0.002, 0.998])
            pooled[family] = Support(
                count=0,
                price_per_m2=_unit_price(own),
                median_area=round(own["area_m2"].median()),
                usual_area=_usual_area(own),
                area_limits=(round(low / AREA_MARGIN), round(high * AREA_MARGIN, -1)),
                facts=tuple(fact for fact in _facts(own) if fact not in LOCAL_FACTS),
                allowance=allowances.get(family, 0),
            )
    return pooled


def listed_city(
    rows: pd.DataFrame, pooled: Mapping[Family, Support], trend: Trend, smallest: int
) -> Coverage:
    months = rows["month"].dropna()
    hoods = rows[rows["hood_id"] > UNSEEN].groupby("hood_id")
    families = {family: _of_family(rows, family) for family in pooled}
    return Coverage(
        market=LISTINGS_MARKET,
        count=len(rows),
        price_per_m2=_unit_price(rows),
        months=(int(months.min()), int(months.median()), int(months.max())) if len(months) else None,
        series=trend.series,
        series_of=trend.borrowed_from,
        families={
            family: _support(own, pooled[family])
            for family, own in families.items()
            if len(own) >= FAMILY_ROWS
        },
        neighborhoods={hood: (len(own), _unit_price(own)) for hood, own in hoods if len(own) >= smallest},
    )


def reference_city(level: float, pooled: Mapping[Family, Support], trend: Trend) -> Coverage:
    """Its ranges come from whole cities held out, so they need no allowance for another portal."""
    flats = next(iter(pooled.values())).price_per_m2
    return Coverage(
        grounding="reference",
        market=REFERENCE_MARKET,
        count=0,
        price_per_m2=level,
        months=None,
        series=trend.series,
        series_of=trend.borrowed_from,
        families={
            family: support.model_copy(
                update={
                    "allowance": 0.0,
                    "upscale": frozenset(),
                    "price_per_m2": round(level * support.price_per_m2 / flats),
                }
            )
            for family, support in pooled.items()
        },
        neighborhoods={},
    )


def upscale_places(rows: pd.DataFrame, family: Family) -> frozenset[int]:
    own = _of_family(rows, family)
    counts = own["hood_id"][own["area_m2"] >= UPSCALE_AREA[family]].value_counts()
    return frozenset(counts.index[counts >= UPSCALE_ROWS[family]].tolist())


def _support(rows: pd.DataFrame, pooled: Support) -> Support:
    own = {
        "count": len(rows),
        "price_per_m2": _unit_price(rows),
        "median_area": float(round(rows["area_m2"].median())),
        "facts": tuple(sorted({*pooled.facts, *_facts(rows)})),
        "usual": usual_facts(rows),  # other cities' would be shown as this one's
    }
    if len(rows) > OWN_SPAN_ROWS:
        own["usual_area"] = _usual_area(rows)
    return pooled.model_copy(update=own)


def _of_family(rows: pd.DataFrame, family: Family) -> pd.DataFrame:
    """Listings that state no type speak for both families."""
    return rows[rows["family"].isin([family, ""])]


def _usual_area(rows: pd.DataFrame) -> tuple[float, float]:
    low, high = rows["area_m2"].quantile([0.005, 0.995]).round()
    return float(low), float(high)


def _unit_price(rows: pd.DataFrame) -> float:
    """To three figures."""
    return float(f"{np.median(rows['price'].to_numpy() / rows['area_m2'].to_numpy()):.3g}")


def enough_rows(rows: pd.DataFrame) -> float:
    """How many of these listings must state a fact for it to be learned."""
    return min(FACT_ROWS, len(rows) / 5)


def _facts(rows: pd.DataFrame) -> tuple[str, ...]:
    counts = Counter({name: int(rows[name].notna().sum()) for name in (*BOUNDS, "address")})
    counts.update(amenity for amenities in rows["amenities"] for amenity in amenities)
    counts["no_parking"] = int((rows["parking"] == 0).sum())
    counts.update(rows["property_type"].value_counts().to_dict())
    learned = {name for name, count in counts.items() if count >= enough_rows(rows)}
    return tuple(sorted(learned | {effect.fact for effect in design.effects("sale")}))
