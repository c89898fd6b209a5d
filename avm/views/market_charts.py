"""A city's index as a PNG."""

import io

from avm.base.message import Language, month_name, number, say
from avm.valuation.markets import Trend

BLUE, GREY = "#1f5f8b", "#8a949c"


def trend_chart(trend: Trend, language: Language) -> bytes:
    from matplotlib.figure import Figure  # slow to load, and serving does without it
    from matplotlib.ticker import FuncFormatter

    months, levels = zip(*trend.points, strict=True)
    figure = Figure((6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(levels, color=BLUE, lw=2)
    axes.axhline(100, color=GREY, lw=0.6)
    axes.plot(len(levels) - 1, levels[-1], "o", color=BLUE)
    end = (len(levels) - 1, levels[-1])
    axes.annotate(number(levels[-1], language, 1), end, (6, -3), textcoords="offset points", color=BLUE)
    ticks = _ticks(months)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value, language, 1)))
    key = "rent_chart_title" if trend.operation == "rent" else "price_chart_title"
    title = say(key, language, place=trend.index_of or trend.city, first=month_name(trend.first, language))
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.06)
    figure.savefig(buffer := io.BytesIO(), format="png", dpi=140, metadata={"Software": None})
    return buffer.getvalue()


def _ticks(months: tuple[str, ...]) -> dict[int, str]:
    """Years for a long series and months for a short one, about eight of either."""
    if len(months) > 30:
        years = [(at, month[:4]) for at, month in enumerate(months) if month.endswith("-01")]
        return dict(years[:: 1 + len(years) // 12])
    every = 1 + len(months) // 7
    return {at: f"{month[5:]}/{month[:4]}" for at, month in enumerate(months) if at % every == 0}
