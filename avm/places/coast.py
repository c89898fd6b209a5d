"""How far a point is from the sea. The table lacks bays that lie inside one municipality."""

import itertools
import math
from functools import lru_cache

import numpy as np

from avm.base.arrays import Floats
from avm.base.once import loaded_once
from avm.places import tables
from avm.places.records import KM_PER_DEGREE, Place, Point
from avm_models import COAST

# The table has a member for each square of the map. A square and those around it reach 45 km from a point.
TILE_DEGREES = 0.5
GRID_DEGREES = 0.0002
# From a centre. They leave room for the bays that the table lacks, and for a town whose seat is inland.
INLAND_NEIGHBORHOOD_KM = 20
INLAND_CITY_KM = 40
# With this many listings a neighbourhood's centre is sure, and it needs less room: about its own radius.
SURE_CENTRE_LISTINGS = 100
SURELY_INLAND_KM = 3
# The table is drawn from municipal borders, so it lacks the shores that face the same municipality.
UNDRAWN_BAYS = ("Florianópolis - SC", "Salvador - BA", "Vitória - ES", "São Luís - MA")


@lru_cache(maxsize=1 << 16)
def km_to_sea(point: Point) -> float:
    """Infinite, far inland."""
    latitudes, longitudes = _coast_around(*tile_of(point))
    if not len(latitudes):
        return math.inf
    north, east = latitudes - point[0], (longitudes - point[1]) * math.cos(math.radians(point[0]))
    return KM_PER_DEGREE * math.sqrt((north * north + east * east).min())


def is_inland(place: Place) -> bool:
    """False off the map. A little-listed neighbourhood's centre can be amiss, so its city's must agree."""
    if not place.city.centre:
        return False
    km = km_to_sea(place.city.centre)
    if not place.centre:
        return km > INLAND_CITY_KM
    if place.listings >= SURE_CENTRE_LISTINGS and place.city.label not in UNDRAWN_BAYS:
        return km_to_sea(place.centre) > SURELY_INLAND_KM
    return min(km, km_to_sea(place.centre)) > INLAND_NEIGHBORHOOD_KM


def tile_of(point: Point) -> tuple[int, int]:
    return math.floor(point[0] / TILE_DEGREES), math.floor(point[1] / TILE_DEGREES)


@loaded_once
def _coast_around(row: int, column: int) -> Floats:
    tiles = itertools.product(range(row - 1, row + 2), range(column - 1, column + 2))
    return GRID_DEGREES * np.hstack([tables.columns(COAST, f"{r},{c}", 2) for r, c in tiles])
