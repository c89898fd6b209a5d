"""A chat API's reply as commands. One fault refuses all of it, and any text in it is dropped unread."""

import datetime
import json
from typing import Any, cast

from avm.base.errors import AvmError
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.chat import commands
from avm.chat.interpretation import Interpretation
from avm.chat.language_model_checks import RefusedReply, Wording
from avm.chat.language_model_tools import COMMANDS, PLACE_NAMES, parameters_of
from avm.chat.links import addresses_in
from avm.chat.periods import period_in
from avm.home.facts import PLACE_FACTS, PRICE_BOUNDS, ROOMS
from avm.listings.obstacles import obstacle_of
from avm.reading.free_text import NamedPlace
from avm.reading.titles import lacks_title

MOST_COMMANDS = 6
_QUESTIONS = {"ask_of_home", "ask_of_costs", "ask_of_market", "ask_of_model", "decline"}


def interpretation_of(reply: bytes, wording: Wording, named: list[NamedPlace]) -> Interpretation:
    """`named` has the message's places as the reader found them. Raises `RefusedReply`."""
    try:
        calls = json.loads(reply)["choices"][0]["message"].get("tool_calls") or []
        if not 0 < len(calls) <= MOST_COMMANDS:
            raise RefusedReply("no command, or too many")
        found = tuple(_command(call["function"], wording, named) for call in calls)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, AvmError):
        raise RefusedReply("a malformed reply") from None
    if _may_be_an_ad(wording) and not _keeps_what_is_stored(found):
        raise RefusedReply("what may be an ad can only give a new home")
    return Interpretation(found, notes=_notes(wording), unseen=wording.reading.unseen)


def _command(call: dict[str, Any], wording: Wording, named: list[NamedPlace]) -> commands.Command:
    name, arguments = call["name"], call.get("arguments") or {}
    if name not in COMMANDS:
        raise RefusedReply("an unknown command")
    if isinstance(arguments, str):
        arguments = json.loads(arguments)
    fields = _placed(wording.checked(arguments, parameters_of(name), name), named)
    if "may_be_thousands" in COMMANDS[name].model_fields:
        amount = fields.get("amount") or fields.get("home", {}).get("price")
        fields["may_be_thousands"] = wording.came_bare(amount)
    return _completed(cast(commands.Command, COMMANDS[name].model_validate(fields)), wording)


def _placed(value: Any, named: list[NamedPlace]) -> Any:
    """The reader knows that "e em Pinheiros?" is in the last home's city, which the model is not told."""
    if isinstance(value, list):
        return tuple(_placed(item, named) for item in value)
    if not isinstance(value, dict):
        return value
    fields = {name: _placed(item, named) for name, item in value.items()}
    given = {name: words(fields[name]) for name in PLACE_NAMES if name in fields}
    for place in named if given else ():
        known = {name: place.facts[name] for name in PLACE_NAMES if place.facts.get(name)}
        is_the_same = all(words(known.get(name) or "") == text for name, text in given.items())
        if is_the_same and ("neighborhood" in known) == ("neighborhood" in given):
            return known | fields
    return fields


def _completed(command: commands.Command, wording: Wording) -> commands.Command:
    """With what the product reads from the message itself."""
    date = wording.reading.facts.get("date")
    match command:
        case commands.AskOfMarket() if any(period := period_in(wording.text, datetime.date.today())):
            wording.used.update(one for one in wording.reading.numbers if one.role == "period")
            return command.model_copy(update=period._asdict())
        case commands.NewHome() | commands.ChangeFacts() if date:
            return command.model_copy(update={"facts": command.facts | {"date": date}})
        case commands.SetPrice(kind="asking"):
            return command.model_copy(update={"obstacle": _obstacle(command, wording.text)})
        case commands.ReadListing(url=None):
            raise RefusedReply("a listing with no link")
    return command


def _obstacle(price: commands.SetPrice, text: str) -> str | None:
    amount = price.amount
    if price.may_be_thousands and price.operation != "rent" and amount < PRICE_BOUNDS[0]:
        amount *= 1000
    operation = price.operation or ("rent" if amount < PRICE_BOUNDS[0] else "sale")
    return obstacle_of("", text, amount, operation, ())


def _may_be_an_ad(wording: Wording) -> bool:
    """A short ad looks like a typed description: it has a link, or two of a size, a place and a price."""
    reading = wording.reading
    signs = [
        reading.facts.keys() & {"area_m2", *ROOMS},
        reading.facts.keys() & set(PLACE_FACTS),
        reading.money,
    ]
    return bool(addresses_in(wording.text)) or len([sign for sign in signs if sign]) >= 2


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


def _notes(wording: Wording) -> tuple[Message, ...]:
    notes = []
    if lacks_title(fold(wording.text)):
        notes.append(Message("valued_as_titled"))
    if unused := wording.unused():
        notes.append(Message("not_used", said=unused))
    return tuple(notes)
