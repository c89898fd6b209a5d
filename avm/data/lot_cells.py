"""A table's column of plots as m². Under "Lote", the cells are as often the plots' numbers."""

import re
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import fold, words
from avm.base.numbers import NUMBER, Mark, parse_number
from avm.data import cells
from avm.data.headers import Layout
from avm.data.meanings import SQUARE_FOOT_M2

HECTARE_M2 = 10_000
# Few urban plots are smaller, and few blocks have so many plots.
_SMALL_PLOT_M2 = 100
# Between these, "1.200" can be read in one way only.
_PLAUSIBLE_M2 = (20, 19_999)
_SIDES = re.compile(rf"({NUMBER}) ?m? ?[x×] ?({NUMBER}) ?m?")
_HECTARES = re.compile(rf"({NUMBER}) ?(?:ha|hectares?)")
_ODD_UNIT = re.compile(r"alq|acre|km|ft|fee?t")


def read_lots(layout: Layout, mark: Mark | None) -> Floats | None:
    """None when the table has no such column."""
    at = layout.first("plot_area")
    if at is None:
        return None
    column, heading = layout.contents[at].column, layout.headings[at]
    own_units = cells.each(column, _in_own_unit, float)
    scale = _scale(layout, at)
    plausible = (_PLAUSIBLE_M2[0] / scale, _PLAUSIBLE_M2[1] / scale)
    plain = pd.Series(np.where(np.isnan(own_units), column, ""), column.index, dtype=object)
    lots = cells.filled(own_units, cells.read_numbers(plain, heading, plausible, mark) * scale)
    lots[lots == 0] = np.nan  # systems write 0 for none
    if "plot_area" not in layout.chosen and _numbers_the_plots(layout, at, lots):
        return None
    return lots


def _scale(layout: Layout, at: int) -> float:
    if re.search(r"\b(?:ha|hectares?)\b", words(layout.headings[at])):
        return HECTARE_M2
    return SQUARE_FOOT_M2 if "sqft" in layout.ideas(at) else 1


def _in_own_unit(cell: Any) -> float:
    """Of "12x30" and "0,5 ha". NaN for a cell that is in the column's unit."""
    text = fold(cell[:40]).strip() if isinstance(cell, str) else ""
    if sides := _SIDES.fullmatch(text):
        return (parse_number(sides[1]) or 0) * (parse_number(sides[2]) or 0)
    if hectares := _HECTARES.fullmatch(text):
        return (parse_number(hectares[1]) or 0) * HECTARE_M2
    return cells.UNREADABLE if _ODD_UNIT.search(text) else np.nan


def _numbers_the_plots(layout: Layout, at: int, lots: Floats) -> bool:
    """In an address beside its block, or in an auction's list."""
    ideas, heading = layout.ideas(at), words(layout.headings[at])
    names_a_unit = ideas & {"area", "m2", "sqft"} or _scale(layout, at) != 1
    if names_a_unit or layout.contents[at].has_square_metres:
        return False
    known = np.unique(lots[np.isfinite(lots)])
    if "number" in ideas or not len(known) or np.median(known) < _SMALL_PLOT_M2:
        return True
    if "lot" not in heading:  # "Terreno"
        return False
    has_blocks = any(re.match(r"quadra|qd\b|block|leil|auction", words(other)) for other in layout.headings)
    is_a_sequence = len(known) > 2 and np.median(np.diff(known)) <= 1
    return has_blocks or bool(is_a_sequence)
