"""A document as one HTML file that needs no script and no network."""

from collections.abc import Sequence

from avm.views.formats import printable
from avm.views.report import document as theme
from avm.views.report.document import Corner, Document, Line
from avm.views.templating import template


def as_html(document: Document) -> bytes:
    page = template("home.html").render(
        document=document, theme=theme, kind=lambda one: type(one).__name__, path=_path, text=printable
    )
    return page.encode()


def _path(line: Line) -> str:
    end = "Z" if line.fill else ""
    return "".join(f"M{_points(corners)}{end}" for corners in line.paths)


def _points(corners: Sequence[Corner]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
