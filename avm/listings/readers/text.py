"""Facts from a page's visible text, or from text that someone pasted."""

import re
from collections.abc import Sequence
from typing import Any

from avm.base.folding import fold, words
from avm.base.numbers import NUMBER, SCALE, parse_number
from avm.home.vocabulary import OPERATIONS, TYPES, whole
from avm.listings.listing import RENT_CEILING, Draft
from avm.listings.page import Page, text_lines
from avm.places import gazetteer
from avm.places.location import Location, split_location

# A listing's own facts and description come well within this much text.
MOST_CHARS = 20_000
_COUNTS = {
    "bedrooms": r"quartos?|dormitorios?|dorms?|qtos?|bedrooms?",
    "suites": r"suites?",
    "bathrooms": r"banheiros?|banhos?|ban|bathrooms?",
    "parking": r"vagas?(?: (?:de|na) garagem)?|garage(?:m|ns)|parking",
}
_USABLE = r"util|uteis|privativ[ao]s?|construid[ao]s?|usable"
_TOTAL = r"tota(?:l|is)|tot|terreno|lote"
_LABEL = re.compile(
    rf"(?:numero de )?(?:{'|'.join(_COUNTS.values())}|(?:area (?:d[oe] )?)?(?:{_USABLE}|{_TOTAL})|"
    r"area)(?:\(s\))?\.?:?"
)
_VALUE = re.compile(rf"{NUMBER}(?: ?m2)?")
_AREA = rf"(?<![\d.,])({NUMBER}(?: ?(?:-|a) ?{NUMBER}(?= ?m2))?) ?(?:m2|metros quadrados|sqm)"
_MONEY = re.compile(rf"r\$[:\s]{{0,3}}({NUMBER}(?: ?(?:{SCALE})\b)?)")
_NOT_THE_PRICE = whole(
    r"condominio|cond|iptu|m2|economize|entrada|parcelas?|mensais|sinal|desconto|taxa|seguro|renda|"
    r"saldo|avaliacao"
)
_OTHER_LISTINGS = re.compile(
    r"(?:imoveis|anuncios|ofertas|opcoes) "
    r"(?:semelhantes|similares|parecid|relacionad|recomendad|proxim|em destaque)|"
    r"indicados para voce|(?:voce )?(?:tambem )?pode(?:m|ra)? (?:te |se )?(?:gostar|interessar)|veja tambem|"
    r"outros imoveis|quem viu este|similar (?:homes|listings|properties)"
)


def from_page(page: Page) -> Draft:
    lines, title = page.lines, " ".join(page.text("h1").split())
    start = next((i for i, line in enumerate(lines) if len(line) > 10 and title.startswith(line)), 0)
    own = _own_lines(lines[start:])
    draft = from_lines(
        own + page.headings + _own_lines(lines[max(start - 60, 0) : start]), page.headings, len(own)
    )
    pin = re.search(
        r"maps[^\"'<>]{0,200}?[?&;](?:q|ll|center)="
        r"(-?\d\d?\.\d{3,20})(?:,|%2C)[ +]?(?:%20)?(-\d\d\.\d{3,20})",
        page.source,
    )
    return draft | {"url": page.url} | ({"latitude": pin[1], "longitude": pin[2]} if pin else {})


def from_text(text: str) -> Draft:
    lines = _own_lines(text_lines(text))
    return from_lines(lines, lines[:3], len(lines))


def from_prose(description: Any) -> Draft:
    """Only counts: a description's areas and prices are often of other units."""
    text = fold(description[:5000]) if isinstance(description, str) else ""
    return {"suites": _count(text, _COUNTS["suites"])}


def from_lines(lines: Sequence[str], headings: Sequence[str] = (), described: int = 0) -> Draft:
    """The first `described` lines are the listing's own words."""
    text = _joined(lines)
    title = fold(" | ".join(headings))
    operation = (
        "sale" if OPERATIONS["sale"].search(title) else "rent" if OPERATIONS["rent"].search(title) else None
    )
    price, by_label = _price(text, operation)
    iptu = re.search(rf"\biptu\b([^\d\n]{{0,20}}\n?)(?:r\$[:\s]{{0,3}})?({NUMBER})(\n?[^\d\n]{{0,14}})", text)
    operation = by_label or operation
    floor = re.search(r"(?<![\d.,])(\d\d?) ?[ºo] andar", text)
    return {
        **{name: _count(text, labels) for name, labels in _COUNTS.items()},
        **_areas(text),
        **_location([*lines[:80], *headings], title)._asdict(),
        "price": price,
        "operation": operation,
        "property_type": _type(title) or _type(text[:1000]),
        "condo_fee": _fee(text),
        "iptu": iptu and iptu[2],
        "iptu_period": iptu
        and _period(iptu[1] + iptu[3], text, iptu[2], price if operation == "rent" else None),
        "floor": floor and floor[1],
        "title": headings[0] if headings else None,
        "description": "\n".join([*lines[:described], *headings]),
        "amenities": [line for line in lines[:described] if len(line) < 30],
    }


def _own_lines(lines: Sequence[str]) -> list[str]:
    end = next(
        (i for i, line in enumerate(lines) if len(line) < 70 and _OTHER_LISTINGS.search(fold(line))),
        len(lines),
    )
    return "\n".join(lines[:end])[:MOST_CHARS].splitlines()


def _joined(lines: Sequence[str]) -> str:
    """Folded text in which a value and its label, where a page set them on separate lines, share one."""
    parts = re.sub(r"(\d\s?m)\n2\b", r"\g<1>2", fold("\n".join(lines)))
    parts = re.sub(r"(?<=\d)\n(?=m2)", " ", parts)
    out: list[str] = []
    run: list[str] = []
    for line in (*parts.splitlines(), ""):
        alternates = run and bool(_LABEL.fullmatch(line)) != bool(_LABEL.fullmatch(run[-1]))
        in_run = _LABEL.fullmatch(line) or _VALUE.fullmatch(line)
        if not (in_run and alternates):
            out += _paired(run)
            run = []
        (run if in_run else out).append(line)
    return "\n".join(out)


def _paired(run: list[str]) -> list[str]:
    """In "2, quartos, 1, vaga" each value comes first; in "quartos, 2, vagas, 1" each label does."""
    if (
        len(run) > 1
        and _VALUE.fullmatch(run[0])
        and (run[1].endswith(":") or (len(run) % 2 and re.fullmatch(r"[\d.,]{3,}", run[0])))
    ):
        run = run[1:]
    pairs = (
        sorted(run[i : i + 2], key=lambda part: not _LABEL.fullmatch(part)) for i in range(0, len(run), 2)
    )
    return [": ".join(part.rstrip(":.").removesuffix("(s)") for part in pair) for pair in pairs]


def _count(text: str, labels: str) -> str | None:
    found = re.search(rf"\b(?:{labels}): ?(\d\d?)\b(?![.,]\d)|(?<![\w.,])(\d\d?) ?(?:{labels})\b(?!:)", text)
    return found and (found[1] or found[2])


def _areas(text: str) -> Draft:
    def labelled(labels: str) -> str | None:
        found = re.search(
            rf"\b(?:{labels})(?: \(m2\))?(?::| de)? {_AREA}|"
            rf"{_AREA} (?:de )?(?:area )?(?:{labels})\b(?!:)|\b(?:{labels})(?: \(m2\))?: ({NUMBER})$",
            text,
            re.M,
        )
        return found and (found[1] or found[2] or found[3])

    total = labelled(_TOTAL)
    plain = (m[1] for m in re.finditer(_AREA, text) if parse_number(m[1]) != parse_number(total))
    return {"area_m2": labelled(_USABLE) or next(plain, None), "total_area_m2": total}


def _price(text: str, operation: str | None) -> tuple[float | None, str | None]:
    """The first amount that nothing marks as another thing, and the operation that its own label names."""
    amounts, previous = [], 0
    for match in _MONEY.finditer(text):
        lead = text[max(match.start() - 40, previous) : match.start()].rstrip().rpartition("\n")[2]
        lead, previous = re.split(r"[,;|.] ", lead)[-1], match.end()
        after = text[match.end() : match.end() + 16]
        old = re.search(r"(?<!partir )\bde:?$", lead) and re.match(r"\s(?:por|para)\b", after)
        other = _NOT_THE_PRICE.search(lead.split(" por")[-1][-22:].replace("m2 ", "")) and not re.search(
            r"\d ?m2\W*$|(?:em|de) condominio$", lead
        )
        if not (
            old
            or other
            or re.match(r" ?(?:/|por |o )m2| (?:de )?(?:condominio|iptu|entrada)\b(?!:| r\$)", after)
        ):
            amounts.append(
                (
                    parse_number(match[1]) or 0,
                    next((op for op, p in OPERATIONS.items() if p.search(lead)), None),
                )
            )
    consult = re.search(r"sob consulta|consulte o (?:valor|preco)|preco a combinar", text)
    first = _MONEY.search(text)
    if (
        consult
        and not _NOT_THE_PRICE.search(text[max(consult.start() - 14, 0) : consult.start()])
        and (not first or consult.start() < first.start())
    ):
        return None, None
    sales = [
        (value, "sale")
        for value, label in amounts[:3]
        if label == "sale" or (operation == "sale" and not label and value >= RENT_CEILING / 6)
    ]
    return next(iter(sales or amounts), (None, None))


def _fee(text: str) -> str | None:
    found = re.search(
        r"(?<!em )\b(?:condominio|cond)\b\.?(?: mensal| \(mes\))?[:\s]{0,3}(?:de )?"
        rf"r\$[:\s]{{0,3}}({NUMBER})|r\$ ?({NUMBER}) (?:de )?condominio",
        text,
    )
    return found and (found[1] or found[2])


def _period(around: str, text: str, iptu: str, rent: float | None) -> str | None:
    if re.search(r"\b(?:anual|ano)\b", around):
        return "yearly"
    if re.search(r"\b(?:mensal|mes)\b", around):
        return "monthly"
    # An IPTU that the page adds into the month's total is monthly.
    total = (rent or 0) + (parse_number(_fee(text)) or 0) + (parse_number(iptu) or 0)
    return "monthly" if rent and any(parse_number(m[1]) == total for m in _MONEY.finditer(text)) else None


def _type(text: str) -> str | None:
    """The first type named: "Apartamento perto de lojas" is no shop. Plurals are a menu's."""
    plain = re.sub(r"\b(?:casas|apartamentos|terrenos|lojas|lote \d+)\b", "", words(text))
    found = [(m.start(), rank, m[0]) for rank, p in enumerate(TYPES.values()) if (m := p.search(plain))]
    return min(found)[2] if found else None


def _location(lines: Sequence[str], title: str) -> Location:
    """The fullest line that ends in a real city. The title tells the home's address from the agency's."""
    text = re.sub(r"\n(?=[,/-])|(?<=,)\n", " ", "\n".join(line for line in lines if len(line) < 200))
    best, best_rank = Location(), (False, False, False)
    for line in text.splitlines():
        line = re.split(r"(?i) (?:por |- )?R\$| \||,? (?:à venda|para alugar)\b(?=[^,]*$)", line)[0]
        place = split_location(line)
        if not place.city and len(parts := line.split(" - ")) == 2:  # "BRASÍLIA - ASA NORTE"
            place = split_location(", ".join(parts[::-1])) if words(parts[0]) in gazetteer.CAPITALS else place
        if place.city and words(place.city) in gazetteer.cities() and (place.neighborhood or place.state):
            hood = re.split(r" n[oa] | em ", place.neighborhood or "")[-1]
            if re.search(r"(?i)\d ?(?:m[²2]|quartos?|vagas?)|\b(?:venda|alug\w+)\b", hood):
                hood = ""
            address = re.search(
                r"(?i)\b(?:rua|avenida|av\.|alameda|travessa|estrada|s[qh]\w{1,3}|quadra) .*",
                place.address or "",
            )
            rank = (bool(hood) and words(hood) in words(title), bool(hood), bool(address))
            if rank > best_rank or not best.city:
                best, best_rank = (
                    Location(address and address[0], hood or None, place.city, place.state),
                    rank,
                )
    return best
