"""DFimoveis and its sister site 62imóveis: microdata, and a few labelled lines."""

import re

from avm.listings.listing import Listing, build
from avm.listings.page import Page, text_lines
from avm.listings.readers.text import from_lines, from_page
from avm.listings.url_words import state_in_url


def read(page: Page) -> Listing | None:
    if not (page.tree.css_first("#id-imovel") and page.tree.css_first('[itemprop="address"]')):
        return None
    city, _, neighborhood = page.text('[itemprop="address"]').partition(" - ")
    details = text_lines(page.text(".details-text", "\n"))
    deal = next(
        (line for line in details if re.match(r"(?i)(?:venda|aluguel|temporada|lançamento) de", line)), None
    )
    point = (re.search(rf"\b{axis} ?= ?(-?[\d.]{{1,25}})", page.source) for axis in ("latitude", "longitude"))
    latitude, longitude = (match[1] if match else None for match in point)
    draft = {
        "operation": deal,
        "property_type": deal and deal.partition(" de ")[2],
        "several": deal and deal.lower().startswith("lan"),
        "price": page.attribute('[itemprop="price"]', "content") or page.text('[itemprop="price"]'),
        "area_m2": page.text('[itemprop="floorSize"]'),
        "state": page.attribute("[data-uf]", "data-uf") or state_in_url(page.url),
        "city": city,
        "neighborhood": neighborhood,
        "address": page.text("h1").split(" - ")[0],
        "latitude": latitude,
        "longitude": longitude,
        "amenities": text_lines(page.text(".feature-itens", "\n")),
        "description": "\n".join(
            (page.text(".assined-imv"), page.text("h1 + span"), page.text(".item-price"))
        ),
        "photos": [page.meta("og:image")],
        "url": page.url,
    }
    titled = {
        name: value
        for name, value in from_page(page).items()
        if name in ("title", "operation", "property_type")
    }
    return build(
        draft, from_lines(text_lines(page.text(".info-details", "\n")) + details) | {"price": None}, titled
    )
