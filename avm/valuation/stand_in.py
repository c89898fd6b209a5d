"""A home where the model has no value is compared with its comparables as if all were in a covered place.

The stand-in gives only the differences between homes. The level comes wholly from the comparables.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeGuard

from avm.base.errors import AmbiguousPlace, AvmError, NotCovered
from avm.base.message import Message
from avm.home.facts import FEES, POINT
from avm.home.property import Family
from avm.model.about import Description
from avm.places import census
from avm.places.candidates import quarter_in
from avm.places.records import City, Neighborhood, Place, km_between
from avm.places.resolver import Clues, PlaceResolver

# With this many of the user's prices, a value needs no listings of the model's own.
ENOUGH = 5
# Enough listings for a city to have shown what each fact is worth, and a neighbourhood its level.
CITY_LISTINGS = 2_000
NEIGHBORHOOD_LISTINGS = 100
# Within a city, prices per m² rise by about this power of a neighbourhood's income.
INCOME_POWER = 0.4
# These mean something else in another city.
LOCAL_FACTS = ("address", *POINT, *FEES)


def is_lack_of_listings(error: AvmError) -> TypeGuard[NotCovered]:
    """Comparables can make up for such a refusal. They cannot for an extreme area or date."""
    return isinstance(error, NotCovered) and error.field not in ("area_m2", "area_kind", "date", "year_built")


class StandIn(NamedTuple):
    place: Place
    standing: float  # in log price: what the home's real neighbourhood adds to its value there
    # Whose prices may set the level. Where the model knows the city and still refuses a neighbourhood, no
    # other one speaks for it.
    market: str
    is_upscale: bool = False  # it stands in for itself, and only homes like this one may set the level


def with_offer(error: AvmError, facts: Mapping[str, Any], places: PlaceResolver) -> AvmError:
    """A refusal that the user's own comparables could lift says so."""
    if not is_lack_of_listings(error):
        return error
    try:
        places.identify(Clues(**{name: facts[name] for name in Clues._fields if facts.get(name)}))
    except AmbiguousPlace:  # it is one of several real towns
        pass
    except AvmError:
        return error
    return NotCovered(Message("own_offer", refusal=error.message, enough=ENOUGH), error.field)


def standing(place: Place) -> float:
    """In log price: how far the census puts a neighbourhood above its city. 0 where it does not say."""
    town, name = census.municipality(place.city.name, place.city.state), place.facts["neighborhood"]
    quarter = quarter_in(place.city, name) if name else None
    if not (town and town.income and quarter and quarter.income):
        return 0.0
    return INCOME_POWER * math.log(quarter.income / town.income)


def stand_in_for(city: City, family: Family, description: Description, book: PlaceResolver) -> Place | None:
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


def _km(a: City, b: City) -> float:
    towns = [census.municipality(city.name, city.state) for city in (a, b)]
    centres = [town.centre for town in towns if town]
    return km_between(*centres) if len(centres) == 2 else math.inf
