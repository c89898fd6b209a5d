"""OLX: the JSON in `#initial-data`, or a search's in `__NEXT_DATA__`."""

from typing import Any

from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page, dig, dig_fields, items, parse_json
from avm.listings.readers.text import from_prose

_FIELDS = {"area_m2": "size", "bedrooms": "rooms", "bathrooms": "bathrooms", "parking": "garage_spaces",
           "condo_fee": "condominio", "iptu": "iptu", "operation": "real_estate_type"}  # fmt: skip


def read(page: Page) -> Listing | Results | None:
    ad = dig(parse_json(page.attribute("#initial-data", "data-json")), "ad") or parse_json(page.source)
    if dig(ad, "subject") and dig(ad, "listId"):
        return _listing(ad)
    ads = items(parse_json(page.text("#__NEXT_DATA__")), "props", "pageProps", "ads")
    listings = [_listing(ad) for ad in ads if dig(ad, "listId")]
    return Results(listings, page.next_url) if listings else None


def _listing(ad: Any) -> Listing:
    known = {str(dig(item, "name")): dig(item, "value") for item in items(ad, "properties")}
    place = dig(ad, "locationDetails") or dig(ad, "location")
    draft = {
        **dig_fields(known, _FIELDS),
        "property_type": known.get("real_estate_type") or dig(ad, "categoryName"),
        "price": dig(ad, "priceValue"),
        "state": dig(place, "uf"),
        "city": dig(place, "municipality"),
        "neighborhood": dig(place, "neighbourhood"),
        "address": str(dig(place, "address") or "").split(" - ")[0],
        "latitude": dig(place, "mapLati"),
        "longitude": dig(place, "mapLong"),
        "amenities": [known.get("re_features"), known.get("re_complex_features")],
        "title": dig(ad, "subject"),
        "description": dig(ad, "body"),
        "url": dig(ad, "friendlyUrl"),
        "photos": [dig(image, "original") for image in items(ad, "images")],
    }
    fallback = {"property_type": dig(ad, "categoryName"), "operation": dig(ad, "subject")}
    return build(draft, from_prose(dig(ad, "body")), fallback)
