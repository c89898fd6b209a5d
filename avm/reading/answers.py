"""Figures that only a conversation explains: an answer, a correction, or a share of the last home."""

from avm.base.errors import MissingFact
from avm.base.message import Message
from avm.home.ages import says
from avm.home.facts import BOUNDS, FACTS, label
from avm.reading.claims import Sheet, is_denied
from avm.reading.terms import BREAKS, Term

# Above any rule's own ranks.
ANSWERED = 9
_TIMES = {"dobro": 2, "dobrar": 2, "twice": 2, "double": 2, "triplo": 3, "metade": 0.5, "half": 0.5}
_SIGNS = {"more_after": 1, "less_after": -1}


def propose(sheet: Sheet) -> None:
    if not sheet.is_prose:
        _propose_bare_number(sheet)
    if area := (sheet.last or {}).get("area_m2"):
        for term in sheet.terms:
            if share := _share_of_the_area(term):
                sheet.changes["area_m2"] = round(share * area, 1)
                term.used = True
    for name in sheet.changes:
        if not says(sheet.last or {}, name):
            sheet.doubts.append(MissingFact(Message("change_to_unknown", fact=label(name)), name))


def _propose_bare_number(sheet: Sheet) -> None:
    """ "Não são 3 quartos, são 2"; "2 quartos em vez de 3"; and "80" after "what is the area?"."""
    bare = []
    for number in sheet.tagged("number"):
        number.used = is_denied(number)
        if number.used:
            sheet.denied += _facts_with_value(sheet, number.value)
        elif number.after.tag in BREAKS | {"filler", "not", "and"}:
            bare.append(number)
    wanted = next((name for name in (*sheet.denied, sheet.asked) if name in BOUNDS), None)
    if len(bare) != 1 or not wanted or wanted in sheet.claims:
        return
    if not (FACTS[wanted].whole and bare[0].value % 1):
        sheet.claim(wanted, bare[0].value, ANSWERED, bare[0], bare[0])


def _facts_with_value(sheet: Sheet, value: float) -> list[str]:
    """In "são 90 e não 70", the denied number tells which fact is corrected, if only one has it."""
    names = [name for name, old in (sheet.last or {}).items() if name in BOUNDS and old == value]
    return names if len(names) == 1 and not sheet.claims else []


def _share_of_the_area(term: Term) -> float:
    """How much of itself the area gains by "10% maior" or "o dobro da área"."""
    if term.plain in _TIMES and term.next({"of", "article"}).tag == "area":
        return _TIMES[term.plain] - 1
    word = term.after.after
    if (
        term.tag == "number"
        and term.after.tag == "percent"
        and word.plain in ("maior", "menor", "bigger", "larger", "smaller")
    ):
        return _SIGNS[word.tag] * term.value / 100
    return 0
