"""A home's facts in words."""

from collections.abc import Mapping
from typing import Any

from avm.language.message import Language, Message, say
from avm.language.vocabulary import TYPES
from avm.property import COUNTS

_ORDER = ("property_type", "area_m2", *COUNTS, "age", "condo_fee", "iptu", "amenities")


def describe_facts(facts: Mapping[str, Any], language: Language) -> list[str]:
    parts = []
    for name in _ORDER:
        value = facts.get(name)
        if value is None or value == ():
            continue
        if name == "property_type":
            parts.append(say(value, language) if value in TYPES else value)
        elif name == "amenities":
            parts += [say(amenity, language) for amenity in value]
        else:
            one = name in ("bedrooms", "suites", "bathrooms", "parking", "age") and value == 1
            parts.append(say(f"{'one' if one else 'has'}_{name}", language, n=value))
    return parts


def describe_home(facts: Mapping[str, Any], language: Language) -> str:
    """One line: the home, then its place from narrow to wide."""
    city = " - ".join(facts[name] for name in ("city", "state") if facts.get(name))
    place = ", ".join(filter(None, (facts.get("address"), facts.get("neighborhood"), city)))
    line = " · ".join(filter(None, (", ".join(describe_facts(facts, language)), place)))
    return line[:1].upper() + line[1:] or Message("nothing_read").text(language)
