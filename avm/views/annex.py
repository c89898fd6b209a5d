"""An appraiser's regression as the statistical annex of a laudo: one HTML file, made to be printed."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from avm.base.message import Language, number, say
from avm.studies.audit import Audit, row_name, why_left_out
from avm.studies.nbr import POINTS, Grounding
from avm.studies.regression import OUTLIER_SDS, FittedHome
from avm.views import audit_cards
from avm.views.audit_cards import decimals, fact_text
from avm.views.charts import BLUE, GREY, ORANGE, as_png, blank_axes
from avm.views.study_cards import Rows
from avm.views.templating import template

POINTS_NAMED = 12
FACTS_ACROSS = 6  # as many as a page holds
STATED_ITEMS = (1, 3)


def audit_annex(audit: Audit, language: Language) -> str:
    trail = audit.provenance
    bases = [f"{heading}={level}" for heading, level in audit.bases.items()]
    subjects = [
        (audit_cards.subject_section(one, audit.target, language), _grounding_table(one.grounding, language))
        for one in audit.subjects
    ]
    return template("annex.html").render(
        language=language,
        say=lambda key: say(key, language),
        source=say("annex_source", language, file=audit.file, release=trail.release, day=trail.run_date),
        fit=audit_cards.fit_lines(audit, language),
        equations=audit_cards.equation_lines(audit),
        file_sha256=audit.file_sha256,
        dummies=say("annex_dummies", language, bases=bases) if bases else "",
        coefficients=audit_cards.coefficient_table(audit, language),
        subjects=subjects,
        diagnostics=audit_cards.diagnostic_lines(audit, language),
        warnings=audit.warnings,
        correlations=_correlation_table(audit, language),
        plots=_plots(audit.homes, language),
        residuals=audit_cards.residual_table(audit.homes, language),
        data=list(_data_tables(audit, language)),
        sources=[
            say("annex_sources_header", language).split("|"),
            *((row_name(home), home.source) for home in audit.homes if home.source),
        ],
        left_out=[
            say("annex_left_out_header", language).split("|"),
            *((row_name(one), why_left_out(one).text(language)) for one in audit.left_out),
        ],
    )


def _grounding_table(grounding: Grounding, language: Language) -> Rows:
    rows: Rows = [say("annex_grounding_header", language).split("|")]
    names = say("annex_items", language).split("|")
    for item, (name, grade) in enumerate(zip(names, grounding.items, strict=True), 1):
        lacking = say("annex_not_stated" if item in STATED_ITEMS else "no_grade", language)
        rows.append((name, grade or lacking, str(POINTS[grade])))
    return rows


def _correlation_table(audit: Audit, language: Language) -> Rows:
    rows: Rows = [["", *(f"({place})" for place in range(1, len(audit.correlations) + 1))]]
    for place, (name, values) in enumerate(audit.correlations.items(), 1):
        rows.append([f"({place}) {name}", *(decimals(value, language, 2) for value in values)])
    return rows


def _data_tables(audit: Audit, language: Language) -> Iterator[Rows]:
    for start in range(0, len(audit.homes[0].facts), FACTS_ACROSS):
        headings = list(audit.homes[0].facts)[start : start + FACTS_ACROSS]
        rows: Rows = [[say("annex_row", language), audit.target, *headings]]
        for home in audit.homes:
            facts = (fact_text(home.facts[heading], language) for heading in headings)
            rows.append([row_name(home), audit_cards.amount(home.observed, language), *facts])
        yield rows


def _plots(homes: Sequence[FittedHome], language: Language) -> dict[str, bytes]:
    """By the key of each one's caption."""
    observed = np.array([home.observed for home in homes])
    fitted = np.array([home.fitted for home in homes], float)
    standardised = np.array([home.standardised for home in homes])
    ranks = standardised.argsort().argsort()
    quantiles = np.array([NormalDist().inv_cdf((rank + 0.5) / len(homes)) for rank in ranks])
    rows, distances = np.array([(home.row, home.cook) for home in homes], float).T

    fit = _scatter(homes, {"plot_fitted": fitted, "plot_observed": observed}, language)
    fit.axline((observed.mean(), observed.mean()), slope=1, color=GREY, lw=1)
    residuals = _scatter(homes, {"plot_fitted": fitted, "plot_standardised": standardised}, language)
    for level in (-OUTLIER_SDS, 0, OUTLIER_SDS):
        residuals.axhline(level, color=GREY, lw=1, ls="--" if level else "-")
    normality = _scatter(homes, {"plot_quantile": quantiles, "plot_standardised": standardised}, language)
    normality.axline((0, 0), slope=1, color=GREY, lw=1)
    cook = _scatter(homes, {"annex_row": rows, "plot_cook": distances}, language)
    cook.vlines(rows, 0, distances, color=GREY, lw=0.8, zorder=0)
    cook.xaxis.set_major_locator(MaxNLocator(integer=True))
    drawn = {"plot_fit": fit, "plot_residuals": residuals, "plot_normality": normality, "plot_cook": cook}
    return {key: as_png(axes) for key, axes in drawn.items()}


def _scatter(homes: Sequence[FittedHome], values: dict[str, Any], language: Language) -> Any:
    """`values` has x, then y, by the key of the axis's title. Outliers and influential homes are named."""
    x_title, y_title = (say(key, language) for key in values)
    axes = blank_axes(x_title, y_title)
    x, y = values.values()
    is_marked = np.array([home.outlier or home.influential for home in homes])
    axes.scatter(x[~is_marked], y[~is_marked], s=14, color=BLUE)
    axes.scatter(x[is_marked], y[is_marked], s=20, color=ORANGE, marker="D")
    farthest = sorted(np.flatnonzero(is_marked).tolist(), key=lambda at: -abs(homes[at].standardised))
    for at in farthest[:POINTS_NAMED]:
        axes.annotate(str(homes[at].row), (x[at], y[at]), (4, 3), textcoords="offset points", fontsize=8)
    axes.xaxis.set_major_locator(MaxNLocator(5))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, language, 4)))
    return axes
