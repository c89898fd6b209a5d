"""DFimoveis and its sister site 62imóveis: microdata, and a few labelled lines."""

import re

from avm.listings.listing import Listing, build
from avm.listings.page import Page, text_lines
from avm.listings.readers.text import from_lines, from_page
from avm.listings.url_words import state_in_url

_DEAL = re.compile(r"(?i)(?:venda|aluguel|temporada|lançamento) de")


def read(page: Page) -> Listing | None:
    if not (page.tree.css_first("#id-imovel") and page.tree.css_first('[itemprop="address"]')):
        return None
    city, _, neighborhood = page.text('[itemprop="address"]').partition(" - ")
    details = text_lines(page.text(".details-text", "\n"))
    deal = next(filter(_DEAL.match, details), "")
    draft = {
        "operation": deal,
        "property_type": deal.partition(" de ")[2],
        "several": deal.lower().startswith("lan"),
        "price": page.attribute('[itemprop="price"]', "content") or page.text('[itemprop="price"]'),
        "area_m2": page.text('[itemprop="floorSize"]'),
        "state": page.attribute("[data-uf]", "data-uf") or state_in_url(page.url),
        "city": city,
        "neighborhood": neighborhood,
        "address": page.text("h1").split(" - ")[0],
        "latitude": _coordinate(page, "latitude"),
        "longitude": _coordinate(page, "longitude"),
        "amenities": text_lines(page.text(".feature-itens", "\n")),
        "description": "\n".join(map(page.text, (".assined-imv", "h1 + span", ".item-price"))),
        "photos": [page.meta("og:image")],
        "url": page.url,
    }
    labelled = from_lines(text_lines(page.text(".info-details", "\n")) + details)
    text = from_page(page)
    titled = {name: text.get(name) for name in ("title", "operation", "property_type")}
    return build(draft, labelled | {"price": None}, titled)


def _coordinate(page: Page, axis: str) -> str | None:
    match = re.search(rf"\b{axis} ?= ?(-?[\d.]{{1,25}})", page.source)
    return match[1] if match else None
