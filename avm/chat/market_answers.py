"""Answers about places."""

from functools import partial

from avm.base.message import Language, say
from avm.chat.answer import Answer, Attachment
from avm.valuation.markets import MarketResult as MarketResult, Trend
from avm.views.market_cards import market_view
from avm.views.market_charts import trend_chart


def market_answer(result: MarketResult, language: Language, rent_first: bool = False) -> Answer:
    card, tables = market_view(result, language, rent_first)
    charts = []
    if isinstance(result, Trend):
        draw = partial(trend_chart, result, language)
        charts.append(Attachment(say("trend_file", language), "image/png", card.title, draw))
    return Answer("market", card, language, market=result, tables=tables, attachments=tuple(charts))
