"""Cards for the studies that run on a user's file: evaluation, audit, tournament and pictures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from avm.base.message import Language, Message, money, number, say
from avm.measures.glossary import TERMS
from avm.views.cards import Card, Section
from avm.views.model_cards import measure_lines, wanted_for

if TYPE_CHECKING:
    from avm.studies.audit import Audit, Check, Subject
    from avm.studies.evaluation import Evaluation
    from avm.studies.pictures.experiment import Experiment
    from avm.studies.tournament import Tournament


def table_lines(rows: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """A Markdown table that also lines up in a terminal. The first row is the header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = (rows[0], ["-" * width for width in widths], *rows[1:])
    return tuple(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)


def evaluation_card(result: "Evaluation", language: Language) -> Card:
    doubts = [
        say("band_in_doubt", language, name=wanted_for(key).name(language), low=band[0], high=band[1])
        for key, in_doubt in result.iaao_in_doubt.items()
        if in_doubt and (band := TERMS[key].band)
    ]
    edition = say("iaao_edition", language, edition=result.iaao_edition)
    skipped = [say("skipped", language, n=n, why=Message(f"skip_{why}")) for why, n in result.skipped.items()]
    flattery = [say("shareable_flatters", language)] if result.may_include_learned else []
    return Card(
        title=say(
            "evaluation_title_one" if result.metrics.n == 1 else "evaluation_title",
            language,
            n=result.metrics.n,
        ),
        lines=measure_lines(result.metrics, language, intervals=result.intervals),
        warnings=(*flattery, *doubts, *skipped),
        footer=f"{say('spread_note', language)} {say('interval_note', language)} {edition}",
    )


def audit_card(audit: "Audit", language: Language) -> Card:
    keys = ("median_ape", "mape", "within_10", "r2")
    grades = [
        _graded(Message(f"grade_{name}", value=grade.value), grade.grade, language)
        for name, grade in audit.grades.items()
        if name != "interval_width"  # shown with each subject
    ]
    if not audit.subjects:
        grades.append(say("audit_no_subject", language, value=audit.grades["interval_width"].value))
    checks = [_check_line(name, one, language) for name, one in audit.checks.items() if one.value is not None]
    slopes = (
        f"{name}: {_significant(value, language)} ({_p_value(p, language)})"
        for name, (value, p) in audit.coefficients.items()
    )
    sections = {
        "audit_in_sample": measure_lines(audit.in_sample, language, keys),
        "audit_left_out": measure_lines(audit.leave_one_out, language, keys),
        "audit_grades": tuple(grades),
        "audit_checks": tuple(checks),
        "audit_coefficients": tuple(slopes),
    }
    return Card(
        title=audit.formula,
        lines=(say("audit_fit", language, n=audit.n, k=audit.k, r2=audit.r2, adjusted=audit.adjusted_r2),),
        sections=(
            *(Section(say(key, language), lines) for key, lines in sections.items()),
            *(_subject_section(subject, audit.target, language) for subject in audit.subjects),
        ),
        warnings=audit.warnings,
        footer=say("audit_footer", language),
    )


def _check_line(name: str, check: "Check", language: Language) -> str:
    what = say(f"check_{name}", language, value=check.value)
    return f"{what}: {say('passed' if check.passed else 'failed', language)}"


def _significant(value: float, language: Language) -> str:
    return f"{value:.4g}".replace(".", "," if language == "pt" else ".")


def _p_value(p: float, language: Language) -> str:
    return f"p {'<' if p < 0.001 else '='} {number(max(p, 0.001), language, 3)}"


def _graded(what: Message, grade: str | None, language: Language) -> str:
    return f"{what.text(language)}: {say('grade' if grade else 'no_grade', language, grade=grade)}"


def _subject_section(subject: "Subject", target: str, language: Language) -> Section:
    facts = (
        f"{name} = {value if isinstance(value, str) else number(value, language, 3)}"
        for name, value in subject.facts.items()
    )
    outside, precision = subject.extrapolation, subject.precision
    beyond = [Message("subject_beyond", **one.model_dump()) for one in outside.beyond]
    if outside.effect_percent is not None:
        beyond.append(Message("subject_effect", effect=outside.effect_percent))
    reach = Message("subject_outside" if beyond else "subject_inside", beyond=beyond)
    digits = 0 if subject.estimate >= 1_000 else 2
    estimate, low, high = (number(x, language, digits) for x in (subject.estimate, subject.low, subject.high))
    lines = [
        "; ".join(facts),
        say("subject_value", language, target=target, estimate=estimate, low=low, high=high),
        _graded(Message("grade_interval_width", value=precision.value), precision.grade, language),
        _graded(reach, outside.grade, language),
    ]
    if not outside.grade:
        lines.append(say("subject_not_allowed", language))
    return Section(f"{say('subject_title', language)} {subject.name}".strip(), tuple(lines))


def tournament_card(result: "Tournament") -> Card:
    def error(reais: float | None, percent: float | None) -> str:
        return "" if reais is None else f"{money(reais, 'en')} ({percent:.2f}%)"

    rows = []
    for entry in result.entries:
        cross_validated = error(entry.cv_median_ae, entry.cv_median_ape)
        tested = error(entry.test_median_ae, entry.test_median_ape)
        rows.append((entry.algorithm, entry.setting, cross_validated, tested))
    jackknife = result.jackknife
    share = "an unknown share" if jackknife.within_one_sd is None else f"{jackknife.within_one_sd:.1f}%"
    warnings = [
        f"{name} saw at most {cap:,} rows in each fit, to fit in memory and time."
        for name, cap in result.capped.items()
    ]
    if jackknife.without_sd:
        warnings.append(f"forestci gave no SD for {jackknife.without_sd} homes.")
    return Card(
        title=f"Median error: {result.folds}-fold cross-validation on {result.training_rows:,} rows, then "
        f"each algorithm's best setting on {result.test_rows:,} test rows",
        lines=table_lines([("Algorithm", "Setting", "Cross-validation", "Test"), *rows]),
        warnings=tuple(warnings),
        footer=f"One jackknife SD of the {jackknife.trees:,}-tree forest held {share} of {jackknife.n:,} "
        f"test prices; the paper reports {jackknife.paper_within_one_sd}%. AVM Brasil's 80% range held "
        f"{result.range_coverage:.1f}%.",
    )


def pictures_card(result: "Experiment") -> Card:
    rows = [
        (t.method, f"{t.median_ape:.2f}%", f"{t.difference:+.2f}", "{:+.2f} to {:+.2f}".format(*t.interval))
        for t in result.trials
    ]
    helping = [trial.method.lower() for trial in result.trials if trial.helps]
    verdict = "None of the methods clearly helps here."
    if helping:
        verdict = f"Pictures help here: {' and '.join(helping)}."
    if result.room_accuracy is not None:
        verdict += (
            f" The room classifier ({', '.join(result.rooms)}) was right on {result.room_accuracy:.1f}% of "
            "the photos of held-out homes."
        )
    header = ("Features", "Median error", "Difference", "95% interval")
    return Card(
        title=f"{result.folds}-fold cross-validation of a random forest on {result.homes:,} homes with "
        f"{result.photos:,} photos",
        lines=table_lines([header, ("No pictures", f"{result.median_ape:.2f}%", "", ""), *rows]),
        warnings=result.warnings,
        footer=verdict,
    )
