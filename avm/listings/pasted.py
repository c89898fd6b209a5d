"""A listing as it was read, with what a `Listing` cannot hold; and how typed or pasted text becomes one."""

from collections.abc import Sequence
from typing import NamedTuple

from avm.base.errors import AvmError
from avm.base.message import Message
from avm.home.facts import RENT_BOUNDS
from avm.listings.listing import Draft, Listing, build
from avm.reading.codes import code_in
from avm.reading.free_text import Reading

# A debt over this share of the price is a loan that the buyer may be left with, not a late fee.
LARGE_DEBT = 0.1


class Seen(NamedTuple):
    listing: Listing
    notes: Sequence[Message] = ()
    doubts: Sequence[AvmError] = ()
    in_full: bool = True  # False when its own words could not be read
    is_typed: bool = False  # the user wrote or pasted it, and so can answer a question about it
    code: str | None = None  # the advertiser's


def seen_in(draft: Draft) -> Seen:
    """`draft` is from `avm.listings.readers.text`."""
    reading: Reading = draft["reading"]
    kept = {name: draft.get(name) for name in ("cep", "area_kind", "date") if draft.get(name)}
    if "\n" not in draft["description"]:  # a single line is no title
        kept["title"] = None
    listing, notes = build(draft).model_copy(update=kept), list(draft["notes"])
    if obstacle := _obstacle(reading, listing):
        listing = listing.with_obstacle(obstacle)
    elif reading.rent_includes_fees and listing.operation == "rent":
        listing = _without_fees(listing, notes)
    return Seen(listing, notes, draft["doubts"], is_typed=True, code=code_in(draft["description"]))


def _obstacle(reading: Reading, listing: Listing) -> str | None:
    """The roles of a text's sums show what its words alone do not."""
    if reading.operation == "daily":
        return "daily_let"
    if listing.obstacle == "no_price" and reading.money:
        return "no_asking_price"
    has_debt = listing.price and reading.money.get("debt", 0) > LARGE_DEBT * listing.price
    if has_debt and listing.operation == "sale":
        return "key_money"
    return listing.obstacle


def _without_fees(listing: Listing, notes: list[Message]) -> Listing:
    """Rents are compared without fees, so a package can be judged only if its fees are stated."""
    total, fees = listing.price or 0, listing.monthly_fees()
    if not listing.condo_fee or listing.has_iptu_of_unknown_period() or total - fees < RENT_BOUNDS[0]:
        return listing.with_obstacle("rent_with_fees")
    notes.append(Message("fees_taken_out", total=total, fees=fees))
    return listing.model_copy(update={"price": total - fees})
