"""An answer's tables and charts, as blocks that Slack draws itself. They need no upload."""

import math
import re
from collections.abc import Mapping, Sequence

from avm import valuation, views
from avm.base import Language, say
from avm.chat import Answer
from avm_slack.blocks import Block

# Slack's limits.
MOST_POINTS = 20
MOST_SERIES = 12
LABEL_CHARS = 20
TITLE_CHARS = 50
PAGE_ROWS = 25
MOST_ROWS = 200
# A sum, a count, a percentage or a rank. A sum of which a part is unknown ends in "+ ?".
_FIGURE = re.compile(r"(?:(?P<minus>[−-])|[+#])?(?:R\$ )?(?P<digits>\d[\d.,]*)(?:%|º| \+ \?)?")
_BLANKS = ("", "–", "—")


def table_block(table: views.CardTable, language: Language) -> Block:
    header = [{"type": "raw_text", "text": name} for name in table.header]
    columns = [_column(texts, language) for texts in zip(*table.rows[:MOST_ROWS], strict=True)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    page_size = min(len(rows), PAGE_ROWS)
    return {"type": "data_table", "caption": table.title, "page_size": page_size, "rows": [header, *rows]}


def _column(texts: Sequence[str], language: Language) -> list[Block]:
    """Slack sorts a column as numbers only if every cell is one, so a blank counts as less than the rest."""
    figures = {text: _FIGURE.fullmatch(text) for text in texts if text not in _BLANKS}
    values = {text: _value(figure, language) for text, figure in figures.items() if figure}
    if not values or len(values) < len(figures):
        return [{"type": "raw_text", "text": text or "–"} for text in texts]
    blank = min(values.values()) - 1
    return [{"type": "raw_number", "text": text or "–", "value": values.get(text, blank)} for text in texts]


def _value(figure: re.Match[str], language: Language) -> float:
    from babel.numbers import parse_decimal

    size = float(parse_decimal(figure["digits"], locale=language))
    return -size if figure["minus"] else size


def chart_blocks(answer: Answer) -> list[Block]:
    language, market = answer.language, answer.market
    if answer.tested:
        shares = dict(views.within_shares(answer.tested.metrics))
        return [_chart("bar", say("within_title", language), list(shares), {"%": shares})]
    if isinstance(market, valuation.markets.Trend):
        return _trend_chart([market], language)
    if isinstance(market, valuation.markets.Trends):
        return _trend_chart(market.rows, language)
    return []


def _trend_chart(trends: "Sequence[valuation.markets.Trend]", language: Language) -> list[Block]:
    series = {trend.city[:LABEL_CHARS]: dict(trend.points) for trend in trends[:MOST_SERIES]}
    months = sorted(set.intersection(*map(set, series.values())))
    if len(months) < 2:
        return []
    step = math.ceil(len(months) / MOST_POINTS)
    title = say("index_chart_title", language, first=trends[0].first)
    return [_chart("line", title, months[::-step][::-1], series)]


def _chart(kind: str, title: str, labels: Sequence[str], series: Mapping[str, Mapping[str, float]]) -> Block:
    drawn = [
        {"name": name, "data": [{"label": label, "value": round(values[label], 1)} for label in labels]}
        for name, values in series.items()
    ]
    chart = {"type": kind, "series": drawn, "axis_config": {"categories": list(labels)}}
    return {"type": "data_visualization", "title": title[:TITLE_CHARS], "chart": chart}
