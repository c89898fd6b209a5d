"""A chat API's reply as commands. One fault refuses all of it, and any text in it is dropped unread."""

import datetime
import json
from typing import Any, cast

from avm.base.errors import AvmError
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.chat import commands
from avm.chat.home_commands import unseen
from avm.chat.intents import intents_of
from avm.chat.interpretation import Interpretation
from avm.chat.language_model_checks import RefusedReply, Wording
from avm.chat.language_model_tools import COMMANDS, parameters_of
from avm.chat.links import addresses_in
from avm.chat.model_commands import glossary
from avm.chat.periods import Period, period_in
from avm.chat.utterance import NAMED, Utterance
from avm.home.facts import PLACE_FACTS, PRICE_BOUNDS, ROOMS
from avm.reading.free_text import NamedPlace
from avm.reading.obstacles import obstacle_of
from avm.reading.titles import lacks_title

MOST_COMMANDS = 6
_QUESTIONS = {"ask_of_home", "ask_of_costs", "ask_of_market", "ask_of_model", "decline"}


def interpretation_of(reply: bytes, said: Utterance) -> Interpretation:
    """Raises `RefusedReply`."""
    wording = Wording(said)
    try:
        calls = json.loads(reply)["choices"][0]["message"].get("tool_calls") or []
        if not 0 < len(calls) <= MOST_COMMANDS:
            raise RefusedReply("no command, or too many")
        found = tuple(_command(call["function"], wording) for call in calls)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, AvmError):
        raise RefusedReply("a malformed reply") from None
    if _may_be_an_ad(said) and not _keeps_what_is_stored(found):
        raise RefusedReply("what may be an ad can only give a new home")
    unused = wording.unused()
    notes = (Message("not_used", said=unused),) if unused else ()
    return Interpretation(found, notes=notes, unseen=unseen(said))


def _command(call: dict[str, Any], wording: Wording) -> commands.Command:
    name, arguments = call["name"], call.get("arguments") or {}
    if name not in COMMANDS:
        raise RefusedReply("an unknown command")
    if isinstance(arguments, str):
        arguments = json.loads(arguments)
    fields = _placed(wording.checked(arguments, parameters_of(name), name), wording.said.named_places)
    if "may_be_thousands" in COMMANDS[name].model_fields:
        amount = fields.get("amount") or fields.get("home", {}).get("price")
        fields["may_be_thousands"] = wording.came_bare(amount)
    command = cast(commands.Command, COMMANDS[name].model_validate(fields))
    _check_whole(command, wording.said)
    return _completed(command, wording)


def _placed(value: Any, named: list[NamedPlace]) -> Any:
    """The reader knows that "e em Pinheiros?" is in the last home's city, which the model is not told."""
    if isinstance(value, list):
        return tuple(_placed(item, named) for item in value)
    if not isinstance(value, dict):
        return value
    fields = {name: _placed(item, named) for name, item in value.items()}
    place = next((one for one in named if _is_meant(one, fields)), None)
    return _names_in(place.facts) | fields if place else fields


def _is_meant(place: NamedPlace, fields: commands.Facts) -> bool:
    given, known = _names_in(fields), _names_in(place.facts)
    if not given or ("neighborhood" in known) != ("neighborhood" in given):
        return False
    return all(words(text) == words(known.get(name, "")) for name, text in given.items())


def _names_in(facts: commands.Facts) -> dict[str, str]:
    return {name: facts[name] for name in NAMED if facts.get(name)}


def _completed(command: commands.Command, wording: Wording) -> commands.Command:
    """With what the product reads from the message itself."""
    said = wording.said
    match command:
        case commands.NewHome() | commands.ChangeFacts():
            return command.model_copy(update=_date_and_title(command.facts, said))
        case commands.SetPrice(kind="asking"):
            return command.model_copy(update={"obstacle": _obstacle(command, said.text)})
        case commands.AskOfMarket(name="trend" | None):
            wording.used.update(one for one in said.reading.numbers if one.role == "period")
            return command.model_copy(update=_period(command, said)._asdict())
        case commands.AskOfModel(topic="glossary"):
            wording.used.update(said.reading.numbers)  # "dentro de 10%"
            return glossary(said, intents_of(said)[0])[0]
    return command


def _check_whole(command: commands.Command, said: Utterance) -> None:
    """What a schema cannot say."""
    match command:
        case commands.ReadListing(url=None):
            raise RefusedReply("a listing with no link")
        case commands.AddComparable(home=home) if not home.price:
            raise RefusedReply("a comparable with no price")
        case commands.AskOfHome(topic="give_fact", fact=None):
            raise RefusedReply("no fact is named")
        case commands.Adjust(adjustment=given) if said.signed_adjustments:
            signed = [(one.percent, one.amount) for one in said.signed_adjustments]
            if (given.percent, given.amount) not in signed:
                raise RefusedReply("an adjustment without the user's own sign")


def _date_and_title(facts: commands.Facts, said: Utterance) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if date := said.reading.facts.get("date"):
        found["facts"] = facts | {"date": date}
    if lacks_title(fold(said.text)):
        found["lacks_title"] = True
    return found


def _period(question: commands.AskOfMarket, said: Utterance) -> Period:
    period = period_in(said.reading, datetime.date.today())
    if question.amount and period.until:  # it was paid in that year, and is wanted today
        return Period(since=period.until[:4])
    return period if any(period) else Period(months=question.months)


def _obstacle(price: commands.SetPrice, text: str) -> str | None:
    amount = price.amount
    if price.may_be_thousands and price.operation != "rent" and amount < PRICE_BOUNDS[0]:
        amount *= 1000
    operation = price.operation or ("rent" if amount < PRICE_BOUNDS[0] else "sale")
    return obstacle_of("", text, amount, operation, ())


def _may_be_an_ad(said: Utterance) -> bool:
    """A short ad looks like a typed description: it has a link, or two of a size, a place and a price."""
    reading = said.reading
    signs = [
        reading.facts.keys() & {"area_m2", *ROOMS},
        reading.facts.keys() & set(PLACE_FACTS),
        reading.money,
    ]
    return bool(addresses_in(said.text)) or len([sign for sign in signs if sign]) >= 2


def _keeps_what_is_stored(found: tuple[commands.Command, ...]) -> bool:
    """Whether they only ask, or bring new homes and give those their prices."""
    has_a_new_home = False
    for command in found:
        match command:
            case commands.NewHome() | commands.ReadListing(as_comparable=False):
                has_a_new_home = True
            case commands.SetPrice() | commands.SetOperation() if has_a_new_home:
                pass
            case _ if command.do not in _QUESTIONS:
                return False
    return True
