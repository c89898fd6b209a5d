"""Whether a column of prices or areas is in its unit at all: not in centavos, thousands or square feet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base.message import Message
from avm.data.cells import each, filled, is_given
from avm.data.meanings import SQUARE_FOOT_M2
from avm.data.unsettled import Unsettled, column_option
from avm.home.property import HOME_TYPES
from avm.places import census

Columns = Mapping[str, NDArray[Any]]
# Roughly, a m² sells for 1.6 months of a household head's income, and lets for 1/200 of that.
MONTHS_OF_INCOME = {"sale": 1.6, "rent": 1.6 / 200}
USUAL_INCOME = 3_000
# Leblon is four times its city's level, and old deals in a suburb a fifth. A wrong unit is 100 times off.
ABSURD = 12
# No list of homes has a median area outside these.
USUAL_M2 = (20, 2_000)
USUAL_M2_A_BEDROOM = (10, 200)
# In R$. A balance in thousands is under the first, and one in centavos mostly over the second.
USUAL_LOAN_A_M2 = (30, 60_000)
# Fewer rows than this have no level: each is judged on its own.
LEAST_ROWS = 5
# A few rows filed under the wrong operation say nothing of the column's unit.
_LEAST_SHARE = 0.1


@dataclass(frozen=True)
class Prices:
    name: str
    heading: str
    columns: Columns
    operation: str | None  # of the rows that name none, if the user said

    def in_wrong_unit(self) -> Unsettled | None:
        """Rows that name no operation pass here if they could be either."""
        stated = filled(self.columns["operation"], self.operation)
        ratios = [self._times_usual(stated == operation, operation) for operation in MONTHS_OF_INCOME]
        if _is_absurd(self._times_usual(~is_given(stated), "rent")):
            ratios.append(self._times_usual(~is_given(stated), "sale"))
        price, estimate = self.columns["price"], self.columns["estimate"]
        both = np.isfinite(price + estimate) & (price > 0) & (estimate > 0)
        if both.sum() >= LEAST_ROWS:
            ratios.append(float(np.median(price[both] / estimate[both])))
        return next((self._question(ratio) for ratio in ratios if _is_absurd(ratio)), None)

    def unlike_sales(self) -> Unsettled | None:
        """For a job that takes the rows that name no operation as sales."""
        ratio = self._times_usual(~is_given(filled(self.columns["operation"], self.operation)), "sale")
        return self._question(ratio, "--operation rent") if _is_absurd(ratio) else None

    def _times_usual(self, chosen: NDArray[np.bool_], operation: str) -> float:
        """How many times the prices per m² are above what their cities' incomes suggest."""
        price, area = self.columns["price"], self.columns["area_m2"]
        rows = np.flatnonzero(
            chosen & _are_homes(self.columns) & np.isfinite(price + area) & (price > 1) & (area > 0)
        )
        if len(rows) < max(LEAST_ROWS, len(price) * _LEAST_SHARE):
            return 1.0
        rows = rows[:: len(rows) // 1_000 + 1]
        incomes = each(self.columns["city"][rows], _income, float)
        return float(np.median(price[rows] / area[rows] / incomes)) / MONTHS_OF_INCOME[operation]

    def _question(self, ratio: float, *others: str) -> Unsettled:
        likely = min((0.001, 0.01, 1_000, 1_000_000), key=lambda factor: abs(np.log(ratio * factor)))
        price = self.columns["price"]
        median = np.median(price[np.isfinite(price)])
        cause = Message("absurd_prices", name=self.name, column=self.heading, price=median)
        return Unsettled(cause, [f"--scale price={likely:.10g}", *others], Message("write_in_reais"))


def _is_absurd(ratio: float) -> bool:
    return not 1 / ABSURD < ratio < ABSURD


def _income(city: object) -> float:
    named = census.municipalities_named(city) if isinstance(city, str) else []
    if not named:
        return USUAL_INCOME
    return max(named, key=lambda one: one.residents).income or USUAL_INCOME


def _are_homes(columns: Columns) -> NDArray[np.bool_]:
    kinds = pd.Series(columns["property_type"], dtype=object)
    return (kinds.isna() | kinds.isin(HOME_TYPES)).to_numpy()


def about_loans(name: str, heading: str, columns: Columns) -> Unsettled | None:
    loan, area = columns["loan"], columns["area_m2"]
    known = np.isfinite(loan + area) & (loan > 0) & (area > 0)
    if not known.any():
        return None
    per_m2 = float(np.median(loan[known] / area[known]))
    least, most = USUAL_LOAN_A_M2
    if least <= per_m2 <= most:
        return None
    cause = Message("absurd_prices", name=name, column=heading, price=np.median(loan[known]))
    likely = "1000" if per_m2 < least else "0.01"
    return Unsettled(cause, [f"--scale loan={likely}", "--scale loan=1"], Message("write_in_reais"))


def about_areas(name: str, heading: str, columns: Columns, in_square_feet: bool) -> Unsettled | None:
    """`in_square_feet`: the heading says so, and the areas were converted."""
    area, bedrooms = columns["area_m2"], columns["bedrooms"]
    known = _are_homes(columns) & np.isfinite(area) & (area > 0)
    if known.sum() < (1 if in_square_feet else LEAST_ROWS):
        return None
    counted = known & np.isfinite(bedrooms) & (bedrooms > 0)
    median = float(np.median(area[known]))
    a_bedroom = np.median(area[counted] / bedrooms[counted]) if counted.any() else USUAL_M2_A_BEDROOM[0]
    is_small = median < USUAL_M2[0] or a_bedroom < USUAL_M2_A_BEDROOM[0]
    if in_square_feet and is_small:
        cause = Message("not_square_feet", name=name, column=heading, area=median)
        return Unsettled(cause, [column_option("area_m2", heading)], Message("write_in_m2"))
    if median > USUAL_M2[1] or a_bedroom > USUAL_M2_A_BEDROOM[1]:
        cause = Message("absurd_areas", name=name, column=heading, area=median)
        options = [f"--scale area_m2={SQUARE_FOOT_M2:.4f}", "--scale area_m2=1"]
        return Unsettled(cause, options, Message("write_in_m2"))
    return None
