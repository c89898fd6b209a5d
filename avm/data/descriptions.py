"""Facts that a table holds only in a cell of prose, as a bank's list of auctions does."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base import limits
from avm.base.folding import fold, words
from avm.data.cells import Objects, each_text, filled, is_given, only
from avm.data.place_cells import cities_with
from avm.home.facts import GRADES, ROOMS
from avm.places.resolver import PlaceResolver
from avm.reading.free_text import read_ad, read_cell
from avm.reading.grades import grades_in

HOME_FIELDS = ("area_m2", "property_type", "lot_m2", *ROOMS)
PLACE_FIELDS = ("state", "city", "neighborhood", "address", "cep", "problem")
_SENTENCE_END = re.compile(r"[.!;]\s+(?=\D)|<br")
_LOT_WORDS = ("terreno", "lote", "hectare", " lot")


def add_described(facts: dict[str, NDArray[Any]], texts: Objects, book: PlaceResolver | None) -> Objects:
    """Fills the gaps of the rows that have a text. With a `book`, their places are read too.

    Returns why each text gave no area, where it names one.
    """
    names = (*HOME_FIELDS, "area_kind", *(PLACE_FIELDS if book else ()))

    def read(text: str) -> tuple[Any, ...]:
        reading = read_ad(text[: limits.TEXT_CHARS], book)
        # A table cannot answer a question, so a doubt about the home is the row's problem.
        doubts = {getattr(doubt, "field", None): doubt.message for doubt in reading.doubts}
        doubts.pop("price", None)
        about_area = doubts.pop("area_m2", None)
        found = reading.facts | {"problem": next(iter(doubts.values()), None)}
        return (*map(found.get, names), about_area)

    found, lacked_area = each_text(texts, read), np.isnan(facts["area_m2"])
    for at, name in enumerate(names):
        values = np.fromiter((own and own[at] for own in found), object, len(found))
        if name in ("area_kind", "property_type"):  # only from a text that describes the whole home
            values = only(values, lacked_area)
        facts[name] = filled(facts[name], values.astype(facts[name].dtype))
    return np.fromiter((own and own[-1] for own in found), object, len(found))


def add_lots(facts: dict[str, NDArray[Any]], texts: Objects) -> None:
    """Reads only the sentences that name a lot, since a whole description is slow to read."""
    lots = each_text(only(texts, np.isnan(facts["lot_m2"])), _lot_in)
    facts["lot_m2"] = filled(facts["lot_m2"], lots.astype(float))


def _lot_in(text: str) -> float | None:
    sentences = _SENTENCE_END.split(fold(text[: limits.TEXT_CHARS]))
    naming = [one for one in sentences if any(word in one for word in _LOT_WORDS)]
    return read_cell(". ".join(["casa", *naming])).get("lot_m2") if naming else None


def add_grades(facts: dict[str, NDArray[Any]], texts: Objects) -> bool:
    """Fills the gaps that the grades' own columns leave. Returns whether any text states a grade."""
    stated = each_text(texts, lambda text: grades_in(text[: limits.TEXT_CHARS]) or None)
    for name in GRADES:
        grades = np.fromiter((own and own.get(name) for own in stated), object, len(stated))
        facts[name] = filled(facts[name], grades)
    return bool(is_given(stated).any())


def add_neighborhoods(facts: dict[str, NDArray[Any]], texts: Objects, stated_city: str | None) -> None:
    """For rows that have only a city. A name counts only if that city has such a neighbourhood."""
    cities, book = filled(facts["city"], stated_city), PlaceResolver(())
    is_narrower = is_given(facts["neighborhood"]) | is_given(facts["cep"]) | ~np.isnan(facts["latitude"])
    found = np.full(len(texts), None, object)
    for row in np.flatnonzero(is_given(cities) & ~is_narrower):
        if isinstance(texts[row], str) and texts[row]:
            text = f"{texts[row][: limits.TEXT_CHARS].rstrip('. ')}, {cities[row]}"
            name = read_ad(text, book).facts.get("neighborhood")
            found[row] = name if name and words(cities[row]) in cities_with(name) else None
    facts["neighborhood"] = filled(facts["neighborhood"], found)
