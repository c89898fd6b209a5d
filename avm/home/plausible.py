"""The figures that a Brazilian home can have. Past them the evidence is at fault, and there is no number."""

from avm.home.vocabulary import Operation

# A year's rent, in percent of the value.
YIELD_BOUNDS = (2.5, 14.0)
# R$/m² of a place's typical home. Cheaper sales are of homes with no title, or of a down payment.
UNIT_PRICE_BOUNDS: dict[Operation, tuple[float, float]] = {"sale": (900, 60_000), "rent": (5, 300)}


def gross_yield(rent: float, value: float) -> float:
    return 100 * 12 * rent / value


def is_plausible_rent(rent: float, value: float) -> bool:
    low, high = YIELD_BOUNDS
    return low <= gross_yield(rent, value) <= high
