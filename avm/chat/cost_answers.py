"""Answers about costs. The conversation's home supplies the sums that the question leaves out."""

from dataclasses import replace
from typing import Any

from avm.base.errors import AvmError, InputError, MissingFact
from avm.base.folding import words
from avm.base.message import Message, rounded, say
from avm.chat.answer import Answer, refusal
from avm.chat.commands import AskOfCosts
from avm.chat.conversation import Asked, Conversation
from avm.chat.cost_changes import FEES, figures_of, merged
from avm.chat.prices import NEAR_THE_KNOWN
from avm.chat.request import Request
from avm.chat.valuing import appraisal_of
from avm.costs import Assumptions, Costs, costs_of
from avm.costs.assumptions import USUAL
from avm.home.appraisal import Appraisal
from avm.home.strategy import strategy_of
from avm.home.wording import describe_home
from avm.views.cost_cards import costs_card


def cost_answer(request: Request, command: AskOfCosts) -> Answer:
    question, language = merged(request.now.costs, command), request.language
    now = request.now.but(costs=question, is_of_costs=True, market=None, asked=None)
    try:
        costs, lines = _worked_out(request, question)
        card = costs_card(costs, language, question.topic)
    except MissingFact as error:
        if error.field not in ("price", "rent", "income"):
            raise
        return refusal(error, language, now.but(asked=Asked(field=error.field, then=(AskOfCosts(),))))
    except InputError as error:
        if error.field not in AskOfCosts.model_fields.keys() - {"place"}:  # it is about the home
            raise
        return refusal(error, language, request.now)
    return Answer(
        "costs", replace(card, lines=(*card.lines, *lines)), language, figures=costs, conversation=now
    )


def _worked_out(request: Request, question: AskOfCosts) -> tuple[Costs, list[str]]:
    """Also the lines that say which home and which price it is of."""
    city = (question.place or {}).get("city") or next(iter(request.now.places), {}).get("city")
    sums: dict[str, Any] = {"city": city, "income": question.income, "assumptions": _assumptions(question)}
    if question.topic == "afford":
        return _within_reach(request, question, sums)
    sums["debt"] = question.loan if question.topic == "proceeds" else None
    of_the_home, lines = _sums_of_the_home(request, question)
    sums |= of_the_home
    sums |= {name: value for name, value in figures_of(question).items() if name in ("price", "rent", *FEES)}
    if not (sums.get("price") or sums.get("home")):
        raise MissingFact(Message("cost_needs_price"), "price")
    return costs_of(**sums, down_payment=_down_payment(question, costs_of(**sums).price or 0)), lines


def _within_reach(request: Request, question: AskOfCosts, sums: dict[str, Any]) -> tuple[Costs, list[str]]:
    """What a buyer has put by is seldom only for the down payment, so the safer figure leads."""
    if not question.income:
        raise MissingFact(Message("cost_needs_income"), "income")
    savings, fees_apart = question.down_payment, costs_of(**sums, down_payment=question.down_payment)
    if not (savings and fees_apart.affordable):
        return fees_apart, []
    most = max(one.price for one in fees_apart.affordable.values())
    line = say("costs_savings_pay_fees", request.language, savings=savings, price=most)
    return costs_of(**sums, savings=savings), [line]


def _sums_of_the_home(request: Request, question: AskOfCosts) -> tuple[dict[str, Any], list[str]]:
    now, language = request.now, request.language
    price, source = _own_price(now, question)
    appraisal = _appraisal(request, question, price)
    if not _is_of_the_home(now, question, price or (appraisal.estimate if appraisal else None)):
        return {}, []
    lines = [say(source, language, price=price)] if price and not question.price else []
    if appraisal and question.topic == "proceeds":
        lines += _net_at_the_close(request, question, appraisal)
    lines += [describe_home(now.home, language)] if now.home else []
    fees = {name: now.home.get(name) for name in FEES}
    return {"price": price, "rent": now.rent, "home": appraisal, **fees}, lines


def _net_at_the_close(request: Request, question: AskOfCosts, appraisal: Appraisal) -> list[str]:
    """A value and an asking price both come before the haggling."""
    if question.price or request.now.offer:
        return []
    close = rounded(strategy_of(appraisal, request.now.price).closing_price.price)
    proceeds = costs_of(close, debt=question.loan, assumptions=_assumptions(question)).proceeds
    assert proceeds
    return [say("costs_net_at_close", request.language, price=close, net=proceeds.net)]


def _own_price(now: Conversation, question: AskOfCosts) -> tuple[float | None, str]:
    if question.topic == "net_yield" and now.subject.paid:
        return now.subject.paid, "costs_price_paid"
    return (now.offer, "costs_price_offered") if now.offer else (now.price, "costs_price_given")


def _appraisal(request: Request, question: AskOfCosts, own_price: float | None) -> Appraisal | None:
    """Raises only if the answer needs an estimate that the home cannot have."""
    if not request.subject.facts:
        return None
    try:
        return appraisal_of(request, request.subject.but(operation="sale"))
    except AvmError:
        if question.price or own_price:
            return None
        raise


def _is_of_the_home(now: Conversation, question: AskOfCosts, known: float | None) -> bool:
    """A far price or another city is another home's, which has neither this one's rent nor its fees."""
    city, own_city = (question.place or {}).get("city"), now.home.get("city")
    if city and own_city and words(city) != words(own_city):
        return False
    if not (question.price and known) or question.topic == "net_yield":  # what was paid long ago
        return True
    return NEAR_THE_KNOWN[0] <= question.price / known <= NEAR_THE_KNOWN[1]


def _down_payment(question: AskOfCosts, price: float) -> float | None:
    if question.topic == "net_yield":
        return None
    if question.loan and question.loan > price:
        raise InputError(Message("costs_loan_over_price", loan=question.loan, price=price), "loan")
    if question.topic == "proceeds":
        return None
    if question.loan:
        return price - question.loan
    return question.down_payment if question.down_percent is None else price * question.down_percent / 100


def _assumptions(question: AskOfCosts) -> Assumptions:
    given = {name: value for name, value in figures_of(question).items() if name in Assumptions.model_fields}
    if question.monthly_rate_percent is not None:
        given["rate_percent"] = 100 * ((1 + question.monthly_rate_percent / 100) ** 12 - 1)
    if question.topic == "afford" and question.down_percent:  # with no price, a share down limits the loan
        lent = 100 - question.down_percent
        given |= {name: lent for name in ("sac_limit_percent", "price_limit_percent") if lent < USUAL[name]}
    return Assumptions(**given)
