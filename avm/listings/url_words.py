"""What a listing's URL says of it, for when the page itself cannot be had."""

import re
from urllib.parse import unquote, urlsplit

from avm.base.folding import words
from avm.home.vocabulary import operation_of
from avm.listings.listing import Draft
from avm.places import gazetteer
from avm.places.book import PlaceBook
from avm.places.names import name_key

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


def from_url(url: str, book: PlaceBook) -> Draft:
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


def _place(text: str, state: str | None, book: PlaceBook) -> Draft:
    """The city stands beside the state's letters, or last. The neighbourhood is the other words."""
    tokens = text.split()
    spans = [(i, j) for i in range(len(tokens)) for j in range(i + 1, min(i + 6, len(tokens)) + 1)]
    real = {
        s: towns
        for s in spans
        if (towns := gazetteer.cities().get(" ".join(tokens[slice(*s)]))) and state in (None, *towns)
    }

    def fitness(span: tuple[int, int]) -> tuple[bool | int, ...]:
        beside = state is not None and state.lower() in (
            *tokens[span[0] - 1 : span[0]],
            *tokens[span[1] : span[1] + 1],
        )
        return beside, " ".join(tokens[slice(*span)]) in gazetteer.CAPITALS, span[1], span[1] - span[0]

    if not real:
        return {}
    start, end = max(real, key=fitness)
    city = real[start, end].get(state or "") or next(iter(real[start, end].values()))
    others = " ".join(
        "|" if token.upper() == state else token for token in (*tokens[:start], "|", *tokens[end:])
    )
    names = [name.strip() for name in others.split("|") if name.strip()]
    known = [name for name in names if name_key(name) in book.by_name]
    return {"city": city, "neighborhood": next(iter(known or names[::-1]), None)}
