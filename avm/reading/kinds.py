"""What the text is about: which type of home, or something that is no home."""

from avm.base.errors import Doubt
from avm.base.message import Message
from avm.home.property import family_of
from avm.reading.claims import Sheet, is_denied
from avm.reading.terms import BREAKS, Term

# Words that may come before the thing that a text offers.
_PREAMBLE = BREAKS | {
    "deal",
    "praise",
    "article",
    "filler",
    "of",
    "was_worth",
    "code",
    "code_label",
    "colon",
    "hedge",
    "money",
    "place",
}


def is_nearby(term: Term) -> bool:
    """ "perto de uma padaria", "próximo a escolas, lojas e academia": not the home's own."""
    for other in term.leftwards():
        if other.tag == "near" or (other.tag == "unit" and other.after.tag == "of"):
            return True
        ends_the_list = other.tag == "number" and other.meaning != "article"
        if ends_the_list or other.tag in ("line", "stop", "with", "home", "room", "in"):
            return False
        if other.tag == "comma" and other.before.tag not in ("shop", "word", "part"):
            return False
    return False


def settle(sheet: Sheet) -> None:
    homes = [term for term in sheet.tagged("home") if _names_the_home(sheet, term)]
    if not homes and not sheet.is_prose:  # "casas em Brasília", but not "prédio de 20 apartamentos"
        homes = [
            term for term in sheet.tagged("homes") if term.before.tag != "number" and not is_nearby(term)
        ]
    typed = [term for term in homes if term.meaning]
    if other := _no_home(sheet, homes):
        sheet.facts["property_type"] = other
    elif typed:
        _settle_home(sheet, typed)
    elif "lot" in sheet.claims and "area_m2" in sheet.facts and not sheet.is_prose:
        sheet.facts["property_type"] = "house"
    elif not homes and (thing := _unknown_subject(sheet)):
        question = Message("is_it_a_home", said=thing.written)
        sheet.doubts.append(Doubt(question, "property_type", ["apartamento", "casa"]))


def _names_the_home(sheet: Sheet, term: Term) -> bool:
    before = term.before
    if is_denied(before if before.meaning == "article" or before.plain == "a" else term):
        sheet.denied.append("property_type")
        return False
    if term.meaning == "penthouse":  # "piscina na cobertura", "vaga com cobertura"
        is_a_roof = before.plain in ("na", "com", "em") and before.before.tag not in (
            "elsewhere",
            "filler",
            "and",
            "line",
        )
        return not is_a_roof and not is_nearby(term)
    if term.plain == "casa" and before.plain in ("em", "sua", "de") and before.before.tag != "deal":
        return before.plain == "de" and before.before.tag in ("money", "filler", "was_worth")
    is_traded = any(
        other.plain in ("permuta", "troco", "troca", "aceito", "aceita") for other in term.clause_before()
    )
    return not is_nearby(term) and not is_traded and not (term.plain == "kit" and sheet.is_prose)


def _settle_home(sheet: Sheet, typed: list[Term]) -> None:
    """The first type named is the subject. A narrower one beside it refines it: "apartamento tipo studio"."""
    first = typed[0]
    rival = next((term for term in typed if family_of(term.meaning) != family_of(first.meaning)), None)
    is_an_aside = rival and (
        rival.before.plain == "tipo" or rival.previous({"number", "praise"}).tag in ("with", "more", "in")
    )
    if rival and not is_an_aside and (rival.previous({"number"}).tag == "or" or len(sheet.terms) < 20):
        question = Message("which_type", said=[first.written, rival.written])
        sheet.doubts.append(Doubt(question, "property_type", [first.written, rival.written]))
        return
    kind = first.meaning
    close = typed if not sheet.is_prose else [term for term in typed if term in first.rightwards(4)]
    if kind == "apartment":
        kind = next((term.meaning for term in close if term.meaning in ("penthouse", "studio")), kind)
    if kind == "house" and (gate := _gate_of(sheet, first)):
        kind = "condo_house"
        sheet.take(gate, gate.after if gate.after.plain in ("fechado", "community") else gate)
    sheet.facts["property_type"] = kind
    if family_of(kind) == "house":  # its floors are its own levels
        sheet.facts.pop("floor", None)
        sheet.facts.pop("building_floors", None)


def _gate_of(sheet: Sheet, house: Term) -> Term | None:
    for term in sheet.terms:
        names_one = term.meaning == "condo_fee" or term.plain.startswith(("condominio", "gated"))
        is_inside = (
            term.previous({"number", "praise", "to"}).tag == "in"
            or term.before is house
            or term.before.before is house
        )
        if (
            names_one
            and not term.used
            and (is_inside or term.after.plain == "fechado")
            and not is_denied(term)
        ):
            return None if term.before.before.plain == "fora" or is_nearby(term) else term
    return None


def _no_home(sheet: Sheet, homes: list[Term]) -> str | None:
    """ "land" or "commercial", when that is what the text offers. A home may have an office, or be near a
    shop.
    """
    first_home = next((term.start for term in homes if term.meaning), len(sheet.text))
    has_rooms = any(name in sheet.claims or name in sheet.changes for name in ("bedrooms", "suites"))
    is_a_home = has_rooms or first_home < len(sheet.text)
    for term in sheet.terms:
        if term.start > first_home:
            break
        is_the_subject = (
            not sheet.is_prose
            or not any(other.tag == "room" for other in sheet.terms if other.start < term.start)
            if term.tag in ("rural", "business")
            else False
        )
        if is_the_subject and _is_offered(term):
            return "land" if term.tag == "rural" else "commercial"
        if not is_a_home and (kind := _kind_if_alone(sheet, term)):
            return kind
    return None


def _is_offered(term: Term) -> bool:
    lead = term.previous({"praise", "article", "number"})
    return (
        lead.tag not in ("with", "more", "and", "in") and not is_nearby(term) and not is_denied(term)
    ) or (lead.plain == "e" and lead.before.is_edge)


def _kind_if_alone(sheet: Sheet, term: Term) -> str | None:
    """What these words are when no home is named beside them."""
    if term.meaning == "lot":
        has_a_building = "area_m2" in sheet.facts and "lot" in sheet.claims
        return None if has_a_building or (sheet.last is not None and term.before.tag == "with") else "land"
    if term.tag == "shop" and _is_offered(term):
        return "commercial" if _opens(term) or not sheet.is_prose else None
    is_a_room = term.plain in ("sala", "salas", "salao", "escritorio", "office", "deposito", "box", "predio")
    is_a_garage = term.meaning == "parking" and term.before.value < 2 and not sheet.last
    has_size = any(other.tag == "unit" for other in term.rightwards(5))
    if (is_a_room or is_a_garage) and _opens(term) and (has_size or (sheet.last is None and is_a_garage)):
        return None if is_a_garage and sheet.facts.get("area_m2", 0) > 40 else "commercial"
    return None


def _opens(term: Term) -> bool:
    return all(other.tag in _PREAMBLE or other.meaning == "article" for other in term.leftwards())


def _unknown_subject(sheet: Sheet) -> Term | None:
    """ "Borracharia 120 m² Moema" names its subject, and nothing says that it is a home."""
    if sheet.is_prose or sheet.last is not None or set(sheet.claims) & {"bedrooms", "suites"}:
        return None
    for term in sheet.tagged("word"):
        size = term.next({"of", "with", "praise", "word", "in", "place"})
        if _opens(term) and len(term.plain) > 3 and size.tag == "number" and size.after.tag == "unit":
            is_a_verb = term.after.tag in ("in", "article") or term.plain.endswith(("ar", "er", "ir", "ndo"))
            return None if is_a_verb else term
    return None
