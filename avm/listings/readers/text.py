"""A listing's draft from a page's visible text, or from text that someone pasted. `avm.reading` reads it."""

import re
from collections.abc import Sequence
from typing import Any

from avm.base.folding import fold
from avm.listings.labelled import with_labelled
from avm.listings.listing import Draft
from avm.listings.page import Page, text_lines
from avm.places.resolver import PlaceResolver
from avm.reading.free_text import Reading, read_ad, read_cell

# A listing's own facts and description come well within this much text.
MOST_CHARS = 20_000
# A page's price and address may stand this many lines above its heading.
LINES_ABOVE = 60
_OTHER_LISTINGS = re.compile(
    r"(?:imoveis|anuncios|ofertas|opcoes) "
    r"(?:semelhantes|similares|parecid|relacionad|recomendad|proxim|em destaque)|"
    r"indicados para voce|(?:voce )?(?:tambem )?pode(?:m|ra)? (?:te |se )?(?:gostar|interessar)|veja tambem|"
    r"outros imoveis|quem viu este|similar (?:homes|listings|properties)"
)
_MAP_PIN = re.compile(
    r"maps[^\"'<>]{0,200}?[?&;](?:q|ll|center)="
    r"(-?\d\d?\.\d{3,20})(?:,|%2C)[ +]?(?:%20)?(-\d\d\.\d{3,20})"
)
# A page is read before any model is at hand, so its places are those of the census and the post.
_NO_MODEL = PlaceResolver([])


def from_page(page: Page) -> Draft:
    lines, title = page.lines, " ".join(page.text("h1").split())
    start = next((i for i, line in enumerate(lines) if len(line) > 10 and title.startswith(line)), 0)
    own = [*page.headings, *_own_lines(lines[start:])]
    draft = with_labelled(from_lines(own, page.headings), own)
    # What stands above the heading is mostly menus, so it only fills gaps.
    if not draft["doubts"]:
        above = from_lines(_own_lines(lines[max(start - LINES_ABOVE, 0) : start]))
        gaps = ("price", "operation", "area_m2", "condo_fee", "iptu", "iptu_period")
        draft |= {name: above.get(name) for name in gaps if not draft.get(name)}
    pin = _MAP_PIN.search(page.source)
    return draft | {"url": page.url} | ({"latitude": pin[1], "longitude": pin[2]} if pin else {})


def from_text(text: str, book: PlaceResolver = _NO_MODEL) -> Draft:
    """`doubts` in the draft are questions to ask before the listing gets a number."""
    lines = _own_lines(text_lines(text))
    return from_lines(lines, lines[:1], book)


def from_prose(description: Any) -> Draft:
    """Only the suites and the lot: a description's other areas and prices are often of other units."""
    facts = read_cell(description) if isinstance(description, str) else {}
    return {name: facts.get(name) for name in ("suites", "lot_m2")}


def from_lines(lines: Sequence[str], headings: Sequence[str] = (), book: PlaceResolver = _NO_MODEL) -> Draft:
    text = "\n".join(lines)[:MOST_CHARS]
    reading = read_ad(text, book)
    draft = draft_of(reading, text) | {"title": headings[0] if headings else None}
    if not draft["price"] and not reading.doubts:  # a listing's one small sum is its rent
        draft["price"] = reading.money.get("unclear")
    # A person who types an IPTU means the year's; an advertiser as often means the month's.
    return draft | {"iptu_period": reading.iptu_period}


def draft_of(reading: Reading, text: str) -> Draft:
    is_let = reading.operation in ("rent", "daily") and not reading.price
    iptu = reading.facts.get("iptu")
    return {
        **dict.fromkeys(("property_type", "area_m2", "state", "city", "neighborhood")),
        **reading.facts,
        "total_area_m2": reading.total_area_m2,
        "price": reading.rent if is_let else reading.price,
        "operation": "rent" if is_let else reading.operation,
        "iptu": iptu / 12 if iptu and reading.iptu_period == "monthly" else iptu,
        "iptu_period": reading.iptu_period or "yearly",
        "description": text,
        "reading": reading,
        "doubts": reading.doubts,
        "notes": reading.notes,
    }


def _own_lines(lines: Sequence[str]) -> list[str]:
    """Those before the page's list of other listings."""
    ends = (at for at, line in enumerate(lines) if len(line) < 70 and _OTHER_LISTINGS.search(fold(line)))
    return list(lines[: next(ends, len(lines))])
