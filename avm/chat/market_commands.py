"""The command of a question about places, with its places, home, order, sum and period."""

import datetime
import re
from typing import Any

from avm.base.errors import NotCovered
from avm.base.message import Message
from avm.chat.commands import AskOfMarket, Command, Facts, NewHome
from avm.chat.intents import Intent, is_known
from avm.chat.periods import Period, period_in
from avm.chat.utterance import Utterance
from avm.home.facts import PLACE_FACTS
from avm.places.gazetteer import state_code
from avm.reading.figures import Number
from avm.reading.terms import split
from avm.valuation.markets import Order

_AFTER_A_LINKING_WORD = r"(?i)\b(em|in|n[oa]|d[eoa]|of|com|with|ou|or|e|and) (?=([^\W\d]+(?: [^\W\d]+){0,3}))"
_REGIONS = r"\b(?:norte|nordeste|sul|sudeste|centro oeste|litoral|(?:north|south)(?:east)?|coast)\b"
_CONDITION = r"(?i)\b(?:com|sem|perto|pr[oó]xim\w+|frente|with|without|near|close to)\b[^,.?!]*"
_NEIGHBORHOODS = r"\b(?:bairros?|neighbou?rhoods?)\b"
_SUM_ROLES = {
    "price": ("per_m2",),
    "budget": ("budget", "price", "offer"),
    "trend": ("paid", "price"),
}


def market(said: Utterance, intent: Intent) -> list[Command]:
    _check_doubts(said, intent)
    last = said.conversation.market
    varies = intent.name == "market_vary"
    name: Any = last.name if last and varies else intent.name.removeprefix("market_")
    amount = said.number(*_SUM_ROLES.get(name, ()))
    of = _ranked(said, intent) if name in ("rank", "trend") else None
    question = AskOfMarket(
        name=None if varies else name,
        varies=varies,
        places=_state_ranked(said, name) if of in ("cities", "capitals") else places_in(said),
        home=_home(said, name),
        by=_order(intent, varies),
        lowest_first=_is_lowest_first(intent),
        of=of,
        limit=_limit(said),
        amount=amount.value if amount else None,
        may_be_thousands=bool(amount and amount.is_bare),
        **(_period(said, amount) if name == "trend" else Period())._asdict(),
    )
    return [*_home_bought(said), question] if name == "trend" else [question]


def _home_bought(said: Utterance) -> list[Command]:
    """The date is the purchase's, and the home is wanted as of today."""
    if not said.is_whole_home or said.reading.doubts:
        return []
    return [NewHome(facts=_without(said.reading.facts, "date"))]


def places_in(said: Utterance) -> tuple[Facts, ...]:
    """A word that was not understood may be a place, and the last one must not stand in for it."""
    is_compared = re.search(r"\b(?:ou|or|vs|versus|compar\w+)\b", said.plain) and len(said.places) == 1
    if (is_compared or not said.places) and (name := _unknown_name(said)):
        return (*said.places, {"neighborhood": name})
    return said.places


def uncounted(said: Utterance) -> tuple[Message, ...]:
    """A condition that the answer does not meet must not pass as met: "perto da praia"."""
    text = said.reading.text
    for place in said.named_places:
        text = text.replace(place.text, ",")
    conditions = [one[0].strip() for one in re.finditer(_CONDITION, text)]
    unmet = [re.sub(r" (?:em|n[oa]|in)$", "", one) for one in conditions if _names_something_else(one)]
    unused = unmet or said.reading.unseen
    return (Message("not_counted", said=[*unused][:3]),) if unused else ()


def _names_something_else(condition: str) -> bool:
    terms = split(condition)
    if any(term.tag in ("landmark", "shop") for term in terms):
        return True
    return any(term.tag == "word" and not is_known(term.plain) for term in terms)


def _unknown_name(said: Utterance) -> str | None:
    text = said.reading.text
    for found in re.finditer(_AFTER_A_LINKING_WORD, text):
        name = [word for word in found[2].split() if _is_unknown(word, said)]
        if not name or not found[2].startswith(name[0]):
            continue
        ends = not text[found.end(2) :].strip(" ?!.") and len(found[2].split()) < 3
        if name[0][0].isupper() or (ends and found[1].lower() in ("em", "in", "no", "na", "de")):
            return " ".join(name)
    return None


def _is_unknown(word: str, said: Utterance) -> bool:
    is_of_a_place = any(word in place.text for place in said.named_places)
    return not (is_of_a_place or is_known(word)) and all(term.tag == "word" for term in split(word))


def _check_doubts(said: Utterance, intent: Intent) -> None:
    """Several places are no doubt here. A place abroad is one, and so is an area that would be used."""
    for doubt in said.reading.doubts:
        is_of_the_area = getattr(doubt, "field", None) == "area_m2" and intent.name != "market_trend"
        if is_of_the_area or isinstance(doubt, NotCovered):
            raise doubt


def _home(said: Utterance, name: str) -> Facts:
    return {} if name == "trend" else _without(said.reading.facts, *PLACE_FACTS)


def _without(facts: Facts, *names: str) -> Facts:
    return {name: value for name, value in facts.items() if name not in names}


def _order(intent: Intent, varies: bool) -> Order | None:
    if intent.has("yield"):
        return "yield"
    if intent.has("rent"):
        return "rent"
    return "price" if varies and intent.has("sale") else None


def _is_lowest_first(intent: Intent) -> bool | None:
    if intent.has("lowest"):
        return True
    return False if intent.has("highest") else None


def _ranked(said: Utterance, intent: Intent) -> Any:
    if re.search(_NEIGHBORHOODS, said.plain):
        is_ranked = intent.name == "market_rank" or re.search(r"\b(?:mais|most|menos|least)\b", said.plain)
        return "neighborhoods" if is_ranked else None
    if any(place.facts["city"] or place.facts["neighborhood"] for place in said.named_places):
        return None
    return next(filter(intent.has, ("capitals", "cities")), None)


def _state_ranked(said: Utterance, name: str) -> tuple[Facts, ...]:
    """Where the cities are to be from. All of Brazil must not stand in for a part of it."""
    state = _state_in(said.plain)
    places = tuple(dict(place.facts) for place in said.named_places) or (({"state": state},) if state else ())
    if not places and re.search(_REGIONS, said.plain):
        raise NotCovered(Message("no_regions"), "question")
    if places and name == "trend":
        raise NotCovered(Message("no_trends_by_state"), "question")
    return places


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


def _limit(said: Utterance) -> int | None:
    for number in said.reading.numbers:
        is_led = re.search(r"(?i)\b(?:top|os|as|the) ?$", said.reading.text[: number.span[0]])
        counts_places = re.match("bairros|cidades|neighbo|cities|cheapest", said.words_after(number))
        if number.is_bare and 1 <= number.value < 100 and (is_led or counts_places):
            return int(number.value)
    return None


def _period(said: Utterance, paid: Number | None) -> Period:
    when = said.reading.since or said.reading.facts.get("date")
    if paid and when:
        return Period(since=when)
    period = period_in(said.reading, datetime.date.today())
    if paid and period.until:  # it was paid in that year, and is wanted today
        return Period(since=period.until[:4])
    return period
