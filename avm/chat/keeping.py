"""An office keeps each appraisal that its members get."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from avm.base.errors import OfficeError
from avm.base.message import say
from avm.chat.answer import Answer
from avm.chat.commands import Command, RecallAppraisal
from avm.chat.conversation import Asked, Conversation

if TYPE_CHECKING:
    from avm.office.history import Member


def kept(
    found: Answer, last: Conversation, member: "Member | None", commands: Sequence[Command] = ()
) -> Answer:
    """The same answer, with a warning if it could not be stored."""
    if not (member and found.appraisal and _is_news(found.conversation, last, commands)):
        return found
    from avm.office.history import keep_appraisal  # a start with no office loads no database

    subject = found.conversation.subject
    try:
        keep_appraisal(
            member, found.appraisal, subject.id, subject.model_dump(mode="json", exclude_defaults=True)
        )
    except OfficeError:
        return found.warning_of(say("appraisal_not_kept", found.language))
    return found


def _is_news(now: Conversation, last: Conversation, commands: Sequence[Command]) -> bool:
    """Going back to a home is no new appraisal of it, and nor is a question about its value."""
    done = {command.do for command in commands}
    if done & {"recall_appraisal", "ask_of_office", "undo"}:
        return False
    if "choose" in done and last.asked and _offers_kept_appraisals(last.asked):
        return False
    return "open_listing" in done or now.homes != last.homes


def _offers_kept_appraisals(asked: Asked) -> bool:
    return any(isinstance(command, RecallAppraisal) for option in asked.options for command in option)
