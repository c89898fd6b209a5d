"""What a model is made from, how it tested, and its limits."""

import re
from collections.abc import Iterator, Sequence

from avm.base.message import Language, Message, number, pick, say
from avm.base.months import month_text
from avm.home.property import FAMILIES, Grounding
from avm.measures.metrics import Metrics
from avm.measures.scorecard import HeldOut, segment_key
from avm.model.model import Estimator, Model
from avm.places.records import City
from avm.valuation.appraiser import Appraiser
from avm.valuation.own_places import own_cities
from avm.valuation.segments import segment_metrics
from avm.views.cards import span
from avm.views.effects_table import effects_table
from avm.views.formats import percentage
from avm.views.model_cards import metrics_card, refinement_lines
from avm.views.study_cards import table_lines

Rows = list[Sequence[str]]


def method_lines(model: Model, language: Language) -> list[str]:
    kept = "method_own_homes" if model.about.refined else "method_comparables"
    return [
        say("method_fit", language, rows=model.main.description.rows, basis=Message(model.main.basis)),
        *refinement_lines(model, language),
        say("method_shareable" if model.about.shareable else kept, language),
        say("method_range", language),
    ]


def limit_lines(model: Model, language: Language) -> list[str]:
    lines = [say("limit_unseen", language), say("limit_laudo", language)]
    if model.main.basis == "asking":
        lines.insert(0, say("limit_asking", language))
    return lines + [pick(note, language) for note in model.about.notes]


def source_table(model: Model, language: Language) -> Rows:
    rows: Rows = [say("source_header", language).split("|")]
    for estimator in model.estimators:
        for source in estimator.description.sources:
            name = source.name
            if len(model.estimators) > 1:
                name = f"{name} ({_operation(estimator).text(language).lower()})"
            months = span(*map(month_text, source.months or ())).text(language)
            rows.append((name, source.credit, number(source.rows, language), months))
    return rows


def city_table(model: Model, language: Language, estimator: Estimator | None = None) -> Rows:
    """Of the cities that have listings. With no estimator, the main one's."""
    estimator = estimator or model.main
    scorecard = estimator.scorecard
    rows: Rows = [say("city_header", language).split("|")]
    for city in _cities(model, estimator, "listings"):
        tested = [family for family in FAMILIES if segment_key(city.id, 0, family) in scorecard.segments]
        for family in tested or ("",):
            key = segment_key(city.id, 0, family)
            own = _figures(scorecard.segments.get(key), scorecard.claimed.get(key), language)
            other = _figures(
                scorecard.other_source.get(key), scorecard.claimed_other_source.get(key), language
            )
            count = number(scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family or "any_type", language), count, *own, *other))
    return rows


def held_out_table(results: Sequence[HeldOut], language: Language) -> Rows:
    rows: Rows = [say("held_out_header", language).split("|")]
    for result in results:
        what = say("a_portal" if result.what == "portal" else "a_whole_city", language)
        counts = (number(count, language) for count in (result.cities, result.homes))
        shares = (percentage(x, language) for x in (result.valued, result.median_error, result.coverage))
        coverages = "–".join(percentage(share, language) for share in result.coverage_span)
        claimed = "" if result.claimed_error is None else percentage(result.claimed_error, language)
        score = "" if result.interval_score is None else number(result.interval_score, language, 1)
        rows.append((what, say(result.family, language), *counts, *shares, coverages, claimed, score))
    return rows


def model_card_text(appraiser: Appraiser, language: Language) -> str:
    model = appraiser.model
    blocks = (
        f"# {say('card_title', language)}",
        " ".join(method_lines(model, language)),
        *(block for estimator in model.estimators for block in _tested(appraiser, estimator, language)),
        f"## {say('sources_title', language)}",
        _markdown(source_table(model, language)),
        f"## {say('limits_title', language)}",
        "\n".join(f"- {note}" for note in limit_lines(model, language)),
    )
    return "\n\n".join(blocks)


def _tested(appraiser: Appraiser, estimator: Estimator, language: Language) -> Iterator[str]:
    model, scorecard = appraiser.model, estimator.scorecard
    title = say("tested_title", language)
    if len(model.estimators) > 1:
        title = f"{_operation(estimator).text(language)}: {title.lower()}"
    yield f"## {title}"
    if scorecard.held_out:
        yield say("held_out_method", language)
        yield _markdown(held_out_table(scorecard.held_out, language))
    tested = segment_metrics(appraiser, operation=estimator.operation, language=language)
    yield " ".join((*metrics_card(tested, language).lines, tested.held_out))
    yield _markdown(city_table(model, language, estimator))
    yield say("city_table_note", language)
    if estimator.description.manifest.effects:
        yield say("effects_note", language)
        yield _markdown(effects_table(estimator.description.manifest, language))
    if estimator.own_scorecard:
        yield say("own_table_note", language)
    for own in own_cities(model):
        if own.operation == estimator.operation:
            yield say("place_by_own_homes", language, place=own.label, count=own.homes)
    if cities := _cities(model, estimator, "reference"):
        yield say("reference_cities", language, names="; ".join(sorted(city.label for city in cities)))


def _cities(model: Model, estimator: Estimator, grounding: Grounding) -> list[City]:
    """The largest first."""
    known = {id: city for id, city in estimator.description.cities.items() if city.grounding == grounding}
    cities = [city for city in model.about.cities if city.id in known]
    return sorted(cities, key=lambda city: -known[city.id].count)


def _operation(estimator: Estimator) -> Message:
    return Message("card_sale") if estimator.operation == "sale" else Message("card_rent")


def _figures(metrics: Metrics | None, claimed: float | None, language: Language) -> list[str]:
    figures = (metrics.median_ape, claimed, metrics.coverage) if metrics else (None, None, None)
    return ["" if figure is None else percentage(figure, language) for figure in figures]


def _markdown(rows: Rows) -> str:
    return "\n".join(table_lines([[re.sub(r"([\\|<\[`*])", r"\\\1", cell) for cell in row] for row in rows]))
