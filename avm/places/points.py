"""The point of a CEP, or of a street in its neighbourhood, in the larger cities and on the coast.

It is the middle of a stretch of street, and never a building's. The table has a member for each city.
"""

import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.places import census, tables
from avm.places.census import Quarter
from avm.places.coast import GRID_DEGREES
from avm.places.names import address_keys, name_key
from avm.places.records import KM_PER_DEGREE, Place, Point
from avm_models import POINTS

# Portals and the post draw neighbourhoods differently. A stretch this near to one's centre is taken as in it.
NEAR_KM = 2.0


class _Ceps(NamedTuple):
    """A city's, in order."""

    ceps: Ints
    streets: Ints  # each the `key_number` of its key
    hoods: Ints
    points: Floats


def key_number(key: str) -> int:
    return zlib.crc32(key.encode()) >> 4


def stretches_of(place: Place, address: str | None, cep: str | None) -> Floats:
    """The CEP's point, or else one for each of the street's CEPs in the neighbourhood. There may be none."""
    table = _ceps_in(place.city.name, place.city.state)
    digits = cep.replace("-", "") if cep else ""
    if digits.isdecimal() and len(own := table.points[table.ceps == int(digits)]):
        return own
    if not address:
        return table.points[:0]
    rows = np.flatnonzero(table.streets == key_number(address_keys(address).street))
    points, name = table.points[rows], place.facts["neighborhood"]
    if name and len(named := points[table.hoods[rows] == key_number(name_key(name))]):
        return named
    if place.centre:
        return points[_km(points, place.centre) < NEAR_KM]
    is_short = len(points) and _km(points, points[0]).max() < NEAR_KM
    return points if is_short else points[:0]


def point_of(place: Place, address: str | None, cep: str | None) -> Point | None:
    points = stretches_of(place, address, cep)
    if not len(points):
        return None
    latitude, longitude = np.median(points, axis=0).tolist()
    return latitude, longitude


def points_in(city: str, state: str, neighborhood: str) -> Floats:
    table = _ceps_in(city, state)
    return table.points[table.hoods == key_number(name_key(neighborhood))]


def posted_quarters(city: str, state: str) -> list[Quarter]:
    """Where the census has no neighbourhoods: the post's, with the figures of the tracts under their CEPs."""
    town = census.municipality(city, state)
    if not town:
        return []
    quarters = []
    for region, name, *cells in tables.rows(POINTS, f"quarters/{town.code}"):
        if region in ("", city):
            residents, income, latitude, longitude, ceps = map(float, cells)
            quarters.append(
                Quarter(town, name, residents, None, income, (latitude, longitude), ceps=int(ceps))
            )
    return quarters


@lru_cache(maxsize=512)
def _ceps_in(city: str, state: str) -> _Ceps:
    town = census.municipality(city, state)
    ceps, streets, hoods, *grid = tables.columns(POINTS, f"ceps/{town.code if town else ''}", 5)
    return _Ceps(ceps, streets, hoods, GRID_DEGREES * np.column_stack(grid))


def _km(points: Floats, other: Point | Floats) -> Floats:
    north, east = (points - other).T
    return KM_PER_DEGREE * np.hypot(north, east * np.cos(np.radians(other[0])))
