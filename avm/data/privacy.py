"""The only text of a user's rows that may be kept or shown: what is known to be public.

An agency's export holds owners' names and phones in any column. No list of bad words finds them all, so each
function here admits one good form, and gives None for everything else.
"""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import SplitResult, urlsplit

from avm.base import limits
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.places import aliases, census, gazetteer, zones
from avm.places.candidates import quarter_in
from avm.places.census import Municipality
from avm.places.coded_names import is_coded
from avm.places.posted_streets import posted_street
from avm.places.records import City, Place

PORTALS = {
    "zapimoveis.com.br": "ZAP",
    "vivareal.com.br": "Viva Real",
    "olx.com.br": "OLX",
    "quintoandar.com.br": "QuintoAndar",
    "imovelweb.com.br": "Imovelweb",
    "wimoveis.com.br": "Wimoveis",
    "casamineira.com.br": "Casa Mineira",
    "dfimoveis.com.br": "DFimóveis",
    "62imoveis.com.br": "62imóveis",
    "chavesnamao.com.br": "Chaves na Mão",
    "loft.com.br": "Loft",
    "emcasa.com": "EmCasa",
    "netimoveis.com": "Netimóveis",
}
# Public registers and price indexes, which a file may be named after.
PUBLISHERS = ("ITBI", "FipeZap", "Fipe", "IGMI-R", "IVG-R", "IGP-M", "INCC", "IPCA")
HIDDEN = "…"

# A first name and a flat's number, such as "Ana302", must not pass. So letters that could spell a name are
# at most two, not written as a word, or three that are a type's abbreviation or cannot be pronounced.
_LETTERS = r"[A-Z]{0,2}|[a-z]{1,2}|(?i:ap|ca|apto?|cas|cob|sob|ter|sal|kit|imo|ref|cod|[b-df-hj-np-tv-xz]{3})"
_CODE = re.compile(
    rf"(?:{_LETTERS})[-_. ]?\d{{1,7}}(?:[-_./]?(?:[A-Z]{{1,2}}|[a-z]{{1,2}})|[-_./]\d{{1,2}})?"
)
_PART_START = re.compile(r"^|[,;|:(]\s*|\s-\s")
_WITHIN = "ap|apt|apto|apartamento|sala|casa|bloco|bl|conjunto|conj|cj|quadra|qd|lote|lt|ed|edificio|esq"
# A name must end here, or an unknown "Rua São João Batista" would be shown as "Rua São João".
_NAME_END = re.compile(
    rf"(?<=[\w.])(?=\s*(?:$|[,;|(/]|-\s)|\s+(?:\d|s/?n\b|n[oº.]|(?:n|numero|{_WITHIN})\b))"
)
_ENDS_IN_NUMBER = re.compile(r"(.+?)[ ,]+\d+$")
# Digits that more digits follow may be a phone's.
_BUILDING_NUMBER = re.compile(
    r"[\s,-]+(?:n(?:umero|[oº.]{0,2}) ?)?(\d{1,2}\.\d{3}|[1-9]\d{0,4}[a-z]?)\b(?![º)]|[ .-]\d{4})"
)
# Streets with these names are told apart by a number: the 10 of "Rua Projetada 10, 50" is no building's.
_ONE_OF_A_SERIES = re.compile(r" (?:Projetada|Particular|Existente|Interna|Local|Coletora|Sem Nome)$")
_PATH = re.compile(r"[\w/.,%+~-]{0,400}")
_LISTING_PARAMETER = re.compile(r"(?i)(?:id|cod|codigo|ref|imovel)=(.+)")
_TRACKING = re.compile(r"[?&](?:utm_\w+|gclid|fbclid)=[^&#]*")


def public_code(code: str | None) -> str | None:
    """A few letters and digits, such as "AP0123". A phone or a CPF has more digits."""
    code = (code or "").strip()
    return code if _CODE.fullmatch(code) and sum(map(str.isdigit, code)) < 8 else None


def public_address(address: str | None, city: str, state: str) -> str | None:
    """The post's spelling of its street, and the building's number. None if the city has no such street."""
    town = census.municipality(city, state) if address else None
    if not (address and town):
        return None
    plain = fold(" ".join(address[: limits.NAME_CHARS].split()))
    for name, rest in _readings(plain):
        if street := posted_street(name, town):
            return _with_number(street, rest, town)
    return None


def _readings(address: str) -> Iterator[tuple[str, str]]:
    """Each stretch that may be a street's name, the longest first, with what follows it."""
    for start in _PART_START.finditer(address):
        text = address[start.end() :]
        # A name goes on past a comma in "SQN 308, Bloco A", but not into a number.
        text_of_name = re.split(r",\s*\d|\(", text, maxsplit=1)[0]
        for end in reversed([match.start() for match in _NAME_END.finditer(text_of_name)]):
            yield text[:end], text[end:]


def _with_number(street: str, rest: str, town: Municipality) -> str:
    """After a block or a building that has its own CEP, the next number is a flat's."""
    number, numbered = _BUILDING_NUMBER.match(rest), _ENDS_IN_NUMBER.match(street)
    if not number or " Bloco " in street or (numbered and posted_street(numbered[1], town)):
        return street
    if _ONE_OF_A_SERIES.search(street) and "," not in number[0]:
        return street
    return f"{street}, {number[1].upper()}"


def public_neighborhood(place: Place) -> str | None:
    """As the model spells it, or else the census or the post."""
    if place.neighborhood and place.neighborhood.id:
        return place.name
    quarter = quarter_in(place.city, place.facts["neighborhood"] or "")
    return quarter.name if quarter else None


def is_public_neighborhood(name: str, city: City) -> bool:
    """Whether the census, the post or the table of everyday names has it in that city."""
    town = census.municipality(city.name, city.state)
    if zones.is_zone(name) or any(alias.city == city.municipality for alias in aliases.of(name)):
        return True
    if not town:
        return False
    return census.has_quarter(town, name) or census.has_quarter(town, f"{name} ({city.name})")


def is_public_city(name: str, state: str) -> bool:
    """Listings also give a district, such as Barão Geraldo, as their city."""
    if words(name) in gazetteer.cities():
        return True
    return any(quarter.municipality.state == state for quarter in census.quarters_named(name))


def public_place_name(name: str | None) -> str | None:
    """For a name whose city is not known: some state, city or neighbourhood of Brazil must have it."""
    if not name:
        return None
    is_known = is_coded(name) or gazetteer.state_code(name) or words(name) in gazetteer.cities()
    return name if is_known or census.quarters_named(name) else None


def public_message(message: Message) -> Message:
    """A refusal may quote a row's cells. Of its values, only places, codes and numbers stay."""
    return Message(message.key, **{name: _public_value(value) for name, value in message.values.items()})


def _public_value(value: Any) -> Any:
    if isinstance(value, Message):
        return public_message(value)
    if isinstance(value, list | tuple):
        return [_public_value(item) for item in value]
    if not isinstance(value, str):
        return value
    parts = re.split(r"([,;] | - )", value)
    parts[::2] = map(_public_part, parts[::2])
    return "".join(parts)


def _public_part(text: str) -> str:
    is_cep = re.fullmatch(r"\d{5}-\d{3}", text)
    return text if not text or is_cep or public_code(text) or public_place_name(text) else HIDDEN


def public_link(url: str | None, is_pasted: bool = False) -> str | None:
    """To a portal or to one of `AVM_LINK_HOSTS`; or to any site, for the user who has just pasted it."""
    link = _split(url)
    if not link:
        return None
    named = os.environ.get("AVM_LINK_HOSTS", "").lower().split(",")
    is_named = link.netloc.lower().removeprefix("www.") in {one.strip().removeprefix("www.") for one in named}
    return _bare(link) if is_pasted or is_named or _portal_of(link) else None


def link_key(url: str) -> str:
    """What tells that two links are to one listing. It is to be hashed, and never shown."""
    link = _split(url)
    bare = _bare(link) if link and _portal_of(link) else None
    return bare or _TRACKING.sub("", url.strip())


def _split(url: str | None) -> SplitResult | None:
    try:
        link = urlsplit((url or "").strip())
    except ValueError:
        return None
    is_plain = link.scheme in ("http", "https") and re.fullmatch(r"[\w.-]+(?::\d+)?", link.netloc)
    return link if is_plain else None


def _portal_of(link: SplitResult) -> str | None:
    host = f".{link.netloc.lower()}"
    return next((name for domain, name in PORTALS.items() if host.endswith(f".{domain}")), None)


def _bare(link: SplitResult) -> str | None:
    """With only that part of its query which tells the listing."""
    if not _PATH.fullmatch(link.path):
        return None
    page = f"{link.scheme}://{link.netloc}{link.path}"
    for parameter in link.query.split("&"):
        found = _LISTING_PARAMETER.fullmatch(parameter)
        if found and public_code(found[1]):
            return f"{page}?{parameter}"
    if (link.query or link.fragment) and not re.search(r"\d", link.path):  # it would open no listing
        return None
    return page


@lru_cache(maxsize=256)
def public_source(text: str) -> str | None:
    """The portal, register or index that a file's name or a "Fonte" cell speaks of."""
    names = {name: name for name in (*PUBLISHERS, *PORTALS.values())}
    names |= {domain.partition(".")[0]: name for domain, name in PORTALS.items()}
    plain = f" {words(text)} "
    return next((name for spelling, name in names.items() if f" {words(spelling)} " in plain), None)
