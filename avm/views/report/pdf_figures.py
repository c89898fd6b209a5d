"""A figure's shapes as a reportlab drawing, whose origin is at the bottom."""

from reportlab.graphics import shapes
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfgen.canvas import FILL_EVEN_ODD

from avm.views.report.document import Dot, Figure, Label, Line, Shape, box
from avm.views.report.pdf_text import BOLD, REGULAR, plain

ROUND_JOIN = 1


def drawing(figure: Figure) -> shapes.Drawing:
    drawn = shapes.Drawing(figure.width, figure.height)
    edge = _path(box(0, 0, figure.width, figure.height, ""), figure.height)
    edge.isClipPath = True
    drawn.add(edge)
    for shape in figure.shapes:
        drawn.add(_drawn(shape, figure.height))
    return drawn


def _drawn(shape: Shape, height: float) -> shapes.Shape:
    match shape:
        case Line():
            return _path(shape, height)
        case Dot(centre=(x, y)):
            stroke = {"strokeColor": _colour(shape.colour), "strokeWidth": shape.width}
            return shapes.Circle(x, height - y, shape.radius, fillColor=_colour(shape.fill), **stroke)
        case Label(at=(x, y)):
            font = {"fontName": BOLD if shape.bold else REGULAR, "fontSize": shape.size}
            style = {"textAnchor": shape.anchor, "fillColor": _colour(shape.colour)}
            return shapes.String(x, height - y, plain(shape.text), **font, **style)


def _path(line: Line, height: float) -> shapes.Path:
    path = shapes.Path(
        fillColor=_colour(line.fill),
        fillMode=FILL_EVEN_ODD,
        strokeColor=_colour(line.colour),
        strokeWidth=line.width,
        strokeLineJoin=ROUND_JOIN,
    )
    for (x, y), *corners in line.paths:
        path.moveTo(x, height - y)
        for x, y in corners:
            path.lineTo(x, height - y)
        if line.fill is not None:
            path.closePath()
    return path


def _colour(code: str | None) -> Color | None:
    return HexColor(code) if code else None
