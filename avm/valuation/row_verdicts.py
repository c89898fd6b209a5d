"""Each valued row's price, graded as a listing's is."""

import math
from collections.abc import Iterator

import pandas as pd

from avm.base.arrays import Columns
from avm.base.message import Message
from avm.home.vocabulary import Operation
from avm.valuation.valued import Valued
from avm.valuation.verdict import Standing, objection_to_price, objection_to_value, standing_of


def priced_for(rows: pd.DataFrame, operation: Operation) -> pd.DataFrame:
    """With each row's `price` and `basis` of this operation. A row of only the other has no price."""
    is_rent = rows["operation"] == "rent"
    if operation == "sale":
        return rows.assign(price=rows["price"].mask(is_rent))
    has_rent = rows["rent"] > 0
    # Beside a column of rents, the price column is of sales unless a row says otherwise.
    is_sale = ~is_rent if has_rent.any() else rows["operation"] == "sale"
    return rows.assign(
        price=rows["rent"].where(has_rent, rows["price"].mask(is_sale)),
        basis=rows["rent_basis"].where(has_rent, rows["basis"]),
    )


def verdicts(valued: Valued, columns: Columns) -> Iterator[Standing | Message]:
    """For each screened home: where its price stands, or why that cannot be said."""
    screened, values = valued.screened, valued.values
    estimates, percentile_prices = values.estimate, values.percentile_table()
    confidence, has_own_data = (
        values.same_source_confidence,
        valued.refined.log_value != valued.model.log_value,
    )
    for home, row in enumerate(screened.rows.tolist()):
        price, submarket = float(columns["price"][row]), screened.submarket(home)
        if not 0 < price < math.inf:
            operation = columns["operation"][row]
            is_other = operation in ("sale", "rent") and operation != screened.estimator.operation
            yield (
                Message("row_of_other_operation", name=operation) if is_other else Message("row_has_no_price")
            )
            continue
        if columns["basis"][row] == "sold":  # closing prices are asking prices less the gap
            price /= 1 - valued.gaps[home].discount_percent / 100
        is_known_to_user = bool(has_own_data[home] and submarket.place.facts["neighborhood"])
        yield (
            columns["price_problem"][row]
            or objection_to_price(price, estimates[home], screened.estimator.operation)
            or objection_to_value(submarket.place, submarket.grounding, confidence[home], is_known_to_user)
            or standing_of(price, estimates[home], percentile_prices[home].tolist())
        )
