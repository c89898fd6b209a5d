import io

import openpyxl
import pytest

from avm.data.table import Hints, parse_table


@pytest.fixture
def read(tmp_path):
    """Reads a table's text or bytes."""

    def run(content, skip=(), **hints):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "table").write_bytes(data)
        return parse_table(data, "table", Hints(**hints), skip)

    return run


@pytest.fixture
def workbook():
    """The bytes of a workbook: each sheet's name → its rows."""

    def make(sheets, hidden=(), merged=()):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
        for cells in merged:
            book.worksheets[0].merge_cells(cells)
        book.save(file := io.BytesIO())
        return file.getvalue()

    return make
