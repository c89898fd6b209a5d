"""Whether the confidence scores and the FSDs that an AVM states come true."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.result import Result
from avm.measures.intervals import Interval, intervals_of
from avm.measures.metrics import FUNCTIONS
from avm.measures.scorecard import SEGMENT_ROWS
from avm.studies.pairing import outcomes_of

Verdict = Literal["holds", "optimistic", "cautious", "unsettled", "too_few"]
# In a large file any gap is significant, so a claimed error holds if the measured is this near.
TOLERANCE = 0.1
# One mistyped price can double a standard deviation. So the FSD is judged without the prices that are this
# many times above or below their estimates, up to this share of the homes: more are the AVM's own fault.
WILD_TIMES = 3
MOST_WILD = 0.02


class Claim(Result):
    """Of the homes that have this claim."""

    n: int
    wild: int  # more homes, whose prices are set aside
    claimed: float
    measured: float
    interval: Interval  # of the measured, 95%
    verdict: Verdict
    # % of homes that err by no more than their own claim: about 50 for a true confidence score, and for a
    # true FSD 68 if errors are normal.
    homes_within: float


def claims_of(hits: pd.DataFrame) -> dict[str, Claim]:
    """By measure: `confidence_score` and `fsd`, where the rows state them."""
    claims = {key: _claim(hits[hits[key].notna() & (hits["price"] > 0)], key) for key in _AS_ERROR}
    return {key: claim for key, claim in claims.items() if claim}


_AS_ERROR: dict[str, Callable[[Any], Any]] = {
    "confidence_score": lambda score: 100 - score,
    "fsd": lambda fsd: fsd,
}


def _claim(rows: pd.DataFrame, key: str) -> Claim | None:
    wild = _wild(rows) if key == "fsd" else []
    rows = rows.drop(wild)
    if len(rows) < 2:
        return None
    outcomes, stated, as_error = outcomes_of(rows), rows[key].to_numpy(float), _AS_ERROR[key]
    claimed = _pooled_fsd(stated) if key == "fsd" else _pooled_score(stated)
    interval = intervals_of(outcomes, [key])[key]
    measured = FUNCTIONS[key](outcomes)
    verdict = _verdict(as_error(claimed), as_error(measured), [as_error(end) for end in interval])
    return Claim(
        n=len(rows),
        wild=len(wild),
        claimed=claimed,
        measured=measured,
        interval=interval,
        verdict=verdict if len(rows) >= SEGMENT_ROWS else "too_few",
        homes_within=100 * np.mean(outcomes.ape <= as_error(stated)),
    )


def _wild(rows: pd.DataFrame) -> list[int]:
    ratio = rows["estimate"] / rows["price"]
    errors = (ratio - 1).abs()[~ratio.between(1 / WILD_TIMES, WILD_TIMES)]
    return list(errors.nlargest(math.ceil(MOST_WILD * len(rows))).index)


def _pooled_fsd(fsds: Floats) -> float:
    return np.sqrt(np.mean(fsds**2))


def _pooled_score(scores: Floats) -> float:
    """The median error of easy and hard homes together is near the geometric mean of their own."""
    return 100 - np.exp(np.log((100 - scores).clip(min=0.1)).mean())


def _verdict(claimed: float, measured: float, interval: Sequence[float]) -> Verdict:
    """All are sizes of error. A wide interval fails to refute a claim, which is not to bear it out."""
    if abs(measured - claimed) <= TOLERANCE * claimed:
        return "holds"
    if claimed < min(interval):
        return "optimistic"
    return "cautious" if claimed > max(interval) else "unsettled"
