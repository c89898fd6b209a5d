"""Which series of a price index speaks for a city."""

from collections.abc import Mapping

from avm.base.folding import words
from avm.base.series import Series
from avm.places import gazetteer

NATIONAL = "brasil"


def series_for(index: Mapping[str, Series], city: str, state: str) -> Series | None:
    """The city's own series, else its state capital's, else the country's."""
    names = []
    # Belém in Paraíba must not take the series of the capital of Pará.
    if gazetteer.CAPITALS.get(words(city), state) == state:
        names.append(words(city))
    if state in gazetteer.STATES:
        names.append(words(gazetteer.STATES[state][1]))
    for name in (*names, NATIONAL):
        if name in index:
            return index[name]
    return None
