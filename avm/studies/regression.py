"""The least-squares fit of a sample: its coefficients, each home's residual, and the residuals' checks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.result import Result
from avm.measures.functions import Outcomes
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
OUTLIER_SDS = 2
INFLUENTIAL_COOK = 1  # Cook and Weisberg's rule


class Check(Result):
    value: float | None
    passed: bool | None


class Coefficient(Result):
    term: str  # as the equation writes it; empty for the intercept
    value: float
    standard_error: float
    t: float | None  # a perfect fit has none
    p: float


class FittedHome(Result):
    row: int
    name: str
    source: str
    facts: dict[str, float | str]
    observed: float
    fitted: float | None  # in the target's unit; null where the equation has no solution
    residual: float  # on the fitted scale
    standardised: float  # over the residuals' standard deviation
    cook: float | None  # null for a home that alone sets a coefficient
    outlier: bool
    influential: bool


def finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


class Regression:
    """Least squares on standardised columns, which keeps an area and its inverse on one scale."""

    def __init__(self, sample: Sample) -> None:
        from statsmodels.regression.linear_model import OLS

        self.sample, self.transform = sample, sample.target.transform
        self.columns = sample.design(sample.facts)
        n, k = self.columns.shape
        if n < k + 4 or not k:
            raise InputError(Message("too_few_homes", n=n, k=k, needed=k + 4, left_out=len(sample.left_out)))
        self.price = sample.observed.to_numpy()
        if np.ptp(self.price) == 0:
            raise InputError(Message("constant_target", column=sample.target.name))
        self.centre, self.spread = self.columns.mean(), self.columns.std().replace(0, 1)
        self.design = self._standardised(self.columns)
        for count, (name, _) in enumerate(self.columns, 2):
            if np.linalg.matrix_rank(self.design[:, :count]) < count:
                raise InputError(Message("redundant_predictor", name=name))
        self.fit = OLS(self.transform.of(self.price), self.design).fit()
        self.influence = self.fit.get_influence()
        # A home alone in its category cannot be left out.
        self.is_testable = self.influence.hat_matrix_diag < 1 - 1e-9

    def _standardised(self, columns: pd.DataFrame) -> Floats:
        return np.column_stack([np.ones(len(columns)), (columns - self.centre) / self.spread])

    def coefficients(self) -> Iterator[Coefficient]:
        """In the columns' own units. The intercept is first."""
        unscale = np.diag([1, *(1 / self.spread)])
        unscale[0, 1:] = -self.centre / self.spread
        test = self.fit.t_test(unscale)
        terms = ["", *(written for _, written in self.columns)]
        figures = zip(terms, test.effect, test.sd, test.tvalue, np.nan_to_num(test.pvalue), strict=True)
        for term, value, error, t, p in figures:
            yield Coefficient(term=term, value=value, standard_error=error, t=finite(t), p=p)

    def homes(self) -> Iterator[FittedHome]:
        sample, residuals = self.sample, self.fit.resid
        fitted = self.transform.undo(self.fit.fittedvalues)
        standardised = np.nan_to_num(residuals / np.sqrt(self.fit.scale))
        cook = np.where(self.is_testable, np.nan_to_num(self.influence.cooks_distance[0]), np.inf)
        for at, (row, facts) in enumerate(sample.facts.to_dict("index").items()):
            yield FittedHome(
                row=row,
                name=sample.names[row],
                source=sample.sources[row],
                facts=facts,
                observed=self.price[at],
                fitted=finite(fitted[at]),
                residual=residuals[at],
                standardised=standardised[at],
                cook=finite(cook[at]),
                outlier=bool(abs(standardised[at]) > OUTLIER_SDS),
                influential=bool(cook[at] > INFLUENTIAL_COOK),
            )

    def interval(self, columns: pd.DataFrame) -> Floats:
        """For one row: the estimate, and the ends of the interval, which an inverse turns round."""
        prediction = self.fit.get_prediction(self._standardised(columns))
        ends = np.sort(self.transform.undo(prediction.conf_int(alpha=1 - LEVEL)[0]))
        return np.append(self.transform.undo(prediction.predicted_mean), ends)

    def value_of(self, home: pd.DataFrame) -> float:
        """Zero where the equation has no solution."""
        return float(np.nan_to_num(self.interval(self.sample.design(home))[0]))

    def in_sample(self) -> Outcomes:
        return self._outcomes(self.fit.fittedvalues)

    def leave_one_out(self) -> Outcomes:
        left_out = self.fit.model.endog - self.fit.resid / (1 - self.influence.hat_matrix_diag)
        return self._outcomes(np.where(self.is_testable, left_out, np.nan))

    def _outcomes(self, fitted: Floats) -> Outcomes:
        """A home for which the equation has no solution counts as valued at zero."""
        known = np.isfinite(fitted)
        return Outcomes(self.price[known], np.nan_to_num(self.transform.undo(fitted[known])))

    def checks(self) -> Iterator[tuple[str, Check]]:
        from scipy.stats import shapiro
        from statsmodels.regression.linear_model import OLS
        from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
        from statsmodels.stats.outliers_influence import variance_inflation_factor
        from statsmodels.stats.stattools import durbin_watson

        # No check depends on the target's scale, but the arithmetic fails on one as small as 1/price².
        target, design = self.fit.model.endog, self.design
        fit = OLS((target - target.mean()) / target.std(), design).fit()
        inflation = max(variance_inflation_factor(design, i) for i in range(1, design.shape[1]))
        values = {
            "linearity": linear_reset(fit, power=2, use_f=True).pvalue,
            "heteroskedasticity": het_breuschpagan(fit.resid, design)[1],
            "autocorrelation": durbin_watson(fit.resid),
            "multicollinearity": inflation,
            "normality": shapiro(fit.resid).pvalue,
            "outliers": 100 * np.mean(np.abs(fit.resid) > OUTLIER_SDS * np.sqrt(fit.scale)),
        }
        for name, (low, high) in CHECKS.items():
            value = finite(float(values[name]))
            yield name, Check(value=value, passed=None if value is None else low <= value <= high)
