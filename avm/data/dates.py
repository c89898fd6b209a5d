"""A column of dates as months. Whether the day or the month comes first is decided for the whole column."""

import datetime
import math
import re
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base.folding import fold
from avm.base.message import Message
from avm.data.cells import UNREADABLE, each, row_of, text_of
from avm.data.unsettled import Unsettled

DateOrder = Literal["day-first", "month-first"]
MONTH_NAMES = ("jan", "fev|feb", "mar", "abr|apr", "mai|may", "jun", "jul", "ago|aug", "set|sep", "out|oct",
               "nov", "dez|dec")  # fmt: skip
_SPREADSHEET_DAY_0 = datetime.date(1899, 12, 30)
_SPREADSHEET_DAYS = re.compile(r"([345]\d{4})(?:[.,]\d+)?")  # counted from that day


class _SlashedDate(NamedTuple):
    """Such as 03/04/2024, where either number may be the month."""

    first: int
    second: int
    year: int

    @property
    def is_ambiguous(self) -> bool:
        return self.first != self.second and max(self.first, self.second) <= 12

    def month(self, order: DateOrder | None) -> int:
        if self.second > 12:
            return self.first
        if self.first > 12:
            return self.second
        return self.first if order == "month-first" else self.second


def read_months(column: pd.Series, heading: str, order: DateOrder | None) -> NDArray[np.float64]:
    """Months as `avm.base.months` counts them. NaN for a blank, and UNREADABLE for other text."""
    slashed = {cell: date for cell in column.unique() if (date := _slashed_date(cell))}
    order = _proven_order(slashed.values()) or order
    doubtful = [cell for cell, date in slashed.items() if date.is_ambiguous]
    if doubtful and not order:
        cause = Message("ambiguous_date", column=heading, value=doubtful[0], row=row_of(column, doubtful[0]))
        options = ["--date-order day-first", "--date-order month-first"]
        raise Unsettled(cause, options, Message("use_iso_dates"))

    def read(cell: Any) -> float:
        if date := slashed.get(cell):
            return _month(date.year, date.month(order))
        return _month_in_other_form(cell)

    return each(column, read, np.float64)


def read_days(column: pd.Series, order: DateOrder | None) -> list[datetime.date | None]:
    """None for a cell that names no one day. `order` holds unless the column proves another."""
    slashed = {cell: date for cell in column.unique() if (date := _slashed_date(cell))}
    order = _proven_order(slashed.values()) or order

    def read(cell: Any) -> datetime.date | None:
        if not (date := slashed.get(cell)):
            return _day_in_other_form(text_of(cell) or "")
        if date.is_ambiguous and not order:
            return None
        month = date.month(order)
        day = date.second if month == date.first else date.first
        return _day_in_other_form(f"{date.year + 2000 if date.year < 100 else date.year}-{month:02}-{day:02}")

    return list(each(column, read))


def _day_in_other_form(text: str) -> datetime.date | None:
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        return _SPREADSHEET_DAY_0 + datetime.timedelta(int(match[1]))
    try:
        return datetime.date.fromisoformat(text[:10].replace("/", "-"))
    except ValueError:
        return None


def _slashed_date(cell: Any) -> _SlashedDate | None:
    if not isinstance(cell, str):
        return None
    match = re.match(r"\s*(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b", cell)
    return _SlashedDate(*map(int, match.groups())) if match else None


def _proven_order(dates: Collection[_SlashedDate]) -> DateOrder | None:
    day_first = any(date.first > 12 for date in dates)
    month_first = any(date.second > 12 for date in dates)
    if day_first == month_first:
        return None
    return "day-first" if day_first else "month-first"


def _month(year: int, month: int) -> float:
    if year < 100:
        year += 2000
    if 1900 <= year < 2100 and 1 <= month <= 12:
        return year * 12 + month - 1
    return UNREADABLE


def _month_in_other_form(cell: Any) -> float:
    if isinstance(cell, datetime.date):
        return _month(cell.year, cell.month)
    if (text := text_of(cell)) is None:
        return math.nan
    text = fold(text[:60])
    if match := re.match(r"(\d{4})(?:[/.-](\d\d?)\b|(\d\d)(?:\d\d)?(?:t|$))", text):  # 2024-09, 20240930
        return _month(int(match[1]), int(match[2] or match[3]))
    if match := re.fullmatch(r"(\d\d?)[/.-](\d{4})", text):  # 09/2024
        return _month(int(match[2]), int(match[1]))
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        day = _SPREADSHEET_DAY_0 + datetime.timedelta(int(match[1]))
        return _month(day.year, day.month)
    return _month_by_name(text)


def _month_by_name(text: str) -> float:
    """Such as "setembro de 2024" or "set/24"."""
    year = re.search(r"\b(\d{4})\b", text) or re.search(r"[a-z.][/ -](\d\d)$", text)
    if not year:
        return UNREADABLE
    for month, name in enumerate(MONTH_NAMES, 1):
        if re.search(rf"(?<![a-z])(?:{name})", text):
            return _month(int(year[1]), month)
    return UNREADABLE
