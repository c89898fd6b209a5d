"""The candidates for a name: a city's, a neighbourhood's in its city, or one that could be anywhere."""

import re

from avm.base.folding import words
from avm.places import aliases, census, gazetteer
from avm.places.candidates import (
    LEAST_SIZE,
    WELL_KNOWN,
    Candidate,
    quarter_in,
    size_of,
    size_of_quarter,
    weighed,
)
from avm.places.index import PlaceIndex
from avm.places.names import name_key
from avm.places.records import NO_ID, City, Neighborhood, Place

# How well the evidence fits a place, where its own name as written is 1.
SHORTENED = 0.3  # "Sulacap" for Jardim Sulacap
RESPELLED = 0.1  # "Sudoeste" for Setor Sudoeste, where another place is spelled as asked
MISSPELT = 0.02  # a slip of the finger
CUT_SHORT = 0.01  # "Vila Nova" for Vila Nova Conceição, in a city that has a Vila Nova
LACKS_THE_NEIGHBORHOOD = 0.01  # a town that has no neighbourhood of the name that came with it


def cities(index: PlaceIndex, name: str, state: str | None, neighborhood: str | None) -> list[Candidate]:
    """The towns of this name or nickname, covered or not. A real town's name is never a slip for another."""
    towns = _towns(index, index.city_key(name), state) or _towns(index, words(name), state)
    towns = towns or _towns_alike(index, name, state)
    if len(towns) == 1:
        return [Candidate(1, Place(towns[0]))]
    found = []
    for town in towns:
        fit = LACKS_THE_NEIGHBORHOOD if neighborhood and not _has(index, town, neighborhood) else 1
        found += weighed([Place(town)], fit)
    return found


def neighborhoods(index: PlaceIndex, city: City, name: str, is_whole: bool) -> list[Candidate]:
    """Those of a covered city. `is_whole` says that the name was not cut short."""
    key, local = name_key(name), index.inside(city)
    if called := local.called(key):
        longer = [] if is_whole else [place for place in local.starting_with(key) if place not in called]
        if len(called) == 1 and not longer:
            return [Candidate(1, called[0])]
        return _as_spelled(name, called) + weighed(longer, CUT_SHORT)
    return _alike_in(index, city, name)


def _alike_in(index: PlaceIndex, city: City, name: str) -> list[Candidate]:
    key, local = name_key(name), index.inside(city)
    bare = key.removeprefix("condominio ").removeprefix("habitacional ")
    if called := local.called(bare):
        return weighed(called)
    alike = weighed(local.shortened_to(bare), SHORTENED) or weighed(local.misspelt(key), MISSPELT)
    if alike and (quarter := quarter_in(city, name)):  # the city has one of that very name
        alike.append(_real(index, quarter))
    return alike


def anywhere(index: PlaceIndex, name: str, state: str | None) -> list[Candidate]:
    """The neighbourhoods and towns of this name in Brazil, the likeliest of each municipality."""
    own = [place for place in index.called(name) if state in (None, place.city.state)]
    found = _as_spelled(name, own)
    key = index.city_key(name)
    if own and not index.is_national and key not in gazetteer.CAPITALS:
        return found
    others = weighed(Place(town) for town in _towns(index, key, state))
    if index.is_national:
        quarters = [one for one in _quarters(name) if state in (None, one.municipality.state)]
        others += [_real(index, quarter) for quarter in quarters]
    return found + _one_a_municipality(others, own)


def _one_a_municipality(others: list[Candidate], own: list[Place]) -> list[Candidate]:
    """The likeliest of each municipality that has none of the model's `own` places."""
    taken = {_municipality(place) for place in own}
    by_weight = sorted(others, key=lambda one: one.weight)
    likeliest = {_municipality(one.place): one for one in by_weight}
    return [one for municipality, one in likeliest.items() if municipality not in taken]


def alike(index: PlaceIndex, name: str, state: str | None) -> list[Candidate]:
    """For a name that no place has: those of which it is a slip or a part."""
    key = name_key(name)
    longer = index.everywhere.shortened_to(key)
    if index.is_national and not state:  # in all of Brazil, nearly any word starts or ends some name
        longer = [place for place in longer if place.listings >= WELL_KNOWN]
    if misspelt := index.everywhere.misspelt(key):
        return anywhere(index, misspelt[0].name, state)
    found = weighed(place for place in longer if state in (None, place.city.state))
    return found or cities(index, name, state, None)


def _towns(index: PlaceIndex, key: str, state: str | None) -> list[City]:
    own = [city for city in index.by_city.get(key, ()) if not state or city.state in (state, "")]
    if own and (state or not index.is_national):
        return own
    real = gazetteer.cities().get(key, {})
    if not state and gazetteer.CAPITALS.get(key) in real:  # Rio Branco is Acre's, and not Mato Grosso's
        state = gazetteer.CAPITALS[key]
    others = [index.city(name, code) for code, name in real.items() if state in (None, code)]
    return own + [town for town in others if not town.is_covered]


def _towns_alike(index: PlaceIndex, name: str, state: str | None) -> list[City]:
    if words(name) not in gazetteer.cities():
        return _towns(index, index.main_cities.meant(words(name)) or "", state)
    return _towns_shortened_to(index, name, state) if state else []


def _towns_shortened_to(index: PlaceIndex, name: str, state: str) -> list[City]:
    """Caxias is in Maranhão, but "Caxias, RS" is Caxias do Sul, and "Caxias, RJ" Duque de Caxias."""
    if any(place.city.state == state and place.listings for place in index.called(name)):
        return []
    longer = re.compile(rf"{words(name)} d[aeo]s? .+|.+ d[aeo]s? {words(name)}")
    found = [states.get(state) for key, states in gazetteer.cities().items() if longer.fullmatch(key)]
    return [index.city(town, state) for town in found if town]


def _has(index: PlaceIndex, town: City, neighborhood: str) -> bool:
    return bool(index.inside(town).called(name_key(neighborhood)) or quarter_in(town, neighborhood))


def _as_spelled(name: str, places: list[Place]) -> list[Candidate]:
    """A key leaves out words such as "Setor", which still tell two places apart."""
    spelled = [place for place in places if words(place.name) == words(name)]
    respelled = [place for place in places if name_key(place.name) == name_key(name) and place not in spelled]
    fits = dict.fromkeys(respelled if spelled else (), RESPELLED)
    return [Candidate(fits.get(place, 1) * size_of(place), place) for place in places]


def _quarters(name: str) -> list[census.Quarter]:
    quarters = list(census.quarters_named(name))
    for alias in aliases.of(name):
        quarters += [
            one for one in census.quarters_named(alias.proper[0]) if one.municipality.name == alias.city
        ]
    return quarters


def _real(index: PlaceIndex, quarter: census.Quarter) -> Candidate:
    """A neighbourhood of the census or the post that the model lacks."""
    city = index.city(quarter.municipality.name, quarter.municipality.state)
    place = Place(city, Neighborhood(NO_ID, quarter.name, 0))
    return Candidate(LEAST_SIZE + size_of_quarter(quarter), place)


def _municipality(place: Place) -> tuple[str, str]:
    return words(place.city.municipality), place.city.state
