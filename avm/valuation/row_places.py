"""Where a row's home is, whether or not the model covers it."""

import math

from avm.base.arrays import Columns
from avm.base.errors import AvmError
from avm.places.records import City, Place
from avm.places.resolver import Clues, PlaceResolver

_NAMES = ("state", "city", "neighborhood", "address", "cep")


def place_of(places: PlaceResolver, facts: Columns, row: int) -> Place | None:
    point = float(facts["latitude"][row]), float(facts["longitude"][row])
    names = {name: facts[name][row] for name in _NAMES}
    try:
        return places.identify(Clues(**names, point=point if math.isfinite(sum(point)) else None))
    except AvmError:
        return None


def city_label(city: City) -> str:
    """The regions of Brasília are one city."""
    return " - ".join(filter(None, (city.municipality, city.state)))
