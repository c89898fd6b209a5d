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
from avm.valuation.segments import segment_metrics
from avm.views.cards import span
from avm.views.model_cards import metrics_card
from avm.views.study_cards import table_lines

Table = list[Sequence[str]]


def method_lines(model: Model, language: Language) -> list[str]:
    return [
        say("method_fit", language, rows=model.main.description.rows, basis=Message(model.main.basis)),
        say("method_shareable" if model.about.shareable else "method_comparables", language),
        say("method_range", language),
    ]


def limit_lines(model: Model, language: Language) -> list[str]:
    lines = [say("limit_unseen", language), say("limit_laudo", language)]
    return [say("limit_asking", language), *lines] if model.main.basis == "asking" else lines


def source_table(model: Model, language: Language) -> Table:
    rows: Table = [say("source_header", language).split("|")]
    for estimator in model.estimators:
        for source in estimator.description.sources:
            name = source.name
            if len(model.estimators) > 1:
                name = f"{name} ({_operation(estimator).text(language).lower()})"
            months = span(*map(month_text, source.months or ())).text(language)
            rows.append((name, source.credit, number(source.rows, language), months))
    return rows


def city_table(model: Model, language: Language, estimator: Estimator | None = None) -> Table:
    """Of the cities that have listings. With no estimator, the main one's."""
    estimator = estimator or model.main
    scorecard = estimator.scorecard
    rows: Table = [say("city_header", language).split("|")]
    for city in _cities(model, estimator, "listings"):
        tested: list[str] = [
            family for family in FAMILIES if segment_key(city.id, 0, family) in scorecard.segments
        ]
        for family in tested or [""]:
            key = segment_key(city.id, 0, family)
            own, other = (
                _figures(some.get(key), language) for some in (scorecard.segments, scorecard.other_source)
            )
            count = number(scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family or "any_type", language), count, *own, *other))
    return rows


def held_out_table(results: Sequence[HeldOut], language: Language) -> Table:
    rows: Table = [say("held_out_header", language).split("|")]
    for result in results:
        what = Message("a_portal") if result.what == "portal" else Message("a_whole_city")
        counts = (number(count, language) for count in (result.cities, result.homes))
        shares = (
            _percent(share, language) for share in (result.valued, result.median_error, result.coverage)
        )
        lowest, highest = (_percent(share, language) for share in result.coverage_span)
        rows.append(
            (what.text(language), say(result.family, language), *counts, *shares, f"{lowest}–{highest}")
        )
    return rows


def model_card_text(appraiser: Appraiser, language: Language) -> str:
    model = appraiser.model
    notes = [*limit_lines(model, language), *(pick(note, language) for note in model.about.notes)]
    blocks = (
        f"# {say('card_title', language)}",
        " ".join(method_lines(model, language)),
        *(block for estimator in model.estimators for block in _tested(appraiser, estimator, language)),
        f"## {say('sources_title', language)}",
        _markdown(source_table(model, language)),
        f"## {say('limits_title', language)}",
        "\n".join(f"- {note}" for note in notes),
    )
    return "\n\n".join(blocks)


def _tested(appraiser: Appraiser, estimator: Estimator, language: Language) -> Iterator[str]:
    model, scorecard = appraiser.model, estimator.scorecard
    title = say("tested_title", language)
    yield (
        f"## {_operation(estimator).text(language)}: {title.lower()}"
        if model.estimators[1:]
        else f"## {title}"
    )
    if scorecard.held_out:
        yield say("held_out_method", language)
        yield _markdown(held_out_table(scorecard.held_out, language))
    tested = segment_metrics(appraiser, operation=estimator.operation, language=language)
    yield " ".join((*metrics_card(tested, language).lines, tested.held_out))
    yield _markdown(city_table(model, language, estimator))
    yield say("city_table_note", language)
    if cities := _cities(model, estimator, "reference"):
        yield say("reference_cities", language, names="; ".join(sorted(city.label for city in cities)))


def _cities(model: Model, estimator: Estimator, grounding: Grounding) -> list[City]:
    """The largest first."""
    known = {id: city for id, city in estimator.description.cities.items() if city.grounding == grounding}
    return sorted(
        (city for city in model.about.cities if city.id in known), key=lambda city: -known[city.id].count
    )


def _operation(estimator: Estimator) -> Message:
    return Message("card_sale") if estimator.operation == "sale" else Message("card_rent")


def _figures(metrics: Metrics | None, language: Language) -> list[str]:
    return (
        [_percent(metrics.median_ape, language), _percent(metrics.coverage, language)]
        if metrics
        else ["", ""]
    )


def _percent(value: float | None, language: Language) -> str:
    return "" if value is None else f"{number(value, language, 1)}%"


def _markdown(rows: Table) -> str:
    return "\n".join(table_lines([[re.sub(r"([\\|<\[`*])", r"\\\1", cell) for cell in row] for row in rows]))
