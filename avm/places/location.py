"""One line such as "Rua Quatá, 76, Vila Olímpia - São Paulo/SP" into its parts."""

import re
from collections.abc import Container
from typing import NamedTuple

from avm.base.folding import words
from avm.places import gazetteer, regions
from avm.places.names import looks_like_street

# "s/n", "S/Nº" and "sem número" stand where a building's number would.
NO_NUMBER = re.compile(r"(?i)\b(?:s ?[/.] ?n|sn|sem n)(?:[uú]m(?:ero)?|\.?[oº°])?(?!\w)\.?(?! ?\d)")


class Location(NamedTuple):
    address: str | None = None
    neighborhood: str | None = None
    city: str | None = None
    state: str | None = None


def split_location(line: str, local_cities: Container[str] = ()) -> Location:
    """After a street, a lone name is a neighbourhood, unless it is a capital or one of `local_cities`."""
    line = re.sub(r"(?i)\b(?:cep:? ?)?\d{5}-\d{3}\b|, Bra[sz]il$", "", " ".join(line[:500].split()))
    line = NO_NUMBER.sub(",", line)
    parts = [part.strip() for part in re.split(r",| [-–] |/(?!\d)|-(?=[A-Z]{2}$)", line) if part.strip()]
    city = neighborhood = None
    if state := _last_as_state(parts):
        parts.pop()
    if parts and _is_city(parts, state, local_cities):
        city = parts.pop()
    if parts and _is_name(parts[-1]):
        neighborhood = parts.pop()
    return Location(", ".join(parts) or None, neighborhood, city, state)


def _last_as_state(parts: list[str]) -> str | None:
    """ "São Paulo" is the state only after one of its cities. No city is called Distrito Federal."""
    code = gazetteer.state_code(parts[-1]) if parts else None
    if not code:
        return None
    after_city = len(parts) > 1 and code in gazetteer.cities().get(words(parts[-2]), {})
    return code if len(words(parts[-1])) == 2 or after_city or regions.is_divided(code) else None


def _is_name(part: str) -> bool:
    return not looks_like_street(part) and not part[0].isdigit()


def _is_city(parts: list[str], state: str | None, local_cities: Container[str]) -> bool:
    name = words(parts[-1])
    states = gazetteer.cities().get(name, {})
    if len(parts) > 2 and _is_name(parts[-2]) and _is_name(parts[-1]):
        return True
    if state:
        return gazetteer.true_state(name, state) in states
    after_street = len(parts) > 1 and not _is_name(parts[-2])
    return bool(states) and (not after_street or name in local_cities or name in gazetteer.CAPITALS)
