"""The visible sheets of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from avm.base import files, limits
from avm.data.grid import RawSheet, Row, check_size, damaged

Merged = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell's row and column, from 0
# calamine is ten times as fast as openpyxl, but takes twice a sheet's expanded size in memory.
LEAN_BYTES = 15 * limits.MB
# What openpyxl lets through from a damaged file. XML's ParseError is a SyntaxError.
_BROKEN = (LookupError, ValueError, TypeError, SyntaxError, OSError, zipfile.BadZipFile, zlib.error)


def grids_in(data: bytes, name: str, lean: bool) -> Iterator[RawSheet]:
    sizes = {}
    if data.startswith(b"PK"):
        try:
            sizes = {one.filename: one.file_size for one in zipfile.ZipFile(io.BytesIO(data)).infolist()}
        except zipfile.BadZipFile as error:
            raise damaged(name, error) from error
    if sum(sizes.values()) > limits.EXPANDED_BYTES:
        raise files.too_large(name, limits.EXPANDED_BYTES)
    is_streamed = lean and "xl/workbook.xml" in sizes and sum(sizes.values()) > LEAN_BYTES
    return _read_streamed(data, name) if is_streamed else _read_whole(data, name)


def _read_whole(data: bytes, name: str) -> Iterator[RawSheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book, height, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0, 0
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            tab = book.get_sheet_by_name(about.name)
            height, cells = height + tab.height, cells + tab.height * tab.width
            check_size(name, max(height, tab.total_height), tab.width, cells)
            if tab.start:
                rows = _unmerged(tab.iter_rows(), tab.merged_cell_ranges or (), tab.start[1])
                yield RawSheet(rows, about.name, left=tab.start[1], is_workbook=True)
    except CalamineError as error:
        raise damaged(name, error) from error


def _read_streamed(data: bytes, name: str) -> Iterator[RawSheet]:
    from openpyxl import load_workbook

    def rows_of(tab: Any) -> Iterator[Row]:
        tab.reset_dimensions()  # programs often state them wrongly
        try:
            with tab._get_source() as source:
                merged = list(_merged_in(source))
            rows = (["" if cell is None else cell for cell in row] for row in tab.iter_rows(values_only=True))
            yield from _unmerged(rows, merged, 0)
        except _BROKEN as error:
            raise damaged(name, error) from error

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except _BROKEN as error:
        raise damaged(name, error) from error
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            yield RawSheet(rows_of(tab), tab.title, is_workbook=True)


def _merged_in(sheet: IO[bytes]) -> Iterator[Merged]:
    """They are listed after the cells, and openpyxl does not stream them."""
    from openpyxl.utils import range_boundaries

    tail = b""
    while chunk := sheet.read(limits.MB):
        whole, _, tail = (tail[-200:] + chunk).rpartition(b">")
        for cells in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', whole):
            left, top, right, bottom = (int(edge or 1) - 1 for edge in range_boundaries(cells.decode()))
            yield (top, left), (bottom, right)


def _unmerged(rows: Iterable[Row], merged: Iterable[Merged], left: int) -> Iterator[Row]:
    """A cell merged downwards speaks for each of its rows. Rows start at the column `left`."""
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        starting.setdefault(top, []).append((column - left, bottom))
    held: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(rows):
        held = {column: kept for column, kept in held.items() if kept[0] >= number}
        for column, (_, cell) in held.items():
            row += [""] * (column + 1 - len(row))
            row[column] = cell
        for column, bottom in starting.get(number, ()):
            if 0 <= column < len(row):
                held[column] = bottom, row[column]
        yield row
