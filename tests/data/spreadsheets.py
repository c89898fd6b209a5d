"""Three homes in each format of workbook, with a far cell if asked."""

import io
import re
import struct
import zipfile

import openpyxl

HOMES = [["Cidade", "Bairro", "Área útil"], *(["São Paulo", "Moema", area] for area in (70, 71, 72))]


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(far=None, stated=None, merged=None):
    book = openpyxl.Workbook()
    for row in HOMES:
        book.active.append(row)
    if far:
        book.active[far] = "x"
    book.save(file := io.BytesIO())
    archive, name = zipfile.ZipFile(file), "xl/worksheets/sheet1.xml"
    sheet = archive.read(name).decode()
    if stated:
        sheet = re.sub(r'(?<=dimension ref=")[^"]+', stated, sheet)
    if merged:
        sheet = sheet.replace(
            "</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{merged}"/></mergeCells>'
        )
    return zipped({one: archive.read(one) for one in archive.namelist()} | {name: sheet})


def ods(rows, columns, text):
    """Below the homes, `text` repeats over so many rows and columns."""

    def cell(value, times=1):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        rest = f' office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>' if value else "/>"
        return f'<table:table-cell table:number-columns-repeated="{times}"{rest}'

    def row(cells, times=1):
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    table = "".join(row("".join(map(cell, home))) for home in HOMES) + row(cell(text, columns), rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<document><table:table table:name="a">{table}</table:table></document>',
        }
    )


def xls(far=None):
    """`far` is a row and a column, from 0."""

    def record(kind, body=b""):
        return struct.pack("<2H", kind, len(body)) + body

    def cell(row, column, value):
        if isinstance(value, str):
            return record(
                0x204, struct.pack("<4HB", row, column, 0, len(value), 1) + value.encode("utf-16-le")
            )
        return record(0x203, struct.pack("<3Hd", row, column, 0, value))

    def start(kind):
        return record(0x809, struct.pack("<2H12x", 0x600, kind))

    def entry(name, kind, child, first, length):
        named = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sH2B3i36xiI4x", named, len(named), kind, 1, -1, -1, child, first, length)

    cells = [cell(at, column, value) for at, row in enumerate(HOMES) for column, value in enumerate(row)]
    book = start(5) + record(0x85, struct.pack("<I4B", 37, 0, 0, 1, 0) + b"a") + record(0xA)
    book += start(16) + b"".join(cells) + (cell(*far, "x") if far else b"") + record(0xA)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    table = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    return (
        header.ljust(512, b"\xff")
        + table.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + book.ljust(4096, b"\0")
    )
