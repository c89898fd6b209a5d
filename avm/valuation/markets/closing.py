"""What a sale closes at, which asking prices cannot show: a survey's discount, or the user's own."""

from avm.base.result import Result
from avm.home.closing import (
    DISCOUNTED_PERCENT,
    MEAN_DISCOUNT_PERCENT,
    MEAN_WHEN_DISCOUNTED_PERCENT,
    SURVEY_MONTH,
    Gap,
)


class Closing(Result):
    question: str = "closing"
    estimate: float | None  # an asking value; None when no home was described
    asking_price: float | None = None  # the home's own, if one was given
    closing_price: float | None
    discount_percent: float = MEAN_DISCOUNT_PERCENT
    source: str = "survey"  # of the discount, as in `Gap`
    discounted_share_percent: float = DISCOUNTED_PERCENT
    discount_when_given_percent: float = MEAN_WHEN_DISCOUNTED_PERCENT
    survey: str = "Raio-X FipeZap"
    survey_month: str = SURVEY_MONTH


def closing(estimate: float | None, asking_price: float | None = None, gap: Gap | None = None) -> Closing:
    """Nobody pays more than is asked, so an asking price under the estimate is the one that is discounted."""
    gap = gap or Gap()
    start = min(estimate, asking_price or estimate) if estimate else None
    return Closing(
        estimate=estimate,
        asking_price=asking_price,
        closing_price=start * (1 - gap.discount_percent / 100) if start else None,
        discount_percent=gap.discount_percent,
        source=gap.source,
    )
