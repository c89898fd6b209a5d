"""A city's index as a PNG."""

from avm.base.message import Language, month_name, number, say
from avm.valuation.markets import Trend


def trend_chart(trend: Trend, language: Language) -> bytes:
    from avm.views.charts import BLUE, GREY, as_png, blank_axes  # matplotlib is slow to load

    months, levels = zip(*trend.points, strict=True)
    axes = blank_axes(height=3.4, width=6.4)
    axes.plot(levels, color=BLUE, lw=2)
    axes.axhline(100, color=GREY, lw=0.6)
    axes.plot(len(levels) - 1, levels[-1], "o", color=BLUE)
    end = (len(levels) - 1, levels[-1])
    axes.annotate(number(levels[-1], language, 1), end, (6, -3), textcoords="offset points", color=BLUE)
    ticks = _ticks(months)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.yaxis.set_major_formatter(lambda value, _: number(value, language, 1))
    key = "rent_chart_title" if trend.operation == "rent" else "price_chart_title"
    title = say(key, language, place=trend.index_of or trend.city, first=month_name(trend.first, language))
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    axes.margins(x=0.06)
    return as_png(axes)


def _ticks(months: tuple[str, ...]) -> dict[int, str]:
    """Years for a long series and months for a short one, about eight of either."""
    if len(months) > 30:
        years = [(at, month[:4]) for at, month in enumerate(months) if month.endswith("-01")]
        return dict(years[:: 1 + len(years) // 12])
    every = 1 + len(months) // 7
    return {at: f"{month[5:]}/{month[:4]}" for at, month in enumerate(months) if at % every == 0}
