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
_FIGURE = re.compile(r"(?:R\$ )?(\d[\d.,]*)%?")


def table_block(table: views.CardTable, language: Language) -> Block:
    header = [{"type": "raw_text", "text": name} for name in table.header]
    rows = [[_cell(text, language) for text in row] for row in table.rows[:MOST_ROWS]]
    page_size = min(len(rows), PAGE_ROWS)
    return {"type": "data_table", "caption": table.title, "page_size": page_size, "rows": [header, *rows]}


def _cell(text: str, language: Language) -> Block:
    """A reader can sort a column, and as text R$ 900.000 would come after R$ 1.200.000."""
    if not (figure := _FIGURE.fullmatch(text)):
        return {"type": "raw_text", "text": text}
    from babel.numbers import parse_decimal

    return {"type": "raw_number", "text": text, "value": float(parse_decimal(figure[1], locale=language))}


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
