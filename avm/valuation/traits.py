"""Screened homes as the records that they are compared by."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np

from avm.base.arrays import Columns, Floats, Keys
from avm.data.privacy import link_key
from avm.data.remarks import up_to_building
from avm.home.facts import FEES, NUMERIC, PLACEHOLDER_FEE, PRICE_BOUNDS
from avm.model.homes import address_ids, amenity_bits, id_keys, identity_keys, numbers_in
from avm.model.traits import Traits, blank_traits
from avm.places.points import point_of
from avm.valuation.place_keys import keys_of
from avm.valuation.screening import Screened
from avm.valuation.submarket import Submarket


def traits_of(screened: Screened, columns: Columns, log_value: Floats) -> Traits:
    """`columns` are those that were screened, and `log_value` is the model's for each home."""
    rows, encoding = screened.rows, screened.estimator.description.manifest.encoding
    traits, columns = blank_traits(len(rows)), screened.aged(columns)
    for name in NUMERIC:
        traits[name] = numbers_in(columns, name, len(columns["area_m2"]))[rows]
    for name in FEES:
        traits[name][~(traits[name] > PLACEHOLDER_FEE)] = np.nan
    if "price" in columns:  # as it was given, so it may be past what a trait can hold
        prices = np.asarray(columns["price"], float)[rows]
        traits["price"] = np.where((prices > 0) & (prices <= PRICE_BOUNDS[1]), prices, np.nan)
    traits["fee_per_m2"] = traits["condo_fee"] / traits["area_m2"]
    traits["level"] = log_value - np.log(traits["area_m2"])
    traits["family"], traits["kind"] = screened.homes["family"], screened.homes["kind"]

    traits["street"], traits["building"] = street_and_building_keys(screened)
    traits["address"] = traits["building"] * (traits["building"] != traits["street"])
    traits["amenities"] = [amenity_bits(encoding.amenities, columns["amenities"][at]) for at in rows.tolist()]
    if "id" in columns:
        traits["id"] = id_keys(columns["id"][at] for at in rows.tolist())
    if "url" in columns:
        traits["link"] = link_keys(columns["url"][at] for at in rows.tolist())
    _add_places(traits, screened, columns)
    return traits


def _add_places(traits: Traits, screened: Screened, columns: Columns) -> None:
    places = [
        keys_of(one.place, one.stand_in.market if one.stand_in else None) for one in screened.submarkets
    ]
    keys = np.array(places, np.uint64).reshape(-1, 3)
    traits["city"], traits["hood"], traits["market"] = keys[screened.submarket_of].T
    figures = np.array([_place_figures(one) for one in screened.submarkets], float).reshape(-1, 3)
    traits["hood_latitude"], traits["hood_longitude"], traits["month"] = figures[screened.submarket_of].T
    traits["spot_latitude"], traits["spot_longitude"] = traits["latitude"], traits["longitude"]
    if screened.estimator.description.manifest.encoding.has_position:
        _add_street_points(traits, screened, columns)


def _add_street_points(traits: Traits, screened: Screened, columns: Columns) -> None:
    located = cache(point_of)
    for home in np.flatnonzero(np.isnan(traits["spot_latitude"])).tolist():
        address, cep = screened.addresses[home], columns["cep"][screened.rows[home]]
        if (address or cep) and (point := located(screened.submarket(home).place, address, cep)):
            traits["spot_latitude"][home], traits["spot_longitude"][home] = point


def link_keys(links: Iterable[object]) -> list[int]:
    return identity_keys(link_key(link) if isinstance(link, str) else None for link in links)


def street_and_building_keys(screened: Screened) -> tuple[Keys, Keys]:
    """Of each address as training cuts it, or a home at "549-B" would miss its own row at "549"."""
    spelling = screened.estimator.description.manifest.encoding.spelling
    cut = {address: address and up_to_building(address) for address in set(screened.addresses)}
    ids = [address_ids(spelling, cut[address]) for address in screened.addresses]
    _, streets, buildings = np.array(ids, np.uint64).reshape(-1, 3).T
    return streets, buildings


def _place_figures(submarket: Submarket) -> tuple[float, ...]:
    return *(submarket.place.centre or (math.nan, math.nan)), submarket.moment.month or math.nan
