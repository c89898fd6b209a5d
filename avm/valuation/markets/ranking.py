"""Which places have evidence enough to be put in order."""

from collections.abc import Sequence

from avm.valuation.markets.results import Order, PlacePrice, Quote
from avm.valuation.submarket import FEW_LISTINGS

# Among hundreds of neighbourhoods, both ends of a ranking fill with thin ones that are there by chance. So it
# asks for the most listings that still leave `WIDE_FIELD` places. A yield has the errors of two estimates.
LEAST_LISTINGS: dict[Order, tuple[int, ...]] = {"price": (30,), "rent": (30,), "yield": (60, 30)}
WIDE_FIELD = 30


def well_evidenced(rows: Sequence[PlacePrice], by: Order, are_cities: bool) -> tuple[int, list[PlacePrice]]:
    """The listings that each place must have, and the places that have them."""

    def with_at_least(least: int) -> list[PlacePrice]:
        return [row for row in rows if all(_has(least, one, are_cities) for one in _quotes_for(by, row))]

    least = next((n for n in LEAST_LISTINGS[by] if len(with_at_least(n)) >= WIDE_FIELD), FEW_LISTINGS)
    return least, with_at_least(least)


def without_thin_quotes(row: PlacePrice) -> PlacePrice:
    """A place that is listed for its rents shows no price that rests on a handful, nor the other way."""
    is_a_city = row.name == row.city
    thin = [name for name in ("sale", "rent") if not _has(FEW_LISTINGS, getattr(row, name), is_a_city)]
    return row.model_copy(update=dict.fromkeys([*thin, "gross_yield_percent"])) if thin else row


def figure(by: Order, row: PlacePrice) -> float:
    if by == "yield":
        return row.gross_yield_percent or 0
    (found,) = _quotes_for(by, row)
    return found.estimate if found else 0


def _has(least: int, found: Quote | None, is_a_city: bool) -> bool:
    """An index gives a city's level, though not its neighbourhoods'."""
    return bool(found and (found.listings >= least or (is_a_city and found.grounding == "reference")))


def _quotes_for(by: Order, row: PlacePrice) -> tuple[Quote | None, ...]:
    return {"price": (row.sale,), "rent": (row.rent,), "yield": (row.sale, row.rent)}[by]
