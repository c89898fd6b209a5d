"""A regression as NBR 14653-2 grades it, beside the test that the standard does not ask for."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from avm.base.errors import InputError
from avm.base.message import Language, say
from avm.base.result import Result
from avm.measures.functions import Outcomes
from avm.measures.metrics import Metrics, measure
from avm.studies.sample import Sample

GRADES = ("III", "II", "I")
# The most that each grade allows, in percent; from secondary sources.
LIMITS = {"coefficient_p": (10, 20, 30), "f_test_p": (1, 2, 5), "interval_width": (30, 40, 50)}
ROWS_PER_TERM = (6, 4, 3)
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


class Grade(Result):
    value: float
    grade: str | None


class Check(Result):
    value: float | None
    passed: bool | None


class Audit(Result):
    n: int
    k: int
    formula: str
    r2: float
    adjusted_r2: float
    coefficients: dict[str, tuple[float, float]]  # value and p
    grades: dict[str, Grade]
    checks: dict[str, Check]
    in_sample: Metrics
    leave_one_out: Metrics
    warnings: tuple[str, ...]


def run_audit(sample: Sample, log: bool, language: Language) -> Audit:
    from statsmodels.regression.linear_model import OLS

    n, k = sample.design.shape
    if n < k + 4 or not k:
        raise InputError(f"Only {n} complete rows for {k} predictors: the regression needs at least {k + 4}.")
    centre, spread = sample.design.mean(), sample.design.std()
    design = np.column_stack([np.ones(n), (sample.design - centre) / spread.replace(0, 1)])
    price = sample.target.to_numpy()
    if np.linalg.matrix_rank(design) <= k or np.ptp(price) == 0:
        raise InputError("A column is constant, or follows exactly from the other predictors. Remove it.")
    back = (lambda y: np.exp(np.clip(y, -40, 40))) if log else np.asarray
    with warnings.catch_warnings(action="ignore"):
        fit = OLS(np.log(price) if log else price, design).fit()
        leverage = fit.get_influence().hat_matrix_diag
        testable = leverage < 1 - 1e-9  # a home alone in its category cannot be left out
        left_out = (fit.model.endog - fit.resid / (1 - leverage))[testable]
        low, high = back(fit.get_prediction(np.eye(1, k + 1)).conf_int(alpha=0.2)[0])
        checks = dict(_checks(fit, design))
    values = {
        "coefficient_p": 100 * np.nan_to_num(fit.pvalues[1:]).max(),
        "f_test_p": 100 * np.nan_to_num(fit.f_pvalue),
        "interval_width": 100 * (high - low) / back(fit.params[0]),
    }
    grades = {"sample_size": _grade(n, [n >= rows * (k + 1) for rows in ROWS_PER_TERM])}
    grades |= {
        name: _grade(value, [value <= most for most in LIMITS[name]]) for name, value in values.items()
    }
    notes = [say("disguised", language, name=name, target=sample.target.name) for name in _disguised(sample)]
    notes += [say("rows_dropped", language, n=sample.dropped)] * bool(sample.dropped)
    target = f"log({sample.target.name})" if log else sample.target.name
    slopes = zip(fit.params[1:] / spread, np.nan_to_num(fit.pvalues[1:]), strict=True)
    return Audit(
        n=n,
        k=k,
        formula=f"{target} ~ {' + '.join(sample.predictors)}",
        r2=fit.rsquared,
        adjusted_r2=fit.rsquared_adj,
        coefficients=dict(zip(sample.design, slopes, strict=True)),
        grades=grades,
        checks=checks,
        in_sample=measure(Outcomes(price, back(fit.fittedvalues))),
        leave_one_out=measure(Outcomes(price[testable], back(left_out))),
        warnings=tuple(notes),
    )


def _grade(value: float, reached: list[bool]) -> Grade:
    return Grade(
        value=value, grade=next((grade for grade, ok in zip(GRADES, reached, strict=True) if ok), None)
    )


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
    for name in (name for name in dict.fromkeys(sample.used) if name in logs):
        partners = [other for other in logs if other != name and logs[other].std() > DISGUISE]
        rests = [logs[name], *(logs[name] + sign * logs[other] for other in partners for sign in (1, -1))]
        # Of the two, the money is the one in the thousands; the other is an area.
        is_money = [
            True,
            *(logs[name].median() > logs[other].median() for other in partners for _ in (1, -1)),
        ]
        for rest, money in zip(rests, is_money, strict=True):
            gap = target - rest
            if money and (gap - gap.median()).abs().quantile(0.8) < DISGUISE:
                yield name
                break
