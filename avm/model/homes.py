"""Homes as one numpy record each. Training and appraising both start from these."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.language.vocabulary import AMENITIES
from avm.places.book import Place
from avm.places.names import address_keys
from avm.property import BOUNDS, FAMILIES, HOME_TYPES, PLACEHOLDER_FEE, family_of

Homes = NDArray[np.void]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Keys = NDArray[np.uint64]
# A field's name → its values: a DataFrame, or a dict of lists.
Columns = Mapping[str, Any]

# In these fields 0 means unknown; in the others, NaN does.
IDS = ("city", "hood", "sector", "street", "building", "amenities")
HOME = np.dtype(
    [(name, "<u8") for name in IDS]
    + [(name, "<f4") for name in (*BOUNDS, "kind", "family", "month", "hood_latitude", "hood_longitude")]
)
# The neighbourhood of a home that names one that the model lacks. Real ones are numbered from 2.
UNSEEN = 1
# The fewest listings behind any figure in a shareable model.
SMALLEST_AGGREGATE = 5
# Each fact that a user can leave out, and the fields that go with it.
FIELDS = {
    "property_type": ("kind", "family"),
    "neighborhood": ("hood", "hood_latitude", "hood_longitude"),
    "address": ("street", "sector", "building"),
    "latitude": ("latitude", "longitude"),
    **{name: (name,) for name in BOUNDS if name not in ("area_m2", "latitude", "longitude")},
    "amenities": ("amenities",),
}
# Side of a grid cell, in degrees: about 1 km and 300 m.
CELLS = {"km": 0.01, "block": 0.003}
# In log area: homes of one "size" are within about 20% of its middle.
SIZE_BAND = 0.4


@lru_cache(maxsize=1 << 16)
def address_ids(address: str | None) -> tuple[int, ...]:
    keys = address_keys(address) if isinstance(address, str) else ("", "", "")
    return tuple(
        int.from_bytes(hashlib.blake2b(k.encode(), digest_size=8).digest()) if k else 0 for k in keys
    )


@lru_cache(maxsize=1 << 14)
def amenity_bits(amenities: tuple[str, ...]) -> int:
    return sum(1 << bit for bit, name in enumerate(AMENITIES) if name in amenities)


def encode(columns: Columns, places: Sequence[Place], place_of: Ints) -> Homes:
    """Row i is in `places[place_of[i]]`."""
    homes = np.zeros(len(place_of), HOME)
    for name in (*BOUNDS, "month"):
        homes[name] = np.asarray(columns[name], float)
    for name in ("condo_fee", "iptu"):
        homes[name][homes[name] <= PLACEHOLDER_FEE] = np.nan
    codes = {kind: (code, FAMILIES.index(family_of(kind))) for code, kind in enumerate(HOME_TYPES)}
    kinds = [codes.get(kind, (np.nan, np.nan)) for kind in columns["property_type"]]
    homes["kind"], homes["family"] = np.array(kinds, float).reshape(-1, 2).T
    ids = np.array([address_ids(address) for address in columns["address"]], np.uint64).reshape(-1, 3)
    homes["sector"], homes["street"], homes["building"] = ids.T
    homes["amenities"] = [amenity_bits(amenities) for amenities in columns["amenities"]]
    where = np.array([_where(place) for place in places]).reshape(-1, 4)[place_of]
    homes["city"], homes["hood"], homes["hood_latitude"], homes["hood_longitude"] = where.T
    return homes


def _where(place: Place) -> tuple[float, ...]:
    if hood := place.neighborhood:
        return place.city.id, hood.id, *(hood.centre or (np.nan, np.nan))
    return place.city.id, UNSEEN if place.unknown_name else 0, np.nan, np.nan


def known(homes: Homes, fact: str) -> NDArray[np.bool_]:
    name = FIELDS[fact][0]
    return homes[name] != 0 if name in IDS else ~np.isnan(homes[name])


def forget(homes: Homes, facts: Iterable[str], rows: Any = slice(None)) -> None:
    for fact in facts:
        for name in FIELDS[fact]:
            homes[name][rows] = 0 if name in IDS else np.nan


def group_keys(homes: Homes, groups: Sequence[Sequence[str]]) -> Keys:
    """One column for each group of fields: equal for homes that agree on them, 0 where one is unknown."""
    parts = {name: _part(homes, name) for name in {name for group in groups for name in group}}
    keys = np.empty((len(groups), len(homes)), np.uint64)
    for row, group in enumerate(groups):
        key = homes["city"] + np.uint64(row << 32)
        for name in group:
            key = (key ^ (key >> _HALF)) * _MIX + parts[name]
        keys[row] = ((key ^ (key >> _HALF)) * _MIX) | np.uint64(1 << 63)
        for name in group:
            keys[row][parts[name] == 0] = 0
    return keys.T


_HALF, _MIX = np.uint64(32), np.uint64(0x9E3779B97F4A7C15)


def _part(homes: Homes, name: str) -> Keys:
    if name in IDS:
        return homes[name] * (homes[name] != UNSEEN) if name == "hood" else homes[name]
    if name in CELLS:
        row, column = (
            np.round(-homes[axis].astype(float) / CELLS[name]) for axis in ("latitude", "longitude")
        )
        value = (row + 1e4) * 1e5 + column
    elif name == "size":
        value = np.round(np.log(homes["area_m2"]) / SIZE_BAND)
    else:  # an unknown family is a group of its own: "any type"
        value = np.fmin(homes[name], len(FAMILIES)) if name == "family" else homes[name]
    return np.fmax(value + 1, 0).astype(np.uint64)


def find(table: Keys, keys: Keys) -> Ints:
    """Where each key is in a sorted table that starts with the key 0; 0 for keys that it lacks."""
    at = np.searchsorted(table, keys, "right") - 1
    return at * (table[at] == keys)


def with_any_family(homes: Homes, *columns: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Typed homes a second time without their type, so that aggregates also answer for "any type"."""
    typed = known(homes, "property_type")
    again = homes[typed].copy()  # from a read-only memory map, numpy 2.0 selects read-only rows
    forget(again, ["property_type"])
    return np.concatenate([homes, again]), *(np.concatenate([column, column[typed]]) for column in columns)
