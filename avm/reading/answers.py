"""A bare number that takes its meaning from a denial before it, or from the question that it answers."""

from avm.home.facts import BOUNDS, FACTS
from avm.reading.claims import Sheet, is_denied
from avm.reading.terms import BREAKS

# Above any rule's own ranks.
ANSWERED = 9


def propose(sheet: Sheet) -> None:
    """ "Não são 3 quartos, são 2"; "2 quartos em vez de 3"; and "80" after "what is the area?"."""
    bare = [number for number in sheet.tagged("number") if number.after.tag in BREAKS | {"filler", "not"}]
    for number in bare:
        if is_denied(number):
            number.used = True
    bare = [number for number in bare if not number.used]
    wanted = [name for name in (*sheet.denied, sheet.asked) if name in BOUNDS and name not in sheet.claims]
    if len(bare) != 1 or not wanted or not wanted[0] or sheet.is_prose:
        return
    if not (FACTS[wanted[0]].whole and bare[0].value % 1):
        sheet.claim(wanted[0], bare[0].value, ANSWERED, bare[0], bare[0])
