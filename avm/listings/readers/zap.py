"""ZAP and Viva Real, which share one platform. The data is in the strings pushed to `self.__next_f`."""

import re
from typing import Any

from avm.listings.listing import Draft, Listing, Results, build, street
from avm.listings.page import Page, dig, dig_fields, items, json_after, parse_json
from avm.listings.readers.text import from_prose

_NAMES = {"ELECTRONIC_GATE": "electric gate", "CONCIERGE_24H": "doorman", "SAFETY_CIRCUIT": "security",
          "ADULT_GAME_ROOM": "game room", "TOYS_PLACE": "playroom"}  # fmt: skip
_TYPES = {
    "HOME": "house",
    "TWO_STORY_HOUSE": "house",
    "VILLAGE_HOUSE": "house",
    "SHED_DEPOSIT_WAREHOUSE": "commercial",
}
_FIELDS = {
    "state": "address.stateAcronym",
    "city": "address.city",
    "neighborhood": "address.neighborhood",
    "latitude": "address.point.lat address.coordinates.latitude",
    "longitude": "address.point.lon address.coordinates.longitude",
    "area_m2": "amenities.usableAreas",
    "bedrooms": "amenities.bedrooms",
    "bathrooms": "amenities.bathrooms",
    "suites": "amenities.suites",
    "parking": "amenities.parkingSpaces",
    "building_floors": "amenities.floors",
    "title": "title",
    "description": "description",
    "url": "href",
}
_PRICE_FIELDS = {
    "price": "mainValue value",
    "several": "multiplePrices multiple",
    "condo_fee": "condominium",
    "iptu": "iptu",
}
_PUSH = re.compile(r'self\.__next_f\.push\(\[1, ?(?=")')


def read(page: Page) -> Listing | Results | None:
    pushes = (parse_json(page.source, match.end()) for match in _PUSH.finditer(page.source))
    stream = "".join(push for push in pushes if isinstance(push, str))
    for data in json_after(stream, '"pageData'):
        if dig(data, "listing", "address"):
            return _detail(data, stream, page)
    for cards in json_after(stream, '"listings'):
        if dig(cards, 0, "href") and dig(cards, 0, "address"):
            return Results([build(_draft(card)) for card in cards], page.next_url)
    return None


def _detail(data: Any, stream: str, page: Page) -> Listing:
    draft = _draft(data["listing"])
    draft["description"] = _text_of(draft["description"] or data.get("description"), stream)
    own = next((p for p in items(data, "prices") if dig(p, "iptuPeriod") in ("YEARLY", "MONTHLY")), None)
    more = {
        "iptu_period": dig(own, "iptuPeriod").lower() if own else None,
        "suites": dig(data, "listingTrackingData", "suites"),
        "floor": dig(data, "mainAmenities", "unitFloor") or None,
        "ended": dig(data, "statusOptions", "status") not in (None, "ACTIVE"),
        "url": page.url,
    }
    return build(draft, more, from_prose(draft["description"]))


def _text_of(value: Any, stream: str) -> Any:
    """A long text stands apart: "$3c" points at "3c:T<its length in bytes, in hex>,"."""
    if not isinstance(value, str) or not re.fullmatch(r"\$[0-9a-f]{1,6}", value):
        return value
    chunk = re.search(rf"{value[1:]}:T([0-9a-f]{{1,6}}),", stream)
    if not chunk:
        return None
    rest = stream[chunk.end() :].encode(errors="replace")
    return rest[: int(chunk[1], 16)].decode(errors="ignore")


def _draft(listing: Any) -> Draft:
    rental = dig(listing, "business") == "RENTAL"
    prices = _prices(dig(listing, "prices"), rental)
    kind = str(dig(listing, "unitType") or dig(listing, "unitTypes", 0))
    images = items(listing, "imageList") or items(listing, "medias", "images")
    draft = {
        **dig_fields(listing, _FIELDS),
        **dig_fields(prices, _PRICE_FIELDS),
        "operation": "rent" if rental else "sale",
        "property_type": _TYPES.get(kind, kind),
        "daily": dig(prices, "period") in ("DAILY", "WEEKLY"),
        "address": street(dig(listing, "address", "street"), dig(listing, "address", "streetNumber")),
        "amenities": [_NAMES.get(str(name), name) for name in items(listing, "amenities", "values")],
        "photos": [_photo(image) for image in images],
    }
    if dig(prices, "emptyValue"):
        draft["price"] = None
    if dig(listing, "listingType") == "DEVELOPMENT":
        draft["several"] = True
    return draft


def _prices(prices: Any, rental: bool) -> Any:
    """One shape holds the amounts themselves, and the other holds them by operation."""
    if dig(prices, "mainValue"):
        return prices
    return dig(prices, "rental" if rental else "sale") or dig(prices, "rent") or prices


def _photo(image: Any) -> str:
    template = dig(image, "dangerousSrc") or dig(image, "src") or ""
    sizes = {"action": "fit-in", "width": "870", "height": "707", "description": "foto"}
    return re.sub(r"\{(\w+)\}", lambda match: sizes.get(match[1], ""), str(template))
