"""An appraiser's regression, as a card, and the tables that the card shares with the annex."""

from collections.abc import Sequence

from avm.base.message import Language, Message, number, say
from avm.studies.audit import Audit, Subject, row_name, significant
from avm.studies.nbr import Grounding
from avm.studies.regression import Check, FittedHome
from avm.views.cards import Card, Section
from avm.views.model_cards import measure_lines
from avm.views.study_cards import Rows, table_lines

# Of a larger sample, a terminal shows only the homes with the largest residuals.
HOMES_SHOWN = 100
FARTHEST_SHOWN = 20


def audit_card(audit: Audit, language: Language) -> Card:
    homes, residuals = audit.homes, "audit_residuals"
    if len(homes) > HOMES_SHOWN:
        homes = tuple(sorted(homes, key=lambda home: -abs(home.standardised))[:FARTHEST_SHOWN])
        residuals = "audit_largest_residuals"
    sections = {
        "audit_equation": equation_lines(audit),
        "audit_coefficients": table_lines(coefficient_table(audit, language)),
        residuals: table_lines(residual_table(homes, language)),
        **diagnostic_lines(audit, language),
    }
    return Card(
        title=audit.formula,
        lines=fit_lines(audit, language),
        sections=(
            *(Section(say(key, language), lines) for key, lines in sections.items()),
            *(subject_section(subject, audit.target, language) for subject in audit.subjects),
        ),
        warnings=audit.warnings,
        footer=say("audit_footer", language),
    )


def equation_lines(audit: Audit) -> tuple[str, ...]:
    return tuple(dict.fromkeys((audit.equation, audit.solved_equation)))


def fit_lines(audit: Audit, language: Language) -> tuple[str, ...]:
    f, sd = decimals(audit.f, language, 2), significant(audit.residual_sd, language, 7)
    return (
        say("audit_fit", language, n=audit.n, k=audit.k, r2=audit.r2, adjusted=audit.adjusted_r2),
        say("audit_f", language, r=max(audit.r2, 0) ** 0.5, f=f, k=audit.k, df=audit.n - audit.k - 1, sd=sd),
    )


def diagnostic_lines(audit: Audit, language: Language) -> dict[str, tuple[str, ...]]:
    """By the key of each group's title."""
    keys = ("median_ape", "mape", "within_10", "r2")
    size = audit.grades["sample_size"]
    grades = [_graded(Message("grade_sample_size", value=size.value), size.grade, language)]
    for name in ("coefficient_p", "f_test_p"):
        test = audit.grades[name]
        grades.append(
            _graded(Message(f"grade_{name}", p=_p_text(test.value, language)), test.grade, language)
        )
    if not audit.subjects:
        grades.append(say("audit_no_subject", language, value=audit.grades["interval_width"].value))
    checks = [_check_line(name, one, language) for name, one in audit.checks.items() if one.value is not None]
    within = [sum(abs(home.standardised) <= sds for home in audit.homes) for sds in (1, 1.64, 1.96)]
    checks.append(say("audit_shares", language, shares=[f"{count / audit.n:.0%}" for count in within]))
    return {
        "audit_checks": tuple(checks),
        "audit_in_sample": measure_lines(audit.in_sample, language, keys),
        "audit_left_out": measure_lines(audit.leave_one_out, language, keys),
        "audit_grades": tuple(grades),
    }


def coefficient_table(audit: Audit, language: Language) -> Rows:
    rows: Rows = [say("coefficient_header", language).split("|")]
    for one in audit.terms:
        value, error = (significant(figure, language, 7) for figure in (one.value, one.standard_error))
        p = _p_text(100 * one.p, language)
        rows.append((one.term or say("intercept", language), value, error, decimals(one.t, language, 2), p))
    return rows


def _p_text(percent: float, language: Language) -> str:
    return f"{'< ' if percent < 0.01 else ''}{decimals(max(percent, 0.01), language, 2)}%"


def residual_table(homes: Sequence[FittedHome], language: Language) -> Rows:
    rows: Rows = [say("residual_header", language).split("|")]
    for home in homes:
        fitted, gap = "–", "–"
        if home.fitted is not None:
            fitted = amount(home.fitted, language)
            gap = f"{decimals(100 * (1 - home.fitted / home.observed), language, 1)}%"
        flags = {"is_outlier": home.outlier, "is_influential": home.influential}
        remark = ", ".join(say(key, language) for key, is_so in flags.items() if is_so)
        figures = (decimals(home.standardised, language, 2), decimals(home.cook, language, 3))
        rows.append((row_name(home), amount(home.observed, language), fitted, gap, *figures, remark))
    return rows


def amount(value: float, language: Language) -> str:
    """A unit price keeps its centavos, since it is multiplied by an area."""
    return decimals(value, language, 2) if abs(value) < 50_000 else number(value, language)


def fact_text(value: float | str, language: Language) -> str:
    return value if isinstance(value, str) else number(value, language, 6)


def decimals(value: float | None, language: Language, digits: int) -> str:
    """With its trailing zeros, so that a column lines up."""
    if value is None:
        return "–"
    mark = "," if language == "pt" else "."
    whole, _, fraction = number(value, language, digits).partition(mark)
    return f"{whole}{mark}{fraction:0<{digits}}"


def grade_text(grade: str | None, language: Language) -> str:
    return say("grade" if grade else "no_grade", language, grade=grade)


def _grounding_line(grounding: Grounding, language: Language) -> str:
    if grounding.is_stated or not grounding.at_best:
        return _graded(Message("grounding_points", points=grounding.points), grounding.grade, language)
    return say("grounding_not_stated", language, grade=grounding.at_best)


def _check_line(name: str, check: Check, language: Language) -> str:
    what = say(f"check_{name}", language, value=check.value)
    return f"{what}: {say('passed' if check.passed else 'failed', language)}"


def _graded(what: Message, grade: str | None, language: Language) -> str:
    return f"{what.text(language)}: {grade_text(grade, language)}"


def subject_section(subject: Subject, target: str, language: Language) -> Section:
    facts = (f"{name} = {fact_text(value, language)}" for name, value in subject.facts.items())
    outside, precision = subject.extrapolation, subject.precision
    beyond = [Message("subject_beyond", **one.model_dump()) for one in outside.beyond]
    if outside.effect_percent is not None:
        beyond.append(Message("subject_effect", effect=outside.effect_percent))
    reach = Message("subject_outside" if beyond else "subject_inside", beyond=beyond)
    figures = (subject.estimate, subject.low, subject.high, *subject.discretion)
    estimate, low, high, least, most = (amount(figure, language) for figure in figures)
    lines = [
        "; ".join(facts),
        say("subject_value", language, target=target, estimate=estimate, low=low, high=high),
        say("subject_discretion", language, low=least, high=most),
        _graded(Message("grade_interval_width", value=precision.value), precision.grade, language),
        _graded(reach, outside.grade, language),
        _grounding_line(subject.grounding, language),
    ]
    if subject.total:
        area = subject.total / subject.estimate
        totals = zip(("total", "low", "high", "least", "most"), figures, strict=True)
        lines.insert(3, say("subject_total", language, **{name: area * figure for name, figure in totals}))
    lines += [
        say("subject_too_far", language, name=one.predictor) for one in outside.beyond if not one.is_allowed
    ]
    if not outside.grade:
        lines.append(say("subject_not_allowed", language))
    return Section(f"{say('subject_title', language)} {subject.name}".strip(), tuple(lines))
