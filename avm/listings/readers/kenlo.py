"""Agency sites built on Kenlo: the listing in `markoVars`."""

from avm.listings.listing import Listing, build
from avm.listings.page import Page, dig, dig_fields, items, json_after
from avm.listings.readers import schema_org
from avm.listings.readers.text import from_page

_FIELDS = {"area_m2": "area", "bedrooms": "bedrooms", "suites": "suites", "bathrooms": "bathrooms",
           "parking": "garages", "condo_fee": "condo_fees", "city": "city", "neighborhood": "neighborhood",
           "state": "state", "description": "listing_description"}  # fmt: skip


def read(page: Page) -> Listing | None:
    state = next(json_after(page.source, r"markoVars\['listing-details-\w{1,20}'\]"), None)
    if not (listing := dig(state, "settings", "listing", 0)):
        return None
    draft = {
        **dig_fields(listing, _FIELDS),
        "address": str(dig(listing, "full_address") or "").split(" - ")[0],
        "amenities": items(listing, "amenities") + items(listing, "condo_amenities"),
        "photos": [dig(photo, "picture_full") for photo in items(listing, "photos")],
    }
    if sale := dig(listing, "sale_price", 0):
        draft |= {"price": sale, "operation": "sale"}
    return build(draft, schema_org.draft(page), from_page(page) | {"condo_fee": None})
