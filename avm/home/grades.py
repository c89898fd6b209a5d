"""The grade that a cell, a flag or a form's field names, in either language. Prose is `avm.reading`'s."""

import re
from functools import cache
from typing import Any

from avm.base.amenities import AMENITIES
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.home.facts import FACTS, label

Grade = str | bool
_YES = "true|sim|s|yes|y|1|1 0|x|tem|verdadeiro"
_NO = "false|nao|no|0|0 0|falso"
# No grade's name is longer, so a longer text is prose.
_LONGEST = 60


def grade_named(fact: str, said: object) -> Grade | None:
    if not isinstance(said, str | int | float):
        return None
    plain = words(str(said)[:_LONGEST])
    return next((grade for grade, pattern in _patterns(fact).items() if pattern.fullmatch(plain)), None)


def checked_grade(fact: str, said: Any) -> Grade | None:
    """What someone gave as this fact. A blank is unknown, and any other word an error."""
    if said is None or said == "":
        return None
    grade = grade_named(fact, said)
    if grade is None:
        raise InputError(Message("unknown_grade", name=said, fact=label(fact), known=grade_words(fact)), fact)
    return grade


def with_furniture(amenities: tuple[str, ...], furnished: bool | None) -> tuple[str, ...]:
    """Furniture is a fact, and an amenity too in portals' lists and in older models. The fact decides."""
    if furnished is None:
        return amenities
    named = {*amenities, "furnished"} if furnished else set(amenities) - {"furnished"}
    return tuple(name for name in AMENITIES if name in named)


def grade_words(fact: str) -> list[Message]:
    return [Message(pair) for pair in FACTS[fact].grades.values()]


@cache
def _patterns(name: str) -> dict[Grade, re.Pattern[str]]:
    """A grade is known by its own name, by the words that an answer uses for it, and by its synonyms."""
    fact, patterns = FACTS[name], {}
    for grade, pair in fact.grades.items():
        forms = [words(str(grade)), *map(words, pair)]
        if isinstance(grade, bool):
            forms.append(_YES if grade else _NO)
        if grade in fact.synonyms:
            forms.append(fact.synonyms[grade])
        patterns[grade] = re.compile("|".join(forms))
    return patterns
