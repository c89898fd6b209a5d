"""When a price can be set against a value, and where it then stands. For listings and tables alike."""

from collections.abc import Sequence
from typing import NamedTuple

from avm.base.message import Message
from avm.home.percentiles import Grade, grade_of, percentile_of
from avm.home.property import Grounding
from avm.home.vocabulary import Operation
from avm.places.records import Place

# A price outside these multiples of the estimate is more often a part payment or a slip than an offer.
WHOLE_PRICE = (0.5, 2.5)
# With no neighbourhood, only a very even city can judge a price.
CITY_WIDE_CONFIDENCE = 85


class Standing(NamedTuple):
    difference_percent: float
    percentile: float
    grade: Grade


def standing_of(price: float, estimate: float, percentile_prices: Sequence[float]) -> Standing:
    percentile = percentile_of(percentile_prices, price)
    return Standing(100 * (price / estimate - 1), percentile, grade_of(percentile))


def objection_to_price(price: float, estimate: float, operation: Operation) -> Message | None:
    if WHOLE_PRICE[0] <= price / estimate <= WHOLE_PRICE[1]:
        return None
    return Message("rent_too_far" if operation == "rent" else "too_far")


def objection_to_value(
    place: Place, grounding: Grounding, same_source_confidence: float, is_known_to_user: bool
) -> Message | None:
    """`is_known_to_user`: it names a neighbourhood and rests on the user's homes, which may know the name."""
    if grounding == "comparables" or is_known_to_user:
        return None
    if place.neighborhood or place.city.is_region:  # a region is as small as a neighbourhood elsewhere
        return None
    return Message("city_wide_verdict") if same_source_confidence < CITY_WIDE_CONFIDENCE else None
