"""QuintoAndar: the state in `__NEXT_DATA__`."""

from typing import Any

from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page, dig, items, parse_json, web_url

SITE = "https://www.quintoandar.com.br"


def read(page: Page) -> Listing | Results | None:
    state = dig(parse_json(page.text("#__NEXT_DATA__")), "props", "pageProps", "initialState")
    context = dig(state, "route", "businessContext")
    if dig(house := dig(state, "house", "houseInfo"), "id"):
        return _listing(house, context, page)
    pages = dig(state, "search", "visibleHouses", "pages")
    shown = (
        [dig(state, "houses", str(id)) for number in pages for id in items(pages, number)]
        if isinstance(pages, dict)
        else []
    )
    return (
        Results([_listing(house, context, page) for house in shown if house], page.next_url)
        if any(shown)
        else None
    )


def _listing(house: Any, context: Any, page: Page) -> Listing:
    for_sale = context == "SALE" or (context != "RENT" and bool(dig(house, "forSale")))
    address = dig(house, "address")
    features = items(house, "amenities") + items(house, "installations")
    status = dig(house, "status")
    return build(
        {
            "operation": "sale" if for_sale else "rent",
            "price": dig(house, "salePrice" if for_sale else "rentPrice"),
            "property_type": str(dig(house, "type"))
            .replace("CasaCondominio", "casa de condomínio")
            .replace("Ou", " "),
            "area_m2": dig(house, "area"),
            **{name: dig(house, name) for name in ("bedrooms", "suites", "bathrooms", "iptu")},
            "parking": items(house, "parkingSpaces") or dig(house, "parkingSpots"),
            "condo_fee": dig(house, "condoPrice"),
            "iptu_period": "monthly",
            "state": dig(address, "stateAcronym"),
            "city": dig(address, "city"),
            "neighborhood": dig(address, "neighborhood") or dig(house, "neighbourhood"),
            "address": dig(address, "street") or dig(address, "address"),
            "latitude": dig(address, "lat"),
            "longitude": dig(address, "lng"),
            "amenities": [dig(item, "text") for item in features if dig(item, "value") == "SIM"],
            "description": dig(house, "remarks"),
            "ended": status not in (None, "publicado"),
            "url": web_url(
                f"/imovel/{dig(house, 'id')}/{'comprar' if for_sale else 'alugar'}", page.url or SITE
            ),
            "photos": [f"{SITE}/img/med/{dig(photo, 'url')}" for photo in items(house, "photos")],
        }
    )
