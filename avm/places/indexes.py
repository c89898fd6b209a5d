"""Which series of a price index speaks for a city."""

from collections.abc import Mapping

from avm.base.folding import words
from avm.base.series import Series
from avm.places import census, gazetteer

NATIONAL = "brasil"
# An index names its cities without their states, and covers none with fewer residents than this.
INDEXED_RESIDENTS = 70_000


def series_for(index: Mapping[str, Series], city: str, state: str) -> Series | None:
    """The city's own series, else its state capital's, else the country's."""
    names = []
    if not _is_overshadowed(city, state):
        names.append(words(city))
    if state in gazetteer.STATES:
        names.append(words(gazetteer.STATES[state][1]))
    for name in (*names, NATIONAL):
        if name in index:
            return index[name]
    return None


def lender_of(index: Mapping[str, Series], series: Series, city: str, state: str) -> str | None:
    """The place whose series a city was given by `series_for`; None for its own."""
    owner = next(name for name, other in index.items() if other is series)
    if owner == words(city):
        return None
    return "Brasil" if owner == NATIONAL else gazetteer.STATES.get(state, ("", ""))[1]


def _is_overshadowed(city: str, state: str) -> bool:
    """Belém in Paraíba must not take the series of Pará's capital, nor the DF's Santa Maria the South's."""
    if not state or words(city) in gazetteer.CAPITALS:
        return bool(state) and gazetteer.CAPITALS[words(city)] != state
    largest = max(census.municipalities_named(city), key=lambda town: town.residents, default=None)
    return bool(largest and largest.state != state and largest.residents >= INDEXED_RESIDENTS)
