"""Which of the places that a text names is the home's: its neighbourhood, its city and its state."""

from avm.base.errors import AmbiguousPlace, Doubt, MissingFact, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.places import aliases, regions
from avm.places.candidates import MOST_OFFERED, Candidate, clear_winner, offered
from avm.places.names import name_key
from avm.places.resolver import PlaceResolver
from avm.reading import unknown_names
from avm.reading.claims import Sheet
from avm.reading.context import Names, in_context
from avm.reading.mentions import Mention
from avm.reading.survey import ENOUGH, Survey

# An ad's readers live in its city, so there a place's fame is worth only this much of what it is elsewhere.
FAME_IN_AN_AD = 0.2
_IN_A_TITLE = ("a venda", "venda", "vende se", "aluga se", "locacao")


def settle(sheet: Sheet, book: PlaceResolver) -> None:
    """Sets the place's facts, or a doubt about it."""
    survey = Survey(sheet, book)
    taken = [one for one in survey.mentions if one in survey.cities or survey.evidence(one) >= ENOUGH]
    own = [one for one in survey.mentions if one.role == "home"]
    if not set(own) & set(taken):  # "moro na Tijuca, 70 m²"
        own += [one for one in survey.mentions if one.role == "elsewhere"]
    try:
        _check_it_is_in_brazil(survey)
        facts = in_context(_facts(survey, own), sheet, book)
        sheet.facts |= {name: value for name, value in facts.items() if value}
    except (Doubt, MissingFact, NotCovered) as doubt:
        sheet.doubts.append(doubt)
    for mention in taken:
        mention.mark()


def _check_it_is_in_brazil(survey: Survey) -> None:
    """Lisboa is also a neighbourhood of Belford Roxo, and Orlando a man, so it must stand as the place."""
    for term in survey.sheet.tagged("abroad"):
        name = Mention(survey.sheet, survey.book, term, term)
        is_the_place = term.before.tag in ("in", "comma") and term.after.tag != "word" and name.role == "home"
        if is_the_place and not (survey.cities or survey.states or survey.sheet.is_an_ad):
            raise NotCovered(Message("only_brazil", name=term.written))


def _facts(survey: Survey, own: list[Mention]) -> Names:
    cities = [one for one in own if one in survey.cities and not _is_a_stray_word(survey, one, own)]
    city, state = _city_and_state(survey, cities)
    facts: Names = {"state": state, "city": city.text if city else None}
    return facts | _neighborhood_facts(survey, [one for one in own if one not in survey.cities], city)


def _city_and_state(survey: Survey, cities: list[Mention]) -> tuple[Mention | None, str | None]:
    """Portals list regions as cities, and people add the municipality: "Águas Claras, Brasília"."""
    for whole in cities:
        if parts := [one for one in cities if one.region_state(whole)]:
            return _city(survey, parts), parts[0].region_state(whole)
    city = _city(survey, cities)
    return city, survey.states.get(city) or next(iter(survey.states.values()), None)


def _is_a_stray_word(survey: Survey, city: Mention, own: list[Mention]) -> bool:
    """A surname such as Franca, away from a well-known neighbourhood that its town lacks."""
    hoods = [one for one in own if one.is_distinct and one not in survey.cities]
    is_apart = not any(survey.holds(city, one) or survey.following(one) is city for one in hoods)
    return bool(hoods) and is_apart and city.is_common and not city.is_led and city not in survey.states


def _neighborhood_facts(survey: Survey, names: list[Mention], city: Mention | None) -> Names:
    names = [one for one in names if not city or one.city_key != city.city_key]
    hood = _in_an_address(survey, names, city) or _neighborhood(survey, names, city)
    if not hood:
        if city and city.is_one_neighborhood:
            return {"neighborhood": city.text}
        if not (unknown := unknown_names.neighborhood(survey, city)):
            _check_it_names_a_town(survey.sheet, city)
            _check_it_is_not_only_near(survey, city)
        return {"neighborhood": unknown}
    facts = _with_its_city(survey, hood, city)
    hood.mark()
    return facts


def _in_an_address(survey: Survey, names: list[Mention], city: Mention | None) -> Mention | None:
    """The whole part before the city, where no name was spotted but for pieces of that part."""
    part = unknown_names.before_its_city(survey, city) if city else None
    if not part or part.role != "home":
        return None
    return part if all(one.first in part.terms and one.terms != part.terms for one in names) else None


def _with_its_city(survey: Survey, hood: Mention, city: Mention | None) -> Names:
    block = aliases.block(hood.text, survey.states.get(hood))
    if block and (not city or city.city_key == words(block.city)):
        return block._asdict() | {"address": survey.sheet.facts.get("address") or block.address}
    if city:
        _check_the_city_has_it(survey, hood, city)
    elif after := unknown_names.city_after(survey, hood):
        return {"neighborhood": hood.text, "city": after}
    else:
        _check_lone_name(survey, hood)
    return {"neighborhood": hood.text}


def _city(survey: Survey, cities: list[Mention]) -> Mention | None:
    def evidence(city: Mention) -> int:
        follows_its_hood = any(
            survey.following(one) is city and survey.holds(city, one) for one in survey.mentions
        )
        return survey.evidence(city) + 3 * follows_its_hood

    return _winner(survey, {city: evidence(city) for city in cities}, None)


def _neighborhood(survey: Survey, names: list[Mention], city: Mention | None) -> Mention | None:
    evidence = {name: survey.evidence(name, city) for name in names}
    strong = [name for name in names if evidence[name] >= ENOUGH] or _plausible(survey, evidence)
    return _winner(survey, {name: evidence[name] for name in _narrowest(survey, strong, city)}, city)


def _narrowest(survey: Survey, strong: list[Mention], city: Mention | None) -> list[Mention]:
    """A name that the city has beats one that it lacks, and anything narrower beats a zone."""
    exact = [name for name in strong if not name.is_zone]
    held = [name for name in exact if city and survey.holds(city, name)]
    return held or exact or ([] if survey.sheet.is_located else strong)


def _plausible(survey: Survey, evidence: dict[Mention, int]) -> list[Mention]:
    """In a few typed words that have no other place, a lone name needs no capital letter and no "em"."""
    sheet = survey.sheet
    if survey.sheet.is_an_ad or sheet.is_located:
        return []
    wants_a_place = sheet.last is None or sheet.asked == "place"
    alone = [name for name in evidence if _is_on_its_own(survey, name)]
    return [
        name
        for name in alone
        if (evidence[name] > 0 and name.is_sure)
        or (wants_a_place and evidence[name] >= 0 and not name.is_common)
    ]


def _is_on_its_own(survey: Survey, name: Mention) -> bool:
    return (survey.stands_alone(name) or _speaks_for_itself(name)) and name.first.before.tag != "with"


def _speaks_for_itself(name: Mention) -> bool:
    is_a_proper_name = name.is_sure and name.first.is_capitalised and not name.is_in_a_longer_name
    return name.is_distinct or (is_a_proper_name and not name.is_common)


def _winner(survey: Survey, evidence: dict[Mention, int], city: Mention | None) -> Mention | None:
    """Raises when two different places are about as well shown."""
    if not evidence:
        return None
    best = max(evidence, key=lambda name: (evidence[name], name.is_sure))
    rivals = {_identity(survey, best, city): best}
    for name in evidence:
        if _is_a_rival(name, best, evidence):
            rivals.setdefault(_identity(survey, name, city), name)
    if len(rivals) == 1:
        return best
    names = sorted(rivals.values(), key=lambda name: name.first.start)[:MOST_OFFERED]
    raise AmbiguousPlace(" / ".join(name.text for name in names), _labels(names, city))


def _is_a_rival(name: Mention, best: Mention, evidence: dict[Mention, int]) -> bool:
    first, second = sorted((name, best), key=lambda one: one.first.start)
    link = first.last.after
    if link.tag in ("or", "and") and link.next({"in"}) is second.first:
        return name.first.is_capitalised or not name.is_common
    is_obscure = best.is_well_known and not name.is_distinct
    return evidence[name] > evidence[best] - ENOUGH and not is_obscure


def _identity(survey: Survey, name: Mention, city: Mention | None) -> str:
    """The same for two names of one place, such as Barra and Barra da Tijuca."""
    if name in survey.cities:
        return name.city_key
    places = survey.book.called(name.name) or name.longer_names
    own = [place.name for place in places if not city or words(place.city.name) == city.city_key]
    return aliases.without_generic(name_key(own[0] if own else name.name))


def _labels(names: list[Mention], city: Mention | None) -> list[str]:
    return [f"{name.text}, {city.text}" if city else name.text for name in names]


def _check_the_city_has_it(survey: Survey, hood: Mention, city: Mention) -> None:
    """ "Moema, Rio de Janeiro" has a slip in one of its names. An ad's own address line is believed."""
    if not hood.is_distinct or not hood.hoods or city.city_key not in survey.book.by_city:
        return
    is_an_ads_address = survey.sheet.is_an_ad and (hood.is_labelled or survey.following(hood) is city)
    if not survey.holds(city, hood) and not is_an_ads_address:
        raise AmbiguousPlace(f"{hood.text} / {city.text}", [hood.hoods[0].label, city.text])


def _check_lone_name(survey: Survey, hood: Mention) -> None:
    """The resolver decides which namesake a typed name means. It cannot see a label or an ad."""
    if _has_other_evidence(survey) or not survey.book.is_national:
        return
    ranked = survey.book.namesakes(hood.text)
    hoods = [one for one in ranked if one.place.neighborhood or regions.is_divided(one.place.city.state)]
    if not hoods:
        return
    is_no_town = hood.is_labelled and hoods[0] is not ranked[0]  # "bairro Rio Branco" is not the capital
    if is_no_town or _may_be_local(survey, hood, hoods):
        raise AmbiguousPlace(hood.text, offered(hoods))


def _has_other_evidence(survey: Survey) -> bool:
    sheet = survey.sheet
    return bool(survey.states or sheet.last is not None or {"cep", "latitude"} & set(sheet.facts))


def _may_be_local(survey: Survey, hood: Mention, ranked: list[Candidate]) -> bool:
    """Whoever writes an ad, or "bairro X" with no city, speaks to people of that city, wherever it is."""
    weight, famous = ranked[0]
    if hood.is_labelled and hood.is_common and name_key(famous.name) != name_key(hood.text):
        return True  # "bairro Barra" need not be a nickname
    is_a_title = hood.is_in_a_longer_name or any(term.plain in _IN_A_TITLE for term in survey.sheet.terms)
    if not (survey.sheet.is_an_ad or is_a_title or hood.is_labelled):
        return False
    return clear_winner([Candidate(FAME_IN_AN_AD * weight, famous), *ranked[1:]]) is not famous


def _check_it_names_a_town(sheet: Sheet, city: Mention | None) -> None:
    """ "No interior de São Paulo" is not the capital."""
    if city and city.first.before.plain == "grande" and city.first.before.before.plain in ("na", "da"):
        raise MissingFact(Message("which_town", said=sheet.quote(city.first.before, city.last)), "place")
    for term in sheet.tagged("inland"):
        named = term.next({"of"})
        if term.plain in aliases.MANY_TOWNS and not city:
            raise MissingFact(Message("which_town", said=term.written), "place")
        if named.tag == "place" or (city and named is city.first):
            said = sheet.quote(term, city.last if city else named)
            raise MissingFact(Message("which_town", said=said), "place")


def _check_it_is_not_only_near(survey: Survey, city: Mention | None) -> None:
    sheet = survey.sheet
    near = [one for one in survey.mentions if one.role == "near" and one.is_distinct]
    near = [one for one in near if not (city and one.first.before.tag == "landmark")]  # "shopping Pantanal"
    if near and not (sheet.is_located or sheet.is_prose) and sheet.last is None:
        raise Doubt(Message("near_is_not_in", said=near[0].text), "place", _labels(near[:MOST_OFFERED], city))
