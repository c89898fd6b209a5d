"""A document as an A4 PDF."""

import io
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from reportlab import platypus
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from avm.views.formats import printable
from avm.views.report.document import (
    BLUES,
    INK,
    MUTED,
    NAVY,
    ORANGE,
    PALE_ORANGE,
    PANEL,
    RULE,
    WHITE,
    WIDTH,
    Beside,
    Block,
    Cell,
    Chapter,
    Document,
    Figure,
    Grid,
    Text,
    Tile,
    Tiles,
)
from avm.views.report.pdf_figures import drawing
from avm.views.report.pdf_text import BOLD, REGULAR, markup, plain

SIDE = (A4[0] - WIDTH) / 2
TOP, BOTTOM = 38, 52
LOGO_BOX = (140, 44)
PHOTO_BOX = (195, 130)
GAP = 16
# A chapter up to this tall moves whole to the next page. A taller one would leave too much blank.
KEPT_WHOLE = 340
STYLES: dict[str, dict[str, Any]] = {
    "body": {"size": 9.3, "spaceAfter": 4},
    "strong": {"size": 10.5, "bold": True, "spaceAfter": 2},
    "note": {"size": 7.8, "colour": MUTED, "spaceBefore": 4, "spaceAfter": 3},
    "aside": {"size": 8.5, "spaceBefore": 5, "spaceAfter": 3},
    "bullet": {"size": 9.3, "spaceAfter": 3, "leftIndent": 11, "bulletText": "•"},
}
_EVERY_CELL = (0, 0), (-1, -1)
_MIDDLE = ("VALIGN", *_EVERY_CELL, "MIDDLE")
# reportlab's fonts are shared by every document, and keep state while one is written.
_WRITING = threading.Lock()


def as_pdf(document: Document) -> bytes:
    def footer(canvas: Canvas, _: object) -> None:
        canvas.setStrokeColor(RULE)
        canvas.line(SIDE, 38, SIDE + WIDTH, 38)
        canvas.setFillColor(MUTED)
        canvas.setFont(REGULAR, 7.5)
        canvas.drawString(SIDE, 27, plain(document.footer))
        canvas.drawRightString(SIDE + WIDTH, 27, f"{plain(document.date)} · {canvas.getPageNumber()}")

    frame = platypus.Frame(SIDE, BOTTOM, WIDTH, A4[1] - TOP - BOTTOM, 0, 0, 0, 0)
    pages = platypus.BaseDocTemplate(
        pdf := io.BytesIO(),
        pagesize=A4,
        pageTemplates=[platypus.PageTemplate(frames=[frame], onPage=footer)],
        title=printable(f"{document.title} · {document.place}"),
        author=printable(document.letterhead),
        subject=document.footer,
        creator="AVM Brasil",
        lang="pt-BR" if document.language == "pt" else "en",
    )
    with _WRITING:
        story = list(_opening(document))
        for chapter in document.chapters:
            story += _together([chapter])
        *others, last = document.closing
        # The signature never stands alone on a page.
        pages.build(story + _together(others) + _together([last], _signature(document)))
    return pdf.getvalue()


def _padding(**sides: float) -> list[Any]:
    return [(f"{side.upper()}PADDING", *_EVERY_CELL, points) for side, points in sides.items()]


def _text(text: str, size: float, colour: str = INK, bold: bool = False, **style: Any) -> Paragraph:
    font = {"fontName": BOLD if bold else REGULAR, "fontSize": size, "leading": 1.15 * size + 1.8}
    return Paragraph(markup(text, bold), ParagraphStyle("", textColor=colour, **font, **style))


def _opening(document: Document) -> Iterator[Flowable]:
    yield _letterhead(document)
    yield _heading(document)
    yield _value(document)
    yield from map(_block, document.summary)


def _letterhead(document: Document) -> Flowable:
    name, creci = document.letterhead, document.agency.creci
    cells = [
        [_text(name, 12 if len(name) < 60 else 9.5, NAVY, bold=True), _text(creci, 8.5, MUTED)],
        _text(document.date, 9, MUTED, alignment=TA_RIGHT),
    ]
    widths = [WIDTH - 120.0, 120.0]
    if document.agency.logo:
        image = _image(*document.agency.logo, LOGO_BOX)
        cells.insert(0, image)
        widths[:1] = [image.drawWidth + 12, widths[0] - image.drawWidth - 12]
    rule = ("LINEBELOW", *_EVERY_CELL, 1.2, NAVY)
    return platypus.Table([cells], widths, style=[*_padding(left=0, right=0, top=0, bottom=8), _MIDDLE, rule])


def _image(data: bytes, width: int, height: int, box: tuple[int, int]) -> platypus.Image:
    scale = min(box[0] / width, box[1] / height)
    return platypus.Image(io.BytesIO(data), width * scale, height * scale)


def _heading(document: Document) -> Flowable:
    words = [
        _text(document.title, 20, NAVY, bold=True, spaceAfter=3),
        _text(document.place, 11.5, bold=True, spaceAfter=1),
        _text(document.home, 9.3, MUTED, spaceAfter=2),
        _text(document.client, 9.3),
    ]
    style = [*_padding(left=0, right=0, top=12, bottom=0), _MIDDLE]
    if not document.photo:
        return platypus.Table([[words]], [WIDTH], style=style)
    photo = _image(*document.photo, PHOTO_BOX)
    widths = [WIDTH - photo.drawWidth - GAP, GAP, photo.drawWidth]
    return platypus.Table([[words, "", photo]], widths, style=style)


def _signature(document: Document) -> Flowable:
    signer = " · ".join(filter(None, (document.agency.name, document.agency.creci)))
    words = [_text(document.signature, 8.3, MUTED), _text(signer, 9.3, bold=True)]
    style = [("LINEABOVE", *_EVERY_CELL, 0.7, INK), *_padding(left=0)]
    return platypus.Table([[words]], [WIDTH / 2], style=style, hAlign="LEFT", spaceBefore=48)


def _value(document: Document) -> Flowable:
    ranges = []
    for tile in document.ranges:
        ranges += [_text(tile.label, 8.3, BLUES[1], spaceBefore=7), _text(tile.value, 12.5, WHITE, bold=True)]
    label, value, note = document.value
    main = [
        _text(label, 9.5, BLUES[1]),
        _text(value, 28, WHITE, bold=True, spaceAfter=1),
        _text(note, 8.5, BLUES[1]),
    ]
    style = [_MIDDLE, ("BACKGROUND", *_EVERY_CELL, NAVY), *_padding(left=16, top=12, bottom=13)]
    return platypus.Table(
        [[main, ranges]], [WIDTH / 2] * 2, style=style, cornerRadii=[4] * 4, spaceBefore=10, spaceAfter=8
    )


def _together(chapters: Sequence[Chapter], *after: Flowable) -> list[Flowable]:
    flowables = []
    for chapter in chapters:
        flowables.append(_text(chapter.title, 12, NAVY, bold=True, spaceBefore=15, spaceAfter=5))
        flowables += map(_block, chapter.blocks)
    flowables += after
    if sum(flowable.wrap(WIDTH, A4[1])[1] for flowable in flowables) <= KEPT_WHOLE:
        return [platypus.KeepTogether(flowables)]
    return [platypus.CondPageBreak(120), *flowables]


def _block(block: Block) -> Flowable:
    match block:
        case Text(style="notice"):
            return _notice(block.text)
        case Text():
            return _text(block.text, **STYLES[block.style])
        case Figure():
            return drawing(block)
        case Tiles():
            return _tiles(block.tiles)
        case Grid():
            return _table(block, WIDTH)
        case Beside(figure, table):
            widths = [figure.width + GAP, WIDTH - figure.width - GAP]
            style = [*_padding(left=0, right=0, top=0, bottom=0), ("VALIGN", *_EVERY_CELL, "TOP")]
            return platypus.Table([[drawing(figure), _table(table, widths[1])]], widths, style=style)


def _notice(text: str) -> Flowable:
    style = [("BACKGROUND", *_EVERY_CELL, PALE_ORANGE), ("LINEBEFORE", *_EVERY_CELL, 2, ORANGE, "butt")]
    return platypus.Table([[_text(text, 8.5)]], [WIDTH], style=style, splitInRow=1, spaceAfter=2)


def _tiles(tiles: Sequence[Tile]) -> Flowable:
    cells = [
        [_text(label, 8, MUTED), _text(value, 12, NAVY, bold=True), _text(note, 8, MUTED)]
        for label, value, note in tiles
    ]
    style = [
        ("VALIGN", *_EVERY_CELL, "TOP"),
        ("BACKGROUND", *_EVERY_CELL, PANEL),
        ("LINEAFTER", (0, 0), (-2, -1), 5, WHITE),
        *_padding(left=10, top=7, bottom=7),
    ]
    # A range is twice as long as a figure.
    lengths = [max(len(tile.value), 18) for tile in tiles]
    return platypus.Table([cells], [WIDTH * length / sum(lengths) for length in lengths], style=style)


def _table(table: Grid, width: float) -> Flowable:
    sides = [TA_RIGHT if column.numeric else TA_LEFT for column in table.columns]
    rows: list[list[Any]] = []
    if table.has_headings:
        headings = zip(table.columns, sides, strict=True)
        rows.append(
            [_text(column.heading, 7.5, MUTED, bold=True, alignment=side) for column, side in headings]
        )
    style = [_MIDDLE, ("LINEBELOW", *_EVERY_CELL, 0.5, RULE), *_padding(left=4, right=4)]
    if table.columns[0].share > 0.3:  # keeps a long note clear of the figures beside it
        style.append(("RIGHTPADDING", (0, 0), (0, -1), 14))
    for row in table.rows:
        if row.strong:
            style.append(("BACKGROUND", (0, len(rows)), (-1, len(rows)), PANEL))
        rows.append([_cell(cell, row.strong, side) for cell, side in zip(row.cells, sides, strict=True)])
    widths = [width * column.share for column in table.columns]
    return platypus.Table(rows, widths, style=style, repeatRows=int(table.has_headings))


def _cell(cell: Cell, strong: bool, side: int) -> list[Flowable]:
    if cell.figure:
        return [drawing(cell.figure)]
    notes = [_text(note, 7.5, MUTED, alignment=side) for note in (cell.note, cell.second_note)]
    return [_text(cell.text, 8.8, bold=strong, alignment=side), *notes]
