"""Which listings a deal closes, whether a member recorded it or a table of deals has it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from avm.base.folding import code_key
from avm.office import identity
from avm.office.records import ANOTHER_DEAL, RECORDED_DEALS, OfficeHome
from avm.office.sources import Offer

# A CRM may list a home until its deed is signed. One that is listed anew after that is back on the market.
_CLOSING_DAYS = 120


def place_among(
    homes: Sequence[OfficeHome], code: str, deal: Offer, today: date
) -> tuple[str, OfficeHome | None]:
    """The key to record it under, and the deal that it corrects. `homes` are those with its code.

    Two sources may give one code to two homes, and a home may be let again. Both deals then stay.
    """
    homes = [home for home in homes if home.operation == deal.operation]
    recorded = {home.key: home for home in homes if home.source == RECORDED_DEALS}
    is_shared = sum(home.basis == "asking" for home in homes) > 1
    key, number = code, 1
    while old := recorded.get(key):
        is_same_home = not is_shared or (
            identity.is_same_size(old, deal) and identity.is_same_place(old, deal)
        )
        if is_same_home and _is_recent(old, today):
            break
        number += 1
        key = f"{code}{ANOTHER_DEAL}{number}"
    return key, old


def closed_listings(
    homes: Sequence[OfficeHome], before: Sequence[OfficeHome], today: date
) -> list[tuple[OfficeHome, OfficeHome]]:
    """Each active listing with its deal: a recent one, or one that closed it `before`, at the same price."""
    was_closed = {(one.source, one.id, one.operation): one.price for one in before if one.status == "closed"}
    by_code = defaultdict(list)
    for home in homes:
        if home.basis == "asking":
            by_code[code_key(home.id), home.operation].append(home)
    closed = {}
    for deal in homes:
        if deal.basis == "sold":
            for listing in _of_the_deal(by_code[code_key(deal.id), deal.operation], deal):
                key = (listing.source, listing.id, listing.operation)
                holds = _is_recent(deal, today) or was_closed.get(key) == listing.price
                if holds and listing.is_listed and not _was_listed_after(listing, deal):
                    closed[key] = (listing, deal)
    return list(closed.values())


def _of_the_deal(listings: list[OfficeHome], deal: OfficeHome) -> list[OfficeHome]:
    """Agencies use the same codes. A member chose the listing, though chat may name its place otherwise."""
    alike = [listing for listing in listings if identity.is_same_size(listing, deal)]
    in_place = [listing for listing in alike if identity.is_same_place(listing, deal)]
    return in_place or (alike if deal.source == RECORDED_DEALS else [])


def _is_recent(deal: OfficeHome, today: date) -> bool:
    """A table may go back years, so its deals count from their own month."""
    day = deal.last_seen if deal.source == RECORDED_DEALS else _month_of(deal)
    return (today - day).days <= _CLOSING_DAYS


def _was_listed_after(listing: OfficeHome, deal: OfficeHome) -> bool:
    return listing.listed_on is not None and listing.listed_on.replace(day=1) > _month_of(deal)


def _month_of(deal: OfficeHome) -> date:
    """Its first day. An undated deal is of the month in which it was first read."""
    month = deal.facts.get("date") or deal.first_seen.isoformat()
    return date.fromisoformat(f"{month[:7]}-01")
