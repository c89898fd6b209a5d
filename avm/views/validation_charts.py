"""The validation document's plots."""

from collections.abc import Sequence

import numpy as np

from avm.base.message import Language, say
from avm.measures.functions import Outcomes
from avm.studies.breakdowns import Segment
from avm.studies.claims import Claim
from avm.views.charts import BLUE, GREY, ORANGE, as_png, blank_axes, log_ticks
from avm.views.model_cards import wanted_for

LARGEST_ERROR = 100  # %; the end bars hold all larger ones


def estimates_against_prices(outcomes: Outcomes, language: Language) -> bytes:
    axes = blank_axes(say("axis_price", language), say("axis_estimate", language))
    ink = float(np.clip(500 / len(outcomes), 0.05, 0.8))
    axes.plot(outcomes.price, outcomes.estimate, "o", ms=2.5, mew=0, color=BLUE, alpha=ink)
    ends = outcomes.price.min(), outcomes.price.max()
    axes.plot(ends, ends, color=ORANGE, lw=1)
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        log_ticks(axis, language, 1000)
    axes.tick_params(labelsize=8)
    return as_png(axes)


def error_distribution(outcomes: Outcomes, language: Language) -> bytes:
    axes = blank_axes(say("axis_error", language), say("group_home", language))
    edges = np.linspace(-LARGEST_ERROR, LARGEST_ERROR, 41)
    axes.hist(outcomes.percent_error.clip(max=LARGEST_ERROR), edges, color=BLUE, rwidth=0.9)
    axes.axvline(0, color=ORANGE, lw=1)
    return as_png(axes)


def error_by_group(segments: Sequence[Segment], language: Language) -> bytes:
    axes = blank_axes("%", height=1.2 + 0.22 * len(segments), width=7)
    at, biases = range(len(segments)), [100 * (one.median_ratio - 1) for one in segments]
    axes.barh(at, [one.median_ape for one in segments], 0.6, color=BLUE, label=say("legend_error", language))
    axes.plot(biases, at, "D", color=ORANGE, mec="white", label=say("legend_bias", language))
    axes.axvline(0, color=GREY, lw=0.6)
    axes.set_yticks(at, [one.segment[:30] for one in segments], fontsize=8, parse_math=False)
    axes.invert_yaxis()
    axes.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return as_png(axes)


def measured_against_claimed(key: str, claims: Sequence[Claim], language: Language) -> bytes:
    title = say("validation_axis_claimed", language, name=wanted_for(key).name(language))
    axes = blank_axes(title, say("validation_axis_measured", language))
    claimed, measured, low, high = np.array([(c.claimed, c.measured, *c.interval) for c in claims]).T
    ends = claimed.min() - 2, claimed.max() + 2
    axes.plot(ends, ends, color=ORANGE, lw=1)
    axes.vlines(claimed, low, high, color=GREY)
    axes.plot(claimed, measured, "o", color=BLUE)
    return as_png(axes)
