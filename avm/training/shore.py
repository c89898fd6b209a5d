"""How far from the sea a neighbourhood's usual home is. A home's own distance is measured from that."""

import math

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.places import census, coast, points, shore
from avm.places.records import NO_ID, City, Neighborhood, Place, Point

# Homes for sale gather by the beach, so this many listings say more than the neighbourhood's streets do.
ENOUGH_LISTINGS = 15
SAMPLE = 150


def usual_km(state: str, city: str, name: str, centre: Point | None, rows: pd.DataFrame) -> float:
    """NaN inland. `rows` are its listings."""
    place = _place(state, city, name, centre)
    if coast.is_inland(place):
        return math.nan
    sample = rows.iloc[:: len(rows) // SAMPLE + 1]
    listed = shore.homes_km(sample, [place] * len(sample))
    listed, streets = listed[np.isfinite(listed)], points.points_in(city, state, name)
    if len(listed) >= ENOUGH_LISTINGS:
        km = float(np.median(listed))
    elif len(streets):
        km = shore.median_km(streets[:: len(streets) // SAMPLE + 1])
    else:
        km = coast.km_to_sea(centre) if centre else math.nan
    return float(np.minimum(km, shore.REACH_KM))


def listed_km(rows: pd.DataFrame) -> Floats:
    """Of listings in one neighbourhood."""
    state, city, name = rows[["state", "city", "neighborhood"]].iloc[0]
    return shore.homes_km(rows, [_place(state, city, name, None)] * len(rows))


def _place(state: str, city: str, name: str, centre: Point | None) -> Place:
    town = census.municipality(city, state)
    seat = town.centre if town else None
    own = City(id=NO_ID, name=city, state=state, listings=0, centre=seat, neighborhoods=())
    return Place(own, Neighborhood(NO_ID, name, 0, centre))
