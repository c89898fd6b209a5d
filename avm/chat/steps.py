"""What an answer offers to do next, and the question that asks for one fact."""

from collections.abc import Iterable

from avm.base.message import Language, Message
from avm.chat.answer import Choice, Question, choice_of
from avm.chat.commands import AskOfHome, AskOfMarket, ChangeFacts, Command, SetOperation
from avm.chat.interpretation import Option
from avm.home.appraisal import Appraisal
from avm.home.facts import FACTS, label
from avm.home.property import FAMILIES
from avm.home.wording import phrase

MOST = 6
# Each one's label, and its command. Commands are made when needed, which shortens the start.
_STEPS: dict[str, tuple[str, type, dict[str, str]]] = {
    "sale": ("step_sale", SetOperation, {"operation": "sale"}),
    "rent": ("step_rent", SetOperation, {"operation": "rent"}),
    "report": ("step_report", AskOfHome, {"topic": "report"}),
    "comparables": ("step_comparables", AskOfHome, {"topic": "send_comparables"}),
    "closing": ("step_closing", AskOfHome, {"topic": "closing"}),
    "nearby": ("step_nearby", AskOfMarket, {"name": "nearby"}),
    "trend": ("step_trend", AskOfMarket, {"name": "trend"}),
    "rank": ("step_rank", AskOfMarket, {"name": "rank"}),
}
OF_PLACES = ("nearby", "trend", "rank")
KEYS = (*_STEPS, *(f"fact:{name}" for name in FACTS))


def label_of(key: str) -> Message:
    if key in _STEPS:
        return Message(_STEPS[key][0])
    return Message("step_fact", fact=Message(FACTS[key.removeprefix("fact:")].words))


def command_of(key: str) -> Command:
    if key not in _STEPS:
        return AskOfHome(topic="give_fact", fact=key.removeprefix("fact:"))
    _, kind, fields = _STEPS[key]
    command: Command = kind(**fields)
    return command


def steps(keys: Iterable[str], language: Language) -> tuple[Choice, ...]:
    return tuple(
        choice_of(Option(label_of(key), (command_of(key),)), language)._replace(key=key) for key in keys
    )


def steps_for(appraisal: Appraisal) -> tuple[Choice, ...]:
    keys = [f"fact:{name}" for name in appraisal.next_facts]
    if appraisal.operation == "rent":
        keys.append("sale")
    elif appraisal.rent:
        keys.append("rent")
    keys += ["report", "comparables"]
    if appraisal.grounding == "listings" and appraisal.property.neighborhood:
        keys.append("nearby")
    if appraisal.as_of != "undated":
        keys.append("trend")
    if appraisal.operation == "sale" and appraisal.basis == "asking":
        keys.append("closing")
    return steps(keys[:MOST], appraisal.language)


def question_for(fact: str) -> Question:
    """Its options are the fact's usual values."""
    usual: dict[object, Message] = {n: phrase(fact, n) for n in FACTS[fact].buttons}
    if fact == "property_type":
        usual = {family: Message(family) for family in FAMILIES}
    options = [Option(words, (ChangeFacts(facts={fact: value}),)) for value, words in usual.items()]
    field = "place" if fact in ("city", "neighborhood") else fact
    return Question(Message("which_fact", fact=label(fact)), field, options)
