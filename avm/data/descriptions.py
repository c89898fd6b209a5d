"""Facts that a table holds only in a cell of prose, as a bank's list of auctions does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.base import limits
from avm.base.errors import AvmError
from avm.data.cells import Objects, each_text, filled
from avm.data.quantities import COUNTS
from avm.places.book import PlaceBook
from avm.reading.free_text import read_home

NUMBERS = ("area_m2", *COUNTS)
PLACES = ("state", "city", "neighborhood", "address", "cep")


def add_described(facts: dict[str, NDArray[Any]], texts: Objects, book: PlaceBook | None) -> None:
    """Fills the gaps of the rows that have a text. With a `book`, their places are read too."""
    places = book or PlaceBook(())

    def read(text: str) -> dict[str, Any]:
        try:
            return read_home(text[: limits.TEXT_CHARS], places).facts
        except AvmError as error:
            return {"problem": error.message}

    found = each_text(texts, read)
    for name in (*NUMBERS, *(PLACES if book else ()), "problem"):
        values = np.fromiter((own.get(name) if own else None for own in found), object, len(found))
        if name == "problem":  # it matters only where the description was needed
            values[~np.isnan(facts["area_m2"])] = None
        facts[name] = filled(facts[name], values.astype(facts[name].dtype))
