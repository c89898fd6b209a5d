"""The errors that the product raises. Each names its cause and the next step.

AvmError
├── InputError            something that the user gave cannot be used
│   ├── MissingFact       no area, or no place
│   └── Doubt             a fact could be one of several, which are its `candidates`
│       └── AmbiguousPlace
├── NotCovered            the model cannot know, so it gives no number
├── ModelFileError
├── OfficeError           an office's folder cannot be read or changed
└── ListingError          a page gave no listing
    ├── Blocked
    └── FetchError
"""

from collections.abc import Sequence
from typing import Any

from avm.base.message import Language, Message


class AvmError(Exception):
    """Errors that can reach a chat carry a Message, in both languages; the rest carry English text."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message

    def text(self, language: Language) -> str:
        return self.message if isinstance(self.message, str) else self.message.text(language)

    def __str__(self) -> str:
        return self.text("en")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call `__init__` with the message alone, which some kinds do not take."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class InputError(AvmError):
    def __init__(self, message: Message | str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class MissingFact(InputError):
    pass


class Doubt(InputError):
    """A question back to the user. Each candidate, sent as the next message, answers it."""

    def __init__(self, question: Message, field: str, candidates: Sequence[str]) -> None:
        super().__init__(question, field)
        self.candidates = tuple(candidates)


class AmbiguousPlace(Doubt):
    def __init__(self, name: str, candidates: Sequence[str]) -> None:
        question = Message("ambiguous_place", name=name, candidates="; ".join(candidates))
        super().__init__(question, "place", candidates)


class NotCovered(AvmError):
    def __init__(self, message: Message | str, field: str = "place") -> None:
        super().__init__(message)
        self.field = field


class ModelFileError(AvmError):
    pass


class OfficeError(AvmError):
    pass


class ListingError(AvmError):
    pass


class Blocked(ListingError):
    pass


class FetchError(ListingError):
    pass
