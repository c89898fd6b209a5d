"""What an interpreter makes of one message."""

from dataclasses import dataclass

from avm.base.errors import AvmError
from avm.base.message import Message
from avm.chat.commands import Choose, Command


@dataclass(frozen=True)
class Option:
    """One answer to a question back, and what choosing it does."""

    label: Message | str
    commands: tuple[Command, ...]


def option_no() -> Option:
    return Option(Message("option_no"), (Choose(agrees=False),))


@dataclass(frozen=True)
class Interpretation:
    """With no command and no doubt, the message was not understood."""

    commands: tuple[Command, ...] = ()
    # While there is one, the commands are carried out and no number is given: this is asked instead.
    doubt: AvmError | None = None
    options: tuple[Option, ...] = ()  # the answers to it
    notes: tuple[Message, ...] = ()  # such as what was stated and not used
    unseen: tuple[Message, ...] = ()  # in a follow-up, the names of what the model cannot see
