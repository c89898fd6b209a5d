"""The gap from asking prices to what sales close at: a survey's, until the user's own deals show theirs."""

import math
from typing import Literal

from pydantic import Field

from avm.base.result import Result

# Raio-X FipeZap, a national survey of buyers, for the 12 months to December 2025, as O Dia reported it on
# 24 February 2026.
SURVEY_MONTH = "2025-12"
DISCOUNTED_PERCENT = 71  # of purchases
MEAN_DISCOUNT_PERCENT = 10  # over all purchases
MEAN_WHEN_DISCOUNTED_PERCENT = 14
# In log price: how far one agency's mean gap may be from the survey's, and one deal's from its agency's.
AGENCY_SD = 0.05
DEAL_SD = 0.08


class Gap(Result):
    discount_percent: float = Field(MEAN_DISCOUNT_PERCENT, ge=0, le=50, description="From asking to closing")
    source: Literal["survey", "own"] = Field("survey", description="Of the discount. `own`: the user's deals")

    @property
    def lift(self) -> float:
        """In log, from a closing price to its asking price."""
        return -math.log(1 - self.discount_percent / 100)

    def in_light_of(self, pull: float, precision: float) -> "Gap":
        """`pull` over `precision` is how far the user's deals, once lifted, stand above asking prices."""
        lift = self.lift - pull / (precision + AGENCY_SD**-2)
        return Gap(discount_percent=min(max(100 * (1 - math.exp(-lift)), 0), 50), source="own")


class ClosingPrice(Gap):
    """What the home would likely sell for."""

    estimate: float
