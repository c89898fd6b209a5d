"""What a sale closes at, which asking prices cannot show: a survey's discount, not a model's result."""

from avm.base.result import Result

# Raio-X FipeZap, a national survey of buyers, for the 12 months to December 2025, as O Dia reported it on
# 24 February 2026.
SURVEY_MONTH = "2025-12"
DISCOUNTED_PERCENT = 71  # of purchases
MEAN_DISCOUNT_PERCENT = 10  # over all purchases
MEAN_WHEN_DISCOUNTED_PERCENT = 14


class Closing(Result):
    question: str = "closing"
    estimate: float | None  # an asking value; None when no home was described
    closing_price: float | None
    discount_percent: float = MEAN_DISCOUNT_PERCENT
    discounted_share_percent: float = DISCOUNTED_PERCENT
    discount_when_given_percent: float = MEAN_WHEN_DISCOUNTED_PERCENT
    survey: str = "Raio-X FipeZap"
    survey_month: str = SURVEY_MONTH


def closing(estimate: float | None) -> Closing:
    price = estimate * (1 - MEAN_DISCOUNT_PERCENT / 100) if estimate else None
    return Closing(estimate=estimate, closing_price=price)
