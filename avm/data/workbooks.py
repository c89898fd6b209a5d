"""The sheets of an Excel or OpenDocument workbook."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import IO, Any
from xml.parsers import expat

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.message import Message
from avm.data import extents
from avm.data.grid import RawSheet, Row, check_size, damaged

Merged = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell's row and column, from 0
# calamine is ten times as fast as openpyxl, but takes twice a sheet's expanded size in memory.
LEAN_BYTES = 15 * limits.MB
# What is raised on a damaged file. XML's ParseError is a SyntaxError.
_BROKEN = (
    LookupError, ValueError, TypeError, SyntaxError, OSError, EOFError, RuntimeError,
    zipfile.BadZipFile, zlib.error, struct.error, expat.ExpatError,
)  # fmt: skip
_BLANK_COLUMNS = 10


def grids_in(data: bytes, name: str, lean: bool) -> Iterator[RawSheet]:
    try:
        is_streamed = _must_stream(data, name, lean)
    except InputError:
        raise
    except _BROKEN as error:
        raise damaged(name, error) from error
    grids = _read_streamed(data, name) if is_streamed else _read_whole(data, name)
    return _within_upload_limit(grids, name) if lean else grids


def _must_stream(data: bytes, name: str, lean: bool) -> bool:
    """Only an .xlsx can be streamed, so another workbook that is too large to build is refused."""
    if not data.startswith(b"PK"):
        _check(extents.of_xls(data), name, lean)
        return False
    archive = zipfile.ZipFile(io.BytesIO(data))
    size, members = sum(one.file_size for one in archive.infolist()), archive.namelist()
    if size > (most := limits.UPLOAD_EXPANDED_BYTES if lean else limits.EXPANDED_BYTES):
        raise files.too_large(name, most)
    if "content.xml" in members:
        _check(extents.of_ods(archive), name, lean)
    elif "xl/workbook.bin" in members:
        _check(list(extents.of_xlsb(archive)), name, lean)
    else:
        return (lean and size > LEAN_BYTES) or any(one.is_sparse for one in extents.of_xlsx(archive))
    return False


def _check(sheets: list[extents.Extent], name: str, lean: bool) -> None:
    """They may all be built at once, the hidden ones too."""
    for sheet in sheets:
        if sheet.is_sparse:
            raise InputError(Message("far_cell", name=name, row=sheet.rows, column=sheet.columns))
    cells = sum(sheet.cells for sheet in sheets)
    check_size(name, 0, 0, cells)
    if lean and cells > limits.UPLOAD_CELLS:
        raise _too_big_to_send(name)


def _within_upload_limit(grids: Iterable[RawSheet], name: str) -> Iterator[RawSheet]:
    count = cells = 0  # of all the sheets together

    def counted(rows: Iterable[Row]) -> Iterator[Row]:
        nonlocal count, cells
        width = 0
        for row in rows:
            if _is_filled(row):
                width = max(width, len(row))
                count, cells = count + 1, cells + width
                if count > limits.UPLOAD_ROWS or cells > limits.UPLOAD_CELLS:
                    raise _too_big_to_send(name)
            yield row

    return (replace(grid, rows=counted(grid.rows)) for grid in grids)


def _too_big_to_send(name: str) -> InputError:
    return InputError(
        Message("upload_too_big", name=name, rows=limits.UPLOAD_ROWS, cells=limits.UPLOAD_CELLS)
    )


def _is_filled(row: Row) -> bool:
    return row.count("") < len(row)


def _read_whole(data: bytes, name: str) -> Iterator[RawSheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book, height, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0, 0
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if about.visible != SheetVisibleEnum.Visible:
                yield RawSheet((), about.name, is_hidden=True)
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
            with tab._get_source() as source:
                extent = extents.of_xlsx_sheet(source)
            rows = (["" if cell is None else cell for cell in row] for row in tab.iter_rows(values_only=True))
            yield from _narrowed(_unmerged(rows, merged, 0), extent.filled_columns)
        except _BROKEN as error:
            raise damaged(name, error) from error

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except _BROKEN as error:
        raise damaged(name, error) from error
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            yield RawSheet(rows_of(tab), tab.title, is_workbook=True)
        else:
            yield RawSheet((), tab.title, is_hidden=True)


def _narrowed(rows: Iterable[Row], filled_columns: set[int]) -> Iterator[Row]:
    """Rows of one width, less the long runs of blank columns that lead to a stray cell."""
    kept: list[int] = []
    for before, column in pairwise([0, *sorted(filled_columns)]):
        kept += range(before if column - before <= _BLANK_COLUMNS else column - 1, column)
    for row in rows:
        yield [row[at] if at < len(row) else "" for at in kept] if kept and row else row


def _merged_in(sheet: IO[bytes]) -> Iterator[Merged]:
    """They are listed after the cells, and openpyxl does not stream them."""
    from openpyxl.utils import range_boundaries

    for piece in extents.tags_in(sheet):
        for cells in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', piece):
            left, top, right, bottom = (int(edge or 1) - 1 for edge in range_boundaries(cells.decode()))
            yield (top, left), (bottom, right)


def _unmerged(rows: Iterable[Row], merged: Iterable[Merged], left: int) -> Iterator[Row]:
    """A cell merged downwards speaks for each of its filled rows. Rows start at the column `left`."""
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        starting.setdefault(top, []).append((column - left, bottom))
    held: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(rows):
        if not _is_filled(row):
            yield row
            continue
        held = {column: kept for column, kept in held.items() if kept[0] >= number}
        for column, (_, cell) in held.items():
            row += [""] * (column + 1 - len(row))
            row[column] = cell
        for column, bottom in starting.get(number, ()):
            if 0 <= column < len(row):
                held[column] = bottom, row[column]
        yield row
