"""A whole question about places, from a command and what the conversation was of."""

from typing import Any

from avm.base.errors import AmbiguousPlace, AvmError
from avm.chat.commands import AskOfMarket, Facts
from avm.chat.conversation import MarketQuestion
from avm.chat.prices import in_full
from avm.chat.request import Request
from avm.home.facts import PRICE_BOUNDS
from avm.valuation.markets import TypicalHome

MOST_ROWS = 30
_PERIOD = {"since", "until", "months"}


def question_of(request: Request, command: AskOfMarket) -> MarketQuestion:
    last = request.now.market
    question = _varied(request, command, last) if last and command.varies else _fresh(request, command)
    stated = command.model_dump(include={"by", "lowest_first"}, exclude_none=True)
    if command.limit:
        stated["limit"] = min(command.limit, MOST_ROWS)
    if command.of:
        stated |= {"of_cities": command.of != "neighborhoods", "of_capitals": command.of == "capitals"}
    if command.since or command.until or command.months:
        stated |= command.model_dump(include=_PERIOD)
    return _named(_with_amount(question.but(**stated), command))


def _fresh(request: Request, command: AskOfMarket) -> MarketQuestion:
    name, places, now = command.name or "price", command.places, request.now
    adds_a_place = name == "compare" and len(places) == 1
    if adds_a_place or (not places and command.of in (None, "neighborhoods")):
        places = (*now.places, *places)
    is_of_the_last_home = adds_a_place or (not command.places and name in ("price", "nearby", "compare"))
    inherited = _inherited_home(request, command) if is_of_the_last_home else {}
    return MarketQuestion(name=name, places=places, home=_typical(inherited | command.home))


def _inherited_home(request: Request, command: AskOfMarket) -> Facts:
    if command.home.keys() & {"bedrooms", "property_type"}:  # it names another kind of home
        return {}
    return request.now.market.home if request.now.market else request.now.home


def _varied(request: Request, command: AskOfMarket, last: MarketQuestion) -> MarketQuestion:
    home = last.home | _typical(command.home)
    if "bedrooms" in command.home and "area_m2" not in command.home:
        home.pop("area_m2", None)
    return last.but(name=command.name or last.name, home=home, places=_varied_places(request, command, last))


def _varied_places(request: Request, command: AskOfMarket, last: MarketQuestion) -> tuple[Facts, ...]:
    if last.name not in ("compare", "trend") or len(command.places) != 1:
        return command.places or last.places
    if request.now.asked:  # it says which place the first doubtful one was
        for at, place in enumerate(last.places):
            if _is_doubtful(request, place):
                return (*last.places[:at], *command.places, *last.places[at + 1 :])
    return (*last.places, *command.places) if last.name == "compare" else command.places


def _is_doubtful(request: Request, place: Facts) -> bool:
    try:
        request.appraiser.places.resolve(place.get("state"), place.get("city"), place.get("neighborhood"))
    except AvmError as error:
        return isinstance(error, AmbiguousPlace)
    return False


def _with_amount(question: MarketQuestion, command: AskOfMarket) -> MarketQuestion:
    """The size of a budget or of a price paid tells a sale from a rent."""
    amount = command.amount
    if not amount or question.name not in ("budget", "trend"):
        return question.but(amount=amount or question.amount)
    if command.may_be_thousands and not _may_be_a_rent(amount, question, command):
        amount = in_full(amount)
    if amount < PRICE_BOUNDS[0] and not command.by:
        return question.but(amount=amount, by="rent")
    if question.name == "trend" and amount >= PRICE_BOUNDS[0]:
        return question.but(amount=amount, by="price")
    return question.but(amount=amount)


def _may_be_a_rent(amount: float, question: MarketQuestion, command: AskOfMarket) -> bool:
    """With nothing said of buying, a bare "2.500" is a month's rent, and a bare "650" is thousands."""
    if question.by == "rent":
        return True
    return amount >= 1000 and not (command.by or question.amount)


def _named(question: MarketQuestion) -> MarketQuestion:
    if question.name not in ("rank", "trend"):  # only these range over cities
        question = question.but(of_cities=False, of_capitals=False)
    if question.name == "price" and len(question.places) > 1:
        return question.but(name="compare")
    is_a_city = question.places and not question.places[0].get("neighborhood")
    if question.name == "nearby" and is_a_city:  # it has no neighbours to show
        return question.but(name="rank")
    return question


def _typical(facts: Facts) -> dict[str, Any]:
    return {name: value for name, value in facts.items() if name in TypicalHome.model_fields}
