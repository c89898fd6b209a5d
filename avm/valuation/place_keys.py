"""The keys by which a user's homes are filed under their cities and neighbourhoods."""

from typing import NamedTuple

from avm.model.homes import hashed
from avm.places.names import name_key
from avm.places.records import Place


class PlaceKeys(NamedTuple):
    """Hashes, with 0 for unknown. Model files hold them, so they must never change."""

    city: int
    hood: int
    market: int


def city_key(municipality: str, state: str) -> int:
    return _key(f"{municipality} {state}")


def keys_of(place: Place, market: str | None = None) -> PlaceKeys:
    """With no neighbourhood named, a region is one. `market` is a stand-in's; any other is its whole city."""
    town, name = place.city, place.local_name or place.facts["neighborhood"]
    city = city_key(town.municipality, town.state)
    return PlaceKeys(
        city=city,
        hood=_key(f"{town.name} {name_key(name or '')}") if name or town.is_region else 0,
        market=_key(f"{town.municipality} {town.state} {name_key(market)}") if market else city,
    )


def _key(text: str) -> int:
    return hashed(text.strip().casefold())
