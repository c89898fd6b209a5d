"""What a report is about: an appraisal, and perhaps a price to set against it."""

from typing import NamedTuple

from avm.base.errors import InputError
from avm.base.message import Message, say
from avm.home.appraisal import Appraisal
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.listings.judge import Judgement, is_whole_price
from avm.views.report.owner_wording import without_advice


class Opinion(NamedTuple):
    appraisal: Appraisal
    price: float | None = None  # only one that can be graded
    no_grade: str = ""  # why a price that was given cannot
    sale: Appraisal | None = None  # of a home that is listed for rent
    listed_yield_percent: float | None = None


def opinion_of(subject: Appraisal | Judgement, asking_price: float | None) -> Opinion:
    opinion = Opinion(subject) if isinstance(subject, Appraisal) else _of_judgement(subject)
    if (
        asking_price is None
        and isinstance(subject, Appraisal)
        and subject.strategy
        and subject.strategy.asking
    ):
        asking_price = subject.strategy.asking.price  # one that its description gave
    return opinion if asking_price is None else _with_price(opinion, asking_price)


def _of_judgement(judgement: Judgement) -> Opinion:
    appraisal = judgement.rent_appraisal or judgement.appraisal
    if not appraisal:
        raise InputError(Message("report_no_value", reason=judgement.reason or ""), "report")
    return Opinion(
        appraisal,
        price=judgement.listing.price if judgement.verdict else None,
        no_grade=without_advice(judgement.reason or ""),
        sale=judgement.appraisal if judgement.rent_appraisal else None,
        listed_yield_percent=judgement.gross_yield_percent,
    )


def _with_price(opinion: Opinion, price: float) -> Opinion:
    appraisal = opinion.appraisal
    low, high = RENT_BOUNDS if appraisal.operation == "rent" else PRICE_BOUNDS
    if not low <= price <= high:
        raise InputError(Message("report_bad_price", low=low, high=high), "asking_price")
    if is_whole_price(price, appraisal):
        return opinion._replace(price=price, no_grade="")
    return opinion._replace(price=None, no_grade=say("report_price_too_far", appraisal.language, price=price))
