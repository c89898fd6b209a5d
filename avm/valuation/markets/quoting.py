"""Valuing one home in many places at once, with the listings behind each value."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from avm.base.arrays import Columns, Floats
from avm.base.errors import AvmError, NotCovered
from avm.base.message import Message
from avm.base.months import month_number, month_text
from avm.home.facts import BOUNDS, FACTS
from avm.home.plausible import gross_yield, is_plausible_rent
from avm.home.vocabulary import Operation
from avm.model.keys import Keyer, find
from avm.places.records import Place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.results import PlacePrice, Quote
from avm.valuation.markets.typical import TypicalHome
from avm.valuation.pricing import DEFAULT_LEVEL
from avm.valuation.screening import Screened


class Quotes(NamedTuple):
    """By the position of each place that was asked for."""

    found: dict[int, Quote]
    like_listings: dict[int, int]  # of about the home's size, and with its bedrooms if it states them
    errors: dict[int, AvmError]


def quote(
    appraiser: Appraiser,
    operation: Operation,
    places: Sequence[Place],
    home: TypicalHome,
    areas: Sequence[float] | None = None,
) -> Quotes:
    """`areas` gives the home another area in each place."""
    screened = screen(appraiser, operation, places, home, areas)
    if not len(screened.rows):
        return Quotes({}, {}, screened.errors)
    values = appraiser.value(screened)
    estimates, (lows, highs) = values.estimate, values.range(DEFAULT_LEVEL)
    of_family = _group_stats(screened)
    of_size = _group_stats(screened, "size", *(() if home.bedrooms is None else ("bedrooms",)))
    found, like_listings = {}, {}
    errors = dict(screened.errors)
    for at, row in enumerate(screened.rows.tolist()):
        submarket = screened.submarkets[screened.submarket_of[at]]
        if _is_another(places[row], submarket.place):
            names = {"name": places[row].name, "city": submarket.place.city.name}
            errors[row] = NotCovered(Message("no_market_for", hint="", **names))
            continue
        count, _, median, _ = of_family[at].tolist()
        month = submarket.moment.month
        like_listings[row] = int(of_size[at, 0])
        found[row] = Quote(
            estimate=estimates[at],
            low=lows[at],
            high=highs[at],
            per_m2=estimates[at] / screened.homes["area_m2"][at],
            listings=int(count),
            median_per_m2=median * math.exp(submarket.moment.growth) if count else None,
            grounding=submarket.grounding,
            basis=screened.estimator.basis,
            as_of="undated" if month is None else month_text(month),
        )
    return Quotes(found, like_listings, errors)


def _is_another(place: Place, resolved: Place) -> bool:
    """Whether its name leads to another neighbourhood, which would then be listed twice."""
    own, other = place.neighborhood, resolved.neighborhood
    return bool(own and other and own.id != other.id)


def screen(
    appraiser: Appraiser,
    operation: Operation,
    places: Sequence[Place],
    home: TypicalHome,
    areas: Sequence[float] | None = None,
) -> Screened:
    return appraiser.screen_for(operation)(_columns(places, home, areas))


def place_prices(
    appraiser: Appraiser, places: Sequence[Place], home: TypicalHome
) -> tuple[list[PlacePrice], dict[int, AvmError]]:
    """A row for each place, and why the model's main operation could not value some."""
    quotes = {operation: quote(appraiser, operation, places, home) for operation in appraiser.operations}
    sales, rents = (quotes[name].found if name in quotes else {} for name in ("sale", "rent"))
    rows = [_row(place, sales.get(at), rents.get(at)) for at, place in enumerate(places)]
    return rows, quotes[appraiser.operations[0]].errors


def _row(place: Place, sale: Quote | None, rent: Quote | None) -> PlacePrice:
    if sale and rent and not is_plausible_rent(rent.estimate, sale.estimate):
        rent = None
    return PlacePrice(
        place=place.label,
        name=place.name,
        city=place.city.name,
        state=place.city.state,
        centre=(place.neighborhood or place.city).centre,
        sale=sale,
        rent=rent,
        gross_yield_percent=gross_yield(rent.estimate, sale.estimate) if sale and rent else None,
    )


def _columns(places: Sequence[Place], home: TypicalHome, areas: Sequence[float] | None) -> Columns:
    month = month_number(home.date) if home.date else math.nan
    unknown = {name: math.nan if name in BOUNDS else None for name in FACTS}
    facts = unknown | {"month": month, "amenities": ()} | home.stated()
    columns: dict[str, Any] = {name: [value] * len(places) for name, value in facts.items()}
    for name in ("state", "city", "neighborhood"):
        columns[name] = [place.facts[name] for place in places]
    if areas is not None:
        columns["area_m2"] = list(areas)
    return columns


def _group_stats(screened: Screened, *alike_in: str) -> Floats:
    """For each home, the count and the quartiles of R$/m² of its family's listings in its place."""
    groups = screened.estimator.groups
    keys = Keyer(groups.manifest.encoding, groups.manifest.groups)(screened.homes)
    has_neighborhood = np.array([bool(one.place.neighborhood) for one in screened.submarkets])
    in_neighborhood = has_neighborhood[screened.submarket_of]
    stats = np.zeros((len(keys), 4))
    for column, group in enumerate(groups.manifest.groups):
        if set(group.fields) - {"hood"} == {"family", *alike_in}:
            rows = in_neighborhood == ("hood" in group.fields)
            stats[rows] = groups.stats[find(groups.keys, keys[rows, column])]
    return stats
