"""`query_market`: flat arguments to one of the core's questions about places."""

from avm import Appraiser, InputError, Markets, TypicalHome, chat
from avm_mcp import arguments, results
from avm_mcp.results import Reply

_HOME = {"property_type", "area_m2", "bedrooms", "parking"}
# An argument that a question would pass over in silence is refused.
_TAKES = {
    "price": _HOME,
    "rank": _HOME | {"by", "lowest_first"},
    "compare": _HOME,
    "nearby": _HOME,
    "budget": _HOME | {"amount"},
    "trend": {"amount", "since", "until", "months", "lowest_first"},
    "closing": {"amount"},
}
_NOT_FOR_ALL = set().union(*_TAKES.values())


def query_market(appraiser: Appraiser, asked: arguments.QueryMarket) -> Reply:
    given = asked.model_dump(exclude_defaults=True)
    if unused := [name for name in given if name in _NOT_FOR_ALL - _TAKES[asked.question]]:
        raise InputError(f'The question "{asked.question}" takes no {", ".join(unused)}. Call again without.')
    result = _result(Markets(appraiser), asked)
    answer = chat.market_answer(result, asked.spoken, rent_first=asked.operation == "rent")
    image = answer.attachments[0].make() if asked.chart and answer.attachments else None
    return Reply(results.MarketAnswer.of(result, answer.card), answer.card, image)


def _result(markets: Markets, asked: arguments.QueryMarket) -> results.FromCore:
    places = [place for place in (asked.place, *(asked.places or ())) if place]
    if asked.question == "trend":
        return _trends(markets, places, asked)
    if asked.question != "closing":
        return _like_for_like(markets, places, asked)
    if asked.operation == "rent":
        raise InputError("The survey of discounts is of sales. None is known for rents.")
    return markets.closing(asked.amount)


def _like_for_like(markets: Markets, places: list[str], asked: arguments.QueryMarket) -> results.FromCore:
    home, operation = TypicalHome(**asked.model_dump(include=_HOME)), asked.operation or "sale"
    if asked.question == "compare":
        return markets.compare(places, home)
    if asked.question == "rank":
        by = asked.by or ("rent" if operation == "rent" else "price")
        return markets.rank(_one(places) if places else None, by, asked.lowest_first, home, asked.limit)
    if asked.question == "budget":
        if asked.amount is None:
            raise InputError('Give the budget in "amount", in reais.')
        return markets.budget(asked.amount, _one(places), operation, home, asked.limit)
    if asked.question == "nearby":
        return markets.nearby(_one(places), home, asked.limit)
    return markets.price(_one(places), home)


def _trends(markets: Markets, places: list[str], asked: arguments.QueryMarket) -> results.FromCore:
    period, operation = asked.model_dump(include={"since", "until", "months"}), asked.operation or "sale"
    if len(places) == 1 or asked.amount:
        return markets.trend(_one(places), operation, paid=asked.amount, **period)
    return markets.trends(
        places or None, operation, lowest_first=asked.lowest_first, limit=asked.limit, **period
    )


def _one(places: list[str]) -> str:
    if len(set(places)) != 1:
        raise InputError('Give one "place". For several, use the question "compare".')
    return places[0]
