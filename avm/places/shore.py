"""How far a home is from the sea, by its CEP, its street or its own point."""

import math

import numpy as np

from avm.base.arrays import Columns, Floats
from avm.places import coast, points
from avm.places.records import Place, Point, km_between

# Further than this, the distance says nothing of a price.
REACH_KM = 2.0
# A point further from its neighbourhood's centre, or else its city's, is a slip.
NEIGHBORHOOD_KM, CITY_KM = 8, 70


def home_km(place: Place, address: object, cep: object, latitude: float, longitude: float) -> float:
    """NaN where it is unknown. The street comes first, as a portal's pin is often its neighbourhood's."""
    if not (_text(address) or _text(cep) or math.isfinite(latitude + longitude)) or coast.is_inland(place):
        return math.nan
    stretches = points.stretches_of(place, _text(address), _text(cep))
    if len(stretches):
        return median_km(stretches)
    return coast.km_to_sea((latitude, longitude)) if _is_in(place, (latitude, longitude)) else math.nan


def _is_in(place: Place, point: Point) -> bool:
    if place.centre:
        return km_between(place.centre, point) < NEIGHBORHOOD_KM
    return place.city.centre is not None and km_between(place.city.centre, point) < CITY_KM


def median_km(spots: Floats) -> float:
    return float(np.median([coast.km_to_sea((north, east)) for north, east in spots.tolist()]))


def homes_km(columns: Columns, places: list[Place]) -> Floats:
    """`places` has one for each row."""
    ceps = columns["cep"] if "cep" in columns else [None] * len(places)
    spot = (np.asarray(columns[name], float).tolist() for name in ("latitude", "longitude"))
    found: dict[tuple[object, ...], float] = {}
    distances = []
    for place, address, cep, north, east in zip(places, columns["address"], ceps, *spot, strict=True):
        key = place, _text(address), _text(cep), f"{north},{east}"
        if key not in found:
            found[key] = home_km(place, address, cep, north, east)
        distances.append(found[key])
    return np.array(distances, float)


def _text(cell: object) -> str | None:
    return cell if isinstance(cell, str) else None
