"""Prices, rents and trends of places."""

from avm.valuation.markets.closing import Closing
from avm.valuation.markets.markets import Markets
from avm.valuation.markets.results import (
    Budget,
    MarketResult,
    Order,
    PlacePrice,
    PlacePrices,
    Purchase,
    Quote,
    Ranking,
    Trend,
    Trends,
)
from avm.valuation.markets.typical import TypicalHome

__all__ = [
    "Budget",
    "Closing",
    "MarketResult",
    "Markets",
    "Order",
    "PlacePrice",
    "PlacePrices",
    "Purchase",
    "Quote",
    "Ranking",
    "Trend",
    "Trends",
    "TypicalHome",
]
