"""What an answer offers to do next. Each step's label is also the message that asks for it."""

from avm.base.errors import Doubt
from avm.base.message import Language, Message, say
from avm.chat.answer import Choice
from avm.home.appraisal import Appraisal
from avm.home.facts import FACTS, label
from avm.home.property import FAMILIES
from avm.home.wording import phrase

MOST = 6


def steps_for(appraisal: Appraisal) -> tuple[Choice, ...]:
    language = appraisal.language
    labels = {
        f"fact:{name}": say("step_fact", language, fact=Message(FACTS[name].words))
        for name in appraisal.next_facts
    }
    if appraisal.operation == "rent":
        labels["sale"] = say("step_sale", language)
    elif appraisal.rent:
        labels["rent"] = say("step_rent", language)
    labels["report"] = say("step_report", language)
    labels["comparables"] = say("step_comparables", language)
    if appraisal.grounding == "listings" and appraisal.property.neighborhood:
        labels["nearby"] = say("step_nearby", language)
    if appraisal.as_of != "undated":
        labels["trend"] = say("step_trend", language)
    if appraisal.operation == "sale" and appraisal.basis == "asking":
        labels["closing"] = say("step_closing", language)
    return tuple(Choice(text, text, key) for key, text in labels.items())[:MOST]


def question_for(fact: str, language: Language) -> Doubt:
    """Asks for a fact, with its usual values as the candidates."""
    usual = [phrase(fact, n) for n in FACTS[fact].buttons]
    if fact == "property_type":
        usual = [Message(family) for family in FAMILIES]
    field = "place" if fact in ("city", "neighborhood") else fact
    return Doubt(Message("which_fact", fact=label(fact)), field, [one.text(language) for one in usual])
