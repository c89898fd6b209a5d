"""Screened homes as the records that they are compared by."""

import math
from collections.abc import Iterable

import numpy as np

from avm.base.arrays import Columns, Floats
from avm.data.privacy import link_key
from avm.home.facts import BOUNDS, FEES, PLACEHOLDER_FEE
from avm.model.homes import address_ids, amenity_bits, identity_keys
from avm.model.traits import Traits, blank_traits
from avm.places.names import name_key
from avm.valuation.screening import Screened
from avm.valuation.submarket import Submarket


def traits_of(screened: Screened, columns: Columns, log_value: Floats) -> Traits:
    """`columns` are those that were screened, and `log_value` is the model's for each home."""
    rows, encoding = screened.rows, screened.estimator.description.manifest.encoding
    traits = blank_traits(len(rows))
    for name in (*BOUNDS, "price"):
        if name in columns:
            traits[name] = np.asarray(columns[name], float)[rows]
    for name in FEES:
        traits[name][~(traits[name] > PLACEHOLDER_FEE)] = np.nan
    traits["price"][~(traits["price"] > 0)] = np.nan
    traits["fee_per_m2"] = traits["condo_fee"] / traits["area_m2"]
    traits["level"] = log_value - np.log(traits["area_m2"])
    traits["family"], traits["kind"] = screened.homes["family"], screened.homes["kind"]

    ids = [address_ids(encoding.spelling, address) for address in screened.addresses]
    _, traits["street"], traits["building"] = np.array(ids, np.uint64).reshape(-1, 3).T
    traits["address"] = traits["building"] * (traits["building"] != traits["street"])
    traits["amenities"] = [amenity_bits(encoding.amenities, columns["amenities"][at]) for at in rows.tolist()]
    if "id" in columns:
        traits["id"] = identity_keys(columns["id"][at] for at in rows.tolist())
    if "url" in columns:
        traits["link"] = link_keys(columns["url"][at] for at in rows.tolist())

    keys = np.array([identity_keys(_place_names(one)) for one in screened.submarkets], np.uint64).reshape(
        -1, 3
    )
    traits["city"], traits["hood"], traits["market"] = keys[screened.submarket_of].T
    figures = np.array([_place_figures(one) for one in screened.submarkets], float).reshape(-1, 3)
    traits["hood_latitude"], traits["hood_longitude"], traits["month"] = figures[screened.submarket_of].T
    return traits


def link_keys(links: Iterable[object]) -> list[int]:
    return identity_keys(link_key(link) if isinstance(link, str) else None for link in links)


def _place_names(submarket: Submarket) -> tuple[str, str, str]:
    """Of the city, the neighbourhood and the market. With none named, a region is the neighbourhood."""
    place, name = submarket.place, submarket.place.facts["neighborhood"]
    city = f"{place.city.municipality} {place.city.state}"
    hood = f"{place.city.name} {name_key(name or '')}" if name or place.city.is_region else ""
    return city, hood, f"{city} {name_key(submarket.stand_in.market)}" if submarket.stand_in else city


def _place_figures(submarket: Submarket) -> tuple[float, ...]:
    return *(submarket.place.centre or (math.nan, math.nan)), submarket.moment.month or math.nan
