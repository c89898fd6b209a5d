"""One message's work so far: the conversation as its commands have left it, and what they brought."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from avm.base.errors import InputError, MissingFact
from avm.base.message import Language, Message
from avm.chat.answer import Question
from avm.chat.commands import SetPrice
from avm.chat.conversation import Conversation, Subject
from avm.home.vocabulary import Operation
from avm.listings.judge import Judgement
from avm.listings.shortlist import ShortlistHome
from avm.valuation.appraiser import Appraiser

if TYPE_CHECKING:
    from avm.office.history import Member


@dataclass(frozen=True)
class Request:
    appraiser: Appraiser
    language: Language
    now: Conversation
    was: Subject | None  # the current home before this message; None if the message brought it
    notices: tuple[Message, ...] = ()  # changes that comparing those two does not show
    notes: tuple[Message, ...] = ()  # warnings
    quoted: SetPrice | None = None  # a sum to judge once and not to keep, such as an offer
    listing: Judgement | None = None  # of the page that the home is from, while nothing has changed it
    rows: tuple[ShortlistHome, ...] = ()  # of the last homes, if this message listed them
    question: Question | None = None  # about a command that was not carried out
    member: "Member | None" = None

    @property
    def subject(self) -> Subject:
        return self.now.subject

    @property
    def operation(self) -> Operation:
        return self.subject.operation or self.appraiser.operations[0]

    @property
    def offer(self) -> float | None:
        """The sum that this message offers for the whole home."""
        if self.quoted and self.quoted.kind == "offer" and not self.quoted.obstacle:
            return self.quoted.amount
        return None

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_subject(self, subject: Subject) -> Self:
        """The talk is of this home again, and any question about it has had its answer."""
        if subject == self.subject:
            return self.but(now=self.now.but(market=None, asked=None))
        return self.but(now=self.now.with_subject(subject).but(market=None, asked=None), listing=None)

    def noticing(self, notice: Message) -> Self:
        return self.but(notices=(*self.notices, notice))

    def noting(self, *notes: Message) -> Self:
        return self.but(notes=(*self.notes, *notes))

    def checked_member(self) -> "Member":
        if not self.member:
            raise InputError(Message("no_office_here"), "question")
        return self.member

    def check_home(self) -> None:
        if not self.subject.facts:
            raise MissingFact(Message("home_first"), "area_m2")
