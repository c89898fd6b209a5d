"""Every measure of one set of outcomes."""

from typing import Any

from pydantic import Field

from avm.base.message import Message, say
from avm.base.result import Result
from avm.measures import functions
from avm.measures.functions import Outcomes, Undefined
from avm.measures.glossary import TERMS

WITHIN = (5, 10, 20)


class Metrics(Result):
    """Percentages run from 0 to 100. A measure that is None has its reason in `undefined`.

    In a model file these are an open mapping: a measure that the file lacks is None, and one that this
    release lacks is passed over.
    """

    n: int
    r2: float | None = None
    mae: float | None = None
    rmse: float | None = None
    mape: float | None = None
    median_ape: float | None = None
    median_ae: float | None = None
    within_5: float | None = None
    within_10: float | None = None
    within_20: float | None = None
    mean_bias: float | None = None
    median_bias: float | None = None
    over_rate: float | None = None
    under_rate: float | None = None
    error_percentiles: dict[str, float] | None = None
    pct_error_percentiles: dict[str, float] | None = None
    forecast_sd: float | None = None
    coefficient_of_variation: float | None = None
    fsd: float | None = None
    confidence_score: float | None = None
    median_ratio: float | None = None
    cod: float | None = None
    prd: float | None = None
    prb: float | None = None
    coverage: float | None = None
    undefined: dict[str, str] = Field(default_factory=dict)

    def why_undefined(self, key: str) -> str | Message:
        return self.undefined.get(key) or Message("undefined_not_stored")


FUNCTIONS: dict[str, Any] = {
    **{key: term.function for key, term in TERMS.items() if key in Metrics.model_fields},
    **{f"within_{percent}": lambda o, percent=percent: functions.within(o, percent) for percent in WITHIN},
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
