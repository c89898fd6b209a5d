"""ZAP and Viva Real, which share one platform. The data is in the strings pushed to `self.__next_f`."""

import re
from typing import Any

from avm.listings.listing import Draft, Listing, Results, build, street
from avm.listings.page import Page, dig, items, json_after, parse_json
from avm.listings.readers.text import from_prose

_NAMES = {"ELECTRONIC_GATE": "electric gate", "CONCIERGE_24H": "doorman", "SAFETY_CIRCUIT": "security",
          "ADULT_GAME_ROOM": "game room", "TOYS_PLACE": "playroom"}  # fmt: skip
_TYPES = {
    "HOME": "house",
    "TWO_STORY_HOUSE": "house",
    "VILLAGE_HOUSE": "house",
    "SHED_DEPOSIT_WAREHOUSE": "commercial",
}


def read(page: Page) -> Listing | Results | None:
    pushes = (
        parse_json(page.source, m.end())
        for m in re.finditer(r'self\.__next_f\.push\(\[1, ?(?=")', page.source)
    )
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
    return (
        stream[chunk.end() :].encode(errors="replace")[: int(chunk[1], 16)].decode(errors="ignore")
        if chunk
        else None
    )


def _draft(listing: Any) -> Draft:
    rental = dig(listing, "business") == "RENTAL"
    prices = _prices(dig(listing, "prices"), rental)
    address, rooms = dig(listing, "address"), dig(listing, "amenities")
    kind = str(dig(listing, "unitType") or dig(listing, "unitTypes", 0))
    images = items(listing, "imageList") or items(listing, "medias", "images")
    return {
        "operation": "rent" if rental else "sale",
        "property_type": _TYPES.get(kind, kind),
        "price": None if dig(prices, "emptyValue") else dig(prices, "mainValue") or dig(prices, "value"),
        "several": dig(prices, "multiplePrices")
        or dig(prices, "multiple")
        or dig(listing, "listingType") == "DEVELOPMENT",
        "daily": dig(prices, "period") in ("DAILY", "WEEKLY"),
        "condo_fee": dig(prices, "condominium"),
        "iptu": dig(prices, "iptu"),
        "state": dig(address, "stateAcronym"),
        "city": dig(address, "city"),
        "neighborhood": dig(address, "neighborhood"),
        "address": street(dig(address, "street"), dig(address, "streetNumber")),
        "latitude": dig(address, "point", "lat") or dig(address, "coordinates", "latitude"),
        "longitude": dig(address, "point", "lon") or dig(address, "coordinates", "longitude"),
        "area_m2": dig(rooms, "usableAreas"),
        "parking": dig(rooms, "parkingSpaces"),
        **{name: dig(rooms, name) for name in ("bedrooms", "bathrooms", "suites")},
        "building_floors": dig(rooms, "floors"),
        "amenities": [_NAMES.get(str(name), name) for name in items(rooms, "values")],
        "title": dig(listing, "title"),
        "description": dig(listing, "description"),
        "url": dig(listing, "href"),
        "photos": [_photo(dig(image, "dangerousSrc") or dig(image, "src")) for image in images],
    }


def _prices(prices: Any, rental: bool) -> Any:
    """One shape holds the amounts themselves, and the other holds them by operation."""
    if dig(prices, "mainValue"):
        return prices
    return dig(prices, "rental" if rental else "sale") or dig(prices, "rent") or prices


def _photo(template: Any) -> str:
    sizes = {"action": "fit-in", "width": "870", "height": "707", "description": "foto"}
    return re.sub(r"\{(\w+)\}", lambda match: sizes.get(match[1], ""), str(template or ""))
