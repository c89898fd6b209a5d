"""What an entry in the table of facts can say. Only its words are required."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from avm.base.message import Message, Pair


class InTables(NamedTuple):
    """How a table heads the fact's column. `avm.data.heading_words` has the other ideas named here."""

    words: Pair  # folded, and separated by spaces. They make an idea that has the fact's name
    beside: str = ""  # the other ideas that such a heading may have
    others: tuple[tuple[str, str], ...] = ()  # more headings: the ideas that each needs, and may have


class InText(NamedTuple):
    """The words that a text puts beside the fact's number: "12 andares", or "Andares: 12"."""

    phrases: str  # written as in `avm.reading.lexicon`
    tag: str = "counted"  # with any other, the reader has rules of its own for them


@dataclass(frozen=True)
class Fact:
    words: Pair
    unit: Pair | None = None
    help: str | None = None  # of its flag and its MCP argument
    short_flag: str | None = None

    # What it can be. A fact with no bounds and no choices is text.
    bounds: tuple[float, float] | None = None  # of a number; outside them it is a slip or a placeholder
    whole: bool = False
    choices: tuple[str, ...] = ()
    # Of a fact that grades a home: each value, and its words. A value's position is its code in model files,
    # so a new one goes last. The values False and True make a fact that is so or not.
    grades: Mapping[str | bool, Pair] = field(default_factory=dict)
    dispensable: bool = False  # listings often get it wrong, and a home is worth valuing without it
    flats_only: bool = False  # said of a house, the same words mean something else
    houses_only: bool = False  # said of a flat, it is the whole building's

    # How it is read.
    in_tables: InTables | None = None
    in_text: InText | None = None
    # Of a grade, as patterns of folded words: its columns' other headings, and each value's other names.
    headings: str = ""
    synonyms: Mapping[str | bool, str] = field(default_factory=dict)

    # What a model makes of it.
    # rising: more of it never lowers a value. unseen: the trees leave it to a curve, in `avm.model.effects`.
    trend: Literal["rising", "falling", "free", "unseen"] = "free"
    driver: str | None = None  # the one that it shares. A number with none is a driver of its own
    has_usual: bool = False  # its driver is measured from what is usual for the home's size
    step_weight: float | None = None  # where fitting starts: what each unit apart takes from a listing's vote

    # How an answer states it.
    phrase: Pair | None = None
    phrase_for_one: Pair | None = None
    phrase_for_none: Pair | None = None

    # How an answer asks for it.
    asked_as: Pair | None = None
    ask_order: int | None = None  # 1 narrows a range most. With none, it is never suggested
    buttons: tuple[int, ...] = ()  # the values that are offered; any other can be typed

    @property
    def label(self) -> Message:
        if not self.unit:
            return Message(self.words)
        return Message("with_unit", words=Message(self.words), unit=Message(self.unit))

    @property
    def request(self) -> Message:
        """Its words in "To narrow the range, give…"."""
        return Message(self.asked_as or self.words)

    @property
    def value_type(self) -> Any:
        if True in self.grades:
            return bool
        if self.grades:
            return Literal[tuple(self.grades)]
        if self.choices:
            return Literal[self.choices]
        if self.bounds:
            return int if self.whole else float
        return str
