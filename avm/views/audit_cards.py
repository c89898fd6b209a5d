"""An appraiser's regression, as a card."""

from typing import TYPE_CHECKING

from avm.base.message import Language, Message, number, say
from avm.views.cards import Card, Section
from avm.views.model_cards import measure_lines

if TYPE_CHECKING:
    from avm.studies.audit import Audit, Check, Subject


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
