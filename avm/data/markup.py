"""The tables in HTML, and in Excel's XML of 2003. Many systems save one or the other as .xls."""

from html.parser import HTMLParser
from typing import Any

from avm.base import limits
from avm.data.grid import check_size, damaged

_ROW_TAGS = ("tr", "row")
_CELL_TAGS = ("td", "th", "cell")
_CLOSE_A_CELL = ("table", *_ROW_TAGS, *_CELL_TAGS)


def tables_in(text: str, name: str) -> list[tuple[str, list[list[Any]]]]:
    """Each table's name, if it has one, and its rows."""
    parser = _TableParser(name, len(text))
    parser.feed(text)
    return [(tab, rows) for tab, rows in parser.tables if rows]


def _count(value: str | None) -> int:
    return min(int(value), limits.TABLE_ROWS) if value and value.isdecimal() and len(value) < 9 else 0


class _TableParser(HTMLParser):
    def __init__(self, file: str, chars: int) -> None:
        super().__init__()
        self.file, self.most_cells = file, chars + limits.TABLE_COLUMNS
        self.tables: list[tuple[str, list[list[Any]]]] = []
        self.tab, self.cells = "", 0
        self.text: list[str] | None = None  # of the open cell
        self.is_number = False
        self.across = self.down = 0
        self.held: dict[int, tuple[int, Any]] = {}  # by column: the last row of a merged cell, and its value

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.removeprefix("ss:"), {name.removeprefix("ss:"): value for name, value in attrs}
        if tag in _CLOSE_A_CELL:
            self._close_cell()
        if tag == "worksheet":
            self.tab = given.get("name") or ""
        elif tag == "table":
            self.tables.append((self.tab, []))
            self.held = {}
        elif tag in _ROW_TAGS:
            self._rows.append([])
        elif tag in _CELL_TAGS:
            self._open_cell(given)
        elif tag == "data":
            self.is_number = given.get("type") == "Number"
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag.removeprefix("ss:") in _CLOSE_A_CELL:
            self._close_cell()
        if tag in _ROW_TAGS and self._rows:
            self._skip_to(max(self.held, default=-1) + 1)

    def handle_data(self, data: str) -> None:
        if self.text is not None:
            self.text.append(data)
        elif data.strip() in ("SheetHidden", "SheetVeryHidden") and self.tables:
            self.tables.pop()

    @property
    def _rows(self) -> list[list[Any]]:
        """Of the latest table. A row outside any table is dropped."""
        return self.tables[-1][1] if self.tables else []

    def _open_cell(self, given: dict[str, str | None]) -> None:
        if not self._rows:
            return
        self._skip_to(_count(given.get("index")) - 1)
        self.text, self.is_number = [], False
        self.across = max(_count(given.get("colspan")) - 1, _count(given.get("mergeacross")))
        self.down = max(_count(given.get("rowspan")) - 1, _count(given.get("mergedown")))

    def _skip_to(self, column: int) -> None:
        """Past empty cells, and those that a row above reaches into."""
        rows = self._rows
        row = rows[-1]
        while True:
            last, value = self.held.get(len(row), (0, ""))
            if last < len(rows) and len(row) >= column:
                return
            row.append(value if last >= len(rows) else "")
            self.cells += 1
            check_size(self.file, len(rows), len(row), self.cells)
            if self.cells > self.most_cells:  # no real table has more cells than characters
                raise damaged(self.file, ValueError("too many merged cells"))

    def _close_cell(self) -> None:
        if self.text is None:
            return
        rows, value = self._rows, self._value(" ".join("".join(self.text).split()))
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
