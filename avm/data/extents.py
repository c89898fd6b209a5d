"""How far each sheet of a workbook reaches, found without building it.

calamine builds the whole rectangle of a sheet, at 32 bytes a cell, so one far cell would take gigabytes.
The size that a file states for a sheet is often wrong, so its cells are looked at.
"""

import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO
from xml.parsers import expat

from avm.base import limits

# A rectangle up to this size is built however empty it is; a larger one needs a cell written in each twenty.
SMALL_CELLS = 2_000_000
BLANKS_PER_CELL = 20
# One that closes at once has only a style.
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c(?=[\s>])(?:[^<>]*?\sr=["']([A-Z]{1,3})(\d{1,9})["'])?[^<>]*+(?<!/)>"""
)
_XLS_CELLS = {0x0006, 0x007E, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}
_XLS_START, _XLS_NUMBERS = 0x0809, 0x00BD
_XLSB_ROW, _XLSB_CELLS = 0, range(2, 12)


@dataclass
class Extent:
    rows: int = 0
    columns: int = 0
    written: int = 0  # the cells that the file spells out
    filled_columns: set[int] = field(default_factory=set)  # known only of an .xlsx

    def add(self, row: int, column: int, written: int = 1) -> None:
        """Rows and columns count from 1."""
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self.written += written

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def is_sparse(self) -> bool:
        is_too_wide = self.columns > limits.TABLE_COLUMNS
        return is_too_wide or self.cells > max(SMALL_CELLS, BLANKS_PER_CELL * self.written)


def tags_in(xml: IO[bytes]) -> Iterator[bytes]:
    """In pieces that cut no tag."""
    tail = b""
    while chunk := xml.read(limits.MB):
        whole, end, tail = (tail[-1000:] + chunk).rpartition(b">")
        yield whole + end


def of_xlsx(archive: zipfile.ZipFile) -> Iterator[Extent]:
    for name in archive.namelist():
        if name.endswith(".xml") and not name.endswith(("sharedStrings.xml", "calcChain.xml")):
            with archive.open(name) as xml:
                yield of_xlsx_sheet(xml)


def of_xlsx_sheet(xml: IO[bytes]) -> Extent:
    extent = Extent()
    for piece in tags_in(xml):
        if cells := _XLSX_CELL.findall(piece):
            columns, rows = map(set, zip(*cells, strict=True))
            if b"" in rows:  # a cell that does not say where it is could be anywhere
                return Extent(limits.TABLE_ROWS, limits.TABLE_COLUMNS)
            extent.filled_columns.update(map(_column_number, columns))
            extent.add(max(map(int, rows)), max(extent.filled_columns), len(cells))
    return extent


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def of_ods(archive: zipfile.ZipFile) -> list[Extent]:
    """A row or a cell may say that it repeats. Blank ones do so to the sheet's edge, and cost nothing."""
    extents, row, column = [Extent()], 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        if tag == "table:table":
            extents.append(Extent())
            row = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith(("office:", "table:formula")) for name in attributes):
                extents[-1].add(row, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open("content.xml") as xml:
        parser.ParseFile(xml)
    return extents


def of_xlsb(archive: zipfile.ZipFile) -> Iterator[Extent]:
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.bin", name) and "binaryIndex" not in name:
            records, extent, row, at = archive.read(name), Extent(), 0, 0
            while at < len(records):
                kind, at = _varint(records, at)
                size, at = _varint(records, at)
                position = int.from_bytes(records[at : at + 4], "little") + 1
                if kind == _XLSB_ROW:
                    row = position
                elif kind in _XLSB_CELLS:
                    extent.add(row, position)
                at += size
            yield extent


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of seven bits to the byte, and where it ends."""
    number = 0
    for place in range(4):
        number |= (data[at + place] & 0x7F) << 7 * place
        if data[at + place] < 0x80:
            break
    return number, at + place + 1


def of_xls(data: bytes) -> list[Extent]:
    records, extents, at = _xls_records(data), [Extent()], 0
    while at + 8 <= len(records):
        kind, size, row, column = struct.unpack_from("<4H", records, at)
        if kind == _XLS_START:
            extents.append(Extent())
        elif kind in _XLS_CELLS:
            count = size // 6 - 1 if kind == _XLS_NUMBERS else 1
            extents[-1].add(row + 1, column + count, count)
        at += 4 + size
    return extents


def _xls_records(data: bytes) -> bytes:
    """An .xls is a small file system, whose files are chains of sectors. One of them is the workbook."""
    size = 1 << min(data[30], 12)
    sectors = memoryview(data)[size:]
    directory_at, _, _, small_table_at, _, more_at = struct.unpack_from("<6I", data, 48)
    table_sectors = _numbers(data[76:512])
    for _ in range(len(data) // size**2 + 1):
        if more := _numbers(sectors[more_at * size : (more_at + 1) * size]):
            table_sectors, more_at = table_sectors + more[:-1], more[-1]
    table = _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in table_sectors))
    directory = _chain(sectors, size, table, directory_at)
    for at in range(0, len(directory), 128):
        name = directory[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        first, length = struct.unpack_from("<2I", directory, at + 116)
        if name.lower() not in ("workbook", "book"):
            continue
        if length >= 4096:
            return _chain(sectors, size, table, first)[:length]
        small = _chain(sectors, size, table, struct.unpack_from("<I", directory, 116)[0])
        small_table = _numbers(_chain(sectors, size, table, small_table_at))
        return _chain(memoryview(small), 64, small_table, first)[:length]
    return b""


def _chain(sectors: memoryview, size: int, table: list[int], first: int) -> bytes:
    def parts(at: int) -> Iterator[memoryview]:
        while at < len(table):
            yield sectors[at * size : (at + 1) * size]
            at = table[at]

    return b"".join(islice(parts(first), len(sectors) // size + 1))  # a damaged chain may be a loop


def _numbers(data: bytes | memoryview) -> list[int]:
    return list(struct.unpack_from(f"<{len(data) // 4}I", data))
