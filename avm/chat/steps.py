"""What an answer offers to do next. Each step's label is also the message that asks for it."""

from avm.base.message import Message, say
from avm.chat.answer import Choice
from avm.home.appraisal import Appraisal
from avm.home.facts import FACTS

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
    return tuple(Choice(label, label, key) for key, label in labels.items())[:MOST]
