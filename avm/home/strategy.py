"""What to list a home at, to expect and to offer. An asking price moves only the buyer's two figures."""

from typing import TYPE_CHECKING

from pydantic import Field

from avm.base.errors import InputError, NotCovered
from avm.base.message import Message, rounded
from avm.base.result import Result
from avm.home.closing import MEAN_DISCOUNT_PERCENT, MEAN_WHEN_DISCOUNTED_PERCENT, Gap
from avm.home.percentiles import Grade, grade_of

if TYPE_CHECKING:  # an appraisal holds its strategy
    from avm.home.appraisal import Appraisal

# Percentiles. The top of the fair band is the verdict's. The quicker sale's is a convention: no data here
# tells how long a home takes to sell.
MIDDLE, TOP_OF_FAIR, QUICK_SALE = 50, 75, 35
# An opening offer asks for this much more than the usual discount, as the survey's buyers who got one did.
ROOM_PERCENT = MEAN_WHEN_DISCOUNTED_PERCENT - MEAN_DISCOUNT_PERCENT


class PricePoint(Result):
    price: float
    percentile: float = Field(description="Among the appraisal's own prices, with the user's adjustments")


class AskingPrice(PricePoint):
    """Where the price stands against the value with the user's adjustments. A verdict leaves them out."""

    difference_percent: float
    grade: Grade


class Strategy(Result):
    """No figure says how long a sale takes."""

    list_price: PricePoint = Field(description="The value, as an asking price")
    closing_price: PricePoint = Field(description="The list price less the usual discount")
    quick_sale_price: PricePoint = Field(description="What a seller in a hurry would accept")
    opening_offer: PricePoint
    most_supported: PricePoint = Field(description="The most that the evidence supports a buyer's paying")
    discount_percent: float = Field(description="From a list price to its close")
    asking: AskingPrice | None = None
    deal_price: float = Field(description="The closing price, or less if a lower asking price stays")

    def is_overpriced(self) -> bool:
        return bool(self.asking and rounded(self.asking.price) > rounded(self.list_price.price))

    def is_underpriced(self) -> bool:
        return bool(self.asking and rounded(self.asking.price) < rounded(self.list_price.price))


def strategy_of(appraisal: "Appraisal", asking_price: float | None = None) -> Strategy:
    """Raises `NotCovered` for a rent, whose discount is not known. `asking_price` is of the whole home."""
    if not appraisal.closing:
        raise NotCovered(Message("no_rent_discount"), "question")
    if asking_price is not None and not 0 < asking_price < float("inf"):
        raise InputError(Message("asking_price_not_positive"), "asking_price")
    is_of_listings = appraisal.basis == "asking"
    discount = (appraisal.closing if is_of_listings else Gap()).discount_percent
    kept = 1 - discount / 100

    def listed_at(percentile: float) -> float:
        price = appraisal.adjustment_factor() * appraisal.price_at(percentile)
        return price if is_of_listings else price / kept

    list_price = listed_at(MIDDLE)
    closing, asked = list_price * kept, asking_price or list_price
    # A value from deals is already a closing price, so an asking price under it is not discounted again.
    deal = min(closing, asked * kept if is_of_listings else asked)
    most = min(asked, list_price, listed_at(TOP_OF_FAIR) * kept)
    return Strategy(
        list_price=point_of(appraisal, list_price),
        closing_price=point_of(appraisal, closing),
        quick_sale_price=point_of(appraisal, listed_at(QUICK_SALE) * kept),
        opening_offer=point_of(appraisal, min(closing, asked * (kept - ROOM_PERCENT / 100))),
        deal_price=deal,
        most_supported=point_of(appraisal, most),
        discount_percent=discount,
        asking=standing_with_adjustments(appraisal, asking_price) if asking_price else None,
    )


def point_of(appraisal: "Appraisal", price: float) -> PricePoint:
    return PricePoint(price=price, percentile=appraisal.percentile_of(price / appraisal.adjustment_factor()))


def standing_with_adjustments(appraisal: "Appraisal", price: float) -> AskingPrice:
    percentile, value = point_of(appraisal, price).percentile, (appraisal.adjusted or appraisal).estimate
    return AskingPrice(
        price=price,
        percentile=percentile,
        difference_percent=100 * (price / value - 1),
        grade=grade_of(percentile),
    )
