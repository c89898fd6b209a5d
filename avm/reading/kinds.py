"""What the text is about: which type of home, or something that is no home."""

from itertools import takewhile

from avm.base.errors import Doubt
from avm.base.message import Message
from avm.home.facts import FLAT_FACTS
from avm.home.property import family_of
from avm.reading.claims import Sheet, is_denied
from avm.reading.terms import BREAKS, Term

# Words that may come before the thing that a text offers.
_PREAMBLE = BREAKS | set(
    "deal praise article filler of was_worth code code_label colon hedge money place".split()
)
# A home has or is near these. They are what is offered only when they open the text and have a size.
_PREMISES = frozenset(
    """sala salas salao escritorio office deposito box predio academia escola colegio igreja hospital
    mercado""".split()
)
# No parking space is larger, so a text that opens with "vaga" and has such an area is a home's.
LARGEST_GARAGE_M2 = 40
# In more terms than this, a second type is more often a comparison than a slip.
FEW_TERMS = 20
_DWELLINGS = ("residencia", "duplex", "triplex", "moradia", "casas", "apartamentos")
_TRADED = ("permuta", "troco", "troca", "aceito", "aceita")
_BEFORE_A_TRADE = ("by", "in", "with", "number", "praise", "more", "of")
_OUTSIDE = frozenset({"nao", "fora", "not", "outside", "isn t", "t"})  # the last is of "weren't"
_BEING_OUTSIDE = _OUTSIDE | {
    "e de",
    *"e eh esta fica for fosse estiver estivesse ficasse em no num um de do dentro in inside of a".split(),
}
_VERB_ENDINGS = ("ar", "er", "ir", "ndo", "ei", "ou", "mos", "am")


def is_nearby(term: Term) -> bool:
    """ "perto de uma padaria", "próximo a escolas, lojas e academia": not the home's own."""
    for other in term.leftwards():
        if other.tag == "near" or (other.meaning == "m" and other.after.tag == "of"):
            return True
        ends_the_list = other.tag == "number" and other.meaning != "article"
        if ends_the_list or other.tag in ("line", "stop", "with", "home", "room", "in"):
            return False
        if other.tag == "comma" and other.before.tag not in ("shop", "word", "part"):
            return False
    return False


def settle(sheet: Sheet) -> None:
    homes = _homes(sheet)
    typed = [term for term in homes if term.meaning]
    if other := _no_home(sheet, typed):
        sheet.facts["property_type"] = other
    elif typed:
        _settle_home(sheet, typed)
    elif _implies_a_street_house(sheet):
        sheet.facts["property_type"] = "house"
    elif not homes and (thing := _unknown_subject(sheet)):
        question = Message("is_it_a_home", said=thing.written)
        sheet.doubts.append(Doubt(question, "property_type", ["apartamento", "casa"]))


def _implies_a_street_house(sheet: Sheet) -> bool:
    was_gated = (sheet.last or {}).get("property_type") == "condo_house"
    if was_gated and _take_street(sheet):
        return True
    return "lot_m2" in sheet.claims and "area_m2" in sheet.facts and not sheet.is_prose


def _homes(sheet: Sheet) -> list[Term]:
    homes = []
    for term in sheet.tagged("home"):
        if is_denied(term.before if term.before.plain in ("a", "um", "uma") else term):
            sheet.denied.append("property_type")
        elif _names_the_home(sheet, term):
            homes.append(term)
    if homes or sheet.is_prose:
        return homes
    # "casas em Brasília", but not "prédio de 20 apartamentos"
    return [term for term in sheet.tagged("homes") if term.before.tag != "number" and not is_nearby(term)]


def _names_the_home(sheet: Sheet, term: Term) -> bool:
    before = term.before
    if is_nearby(term) or term.previous(_BEFORE_A_TRADE).plain in _TRADED:
        return False
    if term.meaning == "penthouse" and before.plain in ("na", "com", "em"):  # "piscina na cobertura"
        return before.before.tag in ("elsewhere", "filler", "and", "line")
    if term.plain == "casa" and before.plain in ("em", "sua", "de"):  # "sinta-se em casa"
        return before.before.tag in ("deal", "money", "filler", "was_worth", "unit", "landmark", "area")
    return not (term.plain == "kit" and sheet.is_prose)


def _settle_home(sheet: Sheet, typed: list[Term]) -> None:
    """The first type named is the subject. A narrower one beside it refines it: "apartamento tipo studio"."""
    first, kind = typed[0], typed[0].meaning
    if rival := next((term for term in typed if _is_a_rival(sheet, term, first)), None):
        said = [first.written, rival.written]
        sheet.doubts.append(Doubt(Message("which_type", said=said), "property_type", said))
        return
    if kind == "apartment":
        kind = _kind_of_flat(sheet, typed)
    if kind == "house" and not _take_street(sheet) and _take_gate(sheet, first):
        kind = "condo_house"
    sheet.facts["property_type"] = kind
    if family_of(kind) == "house":  # its floors are its own levels
        for name in FLAT_FACTS:
            sheet.facts.pop(name, None)


def _kind_of_flat(sheet: Sheet, typed: list[Term]) -> str:
    """Further into an ad, "cobertura" is more often the building's roof."""
    close = [term for term in typed[0].rightwards(4) if term in typed] if sheet.is_prose else typed
    return next((term.meaning for term in close if term.meaning in ("penthouse", "studio")), "apartment")


def _is_a_rival(sheet: Sheet, term: Term, first: Term) -> bool:
    link = term.previous({"number", "praise"})
    is_an_aside = link.plain == "tipo" or link.tag in ("with", "more", "in")
    is_other = family_of(term.meaning) != family_of(first.meaning)
    return is_other and not is_an_aside and (link.tag == "or" or len(sheet.terms) < FEW_TERMS)


def _take_gate(sheet: Sheet, house: Term) -> bool:
    """Whether the house is in a gated community. Those words are then no amenity as well."""
    for term in filter(_names_a_community, sheet.terms):
        is_closed = term.after.plain in ("fechado", "community")
        is_inside = term.previous({"number", "praise", "to"}).tag == "in" or house in term.leftwards(2)
        is_outside = term.before.before.plain == "fora" or is_nearby(term) or is_denied(term)
        if (is_inside or is_closed) and not is_outside:
            sheet.take(term, term.after if is_closed else term)
            return True
    return False


def _take_street(sheet: Sheet) -> bool:
    """Whether the house is said to be outside any community: "e se não fosse em condomínio?"."""
    for term in filter(_names_a_community, sheet.terms):
        lead = [word.plain for word in takewhile(lambda word: word.plain in _BEING_OUTSIDE, term.leftwards())]
        if len(lead) > 1 and _OUTSIDE.intersection(lead):  # "R$ 5.000 fora condomínio" is of the fee
            sheet.take(term, term.after if term.after.plain in ("fechado", "community") else term)
            if sheet.last:
                sheet.denied.append("condo_fee")
            return True
    return False


def _names_a_community(term: Term) -> bool:
    return not term.used and (term.meaning == "condo_fee" or term.plain.startswith(("condominio", "gated")))


def _no_home(sheet: Sheet, typed: list[Term]) -> str | None:
    """ "land" or "commercial", when that is what is offered. A home may have an office, or be near a shop."""
    is_a_home = bool(typed) or _shows_a_dwelling(sheet)
    for term in sheet.terms:
        if term in typed:  # what is named after the home is something that it has
            break
        if is_a_home and sheet.is_prose and term.tag == "room":
            break
        if kind := _kind_in_any_case(term, typed):
            return kind
        if not is_a_home and (kind := _kind_if_alone(sheet, term)):
            return kind
    return None


def _shows_a_dwelling(sheet: Sheet) -> bool:
    has_rooms = bool({"bedrooms", "suites"} & {*sheet.claims, *sheet.changes})
    return has_rooms or any(term.plain in _DWELLINGS for term in sheet.terms)


def _kind_in_any_case(term: Term, typed: list[Term]) -> str | None:
    if term.tag in ("rural", "business") and _is_offered(term) and not _opens_a_name(term, typed):
        return "land" if term.tag == "rural" else "commercial"
    return "commercial" if not typed and _is_lodging_or_a_block(term) else None


def _is_lodging_or_a_block(term: Term) -> bool:
    """These have bedrooms and flats, and are still no home."""
    flats = term.next({"with", "of", "number", "praise", "building"})
    is_a_block = term.plain in ("predio", "edificio") and flats.tag == "homes"
    return (term.plain in ("hotel", "pousada", "hostel") or is_a_block) and _has_size(term) and _opens(term)


def _opens_a_name(term: Term, typed: list[Term]) -> bool:
    """A flat is in no farm, so its "Chácara Inglesa" is a place."""
    return term.tag == "rural" and bool(typed) and family_of(typed[0].meaning) == "apartment"


def _is_offered(term: Term) -> bool:
    lead = term.previous({"praise", "article", "number"})
    is_an_extra = lead.tag in ("with", "more", "in") or (lead.tag == "and" and not lead.before.is_edge)
    return not (is_an_extra or is_nearby(term) or is_denied(term))


def _kind_if_alone(sheet: Sheet, term: Term) -> str | None:
    """What these words are when no home is named beside them."""
    if term.meaning == "lot":
        return "land" if _is_bare_land(sheet, term) else None
    return "commercial" if _is_premises(sheet, term) else None


def _is_bare_land(sheet: Sheet, lot: Term) -> bool:
    has_a_building = "area_m2" in sheet.facts and "lot_m2" in sheet.claims
    return not has_a_building and not _is_the_last_homes_lot(sheet, lot)


def _is_premises(sheet: Sheet, term: Term) -> bool:
    if term.plain in _PREMISES or term.plain.startswith("comerci"):
        return not sheet.last and _opens(term) and _has_size(term)
    if term.meaning == "parking":
        return _is_a_garage(sheet, term)
    if term.tag != "shop" or not _is_offered(term):
        return False
    return _opens(term) or not sheet.is_prose


def _is_the_last_homes_lot(sheet: Sheet, lot: Term) -> bool:
    """ "o terreno tem 300 m²" is; "e um terreno?" and "e se for terreno?" are not."""
    is_another = lot.before.meaning == "article" or lot.before.plain in ("for", "fosse", "a", "so")
    has_a_place = bool({"neighborhood", "city"} & set(sheet.facts))
    return (
        bool(sheet.last)
        and not is_another
        and not has_a_place
        and (lot.before.tag == "with" or "lot_m2" in (*sheet.claims, *sheet.changes))
    )


def _is_a_garage(sheet: Sheet, term: Term) -> bool:
    is_small = sheet.facts.get("area_m2", 0) <= LARGEST_GARAGE_M2 and term.after.tag != "more_after"
    return not sheet.last and term.plain.isascii() and term.after.tag != "colon" and _opens(term) and is_small


def _has_size(term: Term) -> bool:
    return any(other.tag == "unit" for other in term.rightwards(6))


def _opens(term: Term) -> bool:
    return all(other.tag in _PREAMBLE or other.meaning == "article" for other in term.leftwards())


def _unknown_subject(sheet: Sheet) -> Term | None:
    """ "Borracharia 120 m² Moema" names its subject, and nothing says that it is a home."""
    if sheet.is_prose or sheet.last is not None or set(sheet.claims) & {"bedrooms", "suites"}:
        return None
    subject = next(filter(_opens_with_a_size, sheet.tagged("word")), None)
    return None if subject is None or _is_a_verb(subject) else subject


def _opens_with_a_size(word: Term) -> bool:
    size = word.next({"of", "with", "praise", "word", "in", "place"})
    return _opens(word) and len(word.plain) > 3 and size.tag == "number" and size.after.tag == "unit"


def _is_a_verb(word: Term) -> bool:
    return word.after.tag == "article" or word.plain.endswith(_VERB_ENDINGS)
