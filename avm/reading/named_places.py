"""Every place that a question about markets names. There a known name needs little evidence."""

from typing import NamedTuple

from avm.places.resolver import PlaceResolver
from avm.reading import unknown_names
from avm.reading.claims import Sheet
from avm.reading.context import Names, in_context
from avm.reading.mentions import Mention
from avm.reading.survey import ENOUGH, Survey


class NamedPlace(NamedTuple):
    text: str
    facts: Names


def every_place(sheet: Sheet, book: PlaceResolver) -> list[NamedPlace]:
    """A city that only says where a neighbourhood is does not count as a place of its own."""
    survey = Survey(sheet, book)
    named = [one for one in survey.mentions if _is_named(survey, one)]
    cities = [one for one in named if _is_a_city(survey, one)]
    city_of = {one: one if one in cities else _city_among(survey, one, cities) for one in named}
    holders = {city for one, city in city_of.items() if city is not one}
    found = [_named_place(survey, one, city) for one, city in city_of.items() if one not in holders]
    if len(named) == len(cities) == 1 and (unknown := _unknown_in(survey, cities[0])):
        found = [NamedPlace(unknown, found[0].facts | {"neighborhood": unknown})]
    state = survey.states.get(None)
    if state and (not found or _is_compared(sheet)):
        found.append(NamedPlace(state, {"state": state, "city": None, "neighborhood": None}))
    return found


def _unknown_in(survey: Survey, city: Mention) -> str | None:
    """The city's figure must not answer "na Vila Inexistente, Curitiba"."""
    name = unknown_names.named(survey, city)
    return name.text if name and name.is_led and name.first.written.istitle() else None


def _is_a_city(survey: Survey, name: Mention) -> bool:
    return name in survey.cities or (
        name.is_mainly_a_city and not name.is_labelled and not _is_inside(survey, name)
    )


def _is_inside(survey: Survey, name: Mention) -> bool:
    after = survey.following(name)
    return bool(after and survey.holds(after, name))


def _is_named(survey: Survey, name: Mention) -> bool:
    if name in survey.cities or survey.evidence(name) >= ENOUGH or (name.is_distinct and name.is_sure):
        return True
    return _is_written_as_a_name(name)


def _is_written_as_a_name(name: Mention) -> bool:
    is_capitalised = name.first.is_capitalised and not name.first.before.is_edge
    is_listed = name.last.after.tag in ("and", "or") or name.first.before.tag in ("and", "or", "of")
    return name.is_sure and not name.is_vocabulary and (is_capitalised or (is_listed and name.is_well_known))


def _city_among(survey: Survey, hood: Mention, cities: list[Mention]) -> Mention | None:
    """The nearest that has it, and one after it before one before it."""
    start = hood.first.start
    for city in sorted(cities, key=lambda city: (city.first.start < start, abs(city.first.start - start))):
        is_compared = hood.last.after.tag in ("and", "or") and hood.last.after.next({"in"}) is city.first
        follows = survey.following(hood) is city and not hood.is_well_known
        if not is_compared and (survey.holds(city, hood) or follows):
            return city
    return None


def _named_place(survey: Survey, name: Mention, city: Mention | None) -> NamedPlace:
    stray_state = None if _is_compared(survey.sheet) else survey.states.get(None)
    facts: Names = {
        "state": survey.states.get(city or name) or stray_state,
        "city": city.text if city else None,
        "neighborhood": None if city is name else name.text,
    }
    return NamedPlace(name.text, in_context(facts, survey.sheet, survey.book))


def _is_compared(sheet: Sheet) -> bool:
    """Whether a state's letters are one of the things compared: "SP ou Rio"."""
    states = [term for term in sheet.terms if term.tag == "place" and len(term.plain) == 2]
    return any({term.before.tag, term.after.tag} & {"and", "or"} for term in states)
