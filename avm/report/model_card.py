"""What a model is made from, how it tested, and its limits."""

import re
from collections.abc import Sequence

from avm.appraiser import Appraiser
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
    def percent(value: float | None) -> str:
        return "" if value is None else f"{number(value, language, 1)}%"

    rows: list[Sequence[str]] = [say("city_header", language).split("|")]
    for city in sorted(model.about.cities, key=lambda city: -city.count):
        keys = {family: segment_key(city.id, 0, family) for family in FAMILIES}
        tested = {f: key for f, key in keys.items() if key in model.scorecard.segments} or {
            "home": segment_key(city.id)
        }
        for family, key in tested.items():
            own, other = model.scorecard.segments.get(key), model.scorecard.other_source.get(key)
            figures = (
                own and own.median_ape,
                own and own.coverage,
                other and other.median_ape,
                other and other.coverage,
            )
            count = number(model.scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family, language), count, *map(percent, figures)))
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
