"""What a door gets back for a message."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from avm.base.errors import AvmError, Doubt
from avm.base.message import Language, Message
from avm.base.result import Result
from avm.chat.commands import Command
from avm.chat.conversation import Asked, Conversation
from avm.chat.interpretation import Option
from avm.home.appraisal import Appraisal
from avm.listings.judge import Judgement
from avm.valuation.markets import MarketResult, Trends
from avm.valuation.markets.closing import Closing
from avm.valuation.segments import SegmentMetrics
from avm.views.cards import Card, CardTable

Kind = Literal[
    "appraisal", "listing", "market", "metrics", "glossary", "places", "shortlist", "costs", "help",
    "office", "refusal",
]  # fmt: skip


class Choice(NamedTuple):
    """Something that the user can do next. A door hands its commands to `press`."""

    label: str
    commands: tuple[Command, ...]
    key: str = ""

    @property
    def text(self) -> str:
        """What to type instead of pressing it."""
        return self.label


class Question(Doubt):
    """A question back, with what each of its answers does."""

    def __init__(self, question: Message, field: str, options: Sequence[Option]) -> None:
        super().__init__(question, field, ())
        self.question, self.options = question, tuple(options)

    def followed_by(self, commands: Sequence[Command]) -> "Question":
        options = [Option(option.label, (*option.commands, *commands)) for option in self.options]
        return Question(self.question, self.field or "choice", options)


class Attachment(NamedTuple):
    name: str
    media_type: str
    title: str
    make: Callable[[], bytes]  # drawing is slow, so it waits until a door wants the file


@dataclass(frozen=True)
class Answer:
    kind: Kind
    card: Card
    language: Language
    facts: Mapping[str, Any] = field(default_factory=dict)  # what was understood of a home, even if refused
    appraisal: Appraisal | None = None
    judgement: Judgement | None = None
    tested: SegmentMetrics | None = None
    error: AvmError | None = None
    figures: Result | None = None  # of any other kind of answer, such as a shortlist or costs
    market: MarketResult | Trends | Closing | None = None
    conversation: Conversation = field(default_factory=Conversation)  # to pass with the next message
    choices: tuple[Choice, ...] = ()  # the answers to a question back
    next_steps: tuple[Choice, ...] = ()  # best first
    tables: tuple[CardTable, ...] = ()
    attachments: tuple[Attachment, ...] = ()

    @property
    def result(self) -> Result | None:
        return self.figures or self.market or self.judgement or self.appraisal or self.tested

    def asking(self, field: str, choices: Sequence[Choice] = ()) -> "Answer":
        """The next message may answer with this field, or with one of these choices."""
        labels, options = tuple(one.label for one in choices), tuple(one.commands for one in choices)
        asked = Asked(field=field, candidates=labels, options=options if any(options) else ())
        return replace(self, conversation=self.conversation.but(asked=asked), choices=tuple(choices))

    def led_by(self, *lines: str) -> "Answer":
        """With these lines first under its title."""
        return self.with_card(lines=(*lines, *self.card.lines))

    def followed_by(self, *lines: str) -> "Answer":
        return self.with_card(lines=(*self.card.lines, *lines))

    def warning_of(self, *warnings: str) -> "Answer":
        return self.with_card(warnings=tuple(dict.fromkeys((*warnings, *self.card.warnings))))

    def with_card(self, **changes: Any) -> "Answer":
        return replace(self, card=replace(self.card, **changes))


def refusal(error: AvmError, language: Language, conversation: Conversation | None = None) -> Answer:
    """It leaves the conversation as it is."""
    card = Card("", (error.text(language),))
    return Answer("refusal", card, language, error=error, conversation=conversation or Conversation())


def choice_of(option: Option, language: Language) -> Choice:
    label = option.label if isinstance(option.label, str) else option.label.text(language)
    return Choice(label, option.commands)
