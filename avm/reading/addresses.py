"""Where a text puts its home by other means than names of places: a point, a CEP, a street or a sector."""

import re

from avm.base.numbers import cep_digits
from avm.places import postal
from avm.places.names import FILLERS, RARE_WAYS, SECTOR, name_key
from avm.places.resolver import PlaceResolver
from avm.reading.claims import Sheet
from avm.reading.kinds import is_nearby
from avm.reading.terms import BREAKS, Term

LONGEST_STREET = 8  # in terms
_SECTOR = re.compile(
    rf"(?!(?:sem|seu|que|qual|quer|ser|sera|sqm|sqft|qto?s?|cond?|com|cod|sec|set|shop) ?\d)"
    rf"(?:{SECTOR}|(?:quadra|qd) ?\d{{1,4}})"
    r"(?: (?:norte|sul))?(?: (?:, )?(?:bloco|bl|conjunto|conj|cj|lote|lt) \w{1,3}){0,3}"
)
# A number before one of these is a fact of the home, and no part of its address.
_COUNTED = ("unit", "room", "years", "counted", "floor", "currency", "vehicle", "period", "near")
_ENDS_A_NAME = BREAKS | {
    "in",
    "with",
    "colon",
    "currency",
    "hood_label",
    "cep_label",
    "cep",
    "near",
    "deal",
    "by",
}
_ENDS_A_PLAIN_NAME = _ENDS_A_NAME | {
    "home",
    "room",
    "money",
    "unit",
    "unseen",
    "and",
    "to",
    "area",
    "building",
    "ordinal",
    "not",
}


def propose(sheet: Sheet, book: PlaceResolver | None) -> None:
    for point in sheet.tagged("point")[:1]:
        latitude, longitude = re.findall(r"-?[\d.]+", point.plain)
        sheet.facts |= {"latitude": float(latitude), "longitude": float(longitude)}
    for term in sheet.tagged("cep", "number", "code"):
        if digits := _cep_at(sheet, term):
            sheet.facts.setdefault("cep", f"{digits[:5]}-{digits[5:]}")
            term.tag, term.used = "place", True
    for term in sheet.terms:
        last = None if term.used else _sector_from(term) or _street_from(sheet, term, book)
        if last:
            if not is_nearby(term):
                sheet.facts.setdefault("address", sheet.quote(term, last))
            for part in term.through(last):
                part.tag, part.meaning, part.used = "place", "address", True


def _cep_at(sheet: Sheet, term: Term) -> str | None:
    """Eight bare digits are a CEP only after its label or a state, or when they are the whole answer."""
    if term.previous({"colon", "and", "filler"}).tag == "cep_label":
        return _labelled_cep(term)
    if term.tag == "cep":
        return cep_digits(term.plain) if len(term.plain) > 8 and term.before.tag != "code_label" else None
    is_expected = (sheet.asked == "place" and len(sheet.terms) == 1) or term.plain.startswith("0")
    return cep_digits(term.plain) if is_expected and re.fullmatch(r"\d{8}", term.plain) else None


def _sector_from(first: Term) -> Term | None:
    """Brasília's addresses: "SQN 308 bloco B", "SHIS QI 5", "Quadra 204"."""
    if not _may_start_a_sector(first):
        return None
    terms = [first, *first.rightwards(10)]
    match = _SECTOR.match(" ".join(term.plain for term in terms).replace(" / ", "/"))
    if not match or match.string[match.end() : match.end() + 1].strip():
        return None
    size = len(match[0].replace(" ", ""))
    for term in terms:
        size -= len(term.plain.replace(" ", ""))
        if size <= 0:
            return None if term.tag == "number" and term.after.tag in ("unit", "vehicle") else term
    return None


def _street_from(sheet: Sheet, way: Term, book: PlaceResolver | None) -> Term | None:
    """The last term of the street that starts here, with the building's number."""
    name = _street_name(way) if _is_a_way(way) else []
    if not name or not _is_a_street(way, name) or _is_only_described(sheet, name):
        return None
    number = _number_after(name[-1])
    if not book:
        return number or name[-1]
    if not number:
        return _end_of_unnumbered(way, name, book)
    if number.before.tag == "comma":  # as the post writes an address
        return number
    own = _without_its_place(way, name, book, is_set_apart=True)
    return number if own == name else own[-1]


def _end_of_unnumbered(way: Term, name: list[Term], book: PlaceResolver) -> Term | None:
    is_set_apart = "comma" in (way.before.tag, name[-1].after.tag)
    if _is_a_neighborhood(way, name, is_set_apart, book):
        return None
    own = _without_its_place(way, name, book, is_set_apart)
    return None if _is_a_neighborhood(way, own, is_set_apart, book) else own[-1]


def _is_a_way(term: Term) -> bool:
    """ "Acesso" and "escadaria" are everyday words too, unless they open a part of an address."""
    opens_a_part = term.before.tag in BREAKS | {"in"} and term.written.istitle()
    is_rare = term.plain == "beco" or (term.plain in RARE_WAYS and opens_a_part and term.after.is_capitalised)
    return term.tag == "way" or is_rare


def _number_after(last: Term) -> Term | None:
    """The building's."""
    number = last.next({"comma", "code_label"} if last.after.plain == "," else {"code_label"})
    is_whole = number.tag == "number" and number.plain.replace(".", "").isdecimal()
    return number if is_whole and number.value < 30_000 and not _is_counted(number) else None


def _is_only_described(sheet: Sheet, name: list[Term]) -> bool:
    """An ad that uses capitals gives them to a street's name, and not to "rua bem iluminada"."""
    has_no_capital = not any(term.is_capitalised or term.tag == "number" for term in name)
    has_no_number = name[-1].next({"comma", "code_label"}).tag != "number"
    return name[0].tag == "more" or (
        sheet.is_prose and has_no_capital and has_no_number and not sheet.text.islower()
    )


def _is_a_street(way: Term, name: list[Term]) -> bool:
    """Not "casa de rua", "sala de TV", "TV 43 polegadas" or "rua tranquila"."""
    if way.plain == "tv" and not name[0].is_capitalised:
        return False
    if way.before.plain in ("de", "sala", "bairro") and not (
        name[0].is_capitalised and way.before.plain == "de"
    ):
        return False
    if _is_another_short_form(way, name[0]):
        return False
    return not all(term.tag in ("praise", "building", "of") and not term.written.istitle() for term in name)


def _is_counted(number: Term) -> bool:
    after = number.after
    return (
        (after.tag in _COUNTED and after.plain != "r$")
        or (after.is_glued and after.tag not in BREAKS)
        or bool(number.meaning)
    )


def _street_name(way: Term) -> list[Term]:
    """A name in capitals ends at the first word without one; any other, at the first word of the home's."""
    name: list[Term] = []
    in_capitals = way.next({"of"}).written.istitle()
    for term in way.rightwards(LONGEST_STREET):
        if _is_a_number_after(term, name):
            break
        if not _goes_on_a_name(term) and _ends_the_name(term, in_capitals and bool(name)):
            break
        name.append(term)
    while name and name[-1].plain in FILLERS | {"e", "sao"}:
        name.pop()
    return name


def _ends_the_name(term: Term, in_capitals: bool) -> bool:
    if term.tag in _ENDS_A_NAME or term.meaning in ("apartment", "penthouse", "condo_fee"):
        return True
    if in_capitals:
        return not (term.is_capitalised or term.tag in ("of", "number")) or term.tag in ("room", "money")
    return term.tag in _ENDS_A_PLAIN_NAME and len(term.plain) > 1


def _without_its_place(way: Term, name: list[Term], book: PlaceResolver, is_set_apart: bool) -> list[Term]:
    """A street may run on into its place: "Rua Augusta Consolação São Paulo".

    Set apart by a comma or a number, it is cut only if the post knows the shorter street and not the whole.
    """
    whole = _joined([way, *name])
    for at in range(1, len(name)):
        if _belong_together(name[at - 1], name[at]) or not (place := _place_opening(name[at:], book)):
            continue
        if postal.only_city_of(whole):
            break
        if not is_set_apart:
            return name[:at]
        if book.has_street(place, _joined([way, *name[:at]])) and not book.has_street(place, whole):
            return name[:at]
    return name


def _place_opening(terms: list[Term], book: PlaceResolver) -> str | None:
    """A well-known place, followed by nothing but another one or a state's letters."""
    for end in range(len(terms), 0, -1):
        place, rest = _joined(terms[:end]), _joined(terms[end:])
        is_the_end = len(rest) in (0, 2) or book.is_well_known(rest)
        if len(place) > 5 and book.is_well_known(place) and is_the_end:
            return place
    return None


def _joined(terms: list[Term]) -> str:
    return " ".join(term.plain for term in terms)


def _labelled_cep(term: Term) -> str | None:
    if len(term.plain) == 5 and re.fullmatch(r"\d{3}", term.after.plain):
        term.after.used = True
        return cep_digits(term.plain + term.after.plain)
    return cep_digits(term.plain)


def _may_start_a_sector(first: Term) -> bool:
    if first.before.tag == "number" and first.is_glued:
        return False
    return first.tag in ("word", "code") and first.plain[0] in "sqcae"


def _is_a_neighborhood(way: Term, name: list[Term], is_set_apart: bool, book: PlaceResolver) -> bool:
    """Such as Praça Seca and Alto da Rua XV."""
    starts = [name] if is_set_apart else [name[:size] for size in (1, 2, 3)]
    wholes = [[way, *start] for start in starts] + [[way.previous({"of"}), way, *name]]
    return any(name_key(_joined(whole)) in book.by_name for whole in wholes)


def _is_another_short_form(way: Term, first: Term) -> bool:
    """As in "R$" and "TV a cabo"."""
    if way.plain not in ("tv", "al", "r"):
        return False
    return way.is_glued or first.is_glued or first.tag not in ("word", "of", "with", "number")


def _is_a_number_after(term: Term, name: list[Term]) -> bool:
    """The building's number, or a count of the home's."""
    if term.tag != "number" or not name:
        return False
    return _is_counted(term) or (len(name) > 1 and name[-1].plain != "-")


def _goes_on_a_name(term: Term) -> bool:
    return term.plain == "sao" or (term.plain == "-" and term.is_glued and term.after.is_glued)


def _belong_together(left: Term, right: Term) -> bool:
    return "of" in (left.tag, right.tag) or (left.tag == "number" and right.plain in ("norte", "sul"))
