"""The measures of a file's estimates, as a card and as the tables that its document shares."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from avm.base.message import Language, Message, number, say
from avm.measures.glossary import TERMS
from avm.measures.metrics import Metrics
from avm.measures.scorecard import SEGMENT_ROWS
from avm.valuation.explaining import show_value
from avm.views.cards import Card, Section, trail_line
from avm.views.formats import percentage, printable, shortened
from avm.views.model_cards import measure_lines, wanted_for
from avm.views.study_cards import Rows, table_lines

if TYPE_CHECKING:
    from avm.studies.breakdowns import Segment
    from avm.studies.claims import Claim
    from avm.studies.evaluation import Evaluation

COLUMNS = ("median_ape", "within_10", "median_ratio", "cod", "fsd", "coverage")
NAME_CHARS = 40


def evaluation_card(result: "Evaluation", language: Language) -> Card:
    edition = say("iaao_edition", language, edition=result.iaao_edition)
    footer = [say("spread_note", language), say("interval_note", language), edition]
    sections = []
    if result.by:
        table = table_lines(segment_table(result.segments, language))
        notes = segment_notes(result.by, result.segments, language)
        sections.append(Section(say(f"grouped_by_{result.by}", language), (*table, *notes)))
    for key in result.claims:
        table = table_lines(claim_table(key, result, result.segments, language))
        notes = claim_notes(key, result, language)
        sections.append(Section(say(f"claim_of_{key}", language), (*table, *notes)))
    if result.provenance:
        footer.append(trail_line(result.provenance, language))
    skipped = [say("skipped", language, n=n, why=Message(f"skip_{why}")) for why, n in result.skipped.items()]
    return Card(
        title=title_of(result, language),
        lines=(
            f"{wanted_for('hit_rate').name(language)}: {hit_rate_text(result, language)}",
            *measure_lines(result.metrics, language, intervals=result.intervals),
        ),
        sections=tuple(sections),
        warnings=(*cautions(result, language), *skipped),
        footer=" ".join(footer),
    )


def title_of(result: "Evaluation", language: Language) -> str:
    n = result.metrics.n
    return say("evaluation_title_one" if n == 1 else "evaluation_title", language, n=n)


def hit_rate_text(result: "Evaluation", language: Language) -> str:
    return say("hit_rate_value", language, rate=result.hit_rate, n=result.metrics.n, priced=result.priced)


def cautions(result: "Evaluation", language: Language) -> list[str]:
    lines = [say("shareable_flatters", language)] if result.may_include_learned else []
    if result.against_closing:
        lines.append(say("prices_closed", language, n=result.against_closing))
    if n := result.place_in_doubt:
        lines.append(say("hits_in_doubt", language, n=n, rate=100 * (result.metrics.n - n) / result.priced))
    if result.undated:
        lines.append(say("prices_undated", language, n=result.undated))
    if result.other_month:
        lines.append(say("prices_beyond_index", language, n=result.other_month))
    return lines + [
        say("band_in_doubt", language, name=wanted_for(key).name(language), low=band[0], high=band[1])
        for key, in_doubt in result.iaao_in_doubt.items()
        if in_doubt and (band := TERMS[key].band)
    ]


def cell(metrics: Metrics, key: str, language: Language) -> str:
    value = getattr(metrics, key)
    return "–" if value is None else show_value(TERMS[wanted_for(key).key], value, language)


def name_of(segment: "Segment") -> str:
    return shortened(printable(segment.segment), NAME_CHARS) + (" *" if segment.too_few else "")


def segment_table(segments: Sequence["Segment"], language: Language) -> Rows:
    names = [wanted_for(key).name(language) for key in ("hit_rate", *COLUMNS)]
    rows: Rows = [("", say("column_priced", language), *names)]
    for one in segments:
        counts = number(one.priced, language), percentage(one.hit_rate, language)
        rows.append((name_of(one), *counts, *(cell(one, key, language) for key in COLUMNS)))
    return rows


def segment_notes(by: str, segments: Sequence["Segment"], language: Language) -> list[str]:
    notes = [say("too_few_note", language, n=SEGMENT_ROWS)] if any(one.too_few for one in segments) else []
    return [*notes, say("price_bands_note", language)] if by == "price" else notes


def claim_table(key: str, result: "Evaluation", segments: Sequence["Segment"], language: Language) -> Rows:
    """The claimed beside the measured: for each group that has the claim, and for all homes."""
    groups: list[tuple[str, Mapping[str, Claim]]] = [(name_of(one), one.claims) for one in segments]
    groups.append((say("segment_all", language), result.claims))
    rows: Rows = [("", *say("claim_columns", language).split("|"))]
    for name, claims in groups:
        if claim := claims.get(key):
            claimed, measured, low, high = (
                show_value(TERMS[key], value, language)
                for value in (claim.claimed, claim.measured, *claim.interval)
            )
            within = percentage(claim.homes_within, language, 0)
            figures = number(claim.n, language), claimed, f"{measured} [{low} … {high}]", within
            rows.append((name, *figures, say(f"claim_is_{claim.verdict}", language)))
    return rows


def claim_notes(key: str, result: "Evaluation", language: Language) -> list[str]:
    note = say("fsd_claim_note" if key == "fsd" else "confidence_claim_note", language)
    return [note, *wild_notes(result.claims[key], language)]


def wild_notes(claim: "Claim", language: Language) -> list[str]:
    from avm.studies.claims import MOST_WILD, WILD_TIMES

    note = say("wild_prices", language, n=claim.wild, times=WILD_TIMES, most=100 * MOST_WILD)
    return [note] if claim.wild else []
