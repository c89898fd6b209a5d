"""What a model is made from, how it tested, and its limits."""

import re
from collections.abc import Sequence

from avm.base.message import Language, Message, number, pick, say
from avm.base.months import month_text
from avm.home.property import FAMILIES
from avm.measures.metrics import Metrics
from avm.measures.scorecard import segment_key
from avm.model.model import Model
from avm.valuation.appraiser import Appraiser
from avm.valuation.segments import segment_metrics
from avm.views.cards import span
from avm.views.model_cards import metrics_card
from avm.views.study_cards import table_lines


def method_lines(model: Model, language: Language) -> list[str]:
    return [
        say("method_fit", language, rows=model.main.description.rows, basis=Message(model.main.basis)),
        say("method_shareable" if model.about.shareable else "method_comparables", language),
        say("method_range", language),
    ]


def limit_lines(model: Model, language: Language) -> list[str]:
    lines = [say("limit_unseen", language), say("limit_laudo", language)]
    return [say("limit_asking", language), *lines] if model.main.basis == "asking" else lines


def source_table(model: Model, language: Language) -> list[Sequence[str]]:
    rows = [
        (s.name, s.credit, number(s.rows, language), span(*map(month_text, s.months or ())).text(language))
        for s in model.main.description.sources
    ]
    return [say("source_header", language).split("|"), *rows]


def city_table(model: Model, language: Language) -> list[Sequence[str]]:
    def figures(metrics: Metrics | None) -> list[str]:
        values = (metrics.median_ape, metrics.coverage) if metrics else (None, None)
        return ["" if value is None else f"{number(value, language, 1)}%" for value in values]

    scorecard = model.main.scorecard
    rows: list[Sequence[str]] = [say("city_header", language).split("|")]
    for city in sorted(model.about.cities, key=lambda city: -city.listings):
        tested: list[str] = [
            family for family in FAMILIES if segment_key(city.id, 0, family) in scorecard.segments
        ]
        for family in tested or [""]:
            key = segment_key(city.id, 0, family)
            own, other = figures(scorecard.segments.get(key)), figures(scorecard.other_source.get(key))
            count = number(scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family or "any_type", language), count, *own, *other))
    return rows


def model_card_text(appraiser: Appraiser, language: Language) -> str:
    model, tested = (
        appraiser.model,
        metrics_card(segment_metrics(appraiser, language=language), language),
    )

    def table(rows: list[Sequence[str]]) -> str:
        return "\n".join(
            table_lines([[re.sub(r"([\\|<\[`*])", r"\\\1", cell) for cell in row] for row in rows])
        )

    notes = [*limit_lines(model, language), *(pick(note, language) for note in model.about.notes)]
    blocks = (
        f"# {say('card_title', language)}",
        " ".join(method_lines(model, language)),
        f"## {say('sources_title', language)}",
        table(source_table(model, language)),
        f"## {say('tested_title', language)}",
        " ".join(
            (
                *tested.lines,
                say(
                    "metrics_method",
                    language,
                    n=appraiser.model.main.scorecard.counts[segment_key()],
                    basis=Message(model.main.basis),
                ),
            )
        ),
        table(city_table(appraiser.model, language)),
        say("city_table_note", language),
        f"## {say('limits_title', language)}",
        "\n".join(f"- {note}" for note in notes),
    )
    return "\n\n".join(blocks)
