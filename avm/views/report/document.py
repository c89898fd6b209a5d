"""What a report is made of, apart from how it is written. Every string is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from avm.base.message import Language
from avm.views.report.agency import Agency
from avm.views.report.images import Photo

# Lengths are in points. This is an A4 page's width less its margins.
WIDTH = 505
INK, MUTED, RULE, PANEL, WHITE = "#1d2730", "#5a6670", "#d5dbe0", "#f2f5f7", "#ffffff"
NAVY, BLUE, ORANGE, PALE_ORANGE = "#143a56", "#1f5f8b", "#b84d12", "#fdf3ec"
BLUES = ("#e1ecf4", "#b9d3e6", "#86b2d3", "#4a89b7", BLUE)  # palest first

Corner = tuple[float, float]  # from the left, and from the top


@dataclass(frozen=True)
class Line:
    """One or more strokes. With a fill, each is closed, and one inside another is a hole."""

    paths: Sequence[Sequence[Corner]]
    colour: str | None = None
    width: float = 0.6
    fill: str | None = None


@dataclass(frozen=True)
class Dot:
    centre: Corner
    radius: float
    fill: str
    colour: str = WHITE
    width: float = 0.8


@dataclass(frozen=True)
class Label:
    at: Corner  # on the baseline
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = 8
    colour: str = MUTED
    bold: bool = False


Shape = Line | Dot | Label


@dataclass(frozen=True)
class Figure:
    """Shapes are cut at its edges."""

    width: float
    height: float
    shapes: Sequence[Shape]
    description: str = ""  # for a reader who cannot see it


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["body", "strong", "note", "notice", "aside", "bullet"] = "body"


class Tile(NamedTuple):
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


class Cell(NamedTuple):
    text: str = ""
    note: str = ""  # in small print under the text
    figure: Figure | None = None
    second_note: str = ""


class Row(NamedTuple):
    cells: Sequence[Cell]
    strong: bool = False


class Column(NamedTuple):
    heading: str
    share: float  # of the table's width
    numeric: bool = True


@dataclass(frozen=True)
class Grid:
    columns: Sequence[Column]
    rows: Sequence[Row]

    @property
    def has_headings(self) -> bool:
        return any(column.heading for column in self.columns)


@dataclass(frozen=True)
class Beside:
    figure: Figure
    table: Grid


Block = Text | Tiles | Grid | Figure | Beside


class Chapter(NamedTuple):
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    language: Language
    agency: Agency
    date: str
    title: str
    place: str
    home: str
    client: str
    photo: Photo | None
    value: Tile
    ranges: Sequence[Tile]
    summary: Sequence[Text]
    chapters: Sequence[Chapter]
    closing: Sequence[Chapter]
    signature: str  # what is written under the line to sign on
    footer: str

    @property
    def letterhead(self) -> str:
        """A logo or a CRECI alone still says whose report it is."""
        unsigned = not (self.agency.logo or self.agency.creci)
        return self.agency.name or ("AVM Brasil" if unsigned else "")


def row_of(*cells: Cell | str, strong: bool = False) -> Row:
    return Row([Cell(cell) if isinstance(cell, str) else cell for cell in cells], strong)


def box(left: float, top: float, right: float, bottom: float, fill: str) -> Line:
    return Line([[(left, top), (right, top), (right, bottom), (left, bottom)]], fill=fill)
