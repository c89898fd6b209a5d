"""The rules that a home's numbers obey: one set for a question, a table's rows and a listing.

A rule takes numbers or whole columns alike. NaN is unknown, and infinity is a cell that could not be read.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.messages import MESSAGES
from avm.home.facts import BOUNDS, FACTS, POINT, label

Numbers = Mapping[str, Any]
# The smallest bedroom that building codes allow is about this size.
BEDROOM_M2 = 8


@dataclass(frozen=True)
class Rule:
    fact: str  # the one that is at fault
    cause: Message  # in a tally of rows
    is_broken: Callable[[Numbers], Any]
    message: Callable[[Numbers], Message]

    @property
    def is_dispensable(self) -> bool:
        return FACTS[self.fact].dispensable

    @property
    def blanks(self) -> list[str]:
        """What to forget so that the rule holds."""
        return list(POINT) if self.fact in POINT else [self.fact]

    def error(self, numbers: Numbers) -> InputError:
        return InputError(self.message(numbers), self.fact)


def is_impossible(name: str, value: Any) -> Any:
    low, high = BOUNDS[name]
    outside = (value < low) | (value > high)
    return outside | (value % 1 > 0) if FACTS[name].whole else outside


def unreadable(name: str, value: object) -> InputError:
    fact = label(name) if name in FACTS or name in MESSAGES else name
    return InputError(Message("unreadable_fact", fact=fact, value=value), name)


def _within_bounds(name: str) -> Rule:
    low, high = BOUNDS[name]

    def message(numbers: Numbers) -> Message:
        return Message("out_of_bounds", fact=label(name), value=numbers[name], low=low, high=high)

    return Rule(name, Message("blank_absurd", name=name), lambda n: is_impossible(name, n[name]), message)


def _is_unknown(value: Any) -> Any:
    return value != value


RULES = (
    *map(_within_bounds, BOUNDS),
    Rule(
        "suites",
        Message("blank_suites"),
        # A studio is often listed with no bedroom and one suite.
        lambda n: (n["suites"] > n["bedrooms"]) & (n["suites"] > 1),
        lambda n: Message("suites_over_bedrooms", **n),
    ),
    Rule(
        "bedrooms",
        Message("blank_bedrooms"),
        lambda n: n["area_m2"] < BEDROOM_M2 * n["bedrooms"],
        lambda n: Message("rooms_do_not_fit", **n),
    ),
    Rule(
        "floor",
        Message("blank_floor"),
        lambda n: n["floor"] > n["building_floors"],
        lambda n: Message("floor_over_roof", **n),
    ),
    Rule(
        "latitude",
        Message("blank_half_point"),
        lambda n: _is_unknown(n["latitude"]) != _is_unknown(n["longitude"]),
        lambda n: Message("half_coordinates"),
    ),
)


def check(facts: Mapping[str, Any]) -> None:
    """Raises an `InputError` for the first rule that one home breaks."""
    numbers = _numbers(facts)
    for rule in RULES:
        if rule.is_broken(numbers):
            raise rule.error(numbers)


def without_slips(facts: Mapping[str, Any]) -> tuple[dict[str, Any], list[Message]]:
    """One home less its dispensable facts that break a rule, and a note on each."""
    kept, notes = dict(facts), []
    for rule in RULES:
        if rule.is_dispensable and rule.is_broken(_numbers(kept)):
            kept = {name: value for name, value in kept.items() if name not in rule.blanks}
            notes.append(ignored(rule))
    return kept, notes


def ignored(rule: Rule) -> Message:
    return Message("fact_ignored", fact=label(rule.blanks[0]))


def _numbers(facts: Mapping[str, Any]) -> dict[str, float]:
    return {name: math.nan if facts.get(name) is None else facts[name] for name in BOUNDS}
