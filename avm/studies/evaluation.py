"""The measures for a user's file: any AVM's estimates, or this product's on new listings."""

from avm.base.message import Language
from avm.base.result import Result
from avm.data.table import Table
from avm.home.appraisal import Provenance
from avm.home.vocabulary import Operation
from avm.measures.glossary import TERMS
from avm.measures.intervals import Interval, intervals_of
from avm.measures.metrics import Metrics, bands_met, measure
from avm.measures.scorecard import By
from avm.studies.breakdowns import Segment, segments_of
from avm.studies.claims import Claim, claims_of
from avm.studies.pairing import Pairs, Skipped, hits_of, outcomes_of, pair_estimates, pair_model
from avm.valuation.appraiser import Appraiser

HEADLINE = ("median_ape", "mape", "within_10", "median_ratio", "cod", "prd", "prb", "coverage")
IAAO_EDITION = "Standard on Ratio Studies (2013)"


class Evaluation(Result):
    metrics: Metrics
    priced: int  # the rows that deserve an estimate
    hit_rate: float  # the % of them that have one
    claims: dict[str, Claim]  # the stated `confidence_score` and `fsd`, against the measured
    iaao: dict[str, bool | None]  # whether each band is met
    iaao_in_doubt: dict[str, bool]  # whether a limit of the band lies inside the measure's interval
    iaao_edition: str = IAAO_EDITION
    intervals: dict[str, Interval]  # 95%, by bootstrap
    skipped: dict[Skipped, int]
    against_closing: int = 0  # closed deals, which are compared with the `closing` estimate
    by: By | None = None
    segments: tuple[Segment, ...] = ()
    # The rest are of a model's test.
    place_in_doubt: int = 0  # hits that `avm batch` refuses without `--city-wide`
    undated: int = 0  # prices with no date, which are compared with the model's latest values
    other_month: int = 0  # dated prices whose month the model's index does not reach
    may_include_learned: bool = False  # a shareable model cannot tell which rows it was trained on
    provenance: Provenance | None = None


def of_estimates(table: Table, operation: Operation | None = None, by: By | None = None) -> Evaluation:
    return of_pairs(pair_estimates(table, operation), by)


def of_model(
    appraiser: Appraiser, table: Table, level: float, operation: Operation | None = None, by: By | None = None
) -> Evaluation:
    return of_pairs(pair_model(appraiser, table, level, operation), by)


def of_pairs(pairs: Pairs, by: By | None = None, language: Language = "en") -> Evaluation:
    segments = segments_of(pairs, by, language) if by else ()
    hits = hits_of(pairs.rows)
    outcomes = outcomes_of(hits)
    metrics = measure(outcomes)
    keys = [key for key in HEADLINE if getattr(metrics, key) is not None and len(outcomes) > 1]
    intervals = intervals_of(outcomes, keys)
    result = Evaluation(
        metrics=metrics,
        priced=len(pairs.rows),
        hit_rate=100 * len(hits) / len(pairs.rows),
        claims=claims_of(hits),
        iaao=bands_met(metrics),
        iaao_in_doubt=_in_doubt(intervals),
        intervals=intervals,
        skipped=pairs.skipped,
        against_closing=int(hits["is_closing"].sum()),
        by=by,
        segments=segments,
    )
    if not pairs.appraiser:
        return result
    of_a_model = {
        "place_in_doubt": int(hits["is_place_in_doubt"].sum()),
        "undated": int(hits["month"].isna().sum()),
        "other_month": int((hits["month"].notna() & ~hits["at_own_month"]).sum()),
        "may_include_learned": pairs.appraiser.cannot_leave_homes_out,
        "provenance": pairs.appraiser.provenance(pairs.operation),
    }
    return result.model_copy(update=of_a_model)


def _in_doubt(intervals: dict[str, Interval]) -> dict[str, bool]:
    return {
        key: any(low <= limit <= high for limit in band)
        for key, (low, high) in intervals.items()
        if key in TERMS and (band := TERMS[key].band)
    }
