"""Rooms, parking spaces, floors, and any fact that is only a number beside its word."""

from avm.home.facts import BOUNDS, FACTS, FLAT_FACTS, ROOMS
from avm.reading.claims import Claim, Sheet, finalists, is_denied, range_start
from avm.reading.terms import BREAKS, Term

# The facts that need no rule of their own.
_PLAIN = [name for name, fact in FACTS.items() if fact.in_text and fact.in_text.tag == "counted"]
# "com suíte" says at least one; "3 quartos" says how many; "Quartos: 3" is a form's field.
IMPLIED, COUNTED, LABELLED = range(3)
_INITIALS = {
    "q": "bedrooms",
    "d": "bedrooms",
    "s": "suites",
    "b": "bathrooms",
    "ba": "bathrooms",
    "v": "parking",
}
_MULTIPLES = {"dupla": 2, "tripla": 3}
_UPWARDS = {"acima": 1, "higher": 1, "up": 1, "above": 1, "abaixo": -1, "lower": -1, "below": -1}
# A larger number beside a room is something else, such as the building's number.
MOST = 50


def propose(sheet: Sheet) -> None:
    if not sheet.is_prose:
        _tag_parking_boxes(sheet)
    for number in sheet.tagged("number", "ordinal"):
        for rule in (_propose_floor, _propose_plain_fact, _propose_count):
            if not number.used:
                rule(sheet, number)
    for room in sheet.tagged("room"):
        _propose_uncounted(sheet, room)
    for term in sheet.tagged("one_bedroom"):
        sheet.claim("bedrooms", 1, COUNTED, term, term)
    for term in sheet.tagged("ground"):
        if term.after.tag != "colon" and term.previous({"in"}).tag not in ("shop", "part", "room"):
            sheet.claim("floor", 0, IMPLIED, term, term)


def _tag_parking_boxes(sheet: Sheet) -> None:
    """In the south a "box" is a parking space: "70 m² com box". After a bathroom it is a shower's."""
    for word in sheet.tagged("part"):
        owner = word.previous({"with", "and", "comma", "number"})
        if word.plain == "box" and (owner.tag == "unit" or owner.meaning == "bedrooms"):
            word.tag, word.meaning = "room", "parking"


def _could_be(name: str, number: Term) -> bool:
    if number.before.tag == "currency" or number.value > BOUNDS[name][1]:
        return False
    return number.value % 1 == 0 or not FACTS[name].whole


def _propose_plain_fact(sheet: Sheet, number: Term) -> None:
    """ "12 andares", or a form's "Andares: 12"."""
    if number.meaning == "article":
        return
    noun, label = number.after, number.before.before
    if noun.meaning in _PLAIN:
        if _could_be(noun.meaning, number):
            sheet.claim(noun.meaning, number.value, COUNTED, number, noun)
    elif _is_a_plain_label(label) and _could_be(label.meaning, number) and _stands_alone(number):
        sheet.claim(label.meaning, number.value, LABELLED, label, number)


def _is_a_plain_label(word: Term) -> bool:
    return word.meaning in _PLAIN and word.after.tag == "colon" and not word.used


def _stands_alone(number: Term) -> bool:
    """Unlike the figure of "Pavimentos: 1º piso" or "Andares: 4 apartamentos cada"."""
    return number.tag == "number" and (number.after.tag in BREAKS or number.after.after.tag == "colon")


def _propose_floor(sheet: Sheet, number: Term) -> None:
    if number.before.tag == "currency" or number.value > BOUNDS["floor"][1]:
        return
    after, name = number.after, number.previous({"colon"})
    if sheet.last is not None and _is_a_change_of_floor(number):
        sheet.changes["floor"] = number.value * _UPWARDS[after.after.plain]
        sheet.take(number, after.after)
    elif number.value % 1 or number.meaning == "article" or after.meaning in _PLAIN:
        return
    elif _numbers_the_floor(number):
        _propose_numbered_floor(sheet, number)
    elif _labels_the_floor(name, number):
        sheet.claim("floor", number.value, LABELLED, name, number)


def _is_a_change_of_floor(number: Term) -> bool:
    """ "2 andares acima"."""
    noun = number.after
    return (noun.tag == "floor" or noun.meaning in FLAT_FACTS) and noun.after.plain in _UPWARDS


def _numbers_the_floor(number: Term) -> bool:
    floor = number.after
    if floor.tag != "floor" or floor.used or is_the_portal(number):
        return False
    return number.tag == "ordinal" or not _has_own_number(floor)


def is_the_portal(number: Term) -> bool:
    """QuintoAndar is a firm, and the subject of "o quinto andar avaliou…"."""
    goes_on = number.after.after.tag in ("word", "filler", "money")
    return number.plain == "quinto" and number.before.plain == "o" and goes_on


def _propose_numbered_floor(sheet: Sheet, number: Term) -> None:
    floor = number.after
    if floor.after.tag == "colon" or floor.plain in ("piso", "pavimento"):
        sheet.take(number, floor)  # "1º piso: sala e cozinha" lists the levels of one home
    elif number.tag == "ordinal" or number.before.tag != "room" or number.before.used:
        sheet.claim("floor", number.value, COUNTED, number, floor)


def _labels_the_floor(name: Term, number: Term) -> bool:
    is_a_label = name.plain in ("andar", "floor") and not name.used and name.before.tag != "by"
    return is_a_label and not _noun_after(number) and number.after.tag not in ("unit", "years")


def _noun_after(number: Term) -> Term | None:
    """The room that a number counts: "3 amplos quartos", "3q", "garagem para 2 carros"."""
    noun = number.next({"praise", "more", "less"})
    if noun.tag == "room":
        return noun
    if noun is number.after and noun.plain in _INITIALS and (noun.is_glued or noun.plain in ("q", "v", "ba")):
        return noun
    is_parked = noun.plain in ("space", "spaces", "spot", "spots") or any(
        term.meaning == "parking" for term in (*number.clause_before(), noun.after)
    )
    return noun if noun.tag == "vehicle" and is_parked else None


def _has_own_number(noun: Term) -> bool:
    """Whether a label goes with the number after it, as each does in "quartos 3 vagas 2"."""
    for _ in range(len(ROOMS) + 2):
        number = noun.after
        if number.tag == "colon":
            return True
        if number.tag != "number" or number.value > MOST or number.after.tag in ("unit", "years", "counted"):
            return False
        following = number.after if number.after.tag == "floor" else _noun_after(number)
        if not following:
            return True
        noun = following
    return False


def _propose_count(sheet: Sheet, number: Term) -> None:
    if number.tag != "number" or number.value > MOST or number.value % 1:
        return
    noun, name = _noun_after(number), number.previous({"colon"})
    if _takes_label(number, name, noun):
        rank = LABELLED if number.before.tag == "colon" else COUNTED
        sheet.claim(name.meaning, number.value, rank, name, number)
    elif noun and number.meaning != "scaled":
        _propose_counted(sheet, number, noun)
    elif _is_in_quarters(number):
        sheet.claim("bedrooms", number.value, COUNTED, number, number.after.after)


def _propose_counted(sheet: Sheet, number: Term, noun: Term) -> None:
    field = noun.meaning or _INITIALS.get(noun.plain, "parking")
    if first := range_start(number):
        sheet.claim(field, first.value, COUNTED, first, first)
    sheet.claim(field, number.value * _MULTIPLES.get(noun.after.plain, 1), COUNTED, number, noun)


def _is_in_quarters(number: Term) -> bool:
    """In Bahia "3/4" is three bedrooms, since "quartos" means both."""
    slash = number.after
    return slash.plain == "/" and slash.is_glued and slash.after.plain == "4" and number.value < 7


def _takes_label(number: Term, name: Term, noun: Term | None) -> bool:
    if name.tag != "room" or name.used:
        return False
    if number.meaning or number.after.tag in ("unit", "years", "counted", "percent"):
        return False
    if noun:
        return _is_label_not_noun(number, name, noun)
    if number.before.tag == "colon":
        return True
    return number.after.tag not in ("word", "part", "homes") or number.after.is_capitalised


def _is_label_not_noun(number: Term, label: Term, noun: Term) -> bool:
    """Whether a number between two rooms goes with the first, as the 3 of "quartos 3 vagas 2" does."""
    if noun.meaning == label.meaning or noun.tag != "room":
        return False
    if not label.plain.isascii() and noun.plain.isascii():  # an emoji before "3 suítes" is an ornament
        return False
    # "Quartos: 1 suíte e 2 simples" goes through the bedrooms.
    return _has_own_number(noun) or (number.before.tag == "colon" and noun.meaning != "suites")


def _propose_uncounted(sheet: Sheet, room: Term) -> None:
    if not room.plain.isascii():
        return
    if room.previous({"article", "to"}).plain.startswith(("esquec", "ignor", "desconsider", "forget")):
        sheet.denied.append(room.meaning)
    elif _is_lacking(sheet, room):
        if room.meaning in ("suites", "parking"):
            sheet.claims.setdefault(room.meaning, []).append(Claim(0, COUNTED, room, room))
            room.used = True
    elif room.before.tag in ("more", "less") and sheet.last is not None and not sheet.claims:
        sheet.claim(room.meaning, 1, COUNTED, room, room)  # "outra vaga"
    elif _is_one(room):
        sheet.claim(room.meaning, _MULTIPLES.get(room.after.plain, 1), IMPLIED, room, room)


def _is_lacking(sheet: Sheet, room: Term) -> bool:
    """ "sem a vaga", "no parking", "vaga: não". In Portuguese, "no" is "in the"."""
    says_no = room.before.plain == "no" and sheet.language != "pt"
    is_refused = room.after.tag == "colon" and room.after.after.plain in ("nao", "no", "sem", "nenhuma")
    return says_no or is_refused or is_denied(room.before if room.before.plain == "a" else room)


def _is_one(room: Term) -> bool:
    is_singular = not room.plain.endswith("s")
    is_offered = room.before.tag not in ("in", "of", "near") and room.after.tag != "colon"
    return room.meaning in ("suites", "parking") and is_singular and is_offered


def settle(sheet: Sheet) -> None:
    _add_suites_to_bedrooms(sheet)
    _drop_one_levels_rooms(sheet)
    for name in (*ROOMS, "floor", *_PLAIN):
        if not (claims := sheet.claims.get(name)):
            continue
        rivals = finalists(claims)
        if len(rivals) == 1 or (name in ROOMS and _is_broken_down(sheet, rivals)):
            sheet.facts[name] = FACTS[name].value_type(rivals[0].value)
        elif name in ROOMS or not sheet.is_prose:
            sheet.note_rivals(name, rivals)
    if sheet.is_prose and sheet.facts.get("suites", 0) > sheet.facts.get("bedrooms", MOST):
        del sheet.facts["bedrooms"]  # they were one floor's, or those besides the suites


def _drop_one_levels_rooms(sheet: Sheet) -> None:
    """An ad that goes through a house level by level counts only that level's: "1º piso: sala, 1 quarto"."""
    levels = [
        t for t in sheet.terms if t.tag in ("floor", "ground") and t.before.tag != "by" and _opens_a_level(t)
    ]
    for name in ("bedrooms", "suites", "bathrooms"):
        claims = sheet.claims.get(name, [])
        if levels and claims and claims[0].first.start > levels[0].start:
            sheet.claims[name] = [claim for claim in claims if claim.rank == LABELLED]


def _opens_a_level(floor: Term) -> bool:
    is_numbered = floor.before.tag == "ordinal" or floor.tag == "ground"
    return is_numbered and floor.after.tag == "colon" and floor.after.after.tag != "number"


def _is_broken_down(sheet: Sheet, rivals: list[Claim]) -> bool:
    """An ad gives the whole count, then goes through the rooms: "3 quartos, sendo 2 quartos com…"."""
    is_largest = all(rivals[0].value > other.value for other in rivals[1:])
    return is_largest and (sheet.is_prose or any(term.tag == "among" for term in rivals[1].first.leftwards()))


def _add_suites_to_bedrooms(sheet: Sheet) -> None:
    """ "1 suíte + 2 quartos" is three bedrooms. "3 quartos + 1 suíte + 2 vagas" is only a list."""
    bedrooms = sheet.claims.get("bedrooms", [])
    for suites in sheet.claims.get("suites", ())[:8]:
        for at, plain in enumerate(bedrooms[:8]):
            first, second = sorted((suites, plain), key=lambda claim: claim.first.start)
            if _are_added(first, second, suites_first=first is suites):
                bedrooms[at] = plain._replace(value=plain.value + suites.value)
                return


def _are_added(first: Claim, second: Claim, suites_first: bool) -> bool:
    link = first.last.next({"praise"})
    if second.first.previous({"more", "and", "praise"}) not in (first.last, link.before):
        return False
    has_plus = "more" in (link.tag, second.first.before.tag)
    goes_on = second.last.after.tag == "more" and second.last.after.after.tag not in BREAKS
    is_a_breakdown = first.first.before.tag == "among"
    return not goes_on and not is_a_breakdown and (has_plus or (suites_first and link.tag == "and"))
