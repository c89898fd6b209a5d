"""From a message to a question about places, with its places, home, order, sum and period."""

import datetime
import re
from typing import Any

from avm.base.errors import AmbiguousPlace, AvmError, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.chat import cues
from avm.chat.conversation import MarketQuestion
from avm.chat.periods import period_in
from avm.chat.turn import NAMED, Turn
from avm.home.facts import PRICE_BOUNDS
from avm.places.gazetteer import state_code
from avm.valuation.markets import Order, TypicalHome

MOST_ROWS = 30
_AFTER_A_LINKING_WORD = r"(?i)\b(em|in|n[oa]|d[eoa]|of|com|with|ou|or|e|and) (?=([^\W\d]+(?: [^\W\d]+){0,3}))"
_REGIONS = r"\b(?:norte|nordeste|sul|sudeste|centro oeste|litoral|(?:north|south)(?:east)?|coast)\b"
_SO_MANY = (
    r"\b(?:top|os|as|the) (\d\d?)\b(?! (?:quarto|dorm|bed|m2|mes|ano|month|year))|"
    r"\b(\d\d?) (?:bairros|cidades|neighbou?rhoods|cities|cheapest)"
)


def price(turn: Turn) -> MarketQuestion:
    return _question("price", turn)


def nearby(turn: Turn) -> MarketQuestion:
    """A whole city has no neighbours to show, so its neighbourhoods are ranked."""
    question = _question("nearby", turn)
    is_a_city = question.places and not question.places[0].get("neighborhood")
    return _question("rank", turn) if is_a_city else question


def compare(turn: Turn) -> MarketQuestion:
    question = _question("compare", turn)
    if len(turn.places) > 1:
        return question.model_copy(update={"home": _home(turn, of_the_last=turn.says("what_if"))})
    if name := unknown_place(turn):
        return question.model_copy(update={"places": (*turn.places, {"neighborhood": name})})
    places = (*turn.places_in_context, *turn.places)
    return question.model_copy(update={"places": places, "home": _home(turn, of_the_last=True)})


def rank(turn: Turn) -> MarketQuestion:
    of_cities = turn.says("cities") and not re.search(
        r"\b(?:bairros?|neighbou?rhoods?|[dn]a cidade|the city)\b", turn.plain
    )
    question = _question("rank", turn)
    if of_cities:
        return question.model_copy(update={"of_cities": True, "places": _state_ranked(turn)})
    return question


def _state_ranked(turn: Turn) -> tuple[dict[str, Any], ...]:
    """Where the cities are to be from. All of Brazil must not stand in for a part of it."""
    if turn.places:
        return turn.places
    state = _state_in(turn.plain)
    if not state and re.search(_REGIONS, turn.plain):
        raise NotCovered(Message("no_regions"), "question")
    return ({"state": state},) if state else ()


def _state_in(plain: str) -> str | None:
    """The longest name wins, so that Mato Grosso do Sul is not Mato Grosso."""
    for found in re.finditer(r"\b(?:d[eoa]|em|n[oa]|in|of) (?=((?:\w+ ?){1,4}))", plain):
        said = found[1].split()
        names = [" ".join(said[:size]) for size in range(len(said), 0, -1)]
        if said[1:] and said[0] in ("se", "to", "para"):  # "de se morar" names no state
            continue
        if state := next(filter(None, map(state_code, names)), None):
            return state
    return None


def budget(turn: Turn) -> MarketQuestion:
    last = turn.conversation.market
    if last and last.name == "budget" and (turn.says("what_if") or turn.conversation.asked):
        return varied(turn)
    question = _question("budget", turn)
    is_a_rent = bool(turn.amount and turn.amount < PRICE_BOUNDS[0] and not turn.says("sale"))
    by = "rent" if is_a_rent or question.by == "rent" else "price"
    return question.model_copy(update={"amount": turn.amount, "by": by})


def trend(turn: Turn) -> MarketQuestion:
    reading = turn.reading
    paid = reading.money.get("paid") or (turn.amount if turn.says("bought") else None)
    period = _period(turn, paid)
    of_cities = turn.says("cities") and turn.says("extreme") and not turn.says("neighborhoods")
    question = _question("trend", turn)
    by = "rent" if question.by == "rent" and not (paid and paid >= PRICE_BOUNDS[0]) else "price"
    places = _state_ranked(turn) if of_cities else question.places
    if of_cities and len(places) == 1 and not places[0].get("city"):
        raise NotCovered(Message("no_trends_by_state"), "question")
    return question.model_copy(
        update={"amount": paid, "by": by, "of_cities": of_cities, "places": places, **period}
    )


def varied(turn: Turn) -> MarketQuestion:
    """The last question, with what this message names."""
    last = turn.conversation.market
    assert last
    changes: dict[str, Any] = {"home": last.home | _home(turn)}
    if "bedrooms" in turn.reading.facts and not turn.has_area:
        changes["home"].pop("area_m2", None)
    if turn.places:
        changes["places"] = _varied_places(turn, last)
    if turn.says("rent", "sale", "yield", "by_price"):
        keeps_order = last.by != "price" and not turn.says("rent", "sale", "yield")
        changes["by"] = last.by if keeps_order else _order(turn)
    if turn.says("by_price", "extreme"):
        changes["lowest_first"] = _is_lowest_first(turn)
    changes["amount"] = turn.amount or last.amount
    if last.name == "trend" and any((period := _period(turn, changes["amount"])).values()):
        changes |= period
    if last.name == "price" and len(turn.places) > 1:
        changes["name"] = "compare"
    return last.model_copy(update=changes)


def _varied_places(turn: Turn, last: MarketQuestion) -> tuple[dict[str, Any], ...]:
    if last.name not in ("compare", "trend") or len(turn.places) > 1:
        return turn.places
    if turn.conversation.asked:  # it says which place the first doubtful one was
        for at, place in enumerate(last.places):
            if _is_doubtful(turn, place):
                return (*last.places[:at], *turn.places, *last.places[at + 1 :])
    return (*last.places, *turn.places) if last.name == "compare" else turn.places


def _is_doubtful(turn: Turn, place: dict[str, Any]) -> bool:
    try:
        turn.appraiser.places.resolve(place.get("state"), place.get("city"), place.get("neighborhood"))
    except AvmError as error:
        return isinstance(error, AmbiguousPlace)
    return False


def _question(name: Any, turn: Turn) -> MarketQuestion:
    # A word that was not understood may be a place, and the last one must not stand in for it.
    unknown = ({"neighborhood": place},) if (place := unknown_place(turn)) else ()
    inherits = not (turn.places or unknown)
    count = re.search(_SO_MANY, turn.plain)
    return MarketQuestion(
        name=name,
        places=turn.places or _stated_place(turn) or unknown or turn.places_in_context,
        home=_home(turn, of_the_last=inherits and name in ("price", "nearby")),
        by=_order(turn),
        of_capitals=turn.says("capitals"),
        lowest_first=_is_lowest_first(turn),
        limit=min(int(count[1] or count[2]) or 10, MOST_ROWS) if count else 10,
    )


def unknown_place(turn: Turn) -> str | None:
    """The name after "em" or "in", if it is of no known place."""
    for found in re.finditer(_AFTER_A_LINKING_WORD, turn.text):
        name = found[2].split()
        is_last = not turn.text[found.end(2) :].strip(" ?!.")
        is_placed = is_last and len(name) < 3 and found[1].lower() in ("em", "in", "no", "na", "de")
        if words(name[0]) in turn.strays and (name[0][0].isupper() or is_placed):
            return " ".join(word for word in name if words(word) in turn.strays)
    return None


def _stated_place(turn: Turn) -> tuple[dict[str, Any], ...]:
    """That of an ad, whose names are not read one by one."""
    place = {name: turn.reading.facts[name] for name in NAMED if name in turn.reading.facts}
    return (place,) if place else ()


def _home(turn: Turn, of_the_last: bool = False) -> dict[str, Any]:
    last, stated = turn.conversation, turn.reading.facts
    inherited = (last.market.home if last.market else last.home) if of_the_last else {}
    if {"bedrooms", "property_type"} & set(stated):
        inherited = {}
    return {name: value for name, value in (inherited | stated).items() if name in TypicalHome.model_fields}


def _is_lowest_first(turn: Turn) -> bool:
    """In "do mais caro ao mais barato", the first named comes first."""
    lowest, highest = (cues.pattern(name).search(turn.plain) for name in ("lowest", "highest"))
    return bool(lowest and not (highest and highest.start() < lowest.start()))


def _order(turn: Turn) -> Order:
    return "yield" if turn.says("yield") else "rent" if turn.says("rent") else "price"


def _period(turn: Turn, paid: float | None) -> dict[str, Any]:
    today = datetime.date.today()
    when = turn.reading.since or turn.reading.facts.get("date")
    if paid and when:
        return {"since": when, "until": None, "months": None}
    period = period_in(turn.text, today)
    if paid and period.until:  # it was paid in that year, and is wanted today
        return {"since": period.until[:4], "until": None, "months": None}
    return period._asdict()
