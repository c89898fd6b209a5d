"""Every measure of one set of outcomes."""

from typing import Any

from pydantic import BaseModel

from avm.evaluation import measures
from avm.evaluation.glossary import TERMS
from avm.evaluation.measures import Outcomes, Undefined
from avm.language.message import say

WITHIN = (5, 10, 20)


class Metrics(BaseModel, frozen=True, allow_inf_nan=False):
    """Percentages run from 0 to 100. A measure that is None has its reason in `undefined`."""

    n: int
    r2: float | None
    mae: float | None
    rmse: float | None
    mape: float | None
    median_ape: float | None
    median_ae: float | None
    within_5: float | None
    within_10: float | None
    within_20: float | None
    mean_bias: float | None
    median_bias: float | None
    over_rate: float | None
    under_rate: float | None
    error_percentiles: dict[str, float] | None
    pct_error_percentiles: dict[str, float] | None
    forecast_sd: float | None
    coefficient_of_variation: float | None
    fsd: float | None
    confidence_score: float | None
    median_ratio: float | None
    cod: float | None
    prd: float | None
    prb: float | None
    coverage: float | None
    undefined: dict[str, str] = {}


FUNCTIONS: dict[str, Any] = {
    **{key: term.function for key, term in TERMS.items() if key in Metrics.model_fields},
    **{f"within_{percent}": lambda o, percent=percent: measures.within(o, percent) for percent in WITHIN},
}


def measure(outcomes: Outcomes) -> Metrics:
    values: dict[str, Any] = dict.fromkeys(FUNCTIONS)
    undefined = {}
    for key, function in FUNCTIONS.items():
        try:
            if not len(outcomes):
                raise Undefined("undefined_no_rows")
            values[key] = function(outcomes)
        except Undefined as reason:
            undefined[key] = say(str(reason), "en")
    return Metrics(n=len(outcomes), undefined=undefined, **values)


def bands_met(metrics: Metrics) -> dict[str, bool | None]:
    values = {key: (getattr(metrics, key), term.band) for key, term in TERMS.items() if term.band}
    return {key: None if v is None else low <= v <= high for key, (v, (low, high)) in values.items()}
