"""A CSV, Excel or Parquet file as cells under a header, with nothing interpreted yet."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message

DELIMITERS = ",;\t|"
# How far down a title may push the header.
HEADER_LINES = 30
_SUMMARY = re.compile(r"(?:grand |sub ?)?total(?: geral)?|totais|totals|soma|sum|mediana?|media|average|mean")
IsHeading = Callable[[str], bool]


@dataclass(frozen=True)
class Sheet:
    """`cells` has columns 0, 1, 2…; its index is each row's line in the file."""

    name: str
    header: list[str]
    cells: pd.DataFrame
    delimiter: str = ","
    ragged: frozenset[int] = frozenset()  # lines with more cells than the header, so out of step with it

    def summaries(self) -> list[int]:
        """Closing lines such as "Total" or "Média". A word that the column uses above them is a category."""
        found = []
        for line, *row in self.cells.tail(HEADER_LINES)[::-1].itertuples():
            column, label = next(((i, cell) for i, cell in enumerate(row) if cell != ""), (0, ""))
            if not _SUMMARY.fullmatch(words(str(label)[:50])) or (self.cells[column] == label).sum() > 1:
                break
            found.append(line)
        return found


def read_sheet(path: Path, is_heading: IsHeading) -> Sheet:
    return parse_sheet(files.read_bytes(path, limits.TABLE_BYTES), path.name, is_heading)


def parse_sheet(data: bytes, name: str, is_heading: IsHeading) -> Sheet:
    if data.startswith(b"PAR1"):
        return _parquet(data, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _below_header(name, _workbook(data, name, is_heading), is_heading)
    text = files.decode(data, name)
    try:
        options = {mark: list(islice(_rows(text[:200_000], mark), HEADER_LINES)) for mark in DELIMITERS}
        mark = max(options, key=lambda mark: _fitness(options[mark], is_heading))
        return _below_header(name, _rows(text, mark), is_heading, mark)
    except csv.Error as error:
        raise InputError(Message("damaged_table", name=name, cause=str(error))) from error


def _rows(text: str, delimiter: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _headings(row: Sequence[Any], is_heading: IsHeading) -> int:
    return sum(isinstance(cell, str) and is_heading(cell[:100]) for cell in row[: limits.TABLE_COLUMNS])


def _fitness(rows: Sequence[Sequence[Any]], is_heading: IsHeading) -> tuple[int, int]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    best = max((_headings(row, is_heading) for row in rows if len(row) > 1), default=0)
    return best, max(widths.values(), default=0)


def _below_header(name: str, rows: Iterable[list[Any]], is_heading: IsHeading, delimiter: str = ",") -> Sheet:
    lines: dict[int, list[Any]] = {}
    cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        _check_size(name, number, len(row), cells)
        if any(cell != "" and not (isinstance(cell, str) and cell.isspace()) for cell in row):
            lines[number] = row
    top = list(islice(lines, HEADER_LINES))
    if len(top) < 2:
        raise InputError(Message("empty_table", name=name))
    filled = {number: sum(cell != "" for cell in lines[number]) for number in top}
    wide = [number for number in top if 2 * filled[number] > max(filled.values())]
    start = max(top, key=lambda n: (_headings(lines[n], is_heading) * (filled[n] > 1), n == wide[0]))
    header = [str(cell).strip() for cell in lines[start]]
    body = {number: row for number, row in lines.items() if number > start and row != lines[start]}
    if not body:
        raise InputError(Message("empty_table", name=name))
    width = len(header)
    ragged = frozenset(n for n, row in body.items() if len(row) > width and any(row[width:]))
    _check_size(name, len(body), width, len(body) * width)
    for number, row in body.items():
        if len(row) != width:
            last = [delimiter.join(row[width - 1 :])] if number in ragged else row[width - 1 : width]
            body[number] = (row[: width - 1] + last + [""] * width)[:width]
    return Sheet(name, header, pd.DataFrame(list(body.values()), list(body), dtype=object), delimiter, ragged)


def _check_size(name: str, rows: int, columns: int, cells: int) -> None:
    if rows > limits.TABLE_ROWS or columns > limits.TABLE_COLUMNS or cells > limits.TABLE_CELLS:
        most = {"rows": limits.TABLE_ROWS, "columns": limits.TABLE_COLUMNS, "cells": limits.TABLE_CELLS}
        raise InputError(Message("table_too_big", name=name, **most))


def _workbook(data: bytes, name: str, is_heading: IsHeading) -> list[list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            expanded = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if expanded > limits.EXPANDED_BYTES:
                raise files.too_large(name, limits.EXPANDED_BYTES)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = []
        for title in book.sheet_names:
            tab = book.get_sheet_by_name(title)
            _check_size(name, tab.height, tab.width, tab.height * tab.width)
            tabs.append(tab.to_python())
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(Message("damaged_table", name=name, cause=str(error))) from error
    return max(tabs, key=lambda rows: _fitness(rows[:HEADER_LINES], is_heading)[0], default=[])


def _parquet(data: bytes, name: str) -> Sheet:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        meta = file.metadata
        _check_size(name, meta.num_rows, meta.num_columns, meta.num_rows * meta.num_columns)
        if sum(meta.row_group(i).total_byte_size for i in range(meta.num_row_groups)) > limits.EXPANDED_BYTES:
            raise files.too_large(name, limits.EXPANDED_BYTES)
        table = file.read()
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(Message("damaged_table", name=name, cause=str(error))) from error
    if not table.num_rows:
        raise InputError(Message("empty_table", name=name))
    columns = {i: [_plain(cell) for cell in column.to_pylist()] for i, column in enumerate(table.columns)}
    return Sheet(name, table.column_names, pd.DataFrame(columns, range(2, table.num_rows + 2), dtype=object))


def _plain(cell: Any) -> Any:
    if isinstance(cell, list | dict):
        return "|".join(map(str, cell))
    return "" if cell is None or cell != cell else cell
