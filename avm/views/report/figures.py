"""The report's charts, as shapes that both writers draw."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from avm.base.message import Language, month_name, say
from avm.home.appraisal import Appraisal
from avm.valuation.markets import Trend
from avm.views.bell import CUTS, REACH, ZONES, across
from avm.views.formats import about, signed_percent
from avm.views.report.document import (
    BLUE,
    BLUES,
    INK,
    MUTED,
    NAVY,
    ORANGE,
    RULE,
    WHITE,
    WIDTH,
    Corner,
    Dot,
    Figure,
    Label,
    Line,
    Shape,
    box,
)

PEAK, FLOOR = 39, 99
ZONE_FILLS = (BLUES[0], BLUES[1], BLUES[3], BLUES[1], BLUES[0])
# Helvetica Bold's mean letter, as a share of its size. A little over, so that a flag holds its text.
LETTER_WIDTH = 0.57


def distribution(appraisal: Appraisal, price: float | None) -> Figure:
    """A price is placed by its percentile, so a zone's area is its share of homes, and no labels meet."""
    language, shapes = appraisal.language, list[Shape]()
    edges = [0, *map(_across, CUTS), WIDTH]
    shares = [upper - lower for lower, upper in pairwise((0, *CUTS, 100))]
    for (left, right), words, fill, share in zip(pairwise(edges), ZONES, ZONE_FILLS, shares, strict=True):
        curve = [_on_bell(left + (right - left) * step / 24) for step in range(25)]
        shapes.append(Line([[(left, FLOOR), *curve, (right, FLOOR)]], WHITE, 0.8, fill))
        caption = f"{say(words, language)} · {share}%"
        shapes.append(Label(((left + right) / 2, FLOOR + 27), caption, size=7.5))
    ticks = [[(x, FLOOR), (x, FLOOR + 4)] for x in edges[1:-1]]
    shapes.append(Line([[(0, FLOOR), (WIDTH, FLOOR)], *ticks], MUTED))
    for x, cut in zip(edges[1:-1], CUTS, strict=True):
        shapes.append(Label((x, FLOOR + 14), about(appraisal.price_at(cut), language), colour=INK))
    asked = None if price is None else _across(appraisal.percentile_of(price))
    shapes += _estimate_mark(appraisal, asked)
    if price is not None and asked is not None:
        shapes += _flag(asked, say("mark_asking", language, price=price))
    return Figure(WIDTH, FLOOR + 31, shapes, say("distribution_title", language))


def _across(percentile: float) -> float:
    return WIDTH * across(percentile)


def _on_bell(x: float) -> Corner:
    score = (2 * x / WIDTH - 1) * REACH
    return x, FLOOR - (FLOOR - PEAK) * math.exp(-(score**2) / 2)


def _estimate_mark(appraisal: Appraisal, asked: float | None) -> list[Shape]:
    x = _across(appraisal.percentile_of(appraisal.estimate))
    words = say("mark_estimate", appraisal.language, price=appraisal.estimate)
    label = Label((x, PEAK - 7), words, size=8.5, colour=NAVY, bold=True)
    if asked is not None and abs(asked - x) < 70:  # step out of the way of the asking price's pole
        if asked > x:
            label = replace(label, at=(x - 4, PEAK - 7), anchor="end")
        else:
            label = replace(label, at=(x + 4, PEAK - 7), anchor="start")
    return [Line([[(x, PEAK - 3), (x, FLOOR)]], NAVY, 1.2), label]


def _flag(x: float, words: str) -> list[Shape]:
    half = 8.5 * LETTER_WIDTH * len(words) / 2 + 4
    middle = min(max(x, half), WIDTH - half)
    return [
        Line([[(x, 18), (x, FLOOR)]], ORANGE, 1.4),
        Dot((x, FLOOR), 3, ORANGE),
        box(middle - half, 3, middle + half, 19, ORANGE),
        Label((middle, 14), words, size=8.5, colour=WHITE, bold=True),
    ]


def driver_bars(amounts: Sequence[float], width: float) -> list[Figure]:
    """A bar for each amount, all on one scale and from one zero."""
    low, high = min(0, *amounts), max(0, *amounts)
    scale = (width - 2) / (high - low)
    zero, bars = 1 - low * scale, []
    for amount in amounts:
        bar = box(zero, 1.5, zero + amount * scale, 9.5, BLUE if amount > 0 else ORANGE)
        bars.append(Figure(width, 11, [bar, Line([[(zero, 0), (zero, 11)]], MUTED)]))
    return bars


def trend_line(trend: Trend, language: Language, description: str) -> Figure:
    """The change since the first month."""
    left, right, top, bottom = 34, WIDTH - 8, 8, 98
    changes = [index - 100 for _, index in trend.points]
    ticks = _round_ticks(min(changes), max(changes))

    def at(month: float, change: float) -> Corner:
        rise = (change - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (right - left) * month / (len(changes) - 1), bottom - (bottom - top) * rise

    line = [at(month, change) for month, change in enumerate(changes)]
    area = [at(0, 0), *line, at(len(changes) - 1, 0)]
    shapes: list[Shape] = [Line([area], fill=BLUES[0])]
    for tick in ticks:
        y = at(0, tick)[1]
        shapes.append(Line([[(left, y), (right, y)]], MUTED if tick == 0 else RULE, 0.5))
        shapes.append(Label((left - 5, y + 3), signed_percent(tick, language), "end"))
    shapes += _month_labels([month for month, _ in trend.points], line, bottom, language)
    shapes += [Line([line], BLUE, 1.8), Dot(line[-1], 3, BLUE)]
    return Figure(WIDTH, bottom + 16, shapes, description)


def _month_labels(
    months: Sequence[str], line: Sequence[Corner], y: float, language: Language
) -> Iterator[Shape]:
    januaries = [(month, x) for month, (x, _) in zip(months, line, strict=True) if month.endswith("-01")]
    if len(januaries) < 2:
        yield Label((line[0][0], y + 13), month_name(months[0], language), "start")
        yield Label((line[-1][0], y + 13), month_name(months[-1], language), "end")
        return
    for month, x in januaries:
        yield Line([[(x, y), (x, y + 4)]], MUTED)
        yield Label((min(x, WIDTH - 10), y + 13), month[:4])


def _round_ticks(low: float, high: float) -> list[float]:
    """A few round figures that span both."""
    least = max(high - low, 1) / 4
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = math.floor(low / step + 0.1)  # a slight dip is not worth a tick of its own
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
