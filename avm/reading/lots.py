"""A house's land: "terreno de 600 m²", "lote 12x30", "meio hectare". `areas.py` proposes those in m²."""

import re
from itertools import takewhile

from avm.base.numbers import to_number
from avm.home.validity import is_impossible
from avm.reading.claims import LINKS, Claim, Sheet, finalists
from avm.reading.kinds import is_nearby
from avm.reading.terms import Term

# An alqueire is not here: it is 2.4 hectares in São Paulo and twice that in Minas and Goiás.
_M2_IN = {"hectare": 10_000, "ha": 10_000, "acre": 4_047}
_HALF = ("meio", "half")
_MEASURING = ("medindo", "mede", "measuring", "plano", "tem", "e", "is", "for", "fosse")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?")
# Ads round a lot's area, and its sides.
_SAME_WITHIN = 0.03
_OTHER_LAND = re.compile(r"aceit[ao]|permuta|troc[ao]|parque|park|reserva|bosque|lago|mata|verde|lazer")
_ESTATES = ("condominio", "loteamento", "empreendimento")
# After the word for an estate, land of this size is the whole estate's.
_ESTATE_M2 = 5_000


def propose(sheet: Sheet) -> None:
    for sides in sheet.tagged("sides"):
        _propose_sides(sheet, sides)
    for unit in sheet.terms:
        # Folded, "há" is "ha" too.
        is_hectares = unit.written == "ha" and unit.before.tag == "number" and unit.after.tag != "number"
        if not unit.used and (is_hectares or (unit.tag, unit.meaning) == ("unit", "land")):
            _propose_in_land_units(sheet, unit)


def _propose_sides(sheet: Sheet, sides: Term) -> None:
    """Rooms and pools have sides too, so these need the word for a lot."""
    before = sides.previous(LINKS)
    if before.plain in _MEASURING:
        before = before.previous(LINKS)
    after = sides.next({"of", "unit"})
    name = next((term for term in (before, after) if _names_a_lot(term)), None)
    if name is None:
        return
    front, depth = (to_number(side) or 0 for side in _FIGURE.findall(sides.plain)[:2])
    name.used = True
    last = sides.after if sides.after.tag == "unit" else sides
    sheet.claim("lot_m2", round(front * depth, 2), 0, sides, name if name is after else last)


def _names_a_lot(term: Term) -> bool:
    return (term.tag, term.meaning) == ("area", "lot") and not term.used


def _propose_in_land_units(sheet: Sheet, unit: Term) -> None:
    count = unit.before.before if unit.before.plain in ("a", "an") else unit.before  # "half a hectare"
    if count.used or (count.tag != "number" and count.plain not in _HALF):
        return
    value, last = 0.5 if count.plain in _HALF else count.value, unit
    if unit.after.tag == "and" and unit.after.after.plain in _HALF:
        value, last = value + 0.5, unit.after.after
    for name in filter(_names_a_lot, (count.previous(LINKS), last.next({"of"}))):
        name.used = True
    size = _M2_IN.get(unit.plain.removesuffix("s"))
    if size:
        sheet.claim("lot_m2", value * size, 0, count, last)
    else:
        sheet.claims.setdefault("lot_m2", [])  # it still shows that there is land
        sheet.leave_out(count, last)


def settle(sheet: Sheet) -> None:
    """Once the type is known. Bare land has no lot besides itself."""
    if sheet.facts.get("property_type") in ("land", "commercial"):
        return
    rivals = finalists([lot for lot in sheet.claims.get("lot_m2", ()) if _is_the_homes(lot)], _same)
    if len(rivals) > 1:
        sheet.note_rivals("lot_m2", rivals)
    elif rivals and is_impossible("lot_m2", rivals[0].value):
        sheet.left_out.append(sheet.quote(rivals[0].first, rivals[0].last))
    elif rivals:
        sheet.facts["lot_m2"] = float(rivals[0].value)


def _is_the_homes(lot: Claim) -> bool:
    """Not a park's, a whole estate's, or one that is taken in part payment."""
    before = takewhile(
        lambda term: term.tag != "home" or term.meaning == "condo_house", lot.first.clause_before()
    )
    said = " ".join(term.plain for term in before if term.tag != "place").split()
    if lot.value >= _ESTATE_M2 and any(word in _ESTATES for word in said):
        return False
    if lot.last.after.tag == "of":  # "5 hectares de área verde"
        said += " ".join(term.plain for term in lot.last.after.rightwards(2)).split()
    return not is_nearby(lot.first) and not any(map(_OTHER_LAND.fullmatch, said))


def _same(one: float, other: float) -> bool:
    return abs(one - other) <= _SAME_WITHIN * other
