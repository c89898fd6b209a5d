"""Chaves na Mão and agency sites: schema.org as JSON-LD or microdata, then OpenGraph."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from selectolax.lexbor import LexborNode

from avm.listings.listing import Draft
from avm.listings.page import Page, dig, items, parse_json, web_url
from avm.places.location import split_location

HOMES = {"Apartment": "apartment", "House": "house", "SingleFamilyResidence": "house"}
SUBJECTS = {
    *HOMES,
    "Accommodation",
    "Residence",
    "RealEstateListing",
    "Product",
    "Offer",
    "AggregateOffer",
    "Place",
    "Property",
    "BuyAction",
    "SellAction",
    "RentAction",
}
# Only these lead to the listing itself. Others lead to the agency, or to other listings.
INWARD = ("@graph", "mainEntity", "about", "object", "itemOffered", "offers", "priceSpecification")
DEEPEST = 6


def draft(page: Page) -> Draft:
    nodes = [node for root in _roots(page) for node in _subjects(root)]
    first = partial(_first, nodes)
    features = (feature for node in nodes for feature in items(node, "amenityFeature"))
    images = items(first("image") or page.meta("og:image"))
    return {
        **_offer(nodes, page),
        **_address(nodes),
        "property_type": next(
            (HOMES[kind] for node in nodes for kind in _types(node) if kind in HOMES), None
        ),
        "area_m2": first("floorSize.value", "floorSize.unitText", "floorSize"),
        "bedrooms": first("numberOfBedrooms", "numberOfRooms.value", "numberOfRooms"),
        "bathrooms": first("numberOfBathroomsTotal"),
        "latitude": first("geo.latitude", "latitude"),
        "longitude": first("geo.longitude", "longitude"),
        "amenities": [dig(feature, "name") for feature in features if dig(feature, "value") is not False],
        "description": first("description") or page.meta("og:description"),
        "photos": [dig(image, "url") or image for image in images],
        "url": page.url,
    }


def _first(nodes: list[Any], *paths: str) -> Any:
    values = (dig(node, *path.split(".")) for path in paths for node in nodes)
    return next((value for value in values if value not in (None, "", [])), None)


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
    line, stated_region = (
        _first(nodes, "address.streetAddress", "address"),
        _first(nodes, "address.addressRegion"),
    )
    place = split_location(line if isinstance(line, str) else "")
    locality = split_location(str(_first(nodes, "address.addressLocality") or ""))
    region = split_location(str(stated_region or ""))
    city = locality.city or region.city
    return {
        "address": place.address,
        "neighborhood": place.neighborhood or (locality.neighborhood if city else None),
        "city": city or place.city or locality.neighborhood,
        "state": region.state or place.state or locality.state or stated_region,
    }


def listed_urls(page: Page) -> list[str]:
    """The entries of an ItemList, as search pages have."""
    lists = [
        node
        for root in _roots(page)
        for top in items(root)
        for node in (top, *items(top, "@graph"), dig(top, "mainEntity"))
    ]
    entries = [
        entry for node in lists if "ItemList" in _types(node) for entry in items(node, "itemListElement")
    ]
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
            wanted = bool(_types(node) & SUBJECTS) or (
                depth > 0 and _types(node) <= {"PriceSpecification", "UnitPriceSpecification"}
            )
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
        if name and name not in found and not nested:
            found[name] = (
                node.attributes.get("content")
                or node.attributes.get("src")
                or node.text(separator=" ").strip()
            )
        elif name and name not in found and depth < DEEPEST:
            found[name] = _microdata(node, depth + 1)
        if not nested:
            waiting += list(node.iter())[::-1]
    return found
