"""What a listing's URL says of it, for when the page itself cannot be had."""

import re
from urllib.parse import unquote, urlsplit

from avm.base.folding import words
from avm.home.vocabulary import operation_of
from avm.listings.listing import Draft
from avm.places import gazetteer
from avm.places.names import name_key
from avm.places.resolver import PlaceResolver

# A portal's own words between the facts and the place.
_NOISE = re.compile(
    r"\b(?:imovel|propriedades|lancamento|a venda|venda|aluguel|para alugar|alugar|comprar|bairros|"
    r"zona (?:norte|sul|leste|oeste|central)|com (?:varanda gourmet|\w+)|mobiliado|id \d+|html)\b"
)


def _path_words(url: str | None) -> str:
    return words(unquote(urlsplit(url or "").path[:400]))


def state_in_url(url: str | None) -> str | None:
    return next(
        (
            code
            for token in _path_words(url).split()
            if len(token) == 2 and token not in ("ap", "se") and (code := gazetteer.state_code(token))
        ),
        None,
    )


def from_url(url: str, book: PlaceResolver) -> Draft:
    plain = _path_words(url)
    area, rooms, price = (
        re.search(p, plain)
        for p in (r"\b(\d{2,4}) ?m2\b", r"\b(\d\d?) ?(?:quartos?|dorm\w*)\b", r"\brs(\d{3,9})\b")
    )
    rest = _NOISE.sub("|", plain[rooms.end() :] if rooms else plain)
    draft: Draft = {
        "area_m2": area and area[1],
        "bedrooms": rooms and rooms[1],
        "price": price and price[1],
        "operation": operation_of(plain) or "sale",
        "property_type": plain[: rooms.start()] if rooms else plain,
        "several": "lancamento" in plain,
        "description": plain,
        "state": state_in_url(url),
        "url": url,
    }
    return draft | _place(re.sub(r"\b\w*\d\w*\b", "|", rest), draft["state"], book)


def _place(text: str, state: str | None, book: PlaceResolver) -> Draft:
    """The neighbourhood is the words that are not the city's."""
    tokens = text.split()
    if not (span := _city_span(tokens, state)):
        return {}
    start, end = span
    towns = gazetteer.cities()[" ".join(tokens[start:end])]
    others = ("|" if token.upper() == state else token for token in (*tokens[:start], "|", *tokens[end:]))
    names = [name.strip() for name in " ".join(others).split("|") if name.strip()]
    known = [name for name in names if name_key(name) in book.by_name]
    return {
        "city": towns.get(state or "") or next(iter(towns.values())),
        "neighborhood": next(iter(known or names[::-1]), None),
    }


def _city_span(tokens: list[str], state: str | None) -> tuple[int, int] | None:
    """The city stands beside the state's letters; else it is a capital, or comes last."""

    def is_city(span: tuple[int, int]) -> bool:
        towns = gazetteer.cities().get(" ".join(tokens[slice(*span)]))
        return towns is not None and state in (None, *towns)

    def fitness(span: tuple[int, int]) -> tuple[int, ...]:
        start, end = span
        is_beside = (state or "").lower() in (*tokens[start - 1 : start], *tokens[end : end + 1])
        return is_beside, " ".join(tokens[start:end]) in gazetteer.CAPITALS, end, end - start

    spans = ((i, j) for i in range(len(tokens)) for j in range(i + 1, min(i + 6, len(tokens)) + 1))
    return max(filter(is_city, spans), key=fitness, default=None)
