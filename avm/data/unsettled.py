"""Where a table leaves something open, reading stops and says what settles it."""

from avm.base.errors import InputError
from avm.base.message import Message


class Unsettled(InputError):
    """`options` settle it on the command line. Where there is none, as in a chat, `remedy` does."""

    def __init__(self, cause: Message, options: list[str], remedy: Message) -> None:
        *others, last = options
        advice = Message("either_option", first=", ".join(others), second=last) if others else last
        super().__init__(Message("add_option", cause=cause, option=advice))
        self.without_options = InputError(Message("two_sentences", first=cause, second=remedy))


def column_option(field: str, heading: str) -> str:
    return f'--column {field}="{heading[:80]}"'


def ignore_option(heading: str) -> str:
    return f'--ignore "{heading[:80]}"'
