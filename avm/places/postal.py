"""Brazil's postcodes (CEPs): the place of a CEP, and the neighbourhoods that a street runs through.

The table has a member for each prefix, which is a CEP's first two digits. A member lists its CEPs in order,
by their other six digits. Each run of them in one neighbourhood comes under a heading:

    #3550308⇥Itaim Bibi
    538132⇥Avenida Brigadeiro Faria Lima
    538133⇥Avenida Brigadeiro Faria Lima
"""

import bisect
import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from avm.base.once import loaded_once
from avm.places import census, regions, tables
from avm.places.census import Municipality
from avm.places.location import Location
from avm.places.names import SHORT_FORMS, address_keys
from avm_models import CENSUS, CEPS

# A street's entry in the table of unique streets: this many bits of its hash, then its city's number.
HASH_BITS = 39
CITY_BITS = 9
_WORD = re.compile(r"[a-z]+|[1-9]\d*")


@dataclass
class _Run:
    """Consecutive CEPs of one neighbourhood."""

    city_code: str
    neighborhood: str
    first_cep: str
    lines: str

    def street_of(self, cep: str) -> str | None:
        """None if the CEP is not here. Empty if it is, and names no street."""
        _, found, rest = f"\n{self.lines}".partition(f"\n{cep[2:]}\t")
        return rest.partition("\n")[0] if found else None

    def streets_with(self, words: list[str]) -> list[str]:
        """One for each CEP whose street has all of these words."""
        streets = []
        for line, plain in zip(self.lines.split("\n"), self.plain_lines.split("\n"), strict=True):
            if words[0] in plain and set(words) <= set(_WORD.findall(plain)):
                streets.append(line.partition("\t")[2])
        return streets

    @cached_property
    def plain_lines(self) -> str:
        return unicodedata.normalize("NFKD", self.lines).encode("ascii", "ignore").decode().lower()

    def location(self, street: str | None = None) -> Location:
        city = census.by_code(self.city_code)
        neighborhood, region = regions.split_posted(self.neighborhood, city.state)
        return Location(street or None, neighborhood or None, region or city.name, city.state)


class _Range(NamedTuple):
    """CEPs that the post keeps for one city, whether or not they are in use."""

    first: str
    last: str
    city_code: str


def locate(cep: str) -> Location | None:
    """A CEP that the table lacks gives only its city; one in no city's range gives None."""
    cep = cep.replace("-", "")
    runs = _runs(cep[:2])
    if after := bisect.bisect_right(runs, cep, key=attrgetter("first_cep")):
        run = runs[after - 1]
        if (street := run.street_of(cep)) is not None:
            return run.location(street)
    city = _city_of_range(cep) or _city_of_sector(cep)
    return Location(city=city.name, state=city.state) if city else None


def neighborhoods_of(address: str, city: Municipality) -> Counter[Location]:
    """Where a street is in a city, by the number of its CEPs there."""
    key, found = address_keys(address).street, Counter[Location]()
    # Making a key for every street of a city would take seconds, so they are first sifted by their words.
    words = _telling_words(key)
    if not words:
        return found
    runs = _named_runs_in(city.code)
    for word in words:
        runs = [run for run in runs if word in run.plain_lines]
    for run in runs:
        for street in run.streets_with(words):
            if address_keys(street).street == key:
                found[run.location()] += 1
    return found


def streets_in(city: Municipality) -> list[str]:
    """Each name once, less any note in brackets. A town with one CEP for all its streets has none."""
    lines = "\n".join(run.lines for run in _named_runs_in(city.code))
    return list(dict.fromkeys(re.findall(r"\t([^(\n]*[^(\s])", lines)))


def only_city_of(address: str) -> Municipality | None:
    """The city of a street whose name is in no other, if it is one of the larger cities."""
    hashes, city_numbers = _unique_streets()
    wanted = np.uint64(street_hash(address_keys(address).street))
    at = hashes.searchsorted(wanted)
    if at == len(hashes) or hashes[at] != wanted:
        return None
    return census.by_code(_larger_cities()[city_numbers[at]])


def street_hash(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest()) >> (64 - HASH_BITS)


def _telling_words(street_key: str) -> list[str]:
    """The words of a street's name that the post does not abbreviate, longest first."""
    words = street_key.split()[1:]
    if len(words) > 1:
        words = [word for word in words if word not in SHORT_FORMS.values()]
    return sorted(words, key=len, reverse=True)


@cache
def _runs(prefix: str) -> list[_Run]:
    runs = []
    for text in tables.read(CEPS, f"ceps/{prefix}").decode().split("\n#")[1:]:
        heading, _, lines = text.partition("\n")
        city_code, neighborhood = heading.split("\t")
        runs.append(_Run(city_code, neighborhood, prefix + lines[:6], lines))
    return runs


@cache
def _named_runs_in(city_code: str) -> list[_Run]:
    prefixes: set[int] = set()
    for first, last, code in _ranges():
        if code == city_code:
            prefixes.update(range(int(first[:2]), int(last[:2]) + 1))
    runs = (run for prefix in sorted(prefixes) for run in _runs(f"{prefix:02d}"))
    return [run for run in runs if run.city_code == city_code and run.neighborhood]


@loaded_once
def _ranges() -> list[_Range]:
    return [_Range(*row) for row in tables.rows(CENSUS, "cep-ranges")]


def _city_of_range(cep: str) -> Municipality | None:
    after = bisect.bisect_right(_ranges(), cep, key=attrgetter("first"))
    if not after or cep > _ranges()[after - 1].last:
        return None
    return census.by_code(_ranges()[after - 1].city_code)


def _city_of_sector(cep: str) -> Municipality | None:
    """A town's general CEP, which ends in 000, is in no range once the town has a CEP for each street."""
    for run in _runs(cep[:2]):
        if f"\n{cep[2:5]}" in f"\n{run.lines}":
            return census.by_code(run.city_code)
    return None


@loaded_once
def _unique_streets() -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Each street's hash, in order, and its city's number."""
    # Stored as the steps between sorted entries, a byte of each at a time, which compresses well.
    steps = np.frombuffer(tables.read(CEPS, "unique-streets"), np.uint8).reshape(8, -1).T.copy()
    return np.divmod(steps.view("<u8").ravel().cumsum(), 1 << CITY_BITS)


@cache
def _larger_cities() -> list[str]:
    """Their codes, by their number in the table of unique streets."""
    return tables.read(CEPS, "unique-streets-cities").decode().split()
