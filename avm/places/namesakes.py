"""Every place in Brazil that has a name, ranked by how likely someone who asks about a home means it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from avm.base.folding import words
from avm.places import census, everyday
from avm.places.directory import WELL_KNOWN
from avm.places.names import name_key
from avm.places.records import Place

# A place's weight is its residents times their income squared, since homes are advertised and asked about far
# more where they are dear. A listing stands for this much weight: about the ratio in Rio's and
# Florianópolis's neighbourhoods, which have both figures. It gives a weight to those that the census lacks,
# such as the DF's.
LISTING_WEIGHT = 1e9
# The census counts no region of the DF apart. They have about this many residents, and this income.
DF_REGION_WEIGHT = 100_000 * 4_000**2
# A rough size for a neighbourhood that only the post knows.
RESIDENTS_PER_CEP = 100
# R$ a month, where the census gives no income: about the median town's.
USUAL_INCOME = 2_000


class Namesake(NamedTuple):
    weight: float
    city: str
    state: str
    neighborhood: str | None = None
    place: Place | None = None  # if the model has it

    @property
    def label(self) -> str:
        city = f"{self.city} - {self.state}" if self.state else self.city
        return f"{self.neighborhood}, {city}" if self.neighborhood else city


def ranked(name: str, known: Iterable[Place]) -> list[Namesake]:
    """`known` are the model's own places of that name. Each city gives its likeliest."""
    best = dict(_in_the_census(words(name)))
    own: dict[tuple[str, str], Namesake] = {}
    for place in known:
        key, hood = (words(place.city.name), place.city.state), place.neighborhood
        # The census has one municipality for all of the Distrito Federal.
        in_census = ("brasilia", "DF") if place.city.state == "DF" else key
        # The place may have been found by an everyday name, and the census knows it by its whole one.
        counted = (best.pop(in_census, None), _in_the_census(words(place.name)).get(in_census))
        weight = max([_least_weight(place), *(one.weight for one in counted if one)])
        own.setdefault(key, Namesake(weight, place.city.name, key[1], hood.name if hood else None, place))
    return sorted((best | own).values(), key=lambda one: -one.weight)


@lru_cache(maxsize=1024)
def cities_with(name: str) -> frozenset[str]:
    """The folded names of the cities that have a neighbourhood of this name."""
    return frozenset(words(one.city) for one in _quarters(name))


def _least_weight(place: Place) -> float:
    is_a_df_region = place.city.state == "DF" and not place.neighborhood and place.listings >= WELL_KNOWN
    return max(place.listings * LISTING_WEIGHT, DF_REGION_WEIGHT if is_a_df_region else 0)


@lru_cache(maxsize=256)
def _in_the_census(name: str) -> dict[tuple[str, str], Namesake]:
    """The weightiest of each city, by the city's folded name and its state."""
    found = sorted((*_quarters(name), *_towns(name)), key=lambda one: one.weight)
    return {(words(one.city), one.state): one for one in found}


def _quarters(name: str) -> list[Namesake]:
    quarters = list(census.quarters_named(name))
    for city, _, proper in everyday.names().get(name_key(name), ()):
        quarters += [one for one in census.quarters_named(proper[0]) if one.municipality.name == city]
    return [
        Namesake(_weight(one), one.municipality.name, one.municipality.state, one.name) for one in quarters
    ]


def _weight(quarter: census.Quarter) -> float:
    income = quarter.income or quarter.municipality.income or USUAL_INCOME
    return (quarter.residents or RESIDENTS_PER_CEP * max(quarter.ceps, 1)) * income**2


def _towns(name: str) -> list[Namesake]:
    return [
        Namesake(town.residents * (town.income or USUAL_INCOME) ** 2, town.name, town.state)
        for town in census.municipalities_named(name)
    ]
