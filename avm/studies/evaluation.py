"""The measures for a user's file: any AVM's estimates, or this product's on new listings."""

from contextlib import suppress
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Message, say
from avm.base.result import Result
from avm.data.table import Table
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.vocabulary import Operation
from avm.measures.functions import Outcomes, Undefined
from avm.measures.glossary import TERMS
from avm.measures.metrics import FUNCTIONS, Metrics, bands_met, measure
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch import Job, value_table
from avm.valuation.row_verdicts import priced_for

HEADLINE = ("median_ape", "mape", "within_10", "median_ratio", "cod", "prd", "prb", "coverage")
IAAO_EDITION = "Standard on Ratio Studies (2013)"
# Resamples: 1,000, or fewer for a large file, whose intervals are narrow anyway.
RESAMPLED_ROWS = 20_000_000
LARGEST = 1e13
Skipped = Literal[
    "ragged", "summary", "rent", "sale", "no_price", "no_estimate", "refused", "not_market", "learned"
]
Reasons = dict[Skipped, pd.Series]  # the rows that each applies to


class Evaluation(Result):
    metrics: Metrics
    iaao: dict[str, bool | None]  # whether each band is met
    iaao_in_doubt: dict[str, bool]  # whether a limit of the band lies inside the measure's interval
    iaao_edition: str = IAAO_EDITION
    intervals: dict[str, tuple[float, float]]  # 95%, by bootstrap
    skipped: dict[Skipped, int]
    may_include_learned: bool = False  # a shareable model cannot tell which rows it was trained on


def of_estimates(table: Table, operation: Operation | None = None) -> Evaluation:
    """With no operation, each row's estimate is set against its own price, whatever that is of."""
    table.require("price", "estimate")
    priced, other = _prices(table.rows, operation) if operation else (table.rows, {})
    rows = _against_prices(table.rows, priced)
    rows = rows.where(rows.abs() < LARGEST).mask(rows.abs() < 1 / LARGEST, 0)
    reasons: Reasons = {
        "ragged": table.rows["ragged"],
        "summary": table.rows["summary"],
        **other,
        "no_price": rows["price"].isna(),
        "not_market": priced["price_problem"].notna(),
        "no_estimate": rows["estimate"].isna(),
    }
    return _evaluate(rows, reasons, table.name)


def of_model(
    appraiser: Appraiser, table: Table, level: float, operation: Operation | None = None
) -> Evaluation:
    """With no operation, the model's main one."""
    table.require("price")
    operation = appraiser.screen_for(operation).estimator.operation
    if operation == "sale":
        table.settle("operation")
    priced, other = _prices(table.rows, operation)
    values = pd.concat(value_table(appraiser, Job(table, level, operation=operation, city_wide=True)))
    reasons: Reasons = {
        **other,
        "no_price": ~priced["price"].between(*(RENT_BOUNDS if operation == "rent" else PRICE_BOUNDS)),
        "not_market": priced["price_problem"].notna(),
        "refused": values["estimate"].isna(),
        "learned": values["is_learned"],
    }
    result = _evaluate(_against_prices(values, priced), reasons, table.name)
    return result.model_copy(update={"may_include_learned": appraiser.cannot_leave_homes_out})


def _prices(rows: pd.DataFrame, operation: Operation) -> tuple[pd.DataFrame, Reasons]:
    """The rows with their prices for this operation, and those that have only the other's."""
    priced = priced_for(rows, operation)
    if operation == "sale":
        return priced, {"rent": rows["operation"] == "rent"}
    return priced, {"sale": priced["price"].isna() & rows["price"].notna()}


def _against_prices(values: pd.DataFrame, priced: pd.DataFrame) -> pd.DataFrame:
    """What each price is compared with: for a closed deal, the `closing` estimate if there is one."""
    figures = values[["estimate", "low", "high"]]
    if "closing" in values:
        factor = (values["closing"] / values["estimate"]).where(priced["basis"] == "sold")
        figures = figures.mul(factor.where(np.isfinite(factor), 1), axis=0)
    return figures.assign(price=priced["price"])


def _evaluate(rows: pd.DataFrame, reasons: Reasons, name: str) -> Evaluation:
    skipped = {}
    for reason, bad in reasons.items():
        if count := int(bad[rows.index].sum()):
            skipped[reason], rows = count, rows[~bad[rows.index]]
    if rows.empty and "learned" in skipped:
        raise InputError(Message("all_learned", name=name, count=skipped["learned"]))
    if rows.empty:
        why = " ".join(say("skipped", "en", n=n, why=Message(f"skip_{key}")) for key, n in skipped.items())
        raise InputError(f"No row of {name} has both a price and an estimate. {why or 'Add some rows.'}")
    outcomes = Outcomes(*(rows[column].to_numpy(float) for column in ("price", "estimate", "low", "high")))
    metrics = measure(outcomes)
    keys = [key for key in HEADLINE if getattr(metrics, key) is not None and len(outcomes) > 1]
    intervals = _intervals(outcomes, keys)
    return Evaluation(
        metrics=metrics,
        iaao=bands_met(metrics),
        iaao_in_doubt=_in_doubt(intervals),
        intervals=intervals,
        skipped=skipped,
    )


def _in_doubt(intervals: dict[str, tuple[float, float]]) -> dict[str, bool]:
    return {
        key: any(low <= limit <= high for limit in band)
        for key, (low, high) in intervals.items()
        if key in TERMS and (band := TERMS[key].band)
    }


def _intervals(outcomes: Outcomes, keys: list[str]) -> dict[str, tuple[float, float]]:
    rng, n = np.random.default_rng(0), len(outcomes)
    outcomes = outcomes[np.lexsort((outcomes.estimate, outcomes.price))]  # the rows' order must not matter
    values: dict[str, list[float]] = {key: [] for key in keys}
    for _ in range(int(np.clip(RESAMPLED_ROWS / n, 100, 1000))):
        sample = outcomes[rng.integers(n, size=n)]
        for key in keys:
            with suppress(Undefined):
                values[key].append(FUNCTIONS[key](sample))
    return {key: tuple(np.percentile(found, [2.5, 97.5])) for key, found in values.items() if found}
