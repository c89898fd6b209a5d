"""The commands of a message about the conversation's homes, filled from its reading."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from avm.base.folding import fold
from avm.base.message import Message
from avm.chat import cost_commands
from avm.chat.adjustment_commands import adjustments_in, apart_from_reasons
from avm.chat.clients import apart_from_client
from avm.chat.commands import (
    AddComparable,
    Adjust,
    AskOfHome,
    AskOfMarket,
    ChangeFacts,
    Choose,
    Command,
    Decline,
    NewHome,
    PickHome,
    SetOperation,
    SetPrice,
    Undo,
)
from avm.chat.intents import Intent
from avm.chat.number_commands import command_for
from avm.chat.settled_roles import settled_role
from avm.chat.utterance import NAMED, Utterance
from avm.home.priced import PricedHome
from avm.listings.pasted import seen_in
from avm.listings.readers.text import draft_of
from avm.reading.reading import Reading
from avm.reading.titles import lacks_title

# Each label's topic, and the tags that make it another.
_TOPICS: dict[str, tuple[Any, ...]] = {
    "explain_value": ("why",),
    "narrow": ("narrow",),
    "show_comparables": ("comparables", "registered"),
    "send_comparables": ("send_comparables",),
    "report": ("report", "summary"),
}
_STRATEGIES = ("closing", "list_price", "quick_sale", "offer")
_NO_OBSTACLES = ("no_price", "no_asking_price", "placeholder_price", "rent_with_fees")
_TODAY = r"\b(?:hoje|agora|atual\w*|today|now)\b"
_REPORT = r"\b(?:report|relatorio|pdf)\b"
_SUMMARY = r"\b(?:resum|summar|whats|zap|paragra|text|m[ae][ns]sage|sem\b|without\b)"
_SUM_ROLES = ("deal", "price", "paid", "offer")


def told(said: Utterance, intent: Intent) -> list[Command]:
    """A description, a change, an adjustment, or a wish for the value again."""
    commands = stated(said, intent)
    if intent.has("verdict") and not any(isinstance(command, SetPrice) for command in commands):
        return [*commands, AskOfHome(topic="verdict")]
    if intent.name == "repeat" and not commands:
        return [AskOfHome()]
    return commands


def asked(said: Utterance, intent: Intent) -> list[Command]:
    default, *others = _TOPICS[intent.name]
    topic, client = next(filter(intent.has, others), default), None
    if intent.name == "report":
        said, client = apart_from_client(said)
        if re.search(_REPORT, said.plain) and not re.search(_SUMMARY, said.plain):
            topic = "report"
    return [*stated(said, intent), AskOfHome(topic=topic, client=client)]


def rent(said: Utterance, intent: Intent) -> list[Command]:
    commands = [command for command in stated(said, intent) if not isinstance(command, SetOperation)]
    if intent.has("yield"):
        return [*commands, AskOfHome(topic="yield")]
    return [*commands, SetOperation(operation="rent")]


def strategy(said: Utterance, intent: Intent) -> list[Command]:
    topic: Any = intent.likeliest(_STRATEGIES)
    commands = stated(said, intent)
    has_its_own = any(isinstance(one, SetPrice) and one.kind == "offer" for one in commands)
    if topic == "offer" and has_its_own and "?" not in said.text:  # "I'd offer 1.9" is judged
        return commands
    return [*commands, AskOfHome(topic=topic)]


def compared(said: Utterance, intent: Intent) -> list[Command]:
    by: Any = next(filter(intent.has, ("yield", "rent")), "price")
    return [*_whole_home(said, intent), AskOfHome(topic="compare_homes", by=by)]


def costs(said: Utterance, intent: Intent) -> list[Command]:
    question = cost_commands.question(said, intent)
    if said.is_whole_home and said.reading.doubts:
        raise said.reading.doubts[0]
    home = [one for one in _whole_home(said, intent) if cost_commands.agrees(one, question)]
    return [*(home or cost_commands.home_picked(said)), question]


def declined(said: Utterance, intent: Intent) -> list[Command]:
    """A whole home is kept for the next message, unless it came with a date that may be in the future."""
    topic: Any = intent.likeliest(get_args(Decline.model_fields["topic"].annotation))
    decline = Decline(topic=topic) if intent.has(topic) else Decline()
    if "date" in said.reading.facts:
        return [decline]
    if decline.topic == "advice" and said.named_places and not said.has_area:  # "é boa hora em Curitiba?"
        return [Decline(topic="forecast"), AskOfMarket(name="trend", places=said.places)]
    return [*_whole_home(said, intent), decline]


def comparable(said: Utterance, intent: Intent) -> list[Command]:
    price = said.number(*_SUM_ROLES)
    if not (price and price.value):
        return [AskOfHome(topic="send_comparables")]
    facts, is_like = said.reading.facts, intent.has("like")
    home = PricedHome(
        **facts,
        price=price.value,
        operation="rent" if said.reading.operation == "rent" else None,
        basis="sold" if intent.has("sold") else None,
        same_building=intent.has("same_building"),
    )
    return [AddComparable(home=home, is_like_the_home=is_like, may_be_thousands=price.is_bare)]


def picked(said: Utterance, intent: Intent) -> list[Command]:
    if intent.has("change") or (said.position and said.has_area and not said.is_whole_home):
        return stated(said, intent)
    return [
        PickHome(
            position=said.position, facts={} if said.position else names_of_a_home(said) | said.reading.facts
        )
    ]


def undone(said: Utterance, intent: Intent) -> list[Command]:
    return [Undo()]


def chosen(said: Utterance, intent: Intent) -> list[Command]:
    cep = said.conversation.home.get("cep")
    if cep and intent.has("cep_right"):
        return [ChangeFacts(facts={"cep": cep})]
    if cep and intent.has("cep_wrong"):
        return [ChangeFacts(removed=("cep",))]
    if intent.has("whole_city"):
        return [Choose(whole_city=True)]
    if said.position:
        return [Choose(position=said.position)]
    answer = intent.likeliest(("yes", "no"))
    return [Choose(agrees=answer == "yes")] if intent.has(answer) else []


def stated(said: Utterance, intent: Intent) -> list[Command]:
    """Which home the message is of, and all that it states of it."""
    adjustments = adjustments_in(said, intent)
    return [
        *_facts(said, intent, apart_from_reasons(said, adjustments)),
        *_operation(said, intent),
        *_sums(said, intent),
        *(Adjust(adjustment=one) for one in adjustments),
    ]


def starts_anew(said: Utterance, intent: Intent) -> bool:
    last, is_called_new = said.conversation, intent.name == "new_home" or intent.has("new_home")
    if _is_an_ad_with_a_price(said):  # it is data, and changes no home that is kept
        return True
    if _picks(said, intent):
        return False
    if said.is_whole_home:
        return is_called_new or not last.home or said.reading.starts_anew(last.home)
    is_of_its_lot = bool(last.home) and said.reading.facts.keys() == {"lot_m2"}  # a lot alone is no home
    return is_called_new and not (is_of_its_lot or _answers_our_question(said))


def _answers_our_question(said: Utterance) -> bool:
    """While the home lacks a fact, a message does, unless it names another home."""
    last = said.conversation
    names_another = said.has_place and "property_type" in said.reading.facts
    return bool(last.is_incomplete and last.home) and not names_another


def _is_an_ad_with_a_price(said: Utterance) -> bool:
    """A few typed lines of facts may correct the home, and an ad may answer our question about it."""
    has_a_price = bool(said.reading.price or said.reading.rent)
    return said.is_ad and has_a_price and not said.conversation.is_incomplete


def unseen(said: Utterance) -> tuple[Message, ...]:
    """What the model cannot see, unless it is the reason for the user's own adjustment."""
    is_a_reason = said.signed_adjustments or said.number("adjustment")
    return () if is_a_reason else said.reading.unseen


def _whole_home(said: Utterance, intent: Intent) -> list[Command]:
    return stated(said, intent) if said.is_whole_home else []


def _picks(said: Utterance, intent: Intent) -> bool:
    if intent.name == "pick_home":
        return True
    if len(said.conversation.homes) < 2 or said.is_whole_home:
        return False
    is_named = intent.has("pick_home") and bool(said.position or names_of_a_home(said))
    return is_named or any(number.role == "position" for number in said.reading.numbers)


def names_of_a_home(said: Utterance) -> dict[str, Any]:
    """By these, one home is told from the others: "a casa", "o de Moema"."""
    facts = next(iter(said.places), {}) | said.reading.facts
    return {name: value for name, value in facts.items() if value and name in (*NAMED, "property_type")}


def _facts(said: Utterance, intent: Intent, reading: Reading) -> Iterator[Command]:
    untitled = lacks_title(fold(said.text))
    if starts_anew(said, intent):
        yield NewHome(facts=reading.facts, lacks_title=untitled)
        return
    facts, dropped = reading.facts, (*reading.removed, *reading.without)
    if _picks(said, intent):
        names = {} if said.position else names_of_a_home(said)
        yield PickHome(position=said.position, facts=names)
        facts = {name: value for name, value in facts.items() if name not in names}
    if "date" in said.conversation.home and re.search(_TODAY, said.plain):
        dropped = (*dropped, "date")
    if any((facts, reading.changes, dropped, untitled, unseen(said))):
        yield ChangeFacts(
            facts=facts,
            by=reading.changes,
            removed=dropped,
            supposing=intent.has("suppose"),
            lacks_title=untitled or None,
        )


def _operation(said: Utterance, intent: Intent) -> Iterator[Command]:
    reading = said.reading
    if reading.price or reading.rent:  # the sum carries its own
        return
    now = None if starts_anew(said, intent) else said.conversation.operation
    if intent.name == "repeat" and intent.has("sale"):
        yield SetOperation(operation="sale")
    elif intent.has("ask_rent"):
        yield SetOperation(operation="rent")
    elif reading.operation in ("sale", "rent") and reading.operation != (now or "sale"):
        yield SetOperation(operation=reading.operation)


def _sums(said: Utterance, intent: Intent) -> Iterator[Command]:
    reading = said.reading
    roles = {number.role for number in reading.numbers}
    kind: Any = "offer" if "offer" in roles and "price" not in roles else "asking"
    if reading.rent:
        fees = reading.rent_includes_fees
        yield SetPrice(amount=reading.rent, operation="rent", includes_fees=fees, obstacle=_obstacle(said))
    if reading.price:
        yield SetPrice(amount=reading.price, operation="sale", kind=kind, obstacle=_obstacle(said))
    yield from _further_numbers(said, intent)


def _further_numbers(said: Utterance, intent: Intent) -> Iterator[Command]:
    """Those that the reading holds as no fact, price or rent."""
    wanted, is_new = _further_roles(said, intent), starts_anew(said, intent)
    for number in said.reading.numbers:
        role = number.role if is_new else settled_role(number, said, intent)
        command = command_for(role, number, said) if role else None
        if isinstance(command, ChangeFacts) and (role in wanted or not (number.role or said.reading.doubts)):
            yield command.model_copy(update={"supposing": intent.has("suppose")})
        elif command and role in wanted:
            yield command


def _further_roles(said: Utterance, intent: Intent) -> tuple[str, ...]:
    """Those of the sums that count beside the reading's own price and rent."""
    if starts_anew(said, intent):  # an ad's "baixou 50 mil" is already in its price
        return ("paid",)
    if said.reading.price or said.reading.rent or said.reading.doubts:
        return ("paid", "opinion")
    # "Baixou pra 570" is a price, though only the home's value can tell how much.
    return ("paid", "opinion", "price_drop", "price_rise", "price", "offer")


def _obstacle(said: Utterance) -> str | None:
    """The text itself may show that its price is not the whole one."""
    obstacle = seen_in(draft_of(said.reading, said.text)).listing.obstacle
    return None if obstacle in _NO_OBSTACLES else obstacle
