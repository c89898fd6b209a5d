"""A page as a listing, or as search results; or which other kind of page it is."""

import re

from avm.base.errors import Blocked, ListingError
from avm.base.folding import fold
from avm.base.message import Message
from avm.home.facts import PLACE_FACTS
from avm.listings.listing import Draft, Listing, Results, build
from avm.listings.page import Page
from avm.listings.readers import READERS, schema_org
from avm.listings.readers.text import from_page
from avm.listings.shown import Shown, rival_figures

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
    r"^(?:[\d.]+ )?(?:imoveis|apartamentos|casas|coberturas|terrenos|resultados?|busca)\b|\d imoveis|"
    r"^(?!0*1 )[\d.]+ (?:imovel|apartamento|casa|cobertura|terreno|sobrado|kitnet|anuncios?|opcoes)\b"
)
# A page that says that it is blocked or gone does so within its first lines.
_FIRST_LINES = 60
_MOST_RIVALS = 6


def read_page(page: Page) -> Listing | Results:
    found = next((result for read in READERS if (result := read(page))), None)
    if isinstance(found, Listing) and Shown(page).contradicts(found):
        return _as_shown(page, found)
    if found:
        return found
    titles = [fold(heading) for heading in page.headings]
    if any(map(_BLOCK.search, titles)):
        raise Blocked(Message("blocked"))
    if any(map(_REMOVED.search, titles)):
        raise ListingError(Message("removed"))
    return _any_site(page, any(map(_SEARCH.search, titles)))


def _as_shown(page: Page, stated: Listing) -> Listing:
    """A portal's data is of the first listing opened in that tab, so none of it can be kept."""
    text = from_page(page)
    seen = build(text)
    if seen.price and seen.area_m2 and seen.city and not (text["doubts"] or text.get("rivals")):
        return seen
    return _disputed(stated, stated, text)


def _disputed(listing: Listing, stated: Listing, text: Draft) -> Listing:
    """With the figures that disagree: two fields, else two in the prose, else the data's and the text's."""
    rivals = text.get("rivals") or _rivals_in_prose(text) or rival_figures(stated, build(text))
    quotes = tuple(quote for said in rivals.values() for quote in said)[:_MOST_RIVALS]
    area = None if "area_m2" in rivals else listing.area_m2  # so that nothing is valued on a guess
    return listing.model_copy(update={"obstacle": "page_disagrees", "rivals": quotes, "area_m2": area})


def _rivals_in_prose(text: Draft) -> dict[str, list[str]]:
    doubts = (doubt for doubt in text["doubts"] if getattr(doubt, "field", "") in ("price", "area_m2"))
    quotes = {doubt.field: doubt.message.values.get("said") for doubt in doubts}
    return {name: said for name, said in quotes.items() if isinstance(said, list) and len(said) > 1}


def _any_site(page: Page, is_titled_as_search: bool) -> Listing | Results:
    schema, shown = schema_org.draft(page), Shown(page)
    listing = _reconciled(schema, from_page(page), shown)
    results = _linked_listings(page)
    is_search = (is_titled_as_search or shown.is_list()) and not schema["price"]
    if not _describes_a_home(listing):
        start = fold(" ".join(page.lines[:_FIRST_LINES]))
        if _REMOVED.search(start):
            raise ListingError(Message("removed"))
        if is_search or results.listings:
            return results
        raise _no_listing(start)
    if is_search or (results.listings and is_titled_as_search):
        return results
    return listing


def _linked_listings(page: Page) -> Results:
    links = schema_org.listed_urls(page) or page.listing_links
    return Results([Listing(url=link) for link in links], page.next_url)


def _describes_a_home(listing: Listing) -> bool:
    return bool(listing.area_m2 or (listing.price and listing.bedrooms is not None))


def _no_listing(first_lines: str) -> ListingError:
    return Blocked(Message("blocked")) if _BLOCK.search(first_lines) else ListingError(Message("no_listing"))


def _reconciled(schema: Draft, text: Draft, shown: Shown) -> Listing:
    """schema.org's floorSize is often the total, and its types know no penthouse or shop."""
    stated, seen = build(schema), build(text)
    if stated.area_m2 == seen.total_area_m2:
        schema = schema | {"area_m2": None}
    overrides = shown.overrides(stated, seen) | {"property_type": text["property_type"]}
    if "city" in overrides:  # the data's address is the agency's
        schema = schema | dict.fromkeys(PLACE_FACTS)
    listing = build(overrides, schema, text)
    doubted = {"price", "area_m2"}.intersection(getattr(doubt, "field", "") for doubt in text["doubts"])
    is_unsure = any(not (value := getattr(stated, name)) or not shown.has(name, value) for name in doubted)
    if text.get("rivals") or overrides.get("disputed") or is_unsure or shown.contradicts(listing):
        return _disputed(listing, stated, text)
    return listing
