"""QuintoAndar: the state in `__NEXT_DATA__`."""

from typing import Any

from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page, dig, dig_fields, items, parse_json, web_url

SITE = "https://www.quintoandar.com.br"
_FIELDS = {
    "area_m2": "area",
    "bedrooms": "bedrooms",
    "suites": "suites",
    "bathrooms": "bathrooms",
    "condo_fee": "condoPrice",
    "iptu": "iptu",
    "state": "address.stateAcronym",
    "city": "address.city",
    "neighborhood": "address.neighborhood neighbourhood",
    "address": "address.street address.address",
    "latitude": "address.lat",
    "longitude": "address.lng",
    "furnished": "isFurnished hasFurniture",
    "description": "remarks",
}


def read(page: Page) -> Listing | Results | None:
    state = dig(parse_json(page.text("#__NEXT_DATA__")), "props", "pageProps", "initialState")
    context = dig(state, "route", "businessContext")
    if dig(house := dig(state, "house", "houseInfo"), "id"):
        return _listing(house, context, page)
    pages = dig(state, "search", "visibleHouses", "pages")
    if not isinstance(pages, dict):
        return None
    houses = [dig(state, "houses", str(id)) for number in pages for id in items(pages, number)]
    listings = [_listing(house, context, page) for house in houses if house]
    return Results(listings, page.next_url) if listings else None


def _listing(house: Any, context: Any, page: Page) -> Listing:
    is_for_sale = context == "SALE" or (context != "RENT" and dig(house, "forSale"))
    if is_for_sale:
        operation, price, verb = "sale", "salePrice", "comprar"
    else:
        operation, price, verb = "rent", "rentPrice", "alugar"
    kind = str(dig(house, "type")).replace("CasaCondominio", "casa de condomínio")
    features = items(house, "amenities") + items(house, "installations")
    draft = {
        **dig_fields(house, _FIELDS),
        "operation": operation,
        "price": dig(house, price),
        "property_type": kind.replace("Ou", " "),
        "parking": items(house, "parkingSpaces") or dig(house, "parkingSpots"),
        "iptu_period": "monthly",
        "amenities": [dig(item, "text") for item in features if dig(item, "value") == "SIM"],
        "ended": dig(house, "status") not in (None, "publicado"),
        "url": web_url(f"/imovel/{dig(house, 'id')}/{verb}", page.url or SITE),
        "photos": [f"{SITE}/img/med/{dig(photo, 'url')}" for photo in items(house, "photos")],
    }
    return build(draft)
