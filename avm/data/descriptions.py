"""Facts that a table holds only in a cell of prose, as a bank's list of auctions does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base import limits
from avm.data.cells import Objects, each_text, filled, only
from avm.data.quantities import COUNTS
from avm.places.book import PlaceBook
from avm.reading.free_text import read_ad, read_cell

OWN = ("area_m2", "property_type", *COUNTS)
PLACES = ("state", "city", "neighborhood", "address", "cep", "problem")


def add_described(facts: dict[str, NDArray[Any]], texts: Objects, book: PlaceBook | None) -> None:
    """Fills the gaps of the rows that have a text. With a `book`, their places are read too."""
    names = (*OWN, "area_kind", *(PLACES if book else ()))

    def read(text: str) -> tuple[Any, ...]:
        found = _with_place(text, book) if book else read_cell(text)
        return tuple(map(found.get, names))

    found, lacked_area = each_text(texts, read), np.isnan(facts["area_m2"])
    for at, name in enumerate(names):
        values = np.fromiter((own and own[at] for own in found), object, len(found))
        if name in ("area_kind", "property_type"):  # only from a text that describes the whole home
            values = only(values, lacked_area)
        facts[name] = filled(facts[name], values.astype(facts[name].dtype))


def _with_place(text: str, book: PlaceBook) -> dict[str, Any]:
    """A table cannot answer a question, so a doubt about the home is the row's problem."""
    reading = read_ad(text[: limits.TEXT_CHARS], book)
    doubts = (doubt.message for doubt in reading.doubts if getattr(doubt, "field", None) != "price")
    return reading.facts | {"problem": next(doubts, None)}
