"""Brazil's municipalities and neighbourhoods, with figures of the 2022 census, whatever a model covers."""

from functools import cache, lru_cache
from typing import NamedTuple

from avm.base.folding import words
from avm.base.once import loaded_once
from avm.places import regions, tables
from avm.places.names import name_key
from avm.places.records import Point
from avm_models import CENSUS, CEPS


class Municipality(NamedTuple):
    code: str  # IBGE's
    state: str
    name: str
    centre: Point
    residents: float
    income: float | None  # of a household's head, in R$ a month


class Quarter(NamedTuple):
    """A neighbourhood as the census or the post names it."""

    municipality: Municipality
    name: str
    residents: float | None = None
    km2: float | None = None
    income: float | None = None
    centre: Point | None = None
    is_outlined: bool = False  # its centre is its outline's; any other can be far off
    ceps: int = 0  # how many it has, which tells its size where the census does not


@loaded_once
def _municipalities() -> dict[str, list[str]]:
    return {row[0]: row for row in tables.rows(CENSUS, "municipalities")}


@cache
def _codes_by_name() -> dict[str, list[str]]:
    codes: dict[str, list[str]] = {}
    for code, key, *_ in _municipalities().values():
        codes.setdefault(key, []).append(code)
    return codes


def names_by_key() -> dict[str, dict[str, str]]:
    """Folded name → state → the name as it is written."""
    names: dict[str, dict[str, str]] = {}
    for _, key, state, name, *_ in _municipalities().values():
        names.setdefault(key, {})[state] = name
    return names


@cache
def by_code(code: str) -> Municipality:
    _, _, state, name, latitude, longitude, residents, income = _municipalities()[code]
    centre = float(latitude), float(longitude)
    return Municipality(code, state, name, centre, float(residents or 0), tables.number(income))


def municipalities() -> list[Municipality]:
    return list(map(by_code, _municipalities()))


def municipalities_named(name: str) -> list[Municipality]:
    return list(map(by_code, _codes_by_name().get(words(name), ())))


def municipality(city: str, state: str) -> Municipality | None:
    """A region, such as Águas Claras, gives the municipality that it is in."""
    named = municipalities_named(regions.municipality_of(city, state))
    return next((found for found in named if found.state == state), None)


@lru_cache(maxsize=4096)
def quarters_named(name: str) -> tuple[Quarter, ...]:
    """Every neighbourhood in Brazil that has this name's key."""
    key = name_key(name)
    found = {row[0]: _quarter(*row) for row in tables.rows_with_key(CENSUS, "by-name", key)}
    for code, written, ceps in tables.rows_with_key(CEPS, "neighborhoods", key):
        found[code] = found.get(code, Quarter(by_code(code), written))._replace(ceps=int(ceps))
    return tuple(found.values())


def quarters_in(city: Municipality) -> list[Quarter]:
    """Those of the census."""
    return [_quarter(*row) for row in tables.rows(CENSUS, f"by-state/{city.state}") if row[0] == city.code]


def has_quarter(city: Municipality, name: str) -> bool:
    """Also by the start or end of its name, as people say Heliópolis for Cidade Nova Heliópolis."""
    if any(part in _keys_in(city) for part in (f" {name_key(name)}\n", f"\n {name_key(name)} ")):
        return True
    return any(quarter.municipality == city for quarter in quarters_named(name))


@lru_cache(maxsize=64)
def _keys_in(city: Municipality) -> str:
    return "\n" + "".join(f" {name_key(quarter.name)}\n" for quarter in quarters_in(city))


def _quarter(code: str, name: str, *cells: str) -> Quarter:
    residents, km2, income, latitude, longitude, outlined = map(tables.number, cells)
    centre = (latitude, longitude) if latitude is not None and longitude is not None else None
    return Quarter(by_code(code), name, residents, km2, income, centre, bool(outlined))
