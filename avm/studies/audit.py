"""A regression as NBR 14653-2 grades it, beside the test that the standard does not ask for."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.errors import InputError
from avm.base.message import Language, say
from avm.base.result import Result
from avm.measures.functions import Outcomes
from avm.measures.metrics import Metrics, measure
from avm.studies import nbr
from avm.studies.nbr import LIMITS, Extrapolation, Grade, SparseCategory, grade_within
from avm.studies.sample import Sample

# The standard's confidence interval.
LEVEL = 0.8
# The range in which each check passes: a p over 5%, or the textbooks' rule of thumb.
CHECKS = {
    "linearity": (0.05, 1),
    "heteroskedasticity": (0.05, 1),
    "autocorrelation": (1.5, 2.5),
    "multicollinearity": (0, 10),
    "normality": (0.05, 1),
    "outliers": (0, 5),
}
# Two columns whose product or quotient is this close to the target (SD in logs) are the target.
DISGUISE = 0.02


class Check(Result):
    value: float | None
    passed: bool | None


class Subject(Result):
    """A home valued by the regression, in the target's unit. The interval is for its mean value."""

    name: str
    facts: dict[str, float | str]
    estimate: float
    low: float
    high: float
    precision: Grade  # the interval's width, as a % of the estimate
    extrapolation: Extrapolation


class Audit(Result):
    n: int
    k: int
    target: str
    formula: str
    r2: float
    adjusted_r2: float
    coefficients: dict[str, tuple[float, float]]  # value and p
    grades: dict[str, Grade]  # "interval_width" is the widest subject's; with no subject it has no grade
    sparse_categories: tuple[SparseCategory, ...]
    subjects: tuple[Subject, ...]
    checks: dict[str, Check]
    in_sample: Metrics
    leave_one_out: Metrics
    warnings: tuple[str, ...]


class Regression:
    """Least squares on standardised columns, which keeps an area and its inverse on one scale."""

    def __init__(self, sample: Sample, log: bool) -> None:
        from statsmodels.regression.linear_model import OLS

        self.sample, self.log = sample, log
        self.columns = sample.design(sample.facts)
        n, k = self.columns.shape
        if n < k + 4 or not k:
            raise InputError(
                f"Only {n} complete rows for {k} predictors: the regression needs at least {k + 4}."
            )
        self.centre, self.spread = self.columns.mean(), self.columns.std().replace(0, 1)
        self.design, self.price = self._standardised(self.columns), sample.target.to_numpy()
        if np.linalg.matrix_rank(self.design) <= k or np.ptp(self.price) == 0:
            raise InputError("A column is constant, or follows exactly from the other predictors. Remove it.")
        self.fit = OLS(np.log(self.price) if log else self.price, self.design).fit()

    def _standardised(self, columns: pd.DataFrame) -> Floats:
        return np.column_stack([np.ones(len(columns)), (columns - self.centre) / self.spread])

    def formula(self) -> str:
        target = f"log({self.sample.target.name})" if self.log else self.sample.target.name
        return f"{target} ~ {' + '.join(term.name for term in self.sample.terms)}"

    def in_money(self, fitted: Floats) -> Floats:
        return np.exp(np.clip(fitted, -40, 40)) if self.log else np.asarray(fitted)

    def interval(self, columns: pd.DataFrame) -> Floats:
        """For one row: the estimate, and the ends of the interval."""
        prediction = self.fit.get_prediction(self._standardised(columns))
        return self.in_money(np.append(prediction.predicted_mean, prediction.conf_int(alpha=1 - LEVEL)))

    def value_of(self, home: pd.DataFrame) -> float:
        return float(self.interval(self.sample.design(home))[0])

    def leave_one_out(self) -> Outcomes:
        leverage = self.fit.get_influence().hat_matrix_diag
        testable = leverage < 1 - 1e-9  # a home alone in its category cannot be left out
        left_out = self.fit.model.endog - self.fit.resid / (1 - leverage)
        return Outcomes(self.price[testable], self.in_money(left_out[testable]))


def run_audit(sample: Sample, log: bool, language: Language) -> Audit:
    # statsmodels warns of a perfect fit, which is graded below.
    with warnings.catch_warnings(action="ignore"):
        return _audit(Regression(sample, log), language)


def _audit(regression: Regression, language: Language) -> Audit:
    sample, fit = regression.sample, regression.fit
    n, k = regression.columns.shape
    sparse, subjects = tuple(nbr.sparse_categories(sample)), tuple(_subjects(regression))
    target, p_values = str(sample.target.name), np.nan_to_num(fit.pvalues[1:])
    slopes = zip(fit.params[1:] / regression.spread, p_values, strict=True)
    return Audit(
        n=n,
        k=k,
        target=target,
        formula=regression.formula(),
        r2=fit.rsquared,
        adjusted_r2=fit.rsquared_adj,
        coefficients=dict(zip(regression.columns, slopes, strict=True)),
        grades={
            "sample_size": nbr.size_grade(n, k, sparse),
            "coefficient_p": grade_within(100 * p_values.max(), LIMITS["coefficient_p"]),
            "f_test_p": grade_within(100 * np.nan_to_num(fit.f_pvalue), LIMITS["f_test_p"]),
            "interval_width": _precision(regression, subjects),
        },
        sparse_categories=sparse,
        subjects=subjects,
        checks=dict(_checks(fit, regression.design)),
        in_sample=measure(Outcomes(regression.price, regression.in_money(fit.fittedvalues))),
        leave_one_out=measure(regression.leave_one_out()),
        warnings=(*_warnings(sample, sparse, subjects, language), *_weakest(regression, language)),
    )


def _subjects(regression: Regression) -> Iterator[Subject]:
    """A straight line can go below zero, which is no value: such a home is left out, with a warning."""
    sample = regression.sample
    for row, name in enumerate(sample.subjects.index):
        home = sample.subjects.iloc[[row]]
        estimate, low, high = regression.interval(sample.design(home))
        if estimate > 0:
            yield Subject(
                name=name,
                facts=home.to_dict("records")[0],
                estimate=estimate,
                low=low,
                high=high,
                precision=grade_within(100 * (high - low) / estimate, LIMITS["interval_width"]),
                extrapolation=nbr.extrapolation(sample, home, regression.value_of),
            )


def _precision(regression: Regression, subjects: tuple[Subject, ...]) -> Grade:
    """The grade belongs to a home. The sample's centre, where the interval is narrowest, earns none."""
    if subjects:
        return max((subject.precision for subject in subjects), key=lambda grade: grade.value)
    estimate, low, high = regression.interval(regression.centre.to_frame().T)
    return Grade(value=100 * (high - low) / estimate, grade=None)


def _warnings(
    sample: Sample, sparse: tuple[SparseCategory, ...], subjects: tuple[Subject, ...], language: Language
) -> Iterator[str]:
    for name in _disguised(sample):
        yield say("disguised", language, name=name, target=sample.target.name)
    for category in sparse:
        yield say("sparse_category", language, **category.model_dump())
    if len(subjects) < len(sample.subjects):
        yield say("subject_below_zero", language)
    if sample.dropped:
        yield say("rows_dropped", language, n=sample.dropped)


def _weakest(regression: Regression, language: Language) -> Iterator[str]:
    """Names the coefficient that keeps the model from grade III."""
    p_values = 100 * np.nan_to_num(regression.fit.pvalues[1:])
    if p_values.max() > LIMITS["coefficient_p"][0]:
        name = regression.columns.columns[p_values.argmax()]
        yield say("weakest_predictor", language, name=name, p=p_values.max())


def _checks(fit: Any, design: Any) -> Iterator[tuple[str, Check]]:
    from scipy.stats import shapiro
    from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
    from statsmodels.stats.outliers_influence import variance_inflation_factor
    from statsmodels.stats.stattools import durbin_watson

    inflation = max(variance_inflation_factor(design, i) for i in range(1, design.shape[1]))
    values = {
        "linearity": linear_reset(fit, power=2, use_f=True).pvalue,
        "heteroskedasticity": het_breuschpagan(fit.resid, design)[1],
        "autocorrelation": durbin_watson(fit.resid),
        "multicollinearity": inflation,
        "normality": shapiro(fit.resid).pvalue,
        "outliers": 100 * np.mean(np.abs(fit.resid) > 2 * np.sqrt(fit.scale)),
    }
    for name, (low, high) in CHECKS.items():
        value = float(values[name])
        if np.isfinite(value):
            yield name, Check(value=value, passed=low <= value <= high)
        else:
            yield name, Check(value=None, passed=None)


def _disguised(sample: Sample) -> Iterator[str]:
    """Predictors that give the target when multiplied or divided by another column: unit price × area."""
    logs = np.log(sample.numbers.where(sample.numbers > 0))
    target = logs.pop(sample.target.name)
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
