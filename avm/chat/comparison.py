"""The conversation's homes side by side: each one's value, its price, and the gap between them."""

from dataclasses import replace

from avm.base.errors import AvmError, InputError
from avm.base.message import Message, say
from avm.chat.answer import Answer
from avm.chat.commands import AskOfHome
from avm.chat.conversation import Subject
from avm.chat.details import valued_home
from avm.chat.differences import side_of
from avm.chat.price_answers import band_of
from avm.chat.request import Request
from avm.chat.valuing import appraisal_of
from avm.home.appraisal import Appraisal
from avm.home.vocabulary import Operation
from avm.home.wording import describe_home
from avm.listings.judge import is_whole_price
from avm.valuation.markets import Order
from avm.views import cards
from avm.views.cards import Card
from avm.views.market_cards import ALIKE_PERCENT


def compare_homes(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request)
    operations: dict[Order, Operation] = {"rent": "rent", "yield": "sale", "price": request.operation}
    if len(request.now.homes) == 1:
        title, lines = _two_versions(request, operations[command.by])
    else:
        title = say("homes_title", request.language)
        lines = [
            _row(request, position, home.but(operation=operations[command.by]), command.by)
            for position, home in enumerate(request.now.homes, 1)
        ]
    card = Card(title, (*lines, cards.error_line(appraisal)), footer=cards.footer(appraisal))
    now = valued.conversation.but(listed="home")
    return replace(valued, kind="appraisal", judgement=None, card=card, conversation=now)


def _row(request: Request, position: int, subject: Subject, by: Order) -> str:
    figures: list[Message] | str
    try:
        figures = _figures(subject, appraisal_of(request, subject), by)
    except AvmError as error:
        figures = error.text(request.language)
    home = describe_home(subject.facts, request.language)
    return say("home_row", request.language, n=position, home=home, figures=figures)


def _figures(subject: Subject, appraisal: Appraisal, by: Order) -> list[Message]:
    estimate = band_of(appraisal)["estimate"]
    figures = [
        Message("home_row_rent" if appraisal.operation == "rent" else "home_row_value", estimate=estimate)
    ]
    price = subject.asking_price(appraisal.operation)
    if price:
        figures.append(Message("home_row_price", price=price))
    if subject.lacks_title:
        figures.append(Message("now_no_title"))
    elif price and is_whole_price(price, appraisal):
        figures.append(Message("home_row_gap", **side_of(100 * (price / estimate - 1))))
    if by == "yield":
        figures += _gross_yield(subject, appraisal, price or estimate)
    return figures


def _gross_yield(subject: Subject, sale: Appraisal, price: float) -> list[Message]:
    rent = subject.rent or (sale.rent.estimate if sale.rent else None)
    return [Message("home_row_yield", percent=100 * 12 * rent / price)] if rent else []


def _two_versions(request: Request, operation: Operation) -> tuple[str, list[str]]:
    """After "e no Tucuruvi?", the two to compare are the home and what it was."""
    language, now = request.language, request.subject
    earlier = [past.homes[past.current] for past in request.now.history if past.homes]
    others = [home for home in earlier if home.facts != now.facts and "area_m2" in home.facts]
    if not others:
        raise InputError(Message("second_home_first"))
    both = [appraisal_of(request, home.but(operation=operation)) for home in (others[-1], now)]
    higher, lower = sorted(both, key=lambda one: -one.estimate)
    percent = 100 * (higher.estimate / lower.estimate - 1)
    title = say("first_is_dearer" if percent >= ALIKE_PERCENT else "two_are_alike", language, percent=percent)
    homes = [(one.estimate, describe_home(one.property.stated(), language)) for one in (higher, lower)]
    return title, [say("one_of_two", language, estimate=value, home=home) for value, home in homes]
