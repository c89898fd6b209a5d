"""The measures for a user's file: any AVM's estimates, or this product's on new listings."""

from contextlib import suppress
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.result import Result
from avm.data.table import Table
from avm.home.facts import PRICE_BOUNDS
from avm.measures.functions import Outcomes, Undefined
from avm.measures.glossary import TERMS
from avm.measures.metrics import FUNCTIONS, Metrics, bands_met, measure
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch import Job, value_table

HEADLINE = ("median_ape", "mape", "within_10", "median_ratio", "cod", "prd", "prb", "coverage")
IAAO_EDITION = "Standard on Ratio Studies (2013)"
# Resamples: 1,000, or fewer for a large file, whose intervals are narrow anyway.
RESAMPLED_ROWS = 20_000_000
LARGEST = 1e13
Skipped = Literal["ragged", "summary", "rent", "no_price", "no_estimate", "refused"]


class Evaluation(Result):
    metrics: Metrics
    iaao: dict[str, bool | None]  # whether each band is met
    iaao_in_doubt: dict[str, bool]  # whether a limit of the band lies inside the measure's interval
    iaao_edition: str = IAAO_EDITION
    intervals: dict[str, tuple[float, float]]  # 95%, by bootstrap
    skipped: dict[Skipped, int]


def of_estimates(table: Table) -> Evaluation:
    table.require("price", "estimate")
    rows = table.rows[["price", "estimate", "low", "high"]]
    rows = rows.where(rows.abs() < LARGEST).mask(rows.abs() < 1 / LARGEST, 0)
    reasons: dict[Skipped, pd.Series] = {
        "ragged": table.rows["ragged"],
        "summary": table.rows["summary"],
        "no_price": rows["price"].isna(),
        "no_estimate": rows["estimate"].isna(),
    }
    return _evaluate(rows, reasons, table.sheet.name)


def of_model(appraiser: Appraiser, table: Table, level: float) -> Evaluation:
    table.require("price")
    rows = pd.concat(value_table(appraiser, Job(table, level))).assign(price=table.rows["price"])
    reasons: dict[Skipped, pd.Series] = {
        "rent": table.rows["operation"] == "rent",
        "no_price": ~rows["price"].between(*PRICE_BOUNDS),
        "refused": rows["estimate"].isna(),
    }
    return _evaluate(rows, reasons, table.sheet.name)


def _evaluate(rows: pd.DataFrame, reasons: dict[Skipped, pd.Series], name: str) -> Evaluation:
    skipped = {}
    for reason, bad in reasons.items():
        if count := int(bad[rows.index].sum()):
            skipped[reason], rows = count, rows[~bad[rows.index]]
    if rows.empty:
        raise InputError(
            f"No row of {name} has both a price and an estimate. Check those columns, and the places."
        )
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
