"""Rents that agree with values: each is moved toward what the same home's sale value implies."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.home.property import Family, family_of
from avm.model.about import Coverage
from avm.model.homes import Homes
from avm.model.model import Estimator
from avm.model.yields import Opinion
from avm.valuation.submarket import Submarket, has_no_number


class Agreement(NamedTuple):
    """An entry for each home."""

    shift: Floats  # in log rent
    log_value: Floats  # for sale; NaN where none speaks for the rent


class _Route(NamedTuple):
    family: Family
    rent_market: int
    sale_market: int


def agreement(rent: Estimator, homes: Homes, submarkets: list[Submarket], submarket_of: Ints) -> Agreement:
    """By the model's own sale value, so that a user's sales move no rent."""
    found = Agreement(np.zeros(len(homes)), np.full(len(homes), np.nan))
    yields = rent.description.yields
    sale = rent.for_sale if yields else None
    if not (yields and sale):
        return found
    routes: dict[_Route, list[int]] = defaultdict(list)
    for number, submarket in enumerate(submarkets):
        if route := _route(rent, sale, submarket):
            routes[route].append(number)
    for route, numbers in routes.items():
        rows = np.flatnonzero(np.isin(submarket_of, numbers))
        some, curve = homes[rows], yields.curves[route.family]
        own = Opinion.of(rent.market(route.rent_market).pricer, some)
        value = Opinion.of(sale.market(route.sale_market).pricer, some)
        implied = curve.log_rent(some["city"], value.plain, some["area_m2"])
        found.shift[rows] = yields.share(value.listings, own.listings) * (implied - own.plain)
        found.log_value[rows] = value.plain + value.effects
    return found


def _route(rent: Estimator, sale: Estimator, submarket: Submarket) -> _Route | None:
    """None where there is no yield, or no sale value. A home of no stated type takes the flats' yield."""
    yields, place = rent.description.yields, submarket.place
    family = family_of(submarket.home_type or "apartment")
    curve, coverage = yields and yields.curves.get(family), sale.description.cities.get(place.city.id)
    if submarket.stand_in or not (curve and coverage and place.city.id in curve.levels):
        return None
    market = _sale_market(coverage, submarket, family)
    return None if market is None else _Route(family, submarket.coverage.market, market)


def _sale_market(coverage: Coverage, submarket: Submarket, family: Family) -> int | None:
    place, speaking = submarket.place, coverage.of_family(family)
    if not speaking or has_no_number(place, coverage, submarket.home_type):
        return None
    if place.neighborhood and place.neighborhood.id in speaking.families[family].unsupported:
        return None
    return speaking.market
