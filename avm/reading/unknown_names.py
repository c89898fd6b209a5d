"""A name that no table has is a place only where the text says or shows that it is one."""

from avm.reading.mentions import Mention
from avm.reading.spotting import LONGEST_NAME
from avm.reading.survey import Survey
from avm.reading.terms import BREAKS, Term

_NEVER_IN_A_NAME = ("home", "room", "deal", "with", "in", "money", "unseen")
LONGEST_PART = 12  # in terms
_BEFORE_A_PART = BREAKS | {"in", "unit", "room"}
_NEVER_FIRST = BREAKS | {"of", "in", "hood_label", "home"}
_OPENINGS = ("jardim", "parque", "sao", "nova", "novo")


def neighborhood(survey: Survey, city: Mention | None) -> str | None:
    if name := named(survey, city):
        name.mark()
    return name.text if name else None


def named(survey: Survey, city: Mention | None) -> Mention | None:
    own = {term for one in survey.cities for term in one.terms}
    for first in survey.sheet.terms:
        if first in own or (first.before.tag == "word" and first.before not in own):
            continue
        name = _name_from(survey, first, city)
        if name and (_is_labelled(name) or _stands_as_a_place(survey, name, city)):
            return name
    return None


def before_its_city(survey: Survey, city: Mention) -> Mention | None:
    """A neighbourhood that the city has, in an address's place for it, whatever its words mean: "Torre"."""
    if survey.sheet.is_prose or city.first.before.tag != "comma":
        return None
    last, found = city.first.before.before, None
    for first in (last, *last.leftwards(LONGEST_PART)):
        if first.used or first.is_edge or first.plain == ",":
            break
        name = Mention(survey.sheet, survey.book, first, last)
        if first.before.tag in _BEFORE_A_PART and first.tag not in _NEVER_FIRST and survey.holds(city, name):
            found = name
    return found


def city_after(survey: Survey, hood: Mention) -> str | None:
    """A city's name that was cut short, or one that Brazil lacks."""
    name = _name_from(survey, hood.last.next({"comma"}), None) if hood.last.after.tag == "comma" else None
    if not name or name.last.after.tag not in BREAKS:
        return None
    may_be_cut = name.last.after.is_edge or len(name.text) > 3
    city = survey.cut_city(hood, name.city_key) if may_be_cut else None
    if city or _is_foreign(name, hood):
        name.mark()
        return city or name.text
    return None


def _name_from(survey: Survey, first: Term, city: Mention | None) -> Mention | None:
    """The run of words that could be one name: unknown ones, and those in capitals beside them."""
    if first.used or not first.plain.isalpha():
        return None
    last = first
    for term in first.rightwards(LONGEST_NAME - 1):
        if term.used or (city and term is city.first) or not _goes_on(term, first):
            break
        last = last if term.tag == "of" else term
    return Mention(survey.sheet, survey.book, first, last, is_sure=False)


def _goes_on(term: Term, first: Term) -> bool:
    if term.tag == "of":
        return term.after.tag == "word"
    if term.tag == "word":
        return term.is_capitalised or not first.written.istitle()
    return term.written.istitle() and term.tag not in _NEVER_IN_A_NAME


def _is_labelled(name: Mention) -> bool:
    is_right_after = name.first.previous({"of", "colon"}).tag == "hood_label" and name.is_labelled
    looks_like_one = name.first.is_capitalised or (name.first.tag == "word" and not name.sheet.is_prose)
    return is_right_after and name.first.tag != "of" and looks_like_one


def _stands_as_a_place(survey: Survey, name: Mention, city: Mention | None) -> bool:
    sheet, first = survey.sheet, name.first
    if sheet.is_located or not _may_be_a_name(name) or not _is_the_homes(survey, name):
        return False
    if city or survey.states:
        return _is_beside_its_city(name, city)
    if sheet.asked == "place" and len(name.terms) == len(sheet.terms):
        return True
    return first.before.tag == "in" and not survey.sheet.is_an_ad and _is_a_whole_name(name)


def _is_beside_its_city(name: Mention, city: Mention | None) -> bool:
    """Or beside a state's letters. In an ad, only a name in capitals before them is an address."""
    after = name.last.next({"comma", "in"})
    if name.first.before.tag == "of":
        return False
    is_before = after is city.first if city else after.tag == "place" and not after.meaning
    if name.sheet.is_an_ad:
        return is_before and name.first.written.istitle()
    is_led = _is_after(name, city) or name.first.before.tag == "in"
    return is_before or (name.first.is_capitalised and is_led)


def _is_a_whole_name(name: Mention) -> bool:
    """In a follow-up, only a capital letter tells "e em Xpto?" from "e em dinheiro?"."""
    ends_a_clause = name.last.after.tag in BREAKS | {"number"}
    return name.first.written.istitle() or (
        name.sheet.last is None
        and name.is_led
        and ends_a_clause
        and "\n" not in name.sheet.text
        and name.first.before.before.tag != "word"
    )


def _is_after(name: Mention, city: Mention | None) -> bool:
    follows = bool(city and name.first.previous({"comma", "in"}) is city.last)
    return follows and name.last.after.tag in BREAKS | {"number"}


def _may_be_a_name(name: Mention) -> bool:
    return (name.first.tag == "word" or name.first.plain in _OPENINGS) and not name.is_common


def _is_the_homes(survey: Survey, name: Mention) -> bool:
    """Not a place that the home is only near, nor a part of one."""
    others = [one for one in survey.mentions if one.role != "home"]
    return name.role == "home" and not any(one.first in name.terms for one in others)


def _is_foreign(name: Mention, hood: Mention) -> bool:
    if name.sheet.is_an_ad or name.first.tag != "word" or not name.text.istitle():
        return False
    is_the_last_word = name.first is name.last and name.last.next({"stop"}).is_edge
    return hood.is_common or is_the_last_word
