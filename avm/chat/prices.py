"""Taking in a home's price or rent. One that is far from what is known is asked about, and not taken."""

import math

from avm.base.errors import AvmError, InputError
from avm.base.message import Message
from avm.base.messages import MESSAGES
from avm.chat.answer import Question
from avm.chat.commands import MovePrice, SetPrice
from avm.chat.conversation import Subject
from avm.chat.interpretation import Option, option_no
from avm.chat.request import Request
from avm.chat.valuing import NO_TITLE as NO_TITLE, appraisal_of
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.vocabulary import Operation
from avm.valuation.verdict import WHOLE_PRICE

# Sellers do not move a price by more than a third at once: such a sum is more often another thing's.
NEAR_THE_KNOWN = (2 / 3, 3 / 2)
# After a price of 900 mil, "baixou 820" more likely gives the new price than the cut.
_LEAST_LEFT = 0.5
# A bare "1,2" is millions, and a bare "570" or "1.850" is thousands.
_BARE_MILLIONS_UNDER = 20
_NAMES = {"sale": Message("price"), "rent": Message("rent")}


def priced(subject: Subject, operation: Operation, amount: float | None) -> Subject:
    return subject.but(rent=amount) if operation == "rent" else subject.but(price=amount)


def in_full(amount: float) -> float:
    """A sale's price that came bare."""
    if amount < _BARE_MILLIONS_UNDER:
        return round(amount * 1_000_000, 2)
    return round(amount * 1000, 2) if amount < PRICE_BOUNDS[0] else amount


def set_price(request: Request, command: SetPrice) -> Request:
    command = _settled(request, command)
    operation = command.operation
    assert operation
    if command.kind == "paid":
        return request.with_subject(request.subject.but(paid=command.amount))
    if command.includes_fees and operation == "rent":
        request, command = _without_fees(request, command)
    subject = request.subject.but(operation=operation)
    if command.obstacle == NO_TITLE:
        subject = subject.but(lacks_title=True)
    elif command.obstacle or command.kind != "asking":
        return request.with_subject(subject).but(quoted=command)
    if not (question := _question_about(request, command, operation)):
        return request.with_subject(priced(subject, operation, command.amount))
    if request.was:
        raise question
    # A new home still gets its value, and the reason why this price has no verdict.
    return request.with_subject(subject).but(quoted=command, question=request.question or question)


def move_price(request: Request, command: MovePrice) -> Request:
    operation = command.operation or request.operation
    old = request.subject.asking_price(operation)
    if not old:
        raise InputError(Message("change_of_no_price"))
    step = command.amount or old * (command.percent or 0) / 100
    if command.may_be_thousands and operation == "sale" and abs(command.amount or 1000) < 1000:
        step *= 1000
    if not step or old + step < old * _LEAST_LEFT:
        raise InputError(Message("change_of_no_price"))
    return set_price(request, SetPrice(amount=round(old + step, 2), operation=operation))


def _settled(request: Request, command: SetPrice) -> SetPrice:
    """With its operation, and its whole amount."""
    if command.obstacle and command.obstacle not in MESSAGES:
        raise InputError(Message("change_of_no_price"))
    as_a_price = in_full(command.amount) if command.may_be_thousands else command.amount
    amounts: dict[Operation, float] = {"sale": as_a_price, "rent": command.amount}
    operation = command.operation or ("sale" if command.kind == "paid" else _likeliest(request, amounts))
    whole = {"amount": amounts[operation], "operation": operation, "may_be_thousands": False}
    return command.model_copy(update=whole)


def _likeliest(request: Request, amounts: dict[Operation, float]) -> Operation:
    """Whether a sum is the price or the rent. What the talk is of comes first, if the sum fits it."""
    if amounts["sale"] < PRICE_BOUNDS[0]:
        return "rent"
    if not RENT_BOUNDS[0] <= amounts["rent"] <= RENT_BOUNDS[1]:
        return "sale"
    ratios = {}
    for operation, amount in amounts.items():
        if expected := request.subject.asking_price(operation) or _estimate(request, operation):
            ratios[operation] = amount / expected
    fitting = [operation for operation, ratio in ratios.items() if WHOLE_PRICE[0] <= ratio <= WHOLE_PRICE[1]]
    if not fitting or request.subject.operation in fitting:
        return request.operation
    return min(fitting, key=lambda operation: abs(math.log(ratios[operation])))


def _without_fees(request: Request, command: SetPrice) -> tuple[Request, SetPrice]:
    """Rents are compared without fees, so a package can be judged only if its fees are known."""
    facts = request.subject.facts
    fees = facts.get("condo_fee", 0) + facts.get("iptu", 0) / 12
    if not facts.get("condo_fee") or command.amount - fees < RENT_BOUNDS[0]:
        return request, command.model_copy(update={"obstacle": "rent_with_fees"})
    obstacle = None if command.obstacle == "rent_with_fees" else command.obstacle
    alone = {"amount": command.amount - fees, "includes_fees": False, "obstacle": obstacle}
    note = Message("fees_taken_out", total=command.amount, fees=fees)
    return request.noting(note), command.model_copy(update=alone)


def _question_about(request: Request, command: SetPrice, operation: Operation) -> Question | None:
    if command.is_confirmed:
        return None
    amount, name = command.amount, _NAMES[operation]
    if known := request.subject.asking_price(operation):
        if NEAR_THE_KNOWN[0] <= amount / known <= NEAR_THE_KNOWN[1]:
            return None
        text = Message("far_from_known", amount=amount, known=known, name=name)
    else:
        value = _estimate(request, operation)
        if not value or WHOLE_PRICE[0] <= amount / value <= WHOLE_PRICE[1]:
            return None
        text = Message("far_from_value", amount=amount, value=value, name=name)
    yes = Option(Message("yes_its", amount=amount), (command.model_copy(update={"is_confirmed": True}),))
    return Question(text, "choice", [yes, option_no()])


def _estimate(request: Request, operation: Operation) -> float | None:
    try:
        return appraisal_of(request, request.subject.but(operation=operation)).estimate
    except AvmError:  # the answer will say why the home has no value
        return None
