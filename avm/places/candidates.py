"""The places that some evidence could mean, each with a weight, and the one margin that chooses among them.

A candidate's weight is how much its place is asked about, times how well the evidence fits it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from avm.base.errors import AmbiguousPlace, Doubt
from avm.base.message import Message
from avm.places import census
from avm.places.records import City, Place

# A candidate is the place when it weighs this many times all the others together.
MARGIN = 2
# A question offers no more than this many.
MOST_OFFERED = 8

# A neighbourhood with this many listings is one that people name without its city.
WELL_KNOWN = 100
# Sizes are in listings. However small a place is, somebody lives there and may ask.
LEAST_SIZE = 3
# Homes are advertised far more where they are dear, so the census's measure is residents times income
# squared. One listing is worth this much of it: about the ratio in Rio's and Florianópolis's neighbourhoods.
CENSUS_PER_LISTING = 1e9
# The census counts no region apart. A usual one has 100,000 residents, with an income of R$ 4,000.
REGION_SIZE = 100_000 * 4_000**2 / CENSUS_PER_LISTING
# A rough size for a neighbourhood that only the post knows.
RESIDENTS_PER_CEP = 100
# R$ a month, where the census gives no income: about the median town's.
USUAL_INCOME = 2_000


class Candidate(NamedTuple):
    weight: float
    place: Place


def ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: -one.weight)


def outweighs(weight: float, all_others: float) -> bool:
    return weight >= MARGIN * all_others


def clear_winner(candidates: Iterable[Candidate]) -> Place | None:
    ranking = ranked(candidates)
    if ranking and outweighs(ranking[0].weight, sum(one.weight for one in ranking[1:])):
        return ranking[0].place
    return None


def choose(name: str, candidates: Sequence[Candidate]) -> Place:
    """The clear winner, or else a question."""
    if winner := clear_winner(candidates):
        return winner
    raise AmbiguousPlace(name, offered(candidates))


def offered(candidates: Iterable[Candidate]) -> list[str]:
    """Labels for a question. Places with listings come first, since they can be valued."""
    places = [one.place for one in ranked(candidates)]
    listed = [place for place in places if place.listings]
    labels = dict.fromkeys(place.label for place in (*listed[: MOST_OFFERED - 2], *places))
    return list(labels)[:MOST_OFFERED]


class WhichNeighborhood(AmbiguousPlace):
    """The city is known and the neighbourhood is not. The last candidate is the whole city."""

    def __init__(self, why: Message, city: City, labels: Sequence[str] = ()) -> None:
        labels = labels[: MOST_OFFERED - 1]
        hint = Message("did_you_mean", names="; ".join(labels)) if labels else ""
        question = Message("which_neighborhood", why=why, hint=hint, city=city.label)
        Doubt.__init__(self, question, "place", (*labels, city.label))


def weighed(places: Iterable[Place], fit: float = 1) -> list[Candidate]:
    return [Candidate(fit * size_of(place), place) for place in places]


def size_of(place: Place) -> float:
    """By its listings, or by the census where that says more."""
    return LEAST_SIZE + max(place.listings, _size_in_census(place))


def size_of_quarter(quarter: census.Quarter) -> float:
    residents = quarter.residents or RESIDENTS_PER_CEP * max(quarter.ceps, 1)
    return _size(residents, quarter.income or quarter.municipality.income)


def quarter_in(city: City, name: str) -> census.Quarter | None:
    """The city's real neighbourhood of this name, whether or not a model has it."""
    town = census.municipality(city.name, city.state)
    return next((one for one in census.quarters_named(name) if one.municipality == town), None)


def _size_in_census(place: Place) -> float:
    if place.neighborhood:
        quarter = quarter_in(place.city, place.name)
        return size_of_quarter(quarter) if quarter else 0
    if place.city.is_region:
        return REGION_SIZE if place.listings >= WELL_KNOWN else 0
    town = census.municipality(place.city.name, place.city.state)
    return _size(town.residents, town.income) if town else 0


def _size(residents: float, income: float | None) -> float:
    return residents * (income or USUAL_INCOME) ** 2 / CENSUS_PER_LISTING
