"""Holds a tool call's arguments to its schema, and every number, link and name in it to the user's words."""

import math
from dataclasses import dataclass, field
from typing import Any

from avm.base.folding import fold, words
from avm.chat.language_model_tools import Schema
from avm.chat.links import addresses_in
from avm.chat.utterance import Utterance
from avm.reading.figures import Number
from avm.reading.reading import Reading

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int, float),
    "number": (int, float),
}
_SUMS = ("amount", "price", "rent", "down_payment", "income", "loan")
NEARLY_SURE = 0.9


class RefusedReply(Exception):
    """Its text is logged, so it quotes neither the user nor the reply."""


@dataclass
class Wording:
    """One message, and which of its numbers a reply has used."""

    said: Utterance
    used: set[Number] = field(default_factory=set)

    @property
    def reading(self) -> Reading:
        return self.said.reading

    def checked(self, value: Any, schema: Schema, name: str = "") -> Any:
        """The value without its nulls and empty texts, which some models write for what they leave out."""
        if type(value) not in _TYPES[schema["type"]]:
            raise RefusedReply(f"`{name}` is of the wrong type")
        if isinstance(value, dict):
            return self._checked_fields(value, schema["properties"])
        if isinstance(value, list):
            return [self.checked(item, schema["items"], name) for item in value]
        if not _is_allowed(value, schema):
            raise RefusedReply(f"`{name}` has a value that it cannot have")
        if "enum" not in schema and not self._has(name, value):
            raise RefusedReply(f"`{name}` is not in the user's words")
        return value

    def came_bare(self, amount: float | None) -> bool:
        return any(number.is_bare and number.value == abs(amount or 0) for number in self.reading.numbers)

    def unused(self) -> list[str]:
        """The numbers that might matter and that no command took."""
        left = [one for one in self.reading.numbers if one not in self.used and one.role != "none"]
        return [self.said.quote(number) for number in left]

    def _checked_fields(self, given: dict[str, Any], schemas: dict[str, Schema]) -> dict[str, Any]:
        if given.keys() - schemas.keys():
            raise RefusedReply("an unknown argument")
        stated = {name: value for name, value in given.items() if value not in (None, "")}
        return {name: self.checked(value, schemas[name], name) for name, value in stated.items()}

    def _has(self, name: str, value: str | float) -> bool:
        if isinstance(value, bool):
            return True
        if name == "url":
            return value in addresses_in(self.said.text)
        if isinstance(value, str):
            return self._has_text(name, value)
        return self._has_number(name, value)

    def _has_text(self, name: str, value: str) -> bool:
        said = f" {words(value)} "
        if name in ("address", "cep"):  # a street's number is used, and no stray figure
            self.used.update(one for one in self.reading.numbers if self._words_of(one) in said)
        is_quoted = bool(said.strip()) and said in f" {words(self.said.text)} "
        # `words` ignores symbols, and those must be the user's too.
        has_no_other_signs = set(fold(value)) <= set(fold(self.said.text)) | set(" ,.-")
        return (is_quoted and has_no_other_signs) or self.reading.facts.get(name) == value

    def _words_of(self, number: Number) -> str:
        return f" {words(self.said.quote(number))} "

    def _has_number(self, name: str, value: float) -> bool:
        sources = [
            number
            for number in self.reading.numbers
            if any(math.isclose(abs(value), meant) for meant in _meanings(number, name))
        ]
        self.used.update(sources)
        if name == "position" and value < 0:
            return value == self.said.position
        # The reader also takes "sem vaga" and "térreo" for numbers.
        return bool(sources) or value in (self.reading.facts.get(name), self.reading.changes.get(name))


def _is_allowed(value: Any, schema: Schema) -> bool:
    if "enum" in schema:
        return value in schema["enum"]
    if schema["type"] == "integer" and value % 1:
        return False
    return "minimum" not in schema or schema["minimum"] <= value <= schema["maximum"]


def _could_be(number: Number, name: str) -> bool:
    # A word that the reader lacks also makes a number look idle, and such words are what the model is for.
    is_idle = number.is_bare and dict(number.chances).get("none", 0) > NEARLY_SURE
    if number.role == "none" or is_idle:  # such as a phone or a person's age, but also the 5 of "top 5"
        return name in ("limit", "position")
    return number.is_percent == name.endswith("percent")


def _meanings(number: Number, name: str) -> list[float]:
    """The values that a number of the message can give to the field of this name."""
    if not _could_be(number, name):
        return []
    if name == "months":
        return [number.months or number.value]
    if name == "iptu" and number.per == "month":
        return [number.value * 12]
    if name in _SUMS and number.is_bare:
        return [number.value, number.value * 1000]
    return [number.value]
