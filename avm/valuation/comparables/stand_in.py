"""A home where the model has no value is compared with its comparables as if all were in a covered place.

The stand-in gives only the differences between homes. The level comes wholly from the comparables.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from avm.base.errors import AmbiguousPlace, AvmError, NotCovered
from avm.home.facts import FEES, POINT
from avm.home.property import Family
from avm.model.about import Description
from avm.places import census, gazetteer, postal
from avm.places.book import PlaceBook
from avm.places.location import split_location
from avm.places.names import written
from avm.places.records import City, Neighborhood, Place, km_between

# Enough listings for a city to have shown what each fact is worth, and a neighbourhood its level.
CITY_LISTINGS = 2_000
NEIGHBORHOOD_LISTINGS = 100
# A town's name needs no state when it has this many times the residents of its namesakes.
DOMINANCE = 10
# Within a city, prices per m² rise by about this power of a neighbourhood's income.
INCOME_POWER = 0.4
# These mean something else in another city.
LOCAL_FACTS = ("address", "cep", *POINT, *FEES)


def is_lack_of_listings(error: AvmError) -> bool:
    """Comparables can make up for such a refusal. They cannot for an extreme area or date."""
    return isinstance(error, NotCovered) and error.field not in ("area_m2", "area_kind", "date")


def place_named(facts: Mapping[str, Any], book: PlaceBook) -> Place | None:
    """The real place that a home names, whether or not the model covers it."""
    state, city, hood, address, cep = (
        facts.get(name) if isinstance(facts.get(name), str) else None
        for name in ("state", "city", "neighborhood", "address", "cep")
    )
    line = postal.locate(cep) if cep else None
    if address and not (line or city):
        line = split_location(address)
    if line:
        state, city, hood = state or line.state, city or line.city, hood or line.neighborhood
    return _place(book, state, city, hood) if city or hood else None


def names_a_real_place(facts: Mapping[str, Any], book: PlaceBook) -> bool:
    try:
        return place_named(facts, book) is not None
    except AmbiguousPlace:  # it is one of several towns
        return True


@lru_cache(maxsize=4096)
def _place(book: PlaceBook, state: str | None, city: str | None, hood: str | None) -> Place | None:
    try:
        return book.resolve(state, city, hood)
    except NotCovered:
        town = _town(city, gazetteer.state_code(state or "")) if city else None
    if not town:
        return None
    whole = City(id=0, name=town.name, state=town.state, listings=0, centre=town.centre, neighborhoods=())
    if not hood:
        return Place(whole)
    quarter = _quarter(hood, town)
    if not quarter:
        return Place(whole, Neighborhood(0, written(hood), 0))
    return Place(whole, Neighborhood(0, quarter.name, 0, quarter.centre if quarter.is_outlined else None))


def _town(name: str, state: str | None) -> census.Municipality | None:
    towns = [town for town in census.municipalities_named(name) if state in (None, town.state)]
    towns.sort(key=lambda town: -town.residents)
    if len(towns) > 1 and towns[0].residents < DOMINANCE * towns[1].residents:
        raise AmbiguousPlace(name, [f"{town.name} - {town.state}" for town in towns])
    return towns[0] if towns else None


def _quarter(name: str, town: census.Municipality) -> census.Quarter | None:
    return next((one for one in census.quarters_named(name) if one.municipality.code == town.code), None)


def standing(place: Place) -> float:
    """In log price: how far the census puts a neighbourhood above its city. 0 where it does not say."""
    town, name = census.municipality(place.city.name, place.city.state), place.facts["neighborhood"]
    quarter = _quarter(name, town) if name and town else None
    if not (town and town.income and quarter and quarter.income):
        return 0.0
    return INCOME_POWER * math.log(quarter.income / town.income)


def stand_in_for(city: City, family: Family, description: Description, book: PlaceBook) -> Place | None:
    """A middling neighbourhood of the nearest city with many listings of this family."""
    counts = {
        number: coverage.families[family].count
        for number, coverage in description.cities.items()
        if family in coverage.families and coverage.grounding == "listings"
    }
    if not counts:
        return None
    enough = min(CITY_LISTINGS, max(counts.values()))
    chosen = min(
        (one for one in book.cities if counts.get(one.id, -1) >= enough), key=lambda one: _km(city, one)
    )
    coverage = description.cities[chosen.id]

    def unlikeness(hood: Neighborhood) -> tuple[int, float]:
        listings, price_per_m2 = coverage.neighborhoods[hood.id]
        return max(NEIGHBORHOOD_LISTINGS - listings, 0), abs(price_per_m2 - coverage.price_per_m2)

    known = coverage.neighborhoods.keys() - coverage.families[family].unsupported
    hoods = [hood for hood in chosen.neighborhoods if hood.id in known]
    return Place(chosen, min(hoods, key=unlikeness, default=None))


def moved_to(stand_in: Place, facts: Mapping[str, Any], family: Family) -> dict[str, Any]:
    """One row of a `Screen`'s columns, as if the home were in the stand-in."""
    blanks = {name: math.nan if name in (*POINT, *FEES) else None for name in LOCAL_FACTS}
    return {**facts, **blanks, **stand_in.facts, "property_type": facts["property_type"] or family}


def _km(a: City, b: City) -> float:
    towns = [census.municipality(city.name, city.state) for city in (a, b)]
    centres = [town.centre for town in towns if town]
    return km_between(*centres) if len(centres) == 2 else math.inf
