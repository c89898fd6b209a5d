"""How alike two homes are, and whether two descriptions are of one home.

Homes are numpy records here, so each function takes one home, many, or a column against a row.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Flags, Floats
from avm.home.facts import PLACEHOLDER_FEE
from avm.home.property import FAMILIES, family_of
from avm.places.names import address_keys, name_key
from avm.places.records import KM_PER_DEGREE, Place

Traits = NDArray[np.void]
_KEYS = ("city", "hood", "street", "building")  # 0 is unknown
_FACTS = ("area_m2", "bedrooms", "parking", "floor", "condo_fee", "month", "latitude", "longitude")
DTYPE = np.dtype(
    [(name, int) for name in _KEYS]
    + [(name, float) for name in (*_FACTS, "family", "hood_latitude", "hood_longitude")]
)

# What two homes can have in common, in the order of `shared`.
PARTS = ("city", "size", "neighborhood", "size in the neighborhood", "street", "building")
# At each of these distances, likeness has fallen to about a third.
NEIGHBORHOOD_KM = 1.5
STREET_KM = 0.3
SIZE_LOG = 0.35
# Agents round one home's area differently, and its price by less than this.
SAME_AREA = 0.01
SAME_PRICE = 0.005


def traits_of(facts: Mapping[str, Any], place: Place, home_type: str | None) -> tuple[float, ...]:
    """A record of `DTYPE`. `facts` is one row of the columns that a `Screen` takes."""
    numbers = {name: facts[name] for name in _FACTS}
    if not numbers["condo_fee"] > PLACEHOLDER_FEE:
        numbers["condo_fee"] = math.nan
    family = FAMILIES.index(family_of(home_type)) if home_type else math.nan
    centre = (place.neighborhood and place.neighborhood.centre) or (math.nan, math.nan)
    keys = (hash(key) if key else 0 for key in _keys(place, facts["address"]))
    return (*keys, *numbers.values(), family, *centre)


def _keys(place: Place, address: object) -> tuple[str, str, str, str]:
    city, hood = place.city, place.facts["neighborhood"]
    # The Distrito Federal is one city, whose regions stand for neighbourhoods where none is named.
    is_region = city.state == "DF" and city.name != "Brasília"
    _, street, building = address_keys(address if isinstance(address, str) else "")
    hood_key = f"{city.name} {name_key(hood or '')}" if hood or is_region else ""
    return "DF" if city.state == "DF" else city.label, hood_key, street, building


def shared(a: Traits, b: Traits) -> Floats:
    """How much of each of `PARTS` two homes of one city have in common, from 0 to 1, on a last axis."""
    size = np.exp(-np.abs(np.log(a["area_m2"] / b["area_m2"])) / SIZE_LOG)
    hood = np.fmax(_same(a, b, "hood"), np.exp(-_km(a, b, "hood_") / NEIGHBORHOOD_KM))
    # An avenue can cross the city, so a street counts only as far as the neighbourhoods are near.
    street = np.fmax(_same(a, b, "street") * hood, np.exp(-_km(a, b, "") / STREET_KM))
    building = _same(a, b, "building") & (a["building"] != a["street"])
    return np.stack([np.ones_like(size), size, hood, size * hood, street, building], axis=-1)


def could_be_one(a: Traits, b: Traits) -> Flags:
    """The area agrees, and nothing that both state tells them apart."""
    same = of_one_area(a, b)
    for name in ("bedrooms", "parking", "floor", "family"):
        same &= ~(np.abs(a[name] - b[name]) > 0)
    for name in ("city", "street"):
        same &= (a[name] == b[name]) | (a[name] == 0) | (b[name] == 0)
    both_numbered = (a["building"] != a["street"]) & (b["building"] != b["street"])
    same &= ~both_numbered | (a["building"] == b["building"])
    # Portals put one street in different neighbourhoods, so those tell only where no street does.
    return same & (_same(a, b, "street") | (a["hood"] == b["hood"]) | (a["hood"] == 0) | (b["hood"] == 0))


def of_one_area(a: Traits, b: Traits) -> Flags:
    return np.abs(a["area_m2"] - b["area_m2"]) <= SAME_AREA * a["area_m2"]


def at_one_address(a: Traits, b: Traits) -> Flags:
    """The same address, point or condo fee: what an ad reveals of its building."""
    return _same(a, b, "building") | (a["condo_fee"] == b["condo_fee"]) | (_km(a, b, "") < 0.005)


def at_one_price(a: Floats | float, b: Floats | float) -> Flags:
    return np.abs(np.log(a / b)) <= SAME_PRICE


def _same(a: Traits, b: Traits, key: str) -> Flags:
    return (a[key] == b[key]) & (a[key] != 0)


def _km(a: Traits, b: Traits, prefix: str) -> Floats:
    """NaN where a point is unknown."""
    north, east = (a[prefix + name] - b[prefix + name] for name in ("latitude", "longitude"))
    return KM_PER_DEGREE * np.sqrt(north**2 + (east * np.cos(np.radians(a[prefix + "latitude"]))) ** 2)
