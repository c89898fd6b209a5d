"""Homes as one numpy record each. Training and appraising both start from these."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Columns, Flags, Floats, Ints
from avm.base.folding import code_key
from avm.home.facts import FEES, GRADES
from avm.model.manifest import IDS, SEA_KM, Encoding
from avm.places import shore
from avm.places.records import Place
from avm.places.spelling import Spelling

Homes = NDArray[np.void]
# The neighbourhood of a home that names one that the model lacks. Real ones are numbered from 2.
UNSEEN = 1
# The facts that take other fields than their own name. The first field tells whether the fact is known.
_FIELDS = {
    "property_type": ("kind", "family"),
    "neighborhood": ("hood",),
    "address": ("street", "sector", "building"),
    "latitude": ("latitude", "longitude"),
}


def encode(encoding: Encoding, columns: Columns, places: Sequence[Place], place_of: Ints) -> Homes:
    """Row i is in `places[place_of[i]]`."""
    homes = np.zeros(len(place_of), encoding.dtype)
    for name in (*encoding.facts, "month"):
        homes[name] = numbers_in(columns, name, len(homes))
    for name in FEES:
        homes[name][homes[name] <= encoding.placeholder_fee] = np.nan

    codes = [encoding.types.get(kind, (math.nan, math.nan)) for kind in columns["property_type"]]
    homes["kind"], homes["family"] = np.array(codes, float).reshape(-1, 2).T
    ids = [address_ids(encoding.spelling, address) for address in columns["address"]]
    homes["sector"], homes["street"], homes["building"] = np.array(ids, np.uint64).reshape(-1, 3).T
    homes["amenities"] = [amenity_bits(encoding.amenities, names) for names in columns["amenities"]]

    fields = ("city", "hood", *encoding.place_fields)
    by_place = np.array([_place_fields(encoding, place) for place in places], float)
    for name, values in zip(fields, by_place.reshape(-1, len(fields))[place_of].T, strict=True):
        homes[name] = values
    _count_once(encoding, homes)
    if encoding.has_position:
        km = shore.homes_km(columns, [places[at] for at in place_of.tolist()])
        # Far from the sea in a neighbourhood that is by it, a home is worth less than the usual one there.
        is_telling = (km < shore.REACH_KM) | (np.isfinite(km) & (homes["hood_sea_km"] < shore.REACH_KM))
        homes[SEA_KM] = np.where(is_telling, km, np.nan)
    return homes


def _count_once(encoding: Encoding, homes: Homes) -> None:
    """An amenity that the model also has as a fact, as furniture, counts only as the fact."""
    for name in set(encoding.amenities).intersection(encoding.facts):
        bit = np.uint64(amenity_bits(encoding.amenities, (name,)))
        is_listed = (homes["amenities"] & bit) != 0
        homes[name][is_listed & np.isnan(homes[name])] = GRADES[name][True]
        homes["amenities"] &= ~bit


def numbers_in(columns: Columns, name: str, count: int) -> Floats:
    """A fact's column, with a grade as its code. NaN is unknown, and so is a fact that has no column."""
    if name not in columns:
        return np.full(count, np.nan)
    values = columns[name]
    if name in GRADES and np.asarray(values).dtype.kind != "f":
        values = [GRADES[name].get(value, math.nan) for value in values]
    return np.asarray(values, float)


def _place_fields(encoding: Encoding, place: Place) -> list[float | None]:
    city, hood = place.city, place.neighborhood
    if hood:
        return [city.id, hood.id, *(hood.centre or (None, None)), *hood.figures, *city.figures]
    unknown = [None] * (2 + len(encoding.hood_figures))
    return [city.id, UNSEEN if place.unknown_name else 0, *unknown, *city.figures]


@lru_cache(maxsize=1 << 16)
def address_ids(spelling: Spelling, address: str | None) -> tuple[int, ...]:
    """Of the sector, the street and the building."""
    if not isinstance(address, str):
        return 0, 0, 0
    return tuple(map(hashed, spelling.address_keys(address)))


def hashed(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest()) if key else 0


def id_keys(codes: Iterable[object]) -> list[int]:
    """With 0 for none."""
    return [hashed(code_key(code)) if isinstance(code, str) else 0 for code in codes]


def identity_keys(texts: Iterable[object]) -> list[int]:
    """Of names or links, with 0 for none."""
    return [hashed(text.strip().casefold()) if isinstance(text, str) else 0 for text in texts]


@lru_cache(maxsize=1 << 14)
def amenity_bits(by_bit: tuple[str, ...], amenities: tuple[str, ...]) -> int:
    return sum(1 << bit for bit, name in enumerate(by_bit) if name in amenities)


def fields_of(homes: Homes, fact: str) -> list[str]:
    """None, for a fact that is newer than the model."""
    present = homes.dtype.names or ()
    if fact == "neighborhood":
        return [name for name in present if name.startswith("hood")]
    return [name for name in _FIELDS.get(fact, (fact,)) if name in present]


def known(homes: Homes, fact: str) -> Flags:
    name = _FIELDS.get(fact, (fact,))[0]
    if name not in (homes.dtype.names or ()):
        return np.zeros(len(homes), bool)
    return homes[name] != 0 if name in IDS else ~np.isnan(homes[name])


def forget(homes: Homes, facts: Iterable[str], rows: Any = slice(None)) -> None:
    for fact in facts:
        for name in fields_of(homes, fact):
            homes[name][rows] = 0 if name in IDS else np.nan
