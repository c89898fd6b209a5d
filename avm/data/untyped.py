"""Rows that no column gives a type. Their words count only beside the rest of the row and of the column."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avm.data import kinds
from avm.data.cells import Flags, Objects, each_text, filled, is_given, only, same
from avm.reading.kinds import LARGEST_GARAGE_M2

# No flat is smaller, so beside the word "vaga" such an area is the space's own.
_SMALLEST_FLAT_M2 = 18


def settle(facts: dict[str, NDArray[Any]], columns: Sequence[Objects]) -> Flags:
    """Gives such rows a type, and returns which may be no home. `columns` are their titles and prose."""
    is_open, has_bedrooms = ~is_given(facts["property_type"]), facts["bedrooms"] > 0
    for texts in columns:
        is_open &= ~each_text(only(texts, is_open), kinds.shows_a_dwelling).astype(bool)
    is_doubtful = same(False, len(is_open))
    for texts in columns:
        signs = each_text(only(texts, is_open), kinds.sign_in_ad)
        is_business = signs == "commercial"
        facts["property_type"] = filled(facts["property_type"], only(signs, is_business & ~has_bedrooms))
        is_space = (signs == "parking") & _may_be_a_space(facts["area_m2"], texts)
        is_doubtful = is_doubtful | is_business | ((is_space | (signs == "doubtful")) & ~has_bedrooms)
    types = facts["property_type"]
    if np.mean((types == "commercial") | (types == "land")) > 0.5:
        is_doubtful = is_doubtful | (is_open & ~has_bedrooms)
    return is_doubtful & ~is_given(types)


def _may_be_a_space(areas: NDArray[Any], texts: Objects) -> Flags:
    """Among "com vaga" and "sem vaga", a "vaga coberta" is what a flat has."""
    tells_of_parking = each_text(texts, kinds.counts_spaces).astype(bool).any()
    return ~(areas >= _SMALLEST_FLAT_M2) if tells_of_parking else ~(areas > LARGEST_GARAGE_M2)
