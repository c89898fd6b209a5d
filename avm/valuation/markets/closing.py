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
    asking_price: float | None = None  # the home's own, if one was given
    closing_price: float | None
    discount_percent: float = MEAN_DISCOUNT_PERCENT
    discounted_share_percent: float = DISCOUNTED_PERCENT
    discount_when_given_percent: float = MEAN_WHEN_DISCOUNTED_PERCENT
    survey: str = "Raio-X FipeZap"
    survey_month: str = SURVEY_MONTH


def closing(estimate: float | None, asking_price: float | None = None) -> Closing:
    """Nobody pays more than is asked, so an asking price under the estimate is the one that is discounted."""
    start = min(estimate, asking_price or estimate) if estimate else None
    price = start * (1 - MEAN_DISCOUNT_PERCENT / 100) if start else None
    return Closing(estimate=estimate, asking_price=asking_price, closing_price=price)
