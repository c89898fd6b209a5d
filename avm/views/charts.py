"""Charts as PNG. matplotlib's object interface keeps no global state, so threads may draw at once."""

import io
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from avm.base.message import Language, money, number, say
from avm.home.appraisal import Appraisal
from avm.home.facts import label
from avm.measures.metrics import Metrics
from avm.measures.scorecard import Band, Scorecard
from avm.views.cards import shown_drivers
from avm.views.formats import percentage, signed
from avm.views.model_cards import within_shares

BLUE, ORANGE, GREY = "#1f5f8b", "#c4571a", "#8a949c"
WIDTH = 5.2
BAR_NAME_CHARS = 70  # as many as fit that width


def blank_axes(x: str = "", y: str = "", height: float = 3.3, width: float = WIDTH) -> Any:
    axes = Figure((width, height), layout="constrained").subplots()
    axes.set(xlabel=_literal(x), ylabel=_literal(y))
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _literal(text: str) -> str:
    """Between two dollar signs, matplotlib would read a formula."""
    return text.replace("$", r"\$")


def as_png(axes: Any) -> bytes:
    axes.figure.savefig(buffer := io.BytesIO(), format="png", dpi=140, metadata={"Software": None})
    return buffer.getvalue()


def log_ticks(axis: Any, language: Language, unit: float = 1) -> None:
    axis.set_major_locator(LogLocator(subs=(1, 3)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: number(value / unit, language)))
    axis.set_minor_formatter(NullFormatter())


def actual_against_predicted(scorecard: Scorecard, language: Language) -> bytes:
    price, estimate, low, high = np.array(scorecard.points).T
    axes = blank_axes(say("axis_price", language), say("axis_estimate", language), 4.6)
    ranges = [estimate - low, high - estimate]
    axes.errorbar(price, estimate, ranges, fmt="o", ms=2.5, color=BLUE, ecolor=GREY, elinewidth=0.5)
    axes.plot([price.min(), price.max()], [price.min(), price.max()], color=ORANGE, lw=1)
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        log_ticks(axis, language, 1000)
    return as_png(axes)


def error_distribution(scorecard: Scorecard, language: Language) -> bytes:
    axes = blank_axes(say("axis_error", language), say("group_home", language))
    axes.bar(*zip(*scorecard.histogram, strict=True), width=4.5, color=BLUE)
    return as_png(axes)


def error_against(name: str, bands: Sequence[Band], language: Language) -> bytes:
    by_price = name == "estimate"
    axes = blank_axes(say("axis_estimate", language) if by_price else label(name).text(language), "%", 2.7)
    labels = [
        number(b.value / 1000, language) if by_price else number(b.value, language, int(b.value < 10))
        for b in bands
    ]
    axes.plot([band.median_ape for band in bands], "o-", color=BLUE, label=say("legend_error", language))
    axes.plot([band.median_error for band in bands], "s--", color=ORANGE, label=say("legend_bias", language))
    axes.axhline(0, color=GREY, lw=0.6)
    axes.set_xticks(range(len(bands)), labels, fontsize=8)
    axes.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return as_png(axes)


def claimed_against_achieved(scorecard: Scorecard, language: Language) -> bytes:
    axes = blank_axes(say("axis_claimed", language), say("axis_achieved", language))
    axes.plot([50, 95], [50, 95], color=GREY, lw=1)
    axes.plot(*zip(*scorecard.levels, strict=True), "o-", color=BLUE)
    return as_png(axes)


def bars(values: Sequence[tuple[str, float]], title: str, language: Language) -> bytes:
    axes = blank_axes(title, height=0.9 + 0.3 * len(values))
    drawn = axes.barh(range(len(values)), [value for _, value in values], color=BLUE)
    axes.bar_label(drawn, [percentage(value, language) for _, value in values], padding=3)
    axes.set_yticks(range(len(values)), [_literal(name[:30]) for name, _ in values])
    axes.margins(x=0.15, y=0.02)
    axes.invert_yaxis()
    return as_png(axes)


def metrics_chart(metrics: Metrics, language: Language) -> bytes:
    return bars(within_shares(metrics), say("within_title", language), language)


def drivers_chart(appraisal: Appraisal) -> bytes:
    """A waterfall from the baseline to the estimate, with the range."""
    language, steps = appraisal.language, shown_drivers(appraisal)
    unit, title = (1, "axis_monthly") if appraisal.operation == "rent" else (1000, "axis_thousands")
    axes = blank_axes(say(title, language), height=1.3 + 0.5 * len(steps))
    total = 0.0
    for row, (words, amount) in enumerate(steps):
        colour = GREY if row == 0 else BLUE if amount > 0 else ORANGE
        axes.barh(row, amount / unit, 0.4, total / unit, color=colour)
        _name_bar(axes, row, words, (signed if row else money)(amount, language))
        total += amount
    axes.barh(len(steps), total / unit, 0.4, color=GREY)
    _name_bar(axes, len(steps), say("estimate", language).capitalize(), money(total, language))
    axes.plot([appraisal.low / unit, appraisal.high / unit], [len(steps)] * 2, "|-", color="black", ms=10)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value, language)))
    axes.set(yticks=[], ylim=(len(steps) + 0.5, -0.7))
    axes.spines["left"].set_visible(False)
    return as_png(axes)


def _name_bar(axes: Any, row: int, words: str, amount: str) -> None:
    name = shorten(words, BAR_NAME_CHARS, placeholder="…")
    axes.text(0, row - 0.26, _literal(f"{name}: {amount}"), fontsize=8)
