"""A regression as NBR 14653-2 grades it, beside the test that the standard does not ask for."""

import warnings
from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from avm import __version__
from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.base.result import Result
from avm.home.appraisal import Provenance
from avm.measures.metrics import Metrics, measure
from avm.studies import nbr
from avm.studies.nbr import LIMITS, Extrapolation, Grade, Grounding, SparseCategory, Statement, grade_within
from avm.studies.regression import Check, Coefficient, FittedHome, Regression, finite
from avm.studies.sample import LeftOut, Sample
from avm.studies.transforms import LOG

# Two columns whose product or quotient is this close to the target (SD in logs) are the target.
DISGUISE = 0.02
EQUATION_DIGITS = 10
# Warnings name this many rows of a kind. The result lists them all.
ROWS_NAMED = 10
_LEFT_OUT = {
    "summary": "left_out_summary",
    "repeat": "left_out_repeat",
    "blank": "left_out_blank",
    "unreadable": "left_out_unreadable",
    "excluded": "left_out_excluded",
}


class Subject(Result):
    """A home valued by the regression, in the target's unit. The interval is for its mean value."""

    name: str
    facts: dict[str, float | str]
    estimate: float
    low: float
    high: float
    discretion: tuple[float, float]  # the campo de arbítrio
    total: float | None  # for a unit price, the estimate times the home's area
    precision: Grade  # the interval's width, as a % of the estimate
    extrapolation: Extrapolation
    grounding: Grounding


class Audit(Result):
    file: str
    file_sha256: str | None
    n: int
    k: int
    target: str
    formula: str
    equation: str
    solved_equation: str
    r2: float
    adjusted_r2: float
    f: float | None
    residual_sd: float  # on the fitted scale
    coefficients: dict[str, tuple[float, float]]  # each slope's value and p
    terms: tuple[Coefficient, ...]  # the intercept, then the slopes
    bases: dict[str, str]  # for each column of text, the category that has no term
    correlations: dict[str, tuple[float, ...]]  # among the target and the terms, as fitted
    grades: dict[str, Grade]  # "interval_width" is the widest subject's; with no subject it has no grade
    sparse_categories: tuple[SparseCategory, ...]
    subjects: tuple[Subject, ...]
    checks: dict[str, Check]
    homes: tuple[FittedHome, ...]
    left_out: tuple[LeftOut, ...]
    in_sample: Metrics
    leave_one_out: Metrics
    warnings: tuple[str, ...]
    provenance: Provenance


def run_audit(sample: Sample, statement: Statement, language: Language) -> Audit:
    # statsmodels warns of a perfect fit, which is graded below.
    with warnings.catch_warnings(action="ignore"):
        return _audit(Regression(sample), statement, language)


def _audit(regression: Regression, statement: Statement, language: Language) -> Audit:
    sample, fit, target = regression.sample, regression.fit, regression.sample.target
    n, k = regression.columns.shape
    terms, sparse = tuple(regression.coefficients()), tuple(nbr.sparse_categories(sample))
    slopes = {name: (one.value, one.p) for (name, _), one in zip(regression.columns, terms[1:], strict=True)}
    weakest = max(terms[1:], key=lambda term: term.p)
    disguised = list(_disguised(sample))
    grades = {
        "sample_size": nbr.size_grade(n - len(sample.alike()), k, sparse),
        "coefficient_p": grade_within(100 * weakest.p, LIMITS["coefficient_p"]),
        "f_test_p": grade_within(100 * np.nan_to_num(fit.f_pvalue), LIMITS["f_test_p"]),
    }
    if disguised:  # a price that explains itself passes every test, and earns no grade by that
        grades |= {name: _ungraded(grades[name]) for name in ("coefficient_p", "f_test_p")}
    subjects, homes = tuple(_subjects(regression, grades, statement)), tuple(regression.homes())
    if disguised:
        subjects = tuple(one.model_copy(update={"precision": _ungraded(one.precision)}) for one in subjects)
    told = [Message("disguised", name=name, target=target.name) for name in disguised]
    told += [*_of_the_model(sample, sparse, subjects), *_of_the_rows(sample, homes)]
    if grades["coefficient_p"].grade != "III" and not disguised:
        told.append(Message("weakest_predictor", name=weakest.term, p=100 * weakest.p))
    left, right = target.transform.write(target.name), _right_side(terms, language)
    modelled = f"log({target.name})" if target.transform == LOG else left
    correlations = np.corrcoef(fit.model.endog, regression.design[:, 1:], rowvar=False)
    return Audit(
        file=sample.file,
        file_sha256=sample.file_sha256,
        n=n,
        k=k,
        target=target.name,
        formula=f"{modelled} ~ {' + '.join(term.name for term in sample.terms)}",
        equation=f"{left} = {right}",
        solved_equation=f"{target.name} = {target.transform.solved.format(right)}",
        r2=fit.rsquared,
        adjusted_r2=fit.rsquared_adj,
        f=finite(fit.fvalue),
        residual_sd=np.sqrt(fit.scale),
        coefficients=slopes,
        terms=terms,
        bases={name: sample.levels(name)[0] for name in sample.facts if name not in sample.numbers},
        correlations=dict(zip([left, *(one.term for one in terms[1:])], correlations.tolist(), strict=True)),
        grades=grades | {"interval_width": _precision(regression, subjects)},
        sparse_categories=sparse,
        subjects=subjects,
        checks=dict(regression.checks()),
        homes=homes,
        left_out=sample.left_out,
        in_sample=measure(regression.in_sample()),
        leave_one_out=measure(regression.leave_one_out()),
        warnings=tuple(message.text(language) for message in told),
        provenance=Provenance(
            release=__version__, model_sha256=None, index=None, run_date=date.today().isoformat()
        ),
    )


def _ungraded(grade: Grade) -> Grade:
    return Grade(value=grade.value, grade=None)


def significant(value: float, language: Language, digits: int) -> str:
    return f"{value:.{digits}g}".replace("-", "−").replace(".", "," if language == "pt" else ".")


def _right_side(terms: Sequence[Coefficient], language: Language) -> str:
    intercept, *slopes = terms
    parts = [significant(intercept.value, language, EQUATION_DIGITS)]
    for slope in slopes:
        size = significant(abs(slope.value), language, EQUATION_DIGITS)
        parts.append(f"{'−' if slope.value < 0 else '+'} {size} × {slope.term}")
    return " ".join(parts)


def _subjects(regression: Regression, grades: dict[str, Grade], statement: Statement) -> Iterator[Subject]:
    """A straight line can go below zero, which is no value: such a home is left out, with a warning."""
    sample = regression.sample
    for row, name in enumerate(sample.subjects.index):
        home = sample.subjects.iloc[[row]]
        estimate, low, high = regression.interval(sample.design(home))
        if not (estimate > 0 and np.isfinite(high)):
            continue
        facts, margin = home.to_dict("records")[0], estimate * nbr.DISCRETION_PERCENT / 100
        extrapolation = nbr.extrapolation(sample, home, regression.value_of)
        yield Subject(
            name=name,
            facts=facts,
            estimate=estimate,
            low=low,
            high=high,
            discretion=(estimate - margin, estimate + margin),
            total=estimate * facts[sample.target.per] if sample.target.per else None,
            precision=grade_within(100 * (high - low) / estimate, LIMITS["interval_width"]),
            extrapolation=extrapolation,
            grounding=nbr.grounding(grades, extrapolation.grade, statement),
        )


def _precision(regression: Regression, subjects: tuple[Subject, ...]) -> Grade:
    """The grade belongs to a home. The sample's centre, where the interval is narrowest, earns none."""
    if subjects:
        return max((subject.precision for subject in subjects), key=lambda grade: grade.value)
    estimate, low, high = regression.interval(regression.centre.to_frame().T)
    if np.isnan(high):
        raise InputError(Message("transform_unfit", target=regression.sample.target.name))
    return Grade(value=100 * (high - low) / estimate, grade=None)


def _of_the_model(
    sample: Sample, sparse: Sequence[SparseCategory], subjects: Sequence[Subject]
) -> Iterator[Message]:
    for category in sparse:
        yield Message("sparse_category", **category.model_dump())
    if len(subjects) < len(sample.subjects):
        yield Message("subject_below_zero")


def _of_the_rows(sample: Sample, homes: Sequence[FittedHome]) -> Iterator[Message]:
    for reason in _LEFT_OUT:
        rows = [one for one in sample.left_out if one.reason == reason]
        for one in rows[:ROWS_NAMED]:
            yield Message("row_left_out", row=row_name(one), why=why_left_out(one))
        if len(rows) > ROWS_NAMED:
            yield Message("more_left_out", n=len(rows) - ROWS_NAMED)
    if alike := sample.alike():
        yield Message("rows_alike", rows=_first([f"{first} = {row}" for row, first in alike.items()]))
    farthest = sorted(homes, key=lambda home: -abs(home.standardised))
    if outliers := [row_name(home) for home in farthest if home.outlier]:
        yield Message("outlier_rows", rows=_first(outliers))
    if influential := [row_name(home) for home in farthest if home.influential]:
        yield Message("influential_rows", rows=_first(influential))


def _first(names: list[str]) -> list[str]:
    return names if len(names) <= ROWS_NAMED else [*names[:ROWS_NAMED], f"… (+{len(names) - ROWS_NAMED})"]


def row_name(home: LeftOut | FittedHome) -> str:
    return f"{home.row} (“{home.name}”)" if home.name else str(home.row)


def why_left_out(one: LeftOut) -> Message:
    if one.reason == "excluded" and one.text:
        return Message("left_out_because", text=one.text)
    return Message(_LEFT_OUT[one.reason], **one.model_dump())


def _disguised(sample: Sample) -> Iterator[str]:
    """Predictors that give the target when multiplied or divided by another column: unit price × area."""
    numbers = sample.numbers.drop(columns=sample.target.heading)
    logs, target = np.log(numbers.where((numbers > 0) & np.isfinite(numbers))), np.log(sample.observed)
    logs = logs.loc[:, logs.notna().mean() > 0.8]
    for name in sample.facts.columns.intersection(logs.columns):
        own, rebuilt = logs[name], [logs[name]]
        for _, other in logs.drop(columns=name).items():
            # Of the two, the money is the one in the thousands; the other is an area.
            if other.std() > DISGUISE and own.median() > other.median():
                rebuilt += [own + other, own - other]
        gaps = [target - candidate for candidate in rebuilt]
        if any((gap - gap.median()).abs().quantile(0.8) < DISGUISE for gap in gaps):
            yield name
