"""Each usable price of a file beside its estimate, and why the other rows are left out."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.months import month_text
from avm.data.dates import read_months
from avm.data.table import Table
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.vocabulary import Operation
from avm.measures.functions import Outcomes
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch import Job, value_table
from avm.valuation.row_carrying import INDEXED
from avm.valuation.row_verdicts import priced_for

LARGEST = 1e13
PLACEHOLDER_TIMES = 10
# An estimate for more months than this after its price measures the market's rise, and not the AVM.
MOST_MONTHS_LATER = 3
# Whole numbers up to this are stars or ranks, and no score out of 100.
HIGHEST_RANK = 10
Skipped = Literal[
    "ragged", "summary", "rent", "sale", "no_price", "no_estimate", "refused", "not_market", "learned",
    "valued_later",
]  # fmt: skip
Reasons = dict[Skipped, pd.Series]  # the rows that each applies to
FIGURES = ("price", "estimate", "low", "high")


@dataclass(frozen=True)
class Pairs:
    """`rows` are those that deserve an estimate. In a miss it is NaN, and `skipped` counts that row too."""

    table: Table
    rows: pd.DataFrame
    skipped: dict[Skipped, int]
    operation: Operation | None = None
    appraiser: Appraiser | None = None  # the model under test, unless the file has its own estimates
    level: float | None = None  # of that model's ranges


def hits_of(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["estimate"].notna()]


def outcomes_of(hits: pd.DataFrame) -> Outcomes:
    return Outcomes(*(hits[column].to_numpy(float) for column in FIGURES))


def pair_estimates(table: Table, operation: Operation | None = None) -> Pairs:
    """With no operation, each row's estimate is set against its own price, whatever that is of."""
    table.require("price", "estimate")
    priced, other = _prices(table.rows, operation) if operation else (table.rows, {})
    is_carried = table.written("grounding") == INDEXED  # the lender's own appraisal, and so a miss
    estimates = table.rows.assign(estimate=table.rows["estimate"].mask(is_carried))
    rows = _side_by_side(estimates, priced).assign(place="")
    valued_at = read_months(table.written("as_of").fillna(""), "as_of", "day-first")
    months_later = valued_at - rows["month"]
    reasons: Reasons = {
        "ragged": table.rows["ragged"],
        "summary": table.rows["summary"],
        **other,
        "no_price": rows["price"].isna() | _is_placeholder(rows),
        "not_market": priced["price_problem"].notna(),
        "valued_later": np.isfinite(months_later) & (months_later > MOST_MONTHS_LATER),
    }
    return Pairs(table, *_sifted(rows, reasons, "no_estimate", table.name), operation)


def pair_model(appraiser: Appraiser, table: Table, level: float, operation: Operation | None = None) -> Pairs:
    """Each row is valued at its own month. With no operation, the model's main one."""
    table.require("price")
    table.settle("date")
    operation = appraiser.screen_for(operation).estimator.operation
    if operation == "sale":
        table.settle("operation")
    priced, other = _prices(table.rows, operation)
    job = Job(table, level, operation=operation, city_wide=True, with_loans=False)
    values = pd.concat(value_table(appraiser, job))
    rows = _side_by_side(values, priced).join(values[["place", "is_place_in_doubt"]])
    rows["at_own_month"] = values["as_of"] == rows["month"].map(month_text, na_action="ignore")
    reasons: Reasons = {
        "summary": table.rows["summary"],
        **other,
        "no_price": ~priced["price"].between(*(RENT_BOUNDS if operation == "rent" else PRICE_BOUNDS)),
        "not_market": priced["price_problem"].notna(),
        "learned": values["is_learned"],
    }
    return Pairs(table, *_sifted(rows, reasons, "refused", table.name), operation, appraiser, level)


def _is_placeholder(rows: pd.DataFrame) -> pd.Series:
    """A price that no home sells for, and not of its estimate's order, as a rent or a price per m² is."""
    times = rows["price"] / rows["estimate"].fillna(rows["estimate"].median())
    is_far = (times < 1 / PLACEHOLDER_TIMES) | (times > PLACEHOLDER_TIMES)
    return is_far & ~rows["price"].between(*PRICE_BOUNDS)


def _prices(rows: pd.DataFrame, operation: Operation) -> tuple[pd.DataFrame, Reasons]:
    """The rows with their prices for this operation, and those that have only the other's."""
    priced = priced_for(rows, operation)
    if operation == "sale":
        return priced, {"rent": rows["operation"] == "rent"}
    return priced, {"sale": priced["price"].isna() & rows["price"].notna()}


def _side_by_side(values: pd.DataFrame, priced: pd.DataFrame) -> pd.DataFrame:
    """A closed deal is compared with the `closing` estimate, if there is one."""
    factor = (values["closing"] / values["estimate"]).where(priced["basis"] == "sold")
    factor = factor.where(np.isfinite(factor), 1)
    figures = values[["estimate", "low", "high"]].mul(factor, axis=0)
    numbers = figures.join(priced[["price", "month"]])
    numbers = numbers.where(numbers.abs() < LARGEST).mask(numbers.abs() < 1 / LARGEST, 0)
    numbers["estimate"] = numbers["estimate"].where(numbers["estimate"] > 0)  # many AVMs write 0 for none
    claims = _claims(values[numbers["estimate"].notna()]).reindex(numbers.index)
    return numbers.join([claims, priced[["city", "state", "property_type", "basis"]]]).assign(
        is_closing=factor != 1
    )


def _claims(hits: pd.DataFrame) -> pd.DataFrame:
    """The stated score and FSD, in %. A confidence in words, stars or another scale is only a grade."""
    claims = hits.reindex(columns=["confidence_score", "fsd", "confidence_grade"])
    for name in ("confidence_score", "fsd"):
        claims[name] = claims[name].where(claims[name].between(0, LARGEST))
    scores = claims["confidence_score"].dropna()
    are_words = len(scores) < claims["confidence_grade"].count() / 2
    if are_words or scores.isin(range(HIGHEST_RANK + 1)).all() or scores.median() > 100:
        claims["confidence_score"] = np.nan
    for name in ("confidence_score", "fsd"):
        claims[name] *= 100 if claims[name].median() <= 1 else 1  # 0.85 is 85%
    return claims


def _sifted(
    rows: pd.DataFrame, reasons: Reasons, miss: Skipped, name: str
) -> tuple[pd.DataFrame, dict[Skipped, int]]:
    skipped = {}
    for reason, bad in reasons.items():
        if count := int(bad[rows.index].sum()):
            skipped[reason], rows = count, rows[~bad[rows.index]]
    if misses := int(rows["estimate"].isna().sum()):
        skipped[miss] = misses
    if misses < len(rows):
        return rows, skipped
    if "learned" in skipped:
        raise InputError(Message("all_learned", name=name, count=skipped["learned"]))
    if not skipped:
        raise InputError(Message("empty_table", name=name))
    why = [Message("skipped_count", n=n, why=Message(f"skip_{key}")) for key, n in skipped.items()]
    raise InputError(Message("nothing_to_measure", name=name, why=why))
