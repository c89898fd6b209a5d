"""Imovelweb and Wimoveis, which share one platform. The data is in script variables."""

import base64
import re
from typing import Any

from selectolax.lexbor import LexborNode

from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page, dig, items, json_after, web_url
from avm.listings.readers.text import from_lines, from_page
from avm.places.location import split_location

_FEATURES = {"area_m2": "CFT101", "total_area_m2": "CFT100", "bedrooms": "CFT2", "bathrooms": "CFT3",
             "suites": "CFT4", "age": "CFT5", "parking": "CFT7"}  # fmt: skip
_LAYER = {"operation": "operationType", "property_type": "propertyType", "neighborhood": "neighborhood",
          "city": "city", "state": "province"}  # fmt: skip


def read(page: Page) -> Listing | Results | None:
    if match := re.search(r"avisoInfo ?= ?\{", page.source):
        return _detail(page, page.source[match.start() :])
    cards = page.tree.css("[data-to-posting]")
    return Results([_card(card, page) for card in cards], page.next_url) if cards else None


def _quoted(script: str, key: str) -> str | None:
    match = re.search(rf"'{key}' ?: ?'([^']{{0,200}})'", script)
    return match[1] if match else None


def _json(script: str, key: str) -> Any:
    return next(json_after(script, key), None)


def _detail(page: Page, info: str) -> Listing:
    features, layer = _json(page.source, "mainFeatures"), page.source.partition("dataLayerInfo")[2][:3000]
    offers = {
        str(dig(o, "operationType", "name")).lower(): dig(o, "prices", 0, "amount")
        for o in items(_json(info, "'pricesData"))
    }
    operation = "venda" if "venda" in offers else next(iter(offers), None)
    places, location = {}, _json(info, "'location")
    while isinstance(location, dict):
        places[str(location.get("label"))], location = location.get("name"), location.get("parent")
    draft = {
        **{field: dig(features, code, "value") for field, code in _FEATURES.items()},
        "operation": operation,
        "price": offers[operation] if operation else _quoted(info, "price"),
        "condo_fee": _quoted(info, "expenses"),
        "neighborhood": places.get("ZONA"),
        "city": places.get("CIUDAD"),
        "address": dig(_json(info, "'address"), "name"),
        "latitude": _coordinate(page.source, "mapLat"),
        "longitude": _coordinate(page.source, "mapLng"),
        "amenities": re.findall(r"'label': '([^']+)'", str(_json(info, "'generalFeatures"))),
        "description": _json(info, "'description"),
        "ended": _quoted(info, "status") == "OFFLINE",
        "several": _quoted(info, "postingType") == "DEVELOPMENT",
        "photos": [dig(picture, "url730x532") for picture in items(_json(info, "'pictures"))],
        "url": page.url,
    }
    text = from_page(page)
    if features:
        text = {name: text.get(name) for name in ("iptu", "iptu_period", "title")}
    tracked = {field: _quoted(layer, key) for field, key in _LAYER.items()}
    return build(draft, tracked, text | {"price": None})


def _coordinate(source: str, name: str) -> str | None:
    if encoded := re.search(
        rf'{name}Of ?= {{0,3}}"((?:[\w+/]{{4}}){{1,20}}(?:[\w+/]{{2}}==|[\w+/]{{3}}=)?)"', source, re.ASCII
    ):
        return base64.b64decode(encoded[1].replace("_", "/")).decode(errors="replace")
    plain = re.search(rf"'{name}' ?: ?(-?[\d.]{{1,25}})", source)
    return plain[1] if plain else None


def _card(card: LexborNode, page: Page) -> Listing:
    def part(name: str) -> list[str]:
        node = card.css_first(f'[data-qa="{name}"]')
        return node.text(separator="\n", strip=True).split("\n") if node else [""]

    features = part("POSTING_CARD_FEATURES")
    areas = [line for line in features if "m²" in line]
    draft = {
        # Two unlabelled areas are the total, then the usable one. A lone one marked "tot." is the total.
        "area_m2": areas[-1] if areas and "tot" not in areas[-1] else None,
        "price": part("POSTING_CARD_PRICE")[0],
        "condo_fee": part("expensas")[0],
        "operation": " ".join(page.headings),
        "description": " ".join(part("POSTING_CARD_DESCRIPTION")),
        "url": web_url(card.attributes.get("data-to-posting"), page.url),
        **split_location(part("POSTING_CARD_LOCATION")[0])._asdict(),
    }
    return build(draft, from_lines([line for line in features if line not in areas]))
