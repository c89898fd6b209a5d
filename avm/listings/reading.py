"""A page as a listing, or as search results; or which other kind of page it is."""

import re

from avm.base.errors import Blocked, ListingError
from avm.base.folding import fold
from avm.base.message import Message
from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page
from avm.listings.readers import READERS, schema_org
from avm.listings.readers.text import from_page

_BLOCK = re.compile(
    r"just a moment|um momento|attention required|access denied|acesso negado|403 forbidden|"
    r"are you a (?:human|robot)|you have been blocked|pardon our interruption|captcha|"
    r"verif\w+ (?:que voce e|you are) human"
)
_REMOVED = re.compile(
    r"nao encontramos (?:a|esta|essa) pagina|(?:pagina|imovel|anuncio) nao (?:foi )?encontrad|"
    r"\berror? 404|^404\b|not found|"
    r"(?:imovel|anuncio) (?:nao esta mais|indisponivel|(?:foi )?(?:removido|finalizado|desativado|vendido))"
)
_SEARCH = re.compile(
    r"^(?:[\d.]+ )?(?:imoveis|apartamentos|casas|coberturas|terrenos|resultados?|busca)\b|\d imoveis"
)


def read_page(page: Page) -> Listing | Results:
    found = next((result for read in READERS if (result := read(page))), None)
    if found:
        return found
    titles = [fold(heading) for heading in page.headings]
    if any(_BLOCK.search(title) for title in titles):
        raise Blocked(Message("blocked"))
    if any(_REMOVED.search(title) for title in titles):
        raise ListingError(Message("removed"))
    text, schema = from_page(page), schema_org.draft(page)
    # schema.org's floorSize is often the total, and its types know no penthouse or shop.
    labelled = {
        "property_type": text["property_type"],
        "area_m2": text["area_m2"] if text["total_area_m2"] else None,
    }
    only_total = text["total_area_m2"] and build(schema).area_m2 == build(text).total_area_m2
    listing = build(labelled, schema | ({"area_m2": None} if only_total else {}), text)
    links = schema_org.listed_urls(page) or page.listing_links
    read = listing.area_m2 or (listing.price and listing.bedrooms is not None)
    start = fold(" ".join(page.lines[:60]))
    if not read and _REMOVED.search(start):
        raise ListingError(Message("removed"))
    if links and (not read or any(_SEARCH.search(title) for title in titles)):
        return Results([Listing(url=link) for link in links], page.next_url)
    if any(_SEARCH.search(title) for title in titles) and not schema["price"]:
        return Results([], page.next_url)
    if not read:
        raise Blocked(Message("blocked")) if _BLOCK.search(start) else ListingError(Message("no_listing"))
    return listing
