"""Answers about markets. Money is in reais, a rent is a month's without fees, and percentages run to 100."""

from typing import Literal

from pydantic import Field

from avm.base.result import Result
from avm.home.property import Basis, Grounding
from avm.home.vocabulary import Operation
from avm.places.records import Point
from avm.valuation.markets.typical import TypicalHome
from avm.valuation.timing import IndexUse

Order = Literal["price", "rent", "yield"]


class Quote(Result):
    """What one home costs in one place, and the evidence for it."""

    estimate: float
    low: float = Field(description="With `high`, the range that holds 80% of such homes' prices")
    high: float
    per_m2: float
    listings: int = Field(description="Of apartments or of houses there, as the home is")
    median_per_m2: float | None = Field(description="Of those listings, whatever their size")
    grounding: Grounding
    basis: Basis
    as_of: str


class PlacePrice(Result):
    place: str
    name: str
    city: str
    state: str
    centre: Point | None
    km: float | None = Field(None, description="From the first place, in a list of nearby ones")
    sale: Quote | None
    rent: Quote | None
    gross_yield_percent: float | None


class PlacePrices(Result):
    question: Literal["price", "compare", "nearby"]
    home: TypicalHome
    rows: tuple[PlacePrice, ...]


class Ranking(Result):
    question: Literal["rank"] = "rank"
    within: str | None = Field(description="The city or zone; null when cities are ranked")
    by: Order
    lowest_first: bool
    home: TypicalHome
    rows: tuple[PlacePrice, ...]
    least_listings: int = Field(description="That a place needed, to be ranked")
    ranked: int = Field(description="Places with enough evidence, of which `rows` are the first")
    left_out: int = Field(description="Places that have some listings, but too few")


class Purchase(Result):
    """The largest home whose estimate is within a budget, in one place."""

    place: str
    name: str
    area_m2: float
    quote: Quote
    like_listings: int = Field(description="Listings there of about that size")


class Budget(Result):
    question: Literal["budget"] = "budget"
    amount: float
    operation: Operation
    place: str
    among: int | None = Field(
        None, description="How many places were tried, when several or a zone were named"
    )
    home: TypicalHome = Field(description="Its area, if it has one, is the least that was wanted")
    overall: Purchase | None = Field(description="In the place as a whole; null if that has no one answer")
    rows: tuple[Purchase, ...] = Field(description="Its neighbourhoods, or those near it, largest home first")
    fitting: int = Field(description="Places where such a home fits, of which `rows` have most like it")


class Trend(Result):
    """Nominal, but for `real_change_percent`."""

    question: Literal["trend"] = "trend"
    city: str
    neighborhood: str | None = Field(description="One that was asked about. The index is still its city's")
    operation: Operation
    index_name: str | None = Field(description="Null when the index was learned from the listings")
    index_of: str | None = Field(description="The place whose index stands in, when the city has none")
    given_index: IndexUse | None = Field(
        default=None, description="Whether the user's index was used, or why not. Null when none was given"
    )
    asked_since: str | None
    asked_until: str | None
    first: str
    last: str
    change_percent: float
    inflation_percent: float | None = Field(description="IPCA; null when it does not cover the period")
    real_change_percent: float | None = Field(description="The change after that inflation")
    yearly_percent: float | None = Field(description="Compound; null for less than a year")
    last_12_months_percent: float | None
    points: tuple[tuple[str, float], ...] = Field(description="Each month's index, with the first as 100")
    paid: float | None
    worth_now: float | None = Field(description="`paid` in the first month, moved by the index to the last")


class Trends(Result):
    """Cities over one period, by their change."""

    question: Literal["trends"] = "trends"
    rows: tuple[Trend, ...]


MarketResult = PlacePrices | Ranking | Budget | Trend
