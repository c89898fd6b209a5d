"""A column of cells as numbers, months, flags or text. A format is decided once for the whole column."""

import datetime
import math
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base import numbers
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.data.unsettled import Unsettled

Objects = NDArray[np.object_]
Flags = NDArray[np.bool_]
DateOrder = Literal["day-first", "month-first"]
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
MONTH_NAMES = ("jan", "fev|feb", "mar", "abr|apr", "mai|may", "jun", "jul", "ago|aug", "set|sep", "out|oct",
               "nov", "dez|dec")  # fmt: skip
# Marks a cell that holds something, but not what its column should.
UNREADABLE = math.inf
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

    @cache
    def proven() -> set[numbers.Mark]:
        figures = (_figure(cell) for cell in column.unique() if isinstance(cell, str))
        return {own for figure in figures if figure and (own := numbers.decimal_mark(figure[2]))}

    def read(cell: Any) -> float:
        if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
            return float(cell)
        if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell):
            return float(cell)
        if not isinstance(cell, str) or (figure := _figure(cell)) is None:
            return math.nan if text_of(cell) is None else 0.0 if _says_none(cell) else UNREADABLE
        if mark or not numbers.is_ambiguous(figure[2]):
            value = numbers.figure_value(figure, mark)
        elif (own := _settle(figure, proven, plausible)) is None:
            cause = Message("ambiguous_number", column=heading, value=figure[2], row=_row_of(column, cell))
            raise Unsettled(cause, ['--decimal ","', '--decimal "."'], Message("use_one_format"))
        else:
            value = numbers.figure_value(figure, own)
        return UNREADABLE if value is None else value

    return each(column, read, np.float64)


def _row_of(column: pd.Series, cell: Any) -> int:
    return int(column.index[(column == cell).argmax()])


def _says_none(cell: Any) -> bool:
    return bool(NONE_WORDS.fullmatch(words(str(cell))))


def _figure(cell: str) -> re.Match[str] | None:
    figure = numbers.first_figure(cell)
    return figure if figure and _UNIT_ONLY.fullmatch(figure.string[: figure.start()]) else None


def _settle(
    figure: re.Match[str], proven: Callable[[], set[numbers.Mark]], plausible: tuple[float, float] | None
) -> numbers.Mark | None:
    marks: tuple[numbers.Mark, ...] = (".", ",")
    if plausible:
        low, high = plausible
        fitting = [m for m in marks if low <= (numbers.figure_value(figure, m) or 0) <= high]
        if len(fitting) == 1:
            return fitting[0]
    if len(proven()) == 1:
        return next(iter(proven()))
    if plausible and not proven():  # nobody writes money or areas to exactly three decimals
        return "," if "." in figure[2] else "."
    return None


def read_months(column: pd.Series, heading: str, order: DateOrder | None) -> NDArray[np.float64]:
    """Months as `avm.base.months` counts them."""
    pairs = {cell: _day_and_month(cell) for cell in column.unique() if isinstance(cell, str)}
    found = [pair for pair in pairs.values() if pair]
    day_first, month_first = any(a > 12 for a, _, _ in found), any(b > 12 for _, b, _ in found)
    if day_first != month_first:
        order = "day-first" if day_first else "month-first"
    doubtful = [cell for cell, p in pairs.items() if p and p[0] != p[1] and max(p[:2]) <= 12]
    if doubtful and not order:
        cause = Message("ambiguous_date", column=heading, value=doubtful[0], row=_row_of(column, doubtful[0]))
        options = ["--date-order day-first", "--date-order month-first"]
        raise Unsettled(cause, options, Message("use_iso_dates"))

    def read(cell: Any) -> float:
        if pair := pairs.get(cell):
            first, second, year = pair
            return _month(year, first if second > 12 or (order == "month-first" and first <= 12) else second)
        return _other_month(cell)

    return each(column, read, np.float64)


def _day_and_month(cell: str) -> tuple[int, int, int] | None:
    match = re.match(r"\s*(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b", cell)
    return (int(match[1]), int(match[2]), int(match[3])) if match else None


def _month(year: int, month: int) -> float:
    year += 2000 * (year < 100)
    return year * 12 + month - 1 if 1900 <= year < 2100 and 1 <= month <= 12 else UNREADABLE


def _other_month(cell: Any) -> float:
    if isinstance(cell, datetime.date):
        return _month(cell.year, cell.month)
    if (text := text_of(cell)) is None:
        return math.nan
    text = fold(text[:60])
    if match := re.match(r"(\d{4})(?:[/.-](\d\d?)\b|(\d\d)(?:\d\d)?(?:t|$))", text):
        return _month(int(match[1]), int(match[2] or match[3]))
    if match := re.fullmatch(r"(\d\d?)[/.-](\d{4})", text):
        return _month(int(match[2]), int(match[1]))
    if match := re.fullmatch(r"([34]\d{4}|5\d{4})(?:[.,]\d+)?", text):  # a spreadsheet's day count
        return _other_month(datetime.date(1899, 12, 30) + datetime.timedelta(int(match[1])))
    named = [n for n, name in enumerate(MONTH_NAMES, 1) if re.search(rf"(?<![a-z])(?:{name})", text)]
    year = re.search(r"\b(\d{4})\b", text) or re.search(r"[a-z.][/ -](\d\d)$", text)
    return _month(int(year[1]), named[0]) if named and year else UNREADABLE


def read_flags(column: pd.Series) -> NDArray[np.bool_] | None:
    """None when the column holds something other than yes and no."""
    plain = pd.Series(each(column, lambda cell: words(text_of(cell) or "")), dtype=object)
    return plain.isin(YES).to_numpy() if plain.isin(YES | NO).mean() > 0.95 else None
