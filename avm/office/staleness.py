"""Whether a file that would replace a source is an older export. Names and file times do not tell.

A source's own file or URL is never doubted: there a home that comes back, or an old price, is news.
"""

from datetime import date

from avm.office.identity import Key
from avm.office.records import OfficeHome
from avm.office.sources import Offer

# The newest listing or two may well end in a week that brings no other.
_FEWEST_MISSING = 3


def seems_older(held: dict[Key, OfficeHome], offers: dict[Key, Offer], today: date) -> bool:
    """It lacks the newest listings, or it undoes changes and tells nothing new."""
    days = (held[key].listed_since if key in held else one.listed_on or today for key, one in offers.items())
    newest = max(days, default=today)
    missing = sum(home.is_listed and home.listed_since > newest for home in held.values())
    undone, has_news = missing, False
    for key, offer in offers.items():
        old = held.get(key)
        is_just_sold = old and (old.basis, offer.basis) == ("asking", "sold")
        if not old or is_just_sold or all(seen.price != offer.price for seen in old.prices):
            has_news = True
        elif old.status == "withdrawn" or (old.price, old.basis) != (offer.price, offer.basis):
            undone += 1
    return missing >= _FEWEST_MISSING or (undone > 0 and not has_news)
