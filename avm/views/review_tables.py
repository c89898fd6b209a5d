"""The mispriced listings of a review in cells, for a door that draws tables."""

from typing import TYPE_CHECKING

from avm.base.message import Language, money, rounded, say
from avm.views.cards import CardTable
from avm.views.formats import signed_percent
from avm.views.office_cards import SHOWN

if TYPE_CHECKING:
    from avm.office.listing_review import Review, ReviewedListing


def review_tables(review: "Review", language: Language) -> tuple[CardTable, ...]:
    groups = {
        "review_above": review.graded("above", "well_above"),
        "review_below": review.graded("below", "well_below")[::-1],
    }
    header = tuple(say("review_table_columns", language).split("|"))
    return tuple(
        CardTable(say(key, language), header, tuple(_cells(one, language) for one in listings[:SHOWN]))
        for key, listings in groups.items()
        if listings
    )


def _cells(listing: "ReviewedListing", language: Language) -> tuple[str, ...]:
    name = ", ".join(filter(None, (listing.id, listing.neighborhood or listing.city)))
    if listing.operation == "rent":
        name += f" ({say('review_operation_rent', language)})"
    estimate, suggested = (
        money(rounded(amount), language) if amount else ""
        for amount in (listing.estimate, listing.suggested_price)
    )
    gap = signed_percent(listing.difference_percent or 0, language, 0)
    history = (str(listing.days_listed), str(len(listing.cuts)))
    return name, money(listing.price, language), estimate, gap, suggested, *history
