"""Brazil's postcodes (CEPs): the place of a CEP, and the neighbourhoods that a street runs through."""

import bisect
import hashlib
import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from avm.places import census, gazetteer, tables
from avm.places.census import Municipality
from avm.places.location import Location
from avm.places.names import SHORT_FORMS, address_keys
from avm_models import CENSUS, CEPS

# A street's entry in the table of unique streets: this many bits of its hash, then its city's number.
CITY_BITS = 9
HASH_BITS = 39
_WORDS = re.compile(rb"[a-z]+|[1-9]\d*")


def locate(cep: str) -> Location | None:
    """A CEP that the table lacks gives only its city; one in no city's range gives None."""
    cep = cep.replace("-", "")
    lines = _ceps(cep[:2])
    at = lines.find(f"\n{cep[2:]}\t".encode())
    if at < 0:
        city = _city_of_range(cep) or _city_of_sector(cep, lines)
        return city and Location(city=city.name, state=city.state)
    _, street = lines[at + 1 : lines.index(b"\n", at + 1)].decode().split("\t")
    code, hood = _heading_before(lines, at)
    return _location(census.by_code(code), hood, street)


def neighborhoods_of(address: str, city: Municipality) -> Counter[Location]:
    """Where a street is in a city, by the number of its CEPs there."""
    key, found = address_keys(address).street, Counter[Location]()
    for prefix in _prefixes().get(city.code, ()):
        lines = _ceps(prefix)
        for cep in _ceps_that_may_be(key, prefix):
            at = lines.index(b"\n" + cep + b"\t")
            if address_keys(lines[at + 8 : lines.index(b"\n", at + 1)].decode()).street == key:
                code, hood = _heading_before(lines, at)
                if code == city.code and hood:
                    found[_location(city, hood, None)] += 1
    return found


def _ceps_that_may_be(key: str, prefix: str) -> set[bytes]:
    """Those whose street has the key's words. Making a key for every street would take seconds."""
    parts = key.split()[1:]
    wanted = [word.encode() for word in parts if word not in SHORT_FORMS.values() or len(parts) == 1]
    plain, ceps = _plain_ceps(prefix), set()
    for match in re.finditer(re.escape(max(wanted, key=len)), plain) if wanted else ():
        line = plain[plain.rindex(b"\n", 0, match.start()) + 1 : plain.index(b"\n", match.end())]
        if line[:1] != b"#" and set(wanted) <= set(_WORDS.findall(line, 7)):
            ceps.add(line[:6])
    return ceps


def only_city_of(address: str) -> Municipality | None:
    """The city of a street whose name is in no other, if it is one of the larger cities."""
    entries, codes = _unique_streets()
    wanted = street_hash(address_keys(address).street)
    entry = int(entries[min(int(entries.searchsorted(np.uint64(wanted << CITY_BITS))), len(entries) - 1)])
    return census.by_code(codes[entry % (1 << CITY_BITS)]) if entry >> CITY_BITS == wanted else None


def street_hash(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest()) >> (64 - HASH_BITS)


def _location(city: Municipality, hood: str, street: str | None) -> Location:
    """The post writes a region of the Distrito Federal in brackets: "Norte (Águas Claras)"."""
    name = city.name
    if city.state == "DF":
        inner, _, outer = hood.removesuffix(")").partition(" (")
        name, hood = gazetteer.df_region(outer or inner) or name, inner
    return Location(street or None, hood or None, name, city.state)


def _heading_before(lines: bytes, at: int) -> list[str]:
    """Each run of CEPs comes under a line "#city⇥neighbourhood"."""
    start = lines.rindex(b"\n#", 0, at + 1)
    return lines[start + 2 : lines.index(b"\n", start + 1)].decode().split("\t")


@cache
def _ceps(prefix: str) -> bytes:
    return tables.read(CEPS, f"ceps/{prefix}")


@lru_cache(maxsize=16)
def _plain_ceps(prefix: str) -> bytes:
    return unicodedata.normalize("NFKD", _ceps(prefix).decode()).encode("ascii", "ignore").lower()


@cache
def _ranges() -> list[list[str]]:
    """Rows of the first CEP, the last, and the city; sorted."""
    return list(tables.rows(CENSUS, "cep-ranges"))


def _city_of_range(cep: str) -> Municipality | None:
    _, last, code = _ranges()[bisect.bisect_right(_ranges(), cep, key=lambda row: row[0]) - 1]
    return census.by_code(code) if _ranges()[0][0] <= cep <= last else None


def _city_of_sector(cep: str, lines: bytes) -> Municipality | None:
    """A town's general CEP, which ends in 000, is in no range once the town has a CEP for each street."""
    at = lines.find(f"\n{cep[2:5]}".encode())
    return census.by_code(_heading_before(lines, at)[0]) if at >= 0 else None


@cache
def _prefixes() -> dict[str, list[str]]:
    prefixes: dict[str, set[int]] = {}
    for first, last, code in _ranges():
        prefixes.setdefault(code, set()).update(range(int(first[:2]), int(last[:2]) + 1))
    return {code: [f"{prefix:02d}" for prefix in sorted(own)] for code, own in prefixes.items()}


@cache
def _unique_streets() -> tuple[NDArray[np.uint64], list[str]]:
    # Stored as the steps between sorted entries, a byte of each at a time, which compresses well.
    steps = np.frombuffer(tables.read(CEPS, "unique-streets"), np.uint8).reshape(8, -1).T.copy()
    return steps.view("<u8").ravel().cumsum(), tables.read(CEPS, "unique-streets-cities").decode().split()
