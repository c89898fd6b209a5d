"""A price index: Fipe's own workbook, or a table with a city, a month and the index."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.base.series import Series
from avm.data import cells
from avm.data.dates import read_months
from avm.data.formats import read_grids
from avm.data.grid import RawSheet, Row
from avm.data.sheets import Sheet, sheet_of
from avm.home.vocabulary import Operation, operation_of
from avm.places import gazetteer
from avm.places.indexes import NATIONAL

COLUMNS = {
    "city": ("cidade", "city"),
    "date": ("data", "date", "mes", "month"),
    "index": ("idx total", "index", "indice", "numero indice"),
    "operation": ("operation", "operacao"),
}
COUNTRY = ("indice fipezap", "fipezap", "brasil", "brazil", "")
# A sheet of Fipe's has its headings down to row 4, its months in column B and its sale index in column C.
FIPE_HEADER_ROWS, FIPE_MONTH, FIPE_SALE = 4, 1, 2


class _Points(NamedTuple):
    """One series, as its cells."""

    operation: str
    city: str
    dates: pd.Series
    values: pd.Series


def read_index(path: Path, operation: Operation = "sale", unmarked: Operation = "sale") -> dict[str, Series]:
    """By city. A table with no operation column is of the `unmarked` one, and has nothing for the other."""
    grids = read_grids(files.read_bytes(path, limits.TABLE_BYTES), path.name, _is_heading)
    found = [points for grid in grids for points in _points_in(grid, path.name, unmarked)]
    if not found:
        raise InputError(Message("not_an_index", name=path.name))
    usable = [(points, series) for points in found if (series := _series(points.dates, points.values))]
    if not usable:
        raise InputError(Message("empty_index", name=path.name))
    return {
        NATIONAL if points.city in COUNTRY else points.city: series
        for points, series in usable
        if points.operation == operation
    }


def _is_heading(text: str) -> bool:
    return any(words(text) in names for names in COLUMNS.values())


def _points_in(grid: RawSheet, name: str, unmarked: Operation) -> Iterator[_Points]:
    rows = list(grid.rows)
    sheet = sheet_of(RawSheet(rows, delimiter=grid.delimiter, first=grid.first), name, _is_heading)
    columns = _columns_of(sheet) if sheet else {}
    if sheet and columns.keys() >= {"city", "date", "index"}:
        yield from _in_table(sheet, columns, unmarked)
    elif city := _city_of_tab(grid.tab):
        yield from _in_fipe_sheet(city, [[""] * grid.left + row for row in rows])


def _columns_of(sheet: Sheet) -> dict[str, int]:
    keys = [words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)) for heading in sheet.header]
    return {field: i for field, names in COLUMNS.items() for i, key in enumerate(keys) if key in names}


def _in_table(sheet: Sheet, columns: dict[str, int], unmarked: Operation) -> Iterator[_Points]:
    table = sheet.cells
    cities = cells.each(table[columns["city"]], lambda cell: words(str(cell)))
    operations = cells.same(unmarked, len(table))
    if "operation" in columns:
        operations = cells.each(table[columns["operation"]], lambda cell: operation_of(str(cell)) or "")
    for (operation, city), rows in table.groupby([operations, cities], sort=False):
        yield _Points(operation, city, rows[columns["date"]], rows[columns["index"]])


def _city_of_tab(tab: str) -> str | None:
    """The workbook's other sheets are a summary and notes."""
    key = words(tab)
    return key if key and (key in COUNTRY or key in gazetteer.cities()) else None


def _in_fipe_sheet(city: str, rows: list[Row]) -> Iterator[_Points]:
    """Homes come before commercial property, and each block starts with its index for all sizes."""
    body = pd.DataFrame(rows[FIPE_HEADER_ROWS:], dtype=object)
    if body.shape[1] <= FIPE_SALE:
        return
    yield _Points("sale", city, body[FIPE_MONTH], body[FIPE_SALE])
    headings = [(i, words(str(cell))) for row in rows[:FIPE_HEADER_ROWS] for i, cell in enumerate(row)]
    commercial = min(
        (i for i, text in headings if "comercia" in text and "resid" not in text), default=np.inf
    )
    if rents := [i for i, text in headings if text.startswith("locacao") and i < commercial]:
        yield _Points("rent", city, body[FIPE_MONTH], body[min(rents)])


def _series(dates: pd.Series, index: pd.Series) -> Series | None:
    months = read_months(dates, "date", "day-first")
    values = cells.read_numbers(index, "index", (1, 999))
    rows = np.flatnonzero(np.isfinite(months) & np.isfinite(values) & (values > 0))
    if not len(rows):
        return None
    rows = rows[np.argsort(months[rows])]
    span = np.arange(months[rows[0]], months[rows[-1]] + 1)
    return Series.of(int(span[0]), np.interp(span, months[rows], np.log(values[rows])))
