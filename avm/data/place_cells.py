"""One cell that names a place: a city with its state, or a whole address."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from urllib.parse import unquote

import numpy as np

from avm.base.arrays import Floats
from avm.base.folding import fold, words
from avm.base.numbers import cep_digits
from avm.data import remarks
from avm.places import by_name, census, gazetteer, postal
from avm.places.candidates import clear_winner, ranked, weighed
from avm.places.index import PlaceIndex
from avm.places.location import NO_NUMBER, Location, split_location
from avm.places.names import looks_like_street, written
from avm.places.records import Place, Point, km_between

# A table is read before any model is chosen, so its names are weighed by the census alone.
_BRAZIL = PlaceIndex((), national=True)
# Thousands of small towns share their names with neighbourhoods and people. Few of this size do.
LARGE_CITY = 100_000
# The largest cities reach this far from their centres.
_CITY_KM = 60
_SHORT_FORMS = {"s": "sao", "sta": "santa", "sto": "santo", "pres": "presidente", "gov": "governador"}
_SEPARATOR = re.compile(r"[,;|]|\s[-–.]\s|/(?!\d)|-(?=[A-Z]{2}$)")
_CEP = re.compile(r"(?i)\b(?:cep:? ?)?(\d\d\.?\d{3}-\d{3})\b")
_WITHIN_BUILDING = re.compile(
    r"(?:bloco|bl|torre|casa|lote|lt|conjunto|cj)\W+\w{1,3}$|fundos$|\d\d?º? ?andar$"
)
_CITY_FIRST = re.compile(r"\s*([^\d,/(]{3,40}?)[ /(,-]+([A-Za-z]{2})\)? ?[-–,:|/]\s*(\w.*)")
# What a link says between the names of its places.
_LINK_WORDS = re.compile(
    r"\b(?:imove(?:l|is)|apartamentos?|apto|^casas?|sobrados?|coberturas?|studio|kitnet|(?:a )?venda|comprar|"
    r"aluguel|alugar|locacao|quartos?|dormitorios?|suites?|vagas?|com \w+|bairros?|"
    r"zona (?:norte|sul|leste|oeste|central)|id|html?|\w*\d\w*)\b"
)
_ZONE = re.compile(r"(?:(?:zona|regiao) )?(?:norte|sul|leste|oeste|central|centro sul|sudeste|nordeste)")


@lru_cache(maxsize=4096)
def city_cell(text: str) -> Location:
    """ "São Paulo/SP", "SP - São Paulo", "S. Paulo (SP)" or IBGE's code. Anything else is kept as it is."""
    if coded := city_of_code(text):
        return coded
    tokens = words(text).split()
    readings: list[tuple[list[str], str | None]] = [(tokens, None)]
    if len(tokens) > 1:
        readings += [(tokens[:-1], tokens[-1]), (tokens[1:], tokens[0])]
    for name, state in readings:
        code = gazetteer.state_code(state) if state and len(state) == 2 else None
        if (code or not state) and (city := _written(name, code)):
            return Location(city=city, state=code)
    line = split_location(", ".join(parts_of(text)))
    return line if line.city else Location(city=text)


def _written(tokens: list[str], state: str | None) -> str | None:
    key = " ".join(_SHORT_FORMS.get(token, token) for token in tokens)
    if key not in gazetteer.cities() or state not in (None, *gazetteer.cities()[key]):  # POA is also Poá
        key = gazetteer.NICKNAMES.get(key, key)
    names = gazetteer.cities().get(key) or gazetteer.cities().get(_by_initials(tokens), {})
    return names.get(state or "") or next(iter(names.values()), None)


def _by_initials(tokens: list[str]) -> str:
    """The one large city that "S J dos Campos" could be."""
    if len(tokens) < 2 or min(map(len, tokens)) > 1 or len(tokens[-1]) < 4:
        return ""
    pattern = re.compile(" ".join(rf"{token}\w*" if len(token) == 1 else token for token in tokens))
    found = [key for key in gazetteer.cities() if pattern.fullmatch(key) and residents(key) >= LARGE_CITY]
    return found[0] if len(found) == 1 else ""


def place_of_tab(name: str) -> Location:
    """A workbook may have a sheet for each city or state."""
    if len(name) == 2:
        return Location(state=gazetteer.state_code(name))
    return city_cell(name) if is_large_city(name) else Location()


def city_of_code(text: str) -> Location | None:
    with suppress(KeyError):
        if len(text) == 7:
            city = census.by_code(text)
            return Location(city=city.name, state=city.state)
    return None


def city_of_cep(text: str) -> Location | None:
    found = postal.locate(digits) if (digits := cep_digits(text)) else None
    return found and Location(city=found.city, state=found.state)


@lru_cache(maxsize=4096)
def city_near(point: Point, neighborhood: str) -> Location:
    having = (found.municipality for found in census.quarters_named(neighborhood))
    near = [city for city in having if km_between(point, city.centre) < _CITY_KM]
    city = min(near, key=lambda city: km_between(point, city.centre)) if near else _nearest_city(point)
    return Location(city=city.name, state=city.state)


def _nearest_city(point: Point) -> census.Municipality:
    cities, centres = _centres()
    return cities[int(np.hypot(*(centres - point).T).argmin())]


@cache
def _centres() -> tuple[list[census.Municipality], Floats]:
    cities = census.municipalities()
    return cities, np.array([city.centre for city in cities])


def is_city(text: str) -> bool:
    return words(city_cell(text).city or "") in gazetteer.cities()


def is_large_city(text: str) -> bool:
    """Or a city of any size that comes with its state."""
    if len(text) < 3 or not re.search(r"[^\W\d]", text) or not is_city(text):
        return False
    found = city_cell(text)
    return bool(found.state) or residents(found.city or "") >= LARGE_CITY


@lru_cache(maxsize=4096)
def is_mainly_a_city(name: str) -> bool:
    """Whether a city of this name clearly outweighs the neighbourhoods that share it."""
    candidates = by_name.anywhere(_BRAZIL, name, None)
    if not any(one.place.neighborhood for one in candidates):
        return bool(candidates)
    winner = clear_winner(candidates)
    return bool(winner and not winner.neighborhood)


def states_with(city: str) -> list[str]:
    """Those that have a city of this name, the likeliest first."""
    names = gazetteer.cities().get(words(city), {})
    towns = weighed(Place(_BRAZIL.city(name, state)) for state, name in names.items())
    return [town.place.city.state for town in ranked(towns)]


@lru_cache(maxsize=4096)
def residents(name: str) -> float:
    """Of the largest city of that name."""
    return max((city.residents for city in census.municipalities_named(name)), default=0)


def cities_in_text(text: str) -> list[str]:
    """The large cities that a title or a link names, largest first."""
    found = sorted(set(_large_cities().findall(words(text[:1000]))), key=residents, reverse=True)
    return [city for key in found if (city := _written(key.split(), None))]


@cache
def _large_cities() -> re.Pattern[str]:
    names = {words(city.name) for city in census.municipalities() if city.residents >= LARGE_CITY}
    return re.compile(rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b")


@lru_cache(maxsize=16_384)
def cities_with(neighborhood: str) -> frozenset[str]:
    """The folded names of the cities that have such a neighbourhood."""
    return frozenset(words(found.municipality.name) for found in census.quarters_named(neighborhood))


def neighborhood_in_link(link: str, city: str) -> str | None:
    """The one neighbourhood of this city that is a whole step of the link's path, or a whole name in one."""
    own = words(city)
    steps = [words(step) for step in unquote(link[:1000].partition("?")[0]).split("/")]
    for candidates in (steps, _names_in(steps, own)):
        known = {name for name in candidates if len(name) > 2 and name != own and own in cities_with(name)}
        if len(known) == 1:
            quarters = census.quarters_named(known.pop())
            return next(written(one.name) for one in quarters if words(one.municipality.name) == own)
    return None


def _names_in(steps: list[str], city: str) -> list[str]:
    names = (name for step in steps for piece in _LINK_WORDS.split(step) for name in piece.split(city))
    return [re.sub(r"^(?:em|n[oa]s?) | (?:em|n[oa])$", "", name.strip()) for name in names]


def is_zone(text: str) -> bool:
    return bool(_ZONE.fullmatch(words(text)))


def is_location(text: str) -> bool:
    return len(text) < 150 and bool(looks_like_street(text) or split_location(text).city)


def cep_in(line: str) -> str | None:
    match = _CEP.search(line)
    return match[1] if match else None


def _bracket(match: re.Match[str]) -> str:
    """Brackets hold a city or a state, or else a part of the name: "Freguesia (Jacarepaguá)"."""
    return f", {match[1]}," if gazetteer.state_code(match[1]) or is_large_city(match[1]) else match[0]


def _city_and_state(match: re.Match[str]) -> str:
    return f"{match[1]}, {match[2]}" if match[2] in gazetteer.cities().get(words(match[1]), {}) else match[0]


def _without_remark(part: str) -> str:
    part = part.strip(" -–")
    end = remarks.remark_from(part)
    if end < len(part) and not cities_with(part):  # Dona Clara is a neighbourhood
        return part[:end].strip(" -–(")
    return part


def starts_with_city(line: str) -> re.Match[str] | None:
    """The city, the state and the rest of an auctioneer's "Santos / SP - Gonzaga Rua Bahia, 10"."""
    found = _CITY_FIRST.match(line)
    return found if found and found[2].upper() in gazetteer.cities().get(words(found[1]), {}) else None


def parts_of(line: str) -> list[str]:
    """A line's street, number, neighbourhood, city and state, without a flat, a person or a phone."""
    found = starts_with_city(line)
    if not found:
        return _parts(line)
    city, state, parts = found[1], found[2].upper(), [part for part in _parts(found[3]) if not is_zone(part)]
    if parts:
        parts[:1] = _parted_at_street(parts[0], city)
    street_at = next((at for at, part in enumerate(parts) if looks_like_street(part)), 0)
    if len(parts) > 1 and looks_like_street(parts[1]) and words(city) in cities_with(parts[0]):
        street_at = 1  # Praça Seca is a neighbourhood
    return [*parts[street_at:], *parts[:street_at], city, state]


def _parted_at_street(part: str, city: str) -> list[str]:
    """ "Moema Rua Canário" is two names. Either may hold a word such as Praça, so a known one goes first."""
    gaps = (gap.start() for gap in re.finditer(" ", part))
    cuts = [[part[:at].strip(), part[at + 1 :]] for at in gaps if looks_like_street(part[at:])]
    known = [cut for cut in cuts if words(city) in cities_with(cut[0])]
    if known:
        return known[-1]
    return cuts[0] if cuts and not looks_like_street(part) else [part]


def _parts(line: str) -> list[str]:
    line = remarks.without_contacts(NO_NUMBER.sub(",", _CEP.sub(",", line[:500])))
    line = re.sub(r"\(([^()]*)\)", _bracket, line)
    line = re.sub(r"(?<=[,-] )([^\d,-]+) ([A-Z]{2})(?=[\s,]*$)", _city_and_state, line)
    parts: list[str] = []
    for part in map(_without_remark, _SEPARATOR.split(line)):
        if parts and _WITHIN_BUILDING.match(fold(part)):
            parts[-1] += f" {part}"
        elif part and part != "0" and words(part) not in ("brasil", "brazil"):
            parts.append(part)
    if len(parts) > 1 and parts[0].isdecimal() and looks_like_street(parts[1]):  # "131, Rua Serranos"
        parts[:2] = parts[1], parts[0]
    return parts
