"""The columns of an appraiser's sample, as numbers or as categories, and its rows that are no homes."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from avm.base.folding import fold, words
from avm.base.numbers import Mark, first_figure
from avm.data import cells
from avm.data.sheets import Sheet

# After a figure, these hold digits or a slash, and leave it the cell's one number.
_ASIDES = re.compile(r"/? ?m2|/ ?mes|\(.*\)")
_YES, _NO = cells.YES, (cells.NO - cells.BLANKS) | {"n", "nao tem"}


def numeric_columns(sheet: Sheet, mark: Mark | None) -> pd.DataFrame:
    """NaN for a blank, and UNREADABLE for a cell that is not one number."""
    mark = mark or ("," if sheet.delimiter == ";" else None)
    columns = {}
    for at, heading in enumerate(sheet.header):
        column = sheet.cells[at]
        values = cells.read_numbers(column, heading, (0, 1e12), mark)
        values[cells.each(column, _is_several_figures, bool) | (np.abs(values) >= 1e15)] = cells.UNREADABLE
        # "Não" reads as zero, which does not make a column of Sim and Não one of numbers.
        figures = np.isfinite(values) & cells.each(column, _has_digit, bool)
        if heading and figures.sum() > 4 * np.isinf(values).sum():
            columns[heading] = values
    return pd.DataFrame(columns, index=sheet.cells.index)


def _has_digit(cell: Any) -> bool:
    return bool(re.search(r"\d", str(cell)))


def _is_several_figures(cell: Any) -> bool:
    """A range such as "85 a 90", a plot of "12x30", or a date."""
    figure = first_figure(cell) if isinstance(cell, str) else None
    return bool(figure and re.search(r"[\d/]", _ASIDES.sub("", figure.string[figure.end() :])))


def category_key(labels: Iterable[str]) -> Callable[[str], str]:
    """Gives one key to each spelling: "Médio" and "medio", or in a yes-or-no column "Sim", "S" and "1"."""
    if all(words(label) in _YES | _NO for label in labels):
        return _yes_or_no
    return fold


def _yes_or_no(text: str) -> str:
    if words(text) in _YES:
        return "sim"
    return "nao" if words(text) in _NO else text


def categories(column: pd.Series) -> pd.Series:
    """Each under its first spelling. Where only the yeses are marked, a blank is a no."""
    labels = pd.Series(cells.each(column, _label), column.index, object)
    keys = labels.map(category_key(labels.dropna().unique()), na_action="ignore")
    spelt = labels.groupby(keys).first()
    if list(spelt.index) == ["sim"]:
        return keys.map(spelt).mask(column == "", "não")
    return keys.map(spelt)


def _label(cell: Any) -> str | None:
    text = "n" if words(str(cell)) == "n" else cells.text_of(cell)  # elsewhere, a lone N is a blank
    return text and text.lower()


def computed_summaries(price: pd.Series) -> list[int]:
    """Rows whose price is the sum or the mean of the homes above, whatever their label."""
    found, total, count = [], 0.0, 0
    for row, value in price[np.isfinite(price)].items():
        # A round price may be the mean by chance.
        is_mean = count >= 5 and value % 10 != 0 and abs(value - total / count) <= min(0.5, 1e-5 * value)
        if is_mean or (count >= 5 and abs(value - total) <= 0.5):
            found.append(row)
        else:
            total, count = total + value, count + 1
    return found
