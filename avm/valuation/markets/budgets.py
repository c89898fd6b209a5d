"""The area at which a home's estimate meets a budget."""

from collections.abc import Sequence

import numpy as np

from avm.home.vocabulary import Operation
from avm.places.records import Place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.quoting import quote, screen
from avm.valuation.markets.results import Purchase
from avm.valuation.markets.typical import TypicalHome

# From a small studio to a mansion, in steps of about 45%. Between two, log price is near a straight line.
AREAS_M2 = np.geomspace(18, 1200, 12)
# Trees are steps and not lines, so these multiples of that area are tried until one is within the budget.
TRIED = (1.08, 1.03, 1.0, 0.97, 0.94, 0.9, 0.85, 0.78)


def purchases(
    appraiser: Appraiser, operation: Operation, amount: float, places: Sequence[Place], home: TypicalHome
) -> dict[int, Purchase]:
    """By position. A place is left out if the budget is under or over every home known there."""
    areas = _areas_at(appraiser, operation, amount, places, home)
    bought = {}
    for multiple in TRIED:
        left = [at for at in areas if at not in bought]
        if not left:
            break
        tried = [float(int(areas[at] * multiple)) for at in left]
        quotes = quote(appraiser, operation, [places[at] for at in left], home, tried)
        for row, found in quotes.found.items():
            if found.estimate <= amount:
                place = places[left[row]]
                bought[left[row]] = Purchase(
                    place=place.label,
                    name=place.name,
                    area_m2=tried[row],
                    quote=found,
                    like_listings=quotes.like_listings[row],
                )
    return {at: one for at, one in bought.items() if one.area_m2 >= (home.area_m2 or 0)}


def _areas_at(
    appraiser: Appraiser, operation: Operation, amount: float, places: Sequence[Place], home: TypicalHome
) -> dict[int, float]:
    repeated = [place for place in places for _ in AREAS_M2]
    screened = screen(appraiser, operation, repeated, home, np.tile(AREAS_M2, len(places)).tolist())
    if not len(screened.rows):
        return {}
    log_prices = np.full(len(repeated), np.nan)
    log_prices[screened.rows] = appraiser.value(screened).log_value
    areas = {}
    for at, curve in enumerate(log_prices.reshape(len(places), -1)):
        known = ~np.isnan(curve)
        rising = np.maximum.accumulate(curve[known])
        if len(rising) and rising[0] <= np.log(amount) <= rising[-1]:
            areas[at] = float(np.exp(np.interp(np.log(amount), rising, np.log(AREAS_M2[known]))))
    return areas
