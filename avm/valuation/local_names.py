"""A loteamento that no public table has, and that the user's own homes put on the map."""

from dataclasses import replace

import numpy as np

from avm.base.message import Message
from avm.model.model import Estimator
from avm.places.records import Place, km_between
from avm.valuation.place_keys import keys_of


def as_own_homes_place_it(place: Place, estimator: Estimator) -> Place:
    """An unknown name goes where the streets of most homes of that name put them.

    Their residuals are from that neighbourhood's level, so they would mislead from the whole city's.
    """
    own = estimator.own_homes
    if not own:
        return place
    keys = keys_of(place)
    homes = own.homes[(own.homes["hood"] == keys.hood) & (own.homes["market"] == keys.market)]
    centres = np.column_stack([homes["hood_latitude"], homes["hood_longitude"]])
    centres = centres[~np.isnan(centres).any(axis=1)]
    mapped = {hood: hood.centre for hood in place.city.neighborhoods if hood.centre}
    if 2 * len(centres) <= len(homes) or not mapped:
        return place
    distinct, counts = np.unique(centres, axis=0, return_counts=True)
    latitude, longitude = distinct[counts.argmax()].tolist()
    found = Place(place.city, min(mapped, key=lambda hood: km_between((latitude, longitude), mapped[hood])))
    note = Message("own_local_name", name=place.unknown_name, place=found.label)
    return replace(found, notes=(note,), local_name=place.unknown_name)
