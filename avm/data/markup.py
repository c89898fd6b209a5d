"""The tables in HTML, and in Excel's XML of 2003. Many systems save one or the other as .xls."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from typing import Any

from avm.base import limits
from avm.base.message import Message
from avm.data.grid import BrokenRow, RawSheet, Row, check_size, damaged_at

_ROW_TAGS = ("tr", "row")
_CELL_TAGS = ("td", "th", "cell")
_CLOSE_A_CELL = ("table", *_ROW_TAGS, *_CELL_TAGS)
_TAG_IN_A_TAG = re.compile(r"(?i).</?(?:ss:)?(?:tr|row|td|th|cell|data)\b")


def grids_in(text: str, name: str) -> list[RawSheet]:
    parser = _TableParser(name, len(text))
    try:
        parser.feed(text.replace("\0", "\ufffd"))
    except AssertionError as error:  # how the parser refuses a broken <![…]>
        raise damaged_at(name, parser.getpos()[0]) from error
    parser.finish()
    return parser.tables


def _count(value: str | None) -> int:
    return min(int(value), limits.TABLE_ROWS) if value and value.isdecimal() and len(value) < 9 else 0


class _TableParser(HTMLParser):
    def __init__(self, file: str, chars: int) -> None:
        super().__init__()
        self.file, self.most_cells = file, chars + limits.TABLE_COLUMNS
        self.tables: list[RawSheet] = []
        self.rows: list[Row] = []  # of the table that is being read
        self.outer: list[list[Row]] = []  # for each open table, the rows that were being read before it
        self.is_in_row = self.has_ended = False
        self.tab, self.cells = "", 0
        self.text: list[str] | None = None  # of the open cell
        self.is_number = False
        self.across = self.down = 0
        self.held: dict[int, tuple[int, Any]] = {}  # by column: the last row of a merged cell, and its value

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.removeprefix("ss:"), {name.removeprefix("ss:"): value for name, value in attrs}
        self._check_quotes(tag)
        if tag in _CLOSE_A_CELL:
            self._close_cell()
        if tag == "worksheet":
            self.tab = given.get("name") or ""
        elif tag == "table":
            self._open_table()
        elif tag in _ROW_TAGS:
            self._open_row()
        elif tag in _CELL_TAGS:
            self._open_cell(given)
        elif tag == "data":
            self.is_number = given.get("type") == "Number"
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag in _CLOSE_A_CELL:
            self._close_cell()
        if tag in _ROW_TAGS and self.rows:
            self._skip_to(max(self.held, default=-1) + 1)
            self.is_in_row = False
        elif tag == "table" and self.outer:
            around = self.outer.pop()
            if self.outer:  # it stood in a cell of another table, which goes on
                self.rows, self.held, self.is_in_row = around, {}, bool(around)
        elif tag in ("body", "html", "workbook"):
            self.has_ended = True

    def handle_data(self, data: str) -> None:
        if self.text is not None:
            self.text.append(data)
        elif data.strip() in ("SheetHidden", "SheetVeryHidden") and self.tables:
            self.tables[-1] = replace(self.tables[-1], rows=(), is_hidden=True)

    def finish(self) -> None:
        """A table that is still open, or a workbook, was cut short."""
        self._close_cell()
        if not self.tables or self.has_ended or not (self.outer or self.tab):
            return
        if self.outer and self.is_in_row:
            self.rows[-1] = BrokenRow(self.rows[-1])
        self.tables[-1].notices.append(Message("cut_short", name=self.file, row=len(self.rows)))

    def _check_quotes(self, tag: str) -> None:
        """A stray quote in a tag takes in the cells after it."""
        if tag in (*_CLOSE_A_CELL, "data") and _TAG_IN_A_TAG.search(self.get_starttag_text() or ""):
            raise damaged_at(self.file, self.getpos()[0])

    def _open_table(self) -> None:
        self.outer.append(self.rows)
        self.rows, self.held, self.is_in_row, self.has_ended = [], {}, False, False
        self.tables.append(RawSheet(self.rows, self.tab, is_workbook=True))

    def _open_row(self) -> None:
        self.rows.append([])
        self.is_in_row = True

    def _open_cell(self, given: dict[str, str | None]) -> None:
        if not self.is_in_row:
            self._open_row()
        self._skip_to(_count(given.get("index")) - 1)
        self.text, self.is_number = [], False
        self.across = max(_count(given.get("colspan")) - 1, _count(given.get("mergeacross")))
        self.down = max(_count(given.get("rowspan")) - 1, _count(given.get("mergedown")))

    def _skip_to(self, column: int) -> None:
        """Past empty cells, and those that a row above reaches into."""
        rows = self.rows
        row = rows[-1]
        while True:
            last, value = self.held.get(len(row), (0, ""))
            if last < len(rows) and len(row) >= column:
                return
            row.append(value if last >= len(rows) else "")
            self.cells += 1
            check_size(self.file, len(rows), len(row), self.cells)
            if self.cells > self.most_cells:  # no real table has more cells than characters
                raise damaged_at(self.file, self.getpos()[0])

    def _close_cell(self) -> None:
        if self.text is None:
            return
        rows, value = self.rows, self._value(" ".join("".join(self.text).split()))
        if self.down:
            self.held[len(rows[-1])] = len(rows) + self.down, value
        rows[-1].append(value)
        self.text, self.cells = None, self.cells + 1
        check_size(self.file, len(rows), len(rows[-1]), self.cells)
        self._skip_to(len(rows[-1]) + self.across)

    def _value(self, text: str) -> str | float:
        try:
            return float(text) if self.is_number else text
        except ValueError:
            return text
