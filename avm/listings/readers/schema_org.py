"""Chaves na Mão and agency sites: schema.org as JSON-LD or microdata, then OpenGraph."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from selectolax.lexbor import LexborNode

from avm.listings.listing import Draft
from avm.listings.page import Page, dig, items, parse_json, web_url
from avm.places.location import split_location

HOMES = {"Apartment": "apartment", "House": "house", "SingleFamilyResidence": "house"}
SUBJECTS = set(HOMES) | set(
    """Accommodation Residence RealEstateListing Product Offer AggregateOffer Place Property BuyAction
    SellAction RentAction""".split()
)
PRICES = {"PriceSpecification", "UnitPriceSpecification"}
# Only these lead to the listing itself. Others lead to the agency, or to other listings.
INWARD = ("@graph", "mainEntity", "about", "object", "itemOffered", "offers", "priceSpecification")
DEEPEST = 6


def draft(page: Page) -> Draft:
    nodes = [node for root in _roots(page) for node in _subjects(root)]
    first = partial(_first, nodes)
    kinds = (HOMES[kind] for node in nodes for kind in _types(node) if kind in HOMES)
    return {
        **_offer(nodes, page),
        **_address(nodes),
        "property_type": next(kinds, None),
        "area_m2": first("floorSize.value", "floorSize.unitText", "floorSize"),
        "lot_m2": first("lotSize.value", "lotSize"),
        "bedrooms": first("numberOfBedrooms", "numberOfRooms.value", "numberOfRooms"),
        "bathrooms": first("numberOfBathroomsTotal"),
        "latitude": first("geo.latitude", "latitude"),
        "longitude": first("geo.longitude", "longitude"),
        "amenities": _amenities(nodes),
        "description": first("description") or page.meta("og:description"),
        "photos": _photos(first("image") or page.meta("og:image")),
        "url": page.url,
    }


def _first(nodes: list[Any], *paths: str) -> Any:
    values = (dig(node, *path.split(".")) for path in paths for node in nodes)
    return next((value for value in values if value not in (None, "", [])), None)


def _amenities(nodes: list[Any]) -> list[Any]:
    features = (feature for node in nodes for feature in items(node, "amenityFeature"))
    return [dig(feature, "name") for feature in features if dig(feature, "value") is not False]


def _photos(images: Any) -> list[Any]:
    return [dig(image, "url") or image for image in items(images)]


def _offer(nodes: list[Any], page: Page) -> Draft:
    tagged = page.meta("product:price:amount") or page.meta("og:price:amount")
    availability = str(_first(nodes, "availability"))
    return {
        "price": _first(nodes, "price", "lowPrice") or tagged,
        "several": _first(nodes, "lowPrice") != _first(nodes, "highPrice"),
        "ended": "SoldOut" in availability or "Discontinued" in availability,
    }


def _address(nodes: list[Any]) -> Draft:
    """Sites put the neighbourhood, the city or both in any of the three parts."""
    line = _first(nodes, "address.streetAddress", "address")
    stated_region = _first(nodes, "address.addressRegion")
    place = split_location(line if isinstance(line, str) else "")
    locality = split_location(str(_first(nodes, "address.addressLocality") or ""))
    region = split_location(str(stated_region or ""))
    if city := locality.city or region.city:
        neighborhood = place.neighborhood or locality.neighborhood
    else:  # a lone name in the locality is then the city's
        city, neighborhood = place.city or locality.neighborhood, place.neighborhood
    states = (region.state, place.state, locality.state, stated_region)
    state = next(filter(None, states), None)
    return {"address": place.address, "neighborhood": neighborhood, "city": city, "state": state}


def listed_urls(page: Page) -> list[str]:
    """The entries of an ItemList, as search pages have."""
    entries = []
    for root in _roots(page):
        for top in items(root):
            for node in (top, *items(top, "@graph"), dig(top, "mainEntity")):
                if "ItemList" in _types(node):
                    entries += items(node, "itemListElement")
    urls = (web_url(dig(entry, "url") or dig(entry, "item", "url"), page.url) for entry in entries)
    return [url for url in urls if url]


def _types(node: Any) -> set[str]:
    return {str(kind).rsplit("/", 1)[-1] for kind in items(node, "@type")}


def _roots(page: Page) -> Iterator[Any]:
    for script in page.tree.css('script[type="application/ld+json"]')[:50]:
        yield parse_json(script.text())
    for scope in page.tree.css("[itemscope]:not([itemprop])")[:10]:
        yield _microdata(scope)


def _subjects(data: Any, depth: int = 0) -> Iterator[Any]:
    for node in items(data)[:50]:
        if isinstance(node, dict) and depth < DEEPEST:
            is_price = depth > 0 and _types(node) <= PRICES
            wanted = is_price or bool(_types(node) & SUBJECTS)
            if wanted:
                yield node
            if wanted or _types(node) <= {"WebPage", "ItemPage"}:
                for key in INWARD:
                    yield from _subjects(node.get(key), depth + 1)


def _microdata(scope: LexborNode, depth: int = 0) -> dict[str, Any]:
    found: dict[str, Any] = {"@type": scope.attributes.get("itemtype")}
    waiting = list(scope.iter())[::-1]
    while waiting:
        node = waiting.pop()
        name, nested = node.attributes.get("itemprop"), "itemscope" in node.attributes
        if name and name not in found:
            if not nested:
                found[name] = _property_value(node)
            elif depth < DEEPEST:
                found[name] = _microdata(node, depth + 1)
        if not nested:
            waiting += list(node.iter())[::-1]
    return found


def _property_value(node: LexborNode) -> str:
    return node.attributes.get("content") or node.attributes.get("src") or node.text(separator=" ").strip()
