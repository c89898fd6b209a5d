"""Prices, rents and trends of places."""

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
)
from avm.valuation.markets.typical import TypicalHome

__all__ = [
    "Budget",
    "MarketResult",
    "Markets",
    "Order",
    "PlacePrice",
    "PlacePrices",
    "Purchase",
    "Quote",
    "Ranking",
    "Trend",
    "TypicalHome",
]
