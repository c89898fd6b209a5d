"""What a sale closes at, which asking prices cannot show: a survey's discount, or the user's own."""

from avm.base.result import Result
from avm.home.appraisal import Appraisal
from avm.home.closing import (
    DISCOUNTED_PERCENT,
    MEAN_DISCOUNT_PERCENT,
    MEAN_WHEN_DISCOUNTED_PERCENT,
    SURVEY_MONTH,
)
from avm.home.strategy import Strategy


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
    strategy: Strategy | None = None  # of a home that was described


def closing(estimate: float | None) -> Closing:
    """Of a bare sum, by the survey."""
    kept = 1 - MEAN_DISCOUNT_PERCENT / 100
    return Closing(estimate=estimate, closing_price=estimate * kept if estimate else None)


def closing_of(appraisal: Appraisal, strategy: Strategy) -> Closing:
    return Closing(
        estimate=(appraisal.adjusted or appraisal).estimate,
        asking_price=strategy.asking.price if strategy.asking else None,
        closing_price=strategy.deal_price,
        discount_percent=strategy.discount_percent,
        source=appraisal.closing.source if appraisal.closing else "survey",
        strategy=strategy,
    )
