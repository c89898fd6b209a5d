"""What a model is made from, how it tested, and its limits."""

import re
from collections.abc import Sequence

from avm.appraiser import Appraiser
from avm.evaluation.metrics import Metrics
from avm.evaluation.scorecard import segment_key
from avm.evaluation.segments import segment_metrics
from avm.language.cards import span
from avm.language.message import Language, Message, number, pick, say
from avm.language.model_cards import metrics_card
from avm.language.study_cards import table_lines
from avm.model.model import About, Model
from avm.months import month_text
from avm.property import FAMILIES


def method_lines(about: About, language: Language) -> list[str]:
    return [
        say("method_fit", language, rows=about.rows, basis=Message(about.basis)),
        say("method_shareable" if about.shareable else "method_comparables", language),
        say("method_range", language),
    ]


def limit_lines(about: About, language: Language) -> list[str]:
    keys = [*["limit_asking"] * (about.basis == "asking"), "limit_unseen", "limit_laudo"]
    return [say(key, language) for key in keys]


def source_table(about: About, language: Language) -> list[Sequence[str]]:
    rows = [
        (s.name, s.credit, number(s.rows, language), span(*map(month_text, s.months or ())).text(language))
        for s in about.sources
    ]
    return [say("source_header", language).split("|"), *rows]


def city_table(model: Model, language: Language) -> list[Sequence[str]]:
    def figures(metrics: Metrics | None) -> list[str]:
        values = (metrics.median_ape, metrics.coverage) if metrics else (None, None)
        return ["" if value is None else f"{number(value, language, 1)}%" for value in values]

    scorecard = model.scorecard
    rows: list[Sequence[str]] = [say("city_header", language).split("|")]
    for city in sorted(model.about.cities, key=lambda city: -city.count):
        tested: list[str] = [
            family for family in FAMILIES if segment_key(city.id, 0, family) in scorecard.segments
        ]
        for family in tested or [""]:
            key = segment_key(city.id, 0, family)
            own, other = figures(scorecard.segments.get(key)), figures(scorecard.other_source.get(key))
            count = number(scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family or "any_type", language), count, *own, *other))
    return rows


def model_card(appraiser: Appraiser, language: Language) -> str:
    about, tested = (
        appraiser.model.about,
        metrics_card(segment_metrics(appraiser, language=language), language),
    )

    def table(rows: list[Sequence[str]]) -> str:
        return "\n".join(
            table_lines([[re.sub(r"([\\|<\[`*])", r"\\\1", cell) for cell in row] for row in rows])
        )

    notes = [*limit_lines(about, language), *(pick(note, language) for note in about.notes)]
    blocks = (
        f"# {say('card_title', language)}",
        " ".join(method_lines(about, language)),
        f"## {say('sources_title', language)}",
        table(source_table(about, language)),
        f"## {say('tested_title', language)}",
        " ".join(
            (
                *tested.lines,
                say(
                    "metrics_method",
                    language,
                    n=appraiser.model.scorecard.counts[segment_key()],
                    basis=Message(about.basis),
                ),
            )
        ),
        table(city_table(appraiser.model, language)),
        say("city_table_note", language),
        f"## {say('limits_title', language)}",
        "\n".join(f"- {note}" for note in notes),
    )
    return "\n\n".join(blocks)
