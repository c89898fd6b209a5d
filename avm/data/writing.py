"""Tables written back as CSV or .xlsx. Users' text stays text: a spreadsheet never runs it as a formula."""

import csv
import datetime
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.numbers import NUMBER, is_ambiguous, to_number

# Excel's own limits.
SHEET_ROWS = 1_048_575
CELL_CHARS = 32_767
# The tab that sums up a workbook that we wrote. It holds no homes, so it is never read back.
SUMMARY_TAB = "AVM summary"
_SUMMARY_WIDTHS = (36, *[20] * 7)
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"\s*(?:-|[+-]?\d[\d.,]*(?:[eE][+-]?\d+)?)\s*")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Figure(float):
    """A result, which is written with two decimals."""


class Whole(int):
    """A result, which a workbook shows with its thousands apart."""


class Heading(str):
    """A cell of the summary that is written in bold."""


def as_cell(cell: Any, decimal_comma: bool = False) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, Figure):
        text = "" if math.isnan(cell) else f"{cell:.2f}"
        return text.replace(".", ",") if decimal_comma else text
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else repr(cell)
    text = cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Any]], delimiter: str) -> None:
    """A `;` table gets decimal commas and a BOM, as Brazilian Excel expects."""
    brazilian = delimiter == ";"
    text = io.TextIOWrapper(file, "utf-8-sig" if brazilian else "utf-8", errors="replace", newline="")
    try:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(map(as_cell, header))
        writer.writerows([as_cell(cell, brazilian) for cell in row] for row in rows)
    finally:
        text.detach()


def check_sheet_rows(count: int) -> None:
    if count > SHEET_ROWS:
        raise InputError(Message("too_long_for_excel", most=SHEET_ROWS))


def write_xlsx(
    file: BinaryIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    summary: Callable[[], Iterable[Sequence[Any]]] | None = None,
    filtered_rows: int = 0,
) -> None:
    """Rows go to a temporary file as they come, so memory does not grow with them.

    `summary` gives the rows of a second sheet, once the first is written.
    """
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("AVM")
    sheet.freeze_panes = "A2"
    if filtered_rows:
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{filtered_rows + 1}"
    try:
        _fill(
            sheet,
            [min(max(len(heading) + 2, 14), 40) for heading in header],
            chain([list(map(Heading, header))], rows),
        )
        if summary:
            _fill(book.create_sheet(SUMMARY_TAB), _SUMMARY_WIDTHS, summary())
        _save(book, file)
    except BaseException:
        for sheet in book.worksheets:
            _discard(sheet)
        raise


def _fill(sheet: Any, widths: Sequence[int], rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl.utils import get_column_letter

    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, Figure | Whole) and not math.isnan(value):
        from openpyxl.cell import WriteOnlyCell

        cell = WriteOnlyCell(sheet, round(value, 2))
        cell.number_format = "#,##0" if isinstance(value, Whole) else "#,##0.00"
        return cell
    if isinstance(value, Heading):
        from openpyxl.styles import Font

        cell = _text_cell(sheet, _storable(value) or "")
        cell.font = Font(bold=True)
        return cell
    value = _storable(value)
    return _text_cell(sheet, value) if isinstance(value, str) and value[0] in "=#" else value


def _text_cell(sheet: Any, value: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # openpyxl takes "=…" for a formula, and "#N/A" for an error
    return cell


def _save(book: Any, file: BinaryIO) -> None:
    """`book.save` leaves its archive open on a full disk, to fail again with a traceback."""
    from openpyxl.writer.excel import ExcelWriter

    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).write_data()


def _discard(sheet: Any) -> None:
    """Closes and removes a sheet's temporary file, whichever step it had reached."""
    if sheet._rows and sheet._writer:
        for step in (sheet._rows.close, sheet._writer.close, sheet._writer.cleanup):
            with suppress(Exception):
                step()


def _storable(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    is_zoned = getattr(value, "tzinfo", None) is not None
    if isinstance(value, int | Decimal | datetime.date | datetime.time | datetime.timedelta) and not is_zoned:
        return value
    return _NOT_IN_XML.sub("", str(value))[:CELL_CHARS] or None


def as_number(cell: Any) -> Any:
    """A CSV's plain figure as a number, so that a spreadsheet can add it up."""
    if isinstance(cell, str) and re.fullmatch(NUMBER, cell) and not is_ambiguous(cell):
        return cell if (number := to_number(cell)) is None else number
    return cell
