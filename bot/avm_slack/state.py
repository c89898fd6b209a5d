"""What a button or a form carries, so that it goes on from its own card, also after a restart."""

from typing import Any

from avm.base import Language, Result
from avm.chat import Command, Conversation

# Slack's limit for a button's value. A form's metadata has room for this and a destination.
MOST_CHARS = 2_000
# A button has its own commands, and nothing before its card need be undone after a restart.
_ONLY_IN_MEMORY: Any = {"history": True, "asked": {"candidates", "options"}}


class State(Result):
    language: Language
    id: str | None = None  # of the answer, for as long as the bot remembers it
    conversation: Conversation | None = None
    is_inside: bool = False  # its card used the office
    commands: tuple[Command, ...] = ()  # what pressing the button does
    text: str | None = None  # or, with none, what it says

    def encoded(self, **changes: Any) -> str:
        """A conversation with many comparables does not fit, and is then found by `id` alone."""
        state = self.model_copy(update=changes)
        whole = state.model_dump_json(exclude_defaults=True, exclude={"conversation": _ONLY_IN_MEMORY})
        if len(whole) <= MOST_CHARS:
            return whole
        return state.model_dump_json(exclude_defaults=True, exclude={"conversation"})
