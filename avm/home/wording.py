"""A home's facts in words."""

from collections.abc import Mapping
from typing import Any

from avm.base.message import Language, Message, say
from avm.home.facts import BOUNDS, FACTS, GRADES, POINT
from avm.home.vocabulary import TYPES


def phrase(name: str, value: float) -> Message:
    """A number with its fact: "2 bedrooms"."""
    fact = FACTS[name]
    if value == 0 and fact.phrase_for_none:
        return Message(fact.phrase_for_none)
    if value == 1 and fact.phrase_for_one:
        return Message(fact.phrase_for_one)
    return Message(fact.phrase or "fact_and_number", fact=fact.label, n=value)


def describe_facts(facts: Mapping[str, Any], language: Language) -> list[str]:
    parts = []
    if kind := facts.get("property_type"):
        parts.append(say(kind, language) if kind in TYPES else kind)
    for name in BOUNDS:
        if name not in POINT and facts.get(name) is not None:
            parts.append(phrase(name, facts[name]).text(language))
    for name in GRADES:
        if facts.get(name) is not None:
            parts.append(Message(FACTS[name].grades[facts[name]]).text(language))
    for amenity in facts.get("amenities") or ():
        if amenity not in GRADES or facts.get(amenity) is None:  # furniture is named once
            parts.append(say(amenity, language))
    return parts


def describe_place(facts: Mapping[str, Any]) -> str:
    """From narrow to wide."""
    city = " - ".join(filter(None, (facts.get("city"), facts.get("state"))))
    return ", ".join(filter(None, (facts.get("address"), facts.get("neighborhood"), city)))


def describe_home(facts: Mapping[str, Any], language: Language) -> str:
    """One line: the home, then its place."""
    home = ", ".join(describe_facts(facts, language))
    line = " · ".join(filter(None, (home, describe_place(facts))))
    return capitalized(line) or say("nothing_read", language)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
