"""The model card: a summary in Markdown. The page of `avm report` has the tables in full."""

import re
from collections.abc import Iterator

from avm.base.folding import fold
from avm.base.message import Language, say
from avm.base.months import month_text
from avm.home.property import FAMILIES
from avm.measures.scorecard import Scorecard, segment_key
from avm.model.about import Source
from avm.model.model import Estimator, Model
from avm.valuation.appraiser import Appraiser
from avm.valuation.own_places import own_cities
from avm.valuation.segments import segment_metrics
from avm.views.effects_table import effect_rows
from avm.views.formats import percentage
from avm.views.model_cards import metrics_card, name_lines
from avm.views.model_document import (
    cities_with,
    held_out_table,
    limit_lines,
    method_lines,
    operation_name,
    title_for,
)
from avm.views.study_cards import Rows, table_lines

# A figure is marked where the 80% range held less than this percentage of prices.
WEAK_COVERAGE = 70


def model_card_text(appraiser: Appraiser, language: Language) -> str:
    model = appraiser.model
    blocks = [f"# {say('card_title', language)}", " ".join(method_lines(model, language))]
    if model.main.scorecard.held_out:
        blocks.append(say("held_out_method", language))
    for estimator in model.estimators:
        blocks += _tested(appraiser, estimator, language)
    blocks += (
        *_by_city(model, language),
        *_effects(model, language),
        f"## {say('sources_title', language)}",
        "\n".join(f"- {_escaped(line)}" for line in _publishers(model, language)),
        f"## {say('limits_title', language)}",
        "\n".join(f"- {note}" for note in limit_lines(model, language)),
    )
    return "\n\n".join(blocks)


def _tested(appraiser: Appraiser, estimator: Estimator, language: Language) -> Iterator[str]:
    model = appraiser.model
    yield f"## {title_for('overall_title', model, estimator, language)}"
    if estimator.scorecard.held_out:
        yield _markdown(held_out_table(estimator.scorecard.held_out, language))
    tested = segment_metrics(appraiser, operation=estimator.operation, language=language)
    yield " ".join((*metrics_card(tested, language).lines, tested.held_out))
    for own in own_cities(model):
        if own.operation == estimator.operation:
            yield say("place_by_own_homes", language, place=own.label, count=own.homes)
    untested = [
        city.label
        for city in cities_with(model, estimator, "listings")
        if not any(_error(estimator.scorecard, city.id, family, language) for family in FAMILIES)
    ]
    by_index = [city.label for city in cities_with(model, estimator, "reference")]
    for key, labels in (("untested_cities", untested), ("reference_cities", by_index)):
        if labels:
            by_state = sorted(name_lines(sorted(labels, key=fold)))
            yield say(key, language, names=_escaped("; ".join(by_state)))


def _by_city(model: Model, language: Language) -> Iterator[str]:
    rows: Rows = []
    for city in sorted(model.about.cities, key=lambda city: fold(city.label)):
        errors = [_error(one.scorecard, city.id, family, language) for one, family in _columns(model)]
        if any(errors):
            rows.append((city.label, *errors))
    if rows:
        yield f"## {say('tested_title', language)}"
        yield say("card_cities_note", language, weak=WEAK_COVERAGE)
        if any(estimator.own_scorecard for estimator in model.estimators):
            yield say("own_table_note", language)
        yield _markdown([_header("city_header", model, language), *rows])


def _error(scorecard: Scorecard, city: int, family: str, language: Language) -> str:
    """The median error, then in brackets that on another portal."""
    key, parts = segment_key(city, 0, family), []
    for results, shape in ((scorecard.segments, "{}"), (scorecard.other_source, "({})")):
        if (metrics := results.get(key)) and metrics.median_ape is not None:
            is_weak = metrics.coverage is not None and metrics.coverage < WEAK_COVERAGE
            parts.append(shape.format(percentage(metrics.median_ape, language) + ("†" if is_weak else "")))
    return " ".join(parts)


def _effects(model: Model, language: Language) -> Iterator[str]:
    changes: dict[str, dict[tuple[str, str], str]] = {}
    for estimator in model.estimators:
        for row in effect_rows(estimator.description.manifest, language):
            for family in (row.family,) if row.family else FAMILIES:
                changes.setdefault(row.fact, {})[estimator.operation, family] = row.change
    if changes:
        rows = [
            (fact, *(found.get((one.operation, family), "") for one, family in _columns(model)))
            for fact, found in changes.items()
        ]
        yield f"## {say('effects_title', language)}"
        yield f"{say('effects_note', language)} {say('effects_in_report', language)}"
        yield _markdown([_header("effects_header", model, language), *rows])


def _publishers(model: Model, language: Language) -> Iterator[str]:
    """A line for each credit. A source with no credit goes by its name."""
    by_credit: dict[str, list[Source]] = {}
    for estimator in model.estimators:
        for source in estimator.description.sources:
            by_credit.setdefault(source.credit or source.name, []).append(source)
    for credit in sorted(by_credit, key=str.casefold):
        sources = by_credit[credit]
        years = [month_text(month)[:4] for source in sources for month in source.months or ()]
        dates = "–".join(sorted({min(years), max(years)})) if years else say("undated", language)
        yield say("publisher_line", language, credit=credit, n=sum(one.rows for one in sources), dates=dates)


def _columns(model: Model) -> list[tuple[Estimator, str]]:
    return [(estimator, family) for estimator in model.estimators for family in FAMILIES]


def _header(full_header: str, model: Model, language: Language) -> list[str]:
    """The first heading of the report's full table, then one for each operation and family."""
    names = (f"{operation_name(one).text(language)}: {say(kind, language)}" for one, kind in _columns(model))
    return [say(full_header, language).split("|")[0], *names]


def _escaped(text: str) -> str:
    return re.sub(r"([\\|<\[`*])", r"\\\1", text)


def _markdown(rows: Rows) -> str:
    return "\n".join(table_lines([[_escaped(cell) for cell in row] for row in rows]))
