"""A column of cells as numbers, flags or text. A format is decided once for the whole column."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base import numbers
from avm.base.folding import words
from avm.base.message import Message
from avm.data.unsettled import Unsettled

Objects = NDArray[np.object_]
Flags = NDArray[np.bool_]
BLANKS = {
    "",
    "na",
    "n a",
    "nan",
    "null",
    "none",
    "nd",
    "n d",
    "nao informado",
    "n i",
    "ni",
    "n",
    "undefined",
    "nat",
}
NONE_WORDS = re.compile(r"(?:sem|nao(?: tem| possui)?|no|nenhuma?|terreo|isento)(?: [a-z]+)?")
YES = {"1", "1 0", "sim", "s", "yes", "y", "true", "verdadeiro", "x", "tem"}
NO = {"0", "0 0", "nao", "no", "false", "falso"} | BLANKS
# Marks a cell that holds something, but not what its column should.
UNREADABLE = math.inf
_MARKS: tuple[numbers.Mark, ...] = (".", ",")
_UNIT_ONLY = re.compile(r"(?:r?\$|brl|a partir de|aprox\.?|[\s\['\"~])*")
# Most cells are such, and they leave no doubt about their mark.
_PLAIN_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,2})?")


def each(column: pd.Series | NDArray[Any], read: Callable[[Any], Any], dtype: Any = object) -> NDArray[Any]:
    """Reads each distinct cell once."""
    if isinstance(column, np.ndarray):  # else pandas would copy texts into its own type
        column = pd.Series(column, dtype=column.dtype, copy=False)
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    return np.fromiter(map(read, distinct), dtype, len(distinct))[codes]


def each_text(column: pd.Series | Objects, read: Callable[[str], Any]) -> Objects:
    """Like `each`, for a column of texts and gaps. A gap gives None."""
    return each(column, lambda text: read(text) if isinstance(text, str) else None)


def is_given(column: NDArray[Any]) -> Flags:
    return ~pd.isna(column)


def filled(column: NDArray[Any], other: Any) -> NDArray[Any]:
    """`column`, with its gaps taken from `other`."""
    return column if other is None else np.where(pd.isna(column), other, column)


def only(column: Objects, rows: Flags) -> Objects:
    """`column`, with gaps in the other rows."""
    return np.where(rows, column, same(None, len(column)))


def same(value: Any, count: int) -> NDArray[Any]:
    """A column of one value, which takes no memory and cannot be changed."""
    one = np.empty((), type(value) if isinstance(value, float | bool) else object)
    one[()] = value
    return np.broadcast_to(one, count)


def text_of(cell: Any) -> str | None:
    if isinstance(cell, float):
        cell = "" if math.isnan(cell) else f"{cell:.15g}"
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()))
    return None if cell is None or (len(text) < 15 and words(text) in BLANKS) else text


def read_numbers(
    column: pd.Series, heading: str, plausible: tuple[float, float] | None, mark: numbers.Mark | None = None
) -> NDArray[np.float64]:
    """NaN for a blank, UNREADABLE for other text; the lower end of a range such as "2-3".

    Whether "1.234" has a decimal mark is settled by `mark`, by what is `plausible`, or by the other cells.
    """
    return each(column, _NumberReader(column, heading, plausible, mark).read, np.float64)


@dataclass
class _NumberReader:
    column: pd.Series
    heading: str
    plausible: tuple[float, float] | None
    stated_mark: numbers.Mark | None

    def read(self, cell: Any) -> float:
        if isinstance(cell, str):
            return self._read_text(cell)
        if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
            return float(cell)
        return _without_figure(cell)

    def _read_text(self, cell: str) -> float:
        if _PLAIN_NUMBER.fullmatch(cell):
            return float(cell)
        figure = _figure(cell)
        if not figure:
            return _without_figure(cell)
        mark = self.stated_mark
        if not mark and numbers.is_ambiguous(figure[2]):
            mark = self._plausible_mark(figure) or self._mark_by_column(figure[2], cell)
        value = numbers.figure_value(figure, mark)
        return UNREADABLE if value is None else value

    def _plausible_mark(self, figure: re.Match[str]) -> numbers.Mark | None:
        """The mark that gives a plausible value, if only one does."""
        if not self.plausible:
            return None
        low, high = self.plausible
        fitting = [mark for mark in _MARKS if low <= (numbers.figure_value(figure, mark) or 0) <= high]
        return fitting[0] if len(fitting) == 1 else None

    def _mark_by_column(self, digits: str, cell: str) -> numbers.Mark:
        if len(self._proven_marks) == 1:
            return next(iter(self._proven_marks))
        if self.plausible and not self._proven_marks:  # nobody writes money or areas to three decimals
            return "," if "." in digits else "."
        cause = Message("ambiguous_number", column=self.heading, value=digits, row=row_of(self.column, cell))
        raise Unsettled(cause, ['--decimal ","', '--decimal "."'], Message("use_one_format"))

    @cached_property
    def _proven_marks(self) -> set[numbers.Mark]:
        figures = (_figure(cell) for cell in self.column.unique() if isinstance(cell, str))
        marks = (numbers.decimal_mark(figure[2]) for figure in figures if figure)
        return {mark for mark in marks if mark}


def row_of(column: pd.Series, cell: Any) -> int:
    return int(column.index[(column == cell).argmax()])


def _without_figure(cell: Any) -> float:
    if text_of(cell) is None:
        return math.nan
    return 0.0 if NONE_WORDS.fullmatch(words(str(cell))) else UNREADABLE


def _figure(cell: str) -> re.Match[str] | None:
    figure = numbers.first_figure(cell)
    return figure if figure and _UNIT_ONLY.fullmatch(figure.string[: figure.start()]) else None


def read_flags(column: pd.Series) -> NDArray[np.bool_] | None:
    """None when the column holds something other than yes and no."""
    plain = pd.Series(each(column, lambda cell: words(text_of(cell) or "")), dtype=object)
    return plain.isin(YES).to_numpy() if plain.isin(YES | NO).mean() > 0.95 else None
