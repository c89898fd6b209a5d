"""Which place is meant. Text, flags, tables and markets all ask here.

`identify` goes from the widest clue to the narrowest: the city, the neighbourhood, then the CEP, point or
street. At each step it lists the candidates, and `candidates.clear_winner` takes one or leaves a question.

A winner weighs twice all the others together. A place weighs its residents times their income squared (2022
census), or its listings where those say more. A model that a user trains weighs only its own places.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, ParamSpec

from avm.base.errors import AmbiguousPlace, AvmError, Doubt, InputError, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.base.numbers import cep_digits
from avm.places import aliases, by_name, census, gazetteer, postal, regions, zones
from avm.places.by_address import REMEMBERED, AddressEvidence, ModelStreets, are_far_apart
from avm.places.candidates import (
    MOST_OFFERED,
    WELL_KNOWN,
    Candidate,
    WhichNeighborhood,
    choose,
    clear_winner,
    offered,
    quarter_in,
    ranked,
    weighed,
)
from avm.places.coded_names import coded
from avm.places.index import PlaceIndex
from avm.places.location import Location, split_location
from avm.places.names import name_key, written
from avm.places.records import NO_ID, City, Neighborhood, Place, Point

# How much likelier a place is for being in the city that was spoken of before.
SPOKEN_OF = 50
# A namesake with this share of the winner's weight is worth a note.
NOTEWORTHY = 0.05
# And one with this share is worth a question, since weights are too rough to choose between two cities.
RIVAL = 0.25

_split_location = lru_cache(REMEMBERED)(split_location)
_Arguments = ParamSpec("_Arguments")


class Clues(NamedTuple):
    """All that was stated of where a home is."""

    state: str | None = None
    city: str | None = None
    neighborhood: str | None = None
    address: str | None = None
    cep: str | None = None
    point: Point | None = None


class PlaceResolver(PlaceIndex):
    def __init__(
        self, cities: Sequence[City], national: bool = False, streets: ModelStreets | None = None
    ) -> None:
        super().__init__(cities, national)
        self._named = _remembered(self._by_names)
        self._posted = _remembered(self._by_cep)
        self._addresses = AddressEvidence(self, streets, self._named)
        self.namesakes = lru_cache(256)(self._namesakes)

    def identify(self, clues: Clues) -> Place:
        """The real place, whether or not the model covers it.

        Raises a question where the city is in doubt. Where only the neighbourhood is, the place is the city,
        and carries the question as its `doubt`.
        """
        clues = _with_line_split(clues)
        if clues.cep:
            named = self._posted(clues.cep, clues.state, clues.city, clues.neighborhood)
            if named.is_one_neighborhood:
                return named
            return self._with_address(named, clues.address or street_of(clues.cep), clues.point)
        if (clues.point or clues.address) and not (clues.city or clues.neighborhood):
            return self._addresses.alone(clues.address, clues.point, self._state_code(clues.state))
        return self._with_address(self._named_or_on_street(clues), clues.address, clues.point)

    def locate(self, clues: Clues) -> Place:
        """As `identify`, but a city that the model does not cover is refused."""
        place = self.identify(clues)
        if not place.city.is_covered:
            raise self._not_covered(_told_apart(place.city))
        return place

    def resolve(self, state: str | None, city: str | None, neighborhood: str | None) -> Place:
        return self.locate(Clues(state, city, neighborhood))

    def refuse_uncovered(self, line: str) -> None:
        """Raises if the line's likeliest place is in a real city that the model lacks."""
        if (code := gazetteer.state_code(line)) and self.in_state(code):  # Goiás is a small town too
            return
        _, hood, city, state = split_location(line)
        if city and not (hood or state):  # a name alone may be a neighbourhood's before it is a town's
            candidates = self.namesakes(city)
        else:
            candidates = by_name.cities(self, city or "", gazetteer.true_state(city or "", state), hood)
        for _, place in ranked(candidates)[:1]:
            if not place.city.is_covered:
                raise self._not_covered(_told_apart(place.city))

    def has_street(self, name: str, street: str) -> bool:
        """Whether the post knows the street in the city that a place's name most likely means."""
        for _, place in self.namesakes(name)[:1]:
            if town := census.municipality(place.city.name, place.city.state):
                return bool(postal.neighborhoods_of(street, town))
        return False

    def could_mean(self, neighborhood: str, city: str) -> bool:
        """Whether someone who spoke of this city means its neighbourhood, and not a famous namesake."""
        if zones.is_zone(neighborhood):
            return True
        towns = ranked(by_name.cities(self, city, None, neighborhood))
        if not towns:
            return self.holds(city, neighborhood) and not self.is_well_known(neighborhood)
        town = towns[0].place.city
        if self.is_well_known(neighborhood):
            return self._is_the_local_one(neighborhood, town.municipality)
        return bool(by_name.neighborhoods(self, town, neighborhood, True)) or self.holds(city, neighborhood)

    def beside(self, name: str, cities: Collection[City]) -> Place | None:
        """The place that a name clearly means in one of the cities that are spoken of."""
        winner = self._likeliest_beside(name, {city.municipality for city in cities})
        return winner if winner and winner.listings and winner.city in cities else None

    def _likeliest_beside(self, name: str, municipalities: set[str]) -> Place | None:
        return clear_winner(
            Candidate(SPOKEN_OF * weight if place.city.municipality in municipalities else weight, place)
            for weight, place in self.namesakes(name)
        )

    def _is_the_local_one(self, name: str, municipality: str) -> bool:
        """Whether the municipality has a place of this name, and no namesake clearly outweighs it."""
        local = [one for one in self.namesakes(name) if one.place.city.municipality == municipality]
        winner = self._likeliest_beside(name, {municipality})
        return bool(local) and (not winner or winner.city.municipality == municipality)

    def _named_or_on_street(self, clues: Clues) -> Place:
        """A street tells namesakes apart: those that it does not run by are out."""
        try:
            return self._named(clues.state, clues.city, clues.neighborhood)
        except AmbiguousPlace:
            if clues.city or not (clues.address and clues.neighborhood):
                raise
            likeliest = self.namesakes(clues.neighborhood, self._state_code(clues.state))[:MOST_OFFERED]
            found = self._addresses.with_street([one.place for one in likeliest], clues.address)
            winner = clear_winner(one for one in likeliest if one.place in found)
            if not winner:
                raise
            return winner.noting(Message("located", place=winner.label))

    def _with_address(self, named: Place, address: str | None, point: Point | None) -> Place:
        if not named.city.is_covered:
            return named
        if not named.is_one_neighborhood:
            return self._addresses.narrowed(named, address, point)
        return self._addresses.checked(named, address) if address and not point else named

    def _namesakes(self, name: str, state: str | None = None) -> list[Candidate]:
        """The places that a name could be with no city beside it, the likeliest first."""
        return ranked(by_name.anywhere(self, name, state))

    def _by_names(self, state: str | None, city: str | None, hood: str | None) -> Place:
        code = self._state_code(state)
        if city and not hood and self._is_a_neighborhood(city, code):
            city, hood = None, city
        if city:
            return self._in_city_named(city, gazetteer.true_state(city, code), hood)
        if hood and not zones.is_zone(hood):
            return self._anywhere(hood, code)
        if not (code or hood):
            raise MissingFact(Message("no_place"), "place")
        return self._within(self._only_city(code, hood), hood)

    def _in_city_named(self, name: str, state: str | None, hood: str | None) -> Place:
        candidates = by_name.cities(self, name, state, hood)
        if not candidates:
            near = [
                self.by_city[key][0] for key in self.main_cities.nearest(words(name)) if key in self.by_city
            ]
            raise self._unknown(name, state, [city.label for city in near])
        city = choose(name, candidates).city
        # With its state it is a whole label, as questions offer and answers give back.
        place = self._within(city, hood, is_whole=bool(state))
        if words(city.name) in (words(name), self.city_key(name)):
            return place
        return place.noting(Message("read_as", given=name, meant=city.name))

    def _anywhere(self, name: str, state: str | None) -> Place:
        if block := aliases.block(name, state):
            return self._in_city_named(block.city, block.state, block.neighborhood)
        if self.is_national and _has_a_rival(self.namesakes(name, state), state):
            raise AmbiguousPlace(name, offered(self.namesakes(name, state)))
        candidates = self._candidates_anywhere(name, state)
        place = choose(name, candidates)
        cities = _other_cities(place, candidates)
        if place.is_unlisted:
            place = self._within(place.city, place.name)
        if cities:
            return place.noting(Message("namesakes", name=name, meant=place.label, others=cities[:3]))
        return _as_read(name, place, self) if place.neighborhood else place

    def _candidates_anywhere(self, name: str, state: str | None) -> list[Candidate]:
        candidates = self.namesakes(name, state) or ranked(by_name.alike(self, name, state))
        if not candidates:
            near = self.everywhere.nearest(name_key(name))
            raise self._unknown(name, state, [one.label for one in near if state in (None, one.city.state)])
        if not state or clear_winner(candidates):
            return candidates
        if not self.in_state(state):  # no answer to a question would lead to a value
            raise self._unknown(name, state, [])
        capital = gazetteer.nicknamed(state)  # "Centro RJ" is the capital's
        return [one for one in candidates if words(one.place.city.name) == capital] or candidates

    def _within(self, city: City, name: str | None, is_whole: bool = True) -> Place:
        """The neighbourhood of a city that is already settled."""
        if not city.is_covered:
            return _uncovered_place(city, name)
        if not name or not name_key(name):
            return self._whole(city)
        return self._neighborhood(city, name, by_name.neighborhoods(self, city, name, is_whole))

    def _neighborhood(self, city: City, name: str, candidates: list[Candidate]) -> Place:
        """A place's own name comes first, then an alias, and last a name that is only alike."""
        winner = clear_winner(candidates)
        if winner and self.inside(city).called(name_key(name)):
            return _as_read(name, winner, self)
        if name_key(name) == name_key(city.name):
            return self._whole(city)
        if place := self._by_alias(city, name):
            return place
        if winner and not winner.is_unlisted:
            return _as_read(name, winner, self)
        return self._unknown_neighborhood(
            city, name, [one for one in candidates if not one.place.is_unlisted]
        )

    def _by_alias(self, city: City, name: str) -> Place | None:
        """A zone, a block, or the post's "Taguatinga Norte (Taguatinga)"."""
        if zones.is_zone(name):
            return zones.place_of(name, city, self.inside(city))
        block = aliases.block(name, city.state)
        if block and block.city == city.municipality:
            return self._within(city, block.neighborhood)
        inner, region = regions.split_posted(name, city.state)
        if inner == name:
            return None
        own = self.city(region, city.state) if region else city
        return self._within(own if own.is_covered else city, inner)

    def _whole(self, city: City) -> Place:
        """Some portals call Jardim Botânico a region, and most a neighbourhood of Brasília."""
        if not city.is_region:
            return Place(city)
        others = [
            one for one in self.called(city.name) if one.city.state == city.state and one.city is not city
        ]
        winner = clear_winner(weighed([Place(city), *others]))
        return winner if winner and winner.listings >= WELL_KNOWN else Place(city)

    def _unknown_neighborhood(self, city: City, name: str, candidates: list[Candidate]) -> Place:
        town = census.municipality(city.name, city.state)
        labels = offered(candidates)
        if not (labels or (town and census.has_quarter(town, name))):  # a real name is no slip for a like one
            labels = [place.label for place in self.inside(city).nearest(name_key(name))]
        hint = Message("did_you_mean", names="; ".join(labels)) if labels else ""
        note = Message("unknown_neighborhood", name=name, city=city.name, hint=hint)
        if not (city.neighborhoods or self.is_national):  # the user's own listings told none apart
            return Place(city, None, name, (note,))
        if candidates[1:]:
            why = Message("several_neighborhoods", name=name, city=city.name)
        else:
            why = Message("no_market_for", name=name, city=city.name, hint="")
        return Place(city, None, name, (note,), WhichNeighborhood(why, city, labels))

    def _by_cep(self, cep: str, state: str | None, city: str | None, hood: str | None) -> Place:
        """A name that was given wins over the CEP's nearby one: portals and the post draw other borders."""
        posted = postal.locate(cep_digits(cep) or "00")
        if not posted:
            raise InputError(Message("unknown_cep", cep=cep), "cep")
        if stated := self._stated_elsewhere(state, city, hood, posted):
            labels = [stated, f"{posted.city} - {posted.state}"]
            raise Doubt(Message("cep_elsewhere", cep=cep, given=stated, found=labels[1]), "place", labels)
        found = self._in_posted_city(posted, posted.neighborhood or hood)
        named = self._in_posted_city(posted, hood) if hood else found
        if hood and named.is_one_neighborhood:
            if are_far_apart(named, found):
                question = Message("cep_elsewhere", cep=cep, given=named.name, found=found.label)
                raise Doubt(question, "place", [named.label, found.label])
            return named
        where = ", ".join(filter(None, (posted.address, found.label)))
        return found.noting(Message("by_cep", cep=cep, place=where))

    def _stated_elsewhere(
        self, state: str | None, city: str | None, hood: str | None, posted: Location
    ) -> str | None:
        """A city that is not the CEP's, or with no city, a well-known place that the CEP's city lacks."""
        if city:
            return None if self._is_same_city(state, city, posted) else city
        if not (hood and self.is_well_known(hood)) or self.holds(posted.city or "", hood):
            return None
        for _, place in self.namesakes(hood)[:1]:
            if not self._is_same_city(place.city.state, place.city.name, posted):
                return place.label
        return None

    def _in_posted_city(self, posted: Location, hood: str | None) -> Place:
        return self._named(posted.state, posted.city, hood)

    def _is_same_city(self, state: str | None, city: str, posted: Location) -> bool:
        """A name that is no town's says nothing against the CEP."""
        code = gazetteer.state_code(state or "")
        towns = [one.place.city for one in by_name.cities(self, city, gazetteer.true_state(city, code), None)]
        municipality = words(regions.municipality_of(posted.city or "", posted.state))
        same = (
            words(town.municipality) == municipality and town.state in (posted.state, "") for town in towns
        )
        return not towns or any(same)

    def _state_code(self, state: str | None) -> str | None:
        code = gazetteer.state_code(state) if state else None
        if state and not code and not self.in_state(state):
            raise InputError(Message("unknown_state", name=state), "place")
        return code

    def _is_a_neighborhood(self, city: str, state: str | None) -> bool:
        """Of a name given as a city. Barra is a town in Bahia, and what people call Barra da Tijuca."""
        if self.city_key(city) in self.by_city:
            return False
        if words(city) in gazetteer.cities():
            return not state and bool(aliases.of(city))
        return bool(self.called(city))

    def _only_city(self, state: str | None, zone: str | None) -> City:
        """For a state or a zone alone. "SP" and "RJ" are what people call those capitals."""
        cities = self.in_state(state)
        if state and not cities:
            raise self._not_covered(gazetteer.STATES[state][0])
        if len(cities) == 1 and not self.is_national:
            return cities[0]
        if state and gazetteer.nicknamed(state):
            return self.city(gazetteer.STATES[state][1], state)
        raise _which_city(zone, state, cities)

    def _unknown(self, name: str, state: str | None, near: list[str]) -> NotCovered:
        if state and not self.in_state(state):
            return self._not_covered(f"{name[:80]} ({gazetteer.STATES[state][0]})")
        hint = Message("did_you_mean", names="; ".join(near)) if near else ""
        name = f"{name} - {state}" if state else name
        return NotCovered(Message("unknown_place", name=name, hint=hint, covered=self.largest))

    def _not_covered(self, name: str) -> NotCovered:
        return NotCovered(Message("city_not_covered", name=name, covered=self.largest))


@lru_cache(REMEMBERED)
def street_of(cep: str) -> str | None:
    posted = postal.locate(cep_digits(cep) or "00")
    return posted.address if posted else None


def _with_line_split(clues: Clues) -> Clues:
    """An address may be a whole line, with its neighbourhood, city and state."""
    if not clues.address or clues.neighborhood:
        return clues
    line = _split_location(clues.address)
    state, city = clues.state or line.state, clues.city or line.city
    return Clues(state, city, line.neighborhood, line.address, clues.cep, clues.point)


def _told_apart(city: City) -> str:
    """With its state where others have a town of that name: the model may cover one of those."""
    return city.name if gazetteer.only_state(city.name) else city.label


def _which_city(zone: str | None, state: str | None, cities: list[City]) -> AmbiguousPlace:
    labels = [f"{zone}, {city.label}" if zone else city.label for city in cities[:MOST_OFFERED]]
    return AmbiguousPlace(zone or state or "", labels)


def _has_a_rival(ranking: list[Candidate], state: str | None) -> bool:
    """Of the likeliest neighbourhood. A name and a state is how a town is written, so there a town is one."""
    if not (ranking and ranking[0].place.neighborhood):
        return False
    weight, first = ranking[0]
    others = [one for one in ranking if one.place.city.municipality != first.city.municipality]
    if state:
        return any(one.weight > NOTEWORTHY * weight for one in others if not one.place.neighborhood)
    return any(one.weight > RIVAL * weight for one in others)


def _other_cities(winner: Place, candidates: list[Candidate]) -> list[str]:
    """Those with a neighbourhood of the winner's name that is worth a note."""
    places = [one.place for one in candidates if one.weight > NOTEWORTHY * candidates[0].weight]
    return [place.city.name for place in places if place.neighborhood and place.city is not winner.city]


def _as_read(name: str, place: Place, index: PlaceIndex) -> Place:
    """With a note, unless the name is the place's own. A coded place takes the user's words as its name."""
    if place.neighborhood and place.name == coded(name):
        return replace(place, neighborhood=place.neighborhood._replace(name=written(name)))
    is_its_own = any(one.label == place.label for one in index.inside(place.city).exactly(name_key(name)))
    return (
        place
        if is_its_own or place.notes
        else place.noting(Message("read_as", given=name, meant=place.label))
    )


def _uncovered_place(city: City, name: str | None) -> Place:
    if not name:
        return Place(city)
    quarter = quarter_in(city, name)
    if not quarter:
        return Place(city, Neighborhood(NO_ID, written(name), 0))
    return Place(city, Neighborhood(NO_ID, quarter.name, 0, quarter.centre if quarter.is_outlined else None))


def _remembered(function: Callable[_Arguments, Place]) -> Callable[_Arguments, Place]:
    """A table repeats its places, so each answer is kept, even one that is an error."""

    @lru_cache(REMEMBERED)
    def outcome(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Place | AvmError:
        try:
            return function(*args, **kwargs)
        except AvmError as error:
            return error

    def answer(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Place:
        found = outcome(*args, **kwargs)  # type: ignore[arg-type]
        if isinstance(found, AvmError):
            raise found.with_traceback(None)
        return found

    return answer
