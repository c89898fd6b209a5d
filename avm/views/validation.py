"""A test of estimates against prices, as one HTML document for a model-risk team."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import get_args

import pandas as pd

from avm import __version__
from avm.base.errors import InputError
from avm.base.message import Language, Message, number, say
from avm.base.months import month_text
from avm.measures.glossary import TERMS
from avm.measures.metrics import FUNCTIONS
from avm.measures.scorecard import By
from avm.studies.breakdowns import Segment, segments_of
from avm.studies.claims import TOLERANCE
from avm.studies.evaluation import Evaluation
from avm.studies.pairing import Pairs, hits_of, outcomes_of
from avm.valuation.explaining import show_value
from avm.views import evaluation_cards as cards, model_document, validation_charts as charts
from avm.views.model_cards import measure_text, wanted_for
from avm.views.study_cards import Rows
from avm.views.templating import template

TILES = ("hit_rate", "median_ape", "within_10", "median_ratio", "cod", "coverage")
GROUPS_DRAWN = 20
GROUPS_ACROSS = 5  # as many as a page of the annex holds
FAIR_RATIOS = (0.9, 1.1)


@dataclass(frozen=True)
class Block:
    title: str
    table: Rows = field(default_factory=list)
    notes: Sequence[str] = ()
    chart: bytes | None = None


def validation_page(pairs: Pairs, result: Evaluation, file_sha256: str | None, language: Language) -> str:
    breakdowns: dict[By, tuple[Segment, ...]] = {}
    blocks = []
    for by in get_args(By):
        title = say(f"grouped_by_{by}", language)
        try:
            breakdowns[by] = result.segments if by == result.by else segments_of(pairs, by, language)
        except InputError as lack:
            blocks.append(Block(title, notes=[lack.text(language)]))
        else:
            blocks.append(_breakdown(title, by, breakdowns[by], language))
    blocks += [_claims(key, result, breakdowns.get("confidence", ()), language) for key in result.claims]
    subject = "validation_of_model" if pairs.appraiser else "validation_of_file"
    measures = list(_measures(result, language))
    return template("validation.html").render(
        language=language,
        say=lambda key: say(key, language),
        title=say(subject, language, name=pairs.table.name),
        tiles=[(name, value) for key, name, value, _ in measures if key in TILES],
        findings=list(_findings(result, pairs.level, breakdowns, language)),
        limits=list(_limits(pairs, language)),
        figures=_figures(pairs, language),
        measures=[row[1:] for row in measures],
        blocks=blocks,
        data=list(_data(pairs, result, language)),
        reading=[line.text(language) for line in (*pairs.table.account, *pairs.table.notices)],
        method=list(_method(pairs, result, language)),
        trail=list(_trail(result, file_sha256, language)),
        annex=[block for by, segments in breakdowns.items() for block in _annex(by, segments, language)],
    )


def _measures(result: Evaluation, language: Language) -> Iterator[tuple[str, str, str, str]]:
    """Each one's key, name, value and formula."""
    for key in ("hit_rate", *FUNCTIONS):
        wanted = wanted_for(key)
        if key == "hit_rate":
            value = cards.hit_rate_text(result, language)
        else:
            value = measure_text(result.metrics, key, language, result.intervals.get(key))
        formula = TERMS[wanted.key].formula.replace("{x}", number(wanted.percent, language))
        yield key, wanted.name(language), value, formula


def _findings(
    result: Evaluation, level: float | None, breakdowns: dict[By, tuple[Segment, ...]], language: Language
) -> Iterator[str]:
    if level:
        yield say("validation_coverage", language, level=100 * level, coverage=result.metrics.coverage)
    for key, claim in result.claims.items():
        yield say(
            "validation_claim",
            language,
            name=wanted_for(key).name(language),
            claimed=show_value(TERMS[key], claim.claimed, language),
            measured=show_value(TERMS[key], claim.measured, language),
            verdict=Message(f"claim_is_{claim.verdict}"),
        )
        yield from cards.wild_notes(claim, language)
    if missed := [wanted_for(key).name(language) for key, met in result.iaao.items() if met is False]:
        yield say("validation_bands_missed", language, names=missed)
    low, high = FAIR_RATIOS
    for by, segments in breakdowns.items():
        if leaning := [one for one in _sound(segments) if not low <= one.median_ratio <= high]:
            names = "; ".join(f"{one.segment} ({number(one.median_ratio, language, 2)})" for one in leaning)
            line = say("validation_leaning", language, low=low, high=high, names=names)
            yield f"{say(f'grouped_by_{by}', language)}. {line}"
    yield from cards.cautions(result, language)


def _limits(pairs: Pairs, language: Language) -> Iterator[str]:
    if not (_bases(pairs) == "sold").all():
        yield say("validation_asking", language)
        yield say("validation_appraisals", language)
    if pairs.appraiser:
        about, basis = (
            pairs.appraiser.model.about,
            pairs.appraiser.screen_for(pairs.operation).estimator.basis,
        )
        yield say("validation_model_basis", language, basis=Message(basis))
        if about.national or about.refined:
            yield say("validation_seen", language)
        yield say("validation_hindsight", language)
    else:
        yield say("validation_unknown_avm", language)
    yield say("validation_selection", language)
    yield say("validation_repeats", language)
    yield say("limit_laudo", language)


def _bases(pairs: Pairs) -> pd.Series:
    """The kind of each measured price: the row's own, else what its heading says."""
    return hits_of(pairs.rows)["basis"].fillna(pairs.table.basis or "")


def _figures(pairs: Pairs, language: Language) -> dict[str, bytes]:
    """By the key of each one's caption."""
    outcomes = outcomes_of(hits_of(pairs.rows))
    outcomes = outcomes[outcomes.price > 0]
    if not len(outcomes):
        return {}
    return {
        "validation_figure_points": charts.estimates_against_prices(outcomes, language),
        "figure_errors": charts.error_distribution(outcomes, language),
    }


def _sound(segments: Sequence[Segment]) -> list[Segment]:
    return [one for one in segments if not one.too_few and one.median_ratio is not None]


def _breakdown(title: str, by: By, segments: Sequence[Segment], language: Language) -> Block:
    drawn = _sound(segments)[:GROUPS_DRAWN]
    chart = charts.error_by_group(drawn, language) if len(drawn) > 1 else None
    return Block(
        title, cards.segment_table(segments, language), cards.segment_notes(by, segments, language), chart
    )


def _claims(key: str, result: Evaluation, segments: Sequence[Segment], language: Language) -> Block:
    drawn = [one.claims[key] for one in _sound(segments) if key in one.claims]
    title, table = say(f"claim_of_{key}", language), cards.claim_table(key, result, segments, language)
    notes = cards.claim_notes(key, result, language)
    if not drawn:
        return Block(title, table, notes)
    notes.append(say("validation_figure_claims", language))
    return Block(title, table, notes, charts.measured_against_claimed(key, drawn, language))


def _data(pairs: Pairs, result: Evaluation, language: Language) -> Iterator[tuple[str, str]]:
    yield say("validation_file", language), pairs.table.name
    yield say("validation_rows", language), number(len(pairs.table), language)
    for why, count in result.skipped.items():
        yield say("validation_left_out", language, why=Message(f"skip_{why}")), number(count, language)
    yield say("validation_used", language), number(result.metrics.n, language)
    months = hits_of(pairs.rows)["month"]
    if months.notna().any():
        yield say("validation_dates", language), f"{month_text(months.min())} … {month_text(months.max())}"
    yield say("validation_no_date", language), number(months.isna().sum(), language)
    names = {"": "segment_unknown", "assessed": "validation_kind_assessed"}
    for basis, count in _bases(pairs).value_counts().items():
        kind = say(names.get(basis, basis), language)
        yield f"{say('validation_basis', language)}: {kind}", number(count, language)


def _method(pairs: Pairs, result: Evaluation, language: Language) -> Iterator[str]:
    if pairs.appraiser and pairs.level:
        yield " ".join(model_document.method_lines(pairs.appraiser.model, language))
        yield say("validation_method_model", language, level=100 * pairs.level)
    yield say("validation_method_measures", language)
    if result.claims:
        yield say("validation_method_claims", language, tolerance=100 * TOLERANCE)
    edition = say("iaao_edition", language, edition=result.iaao_edition)
    yield f"{say('interval_note', language)} {say('spread_note', language)} {edition}"


def _trail(result: Evaluation, file_sha256: str | None, language: Language) -> Iterator[tuple[str, str]]:
    yield say("validation_release", language), __version__
    if model := result.provenance:
        yield say("validation_model_hash", language), model.model_sha256 or "–"
        yield say("validation_index", language), model.index or "–"
    yield say("validation_file_hash", language), file_sha256 or "–"
    yield say("validation_run", language), model.run_date if model else date.today().isoformat()


def _annex(by: By, segments: Sequence[Segment], language: Language) -> Iterator[Block]:
    sound = _sound(segments)
    for start in range(0, len(sound), GROUPS_ACROSS):
        groups = sound[start : start + GROUPS_ACROSS]
        table: Rows = [("", *map(cards.name_of, groups))]
        for key in FUNCTIONS:
            table.append(
                (wanted_for(key).name(language), *(cards.cell(one, key, language) for one in groups))
            )
        yield Block(say(f"grouped_by_{by}", language), table)
