"""What a door gets back for a message."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from avm.base.errors import AvmError, Doubt, InputError, NotCovered
from avm.base.message import Language, say
from avm.base.result import Result
from avm.chat.conversation import Asked, Conversation
from avm.home.appraisal import Appraisal
from avm.listings.judge import Judgement
from avm.valuation.markets import MarketResult, Trends
from avm.valuation.markets.closing import Closing
from avm.valuation.segments import SegmentMetrics
from avm.views.cards import Card, CardTable

Kind = Literal["appraisal", "listing", "market", "metrics", "glossary", "places", "help", "refusal"]


class Choice(NamedTuple):
    """Something that the user can say next. A door sends `text` as their message."""

    label: str
    text: str
    key: str = ""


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
    market: MarketResult | Trends | Closing | None = None
    conversation: Conversation = field(default_factory=Conversation)  # to pass with the next message
    choices: tuple[Choice, ...] = ()  # the answers to a question back
    next_steps: tuple[Choice, ...] = ()  # best first
    tables: tuple[CardTable, ...] = ()
    attachments: tuple[Attachment, ...] = ()

    @property
    def result(self) -> Result | None:
        return self.market or self.judgement or self.appraisal or self.tested

    def asking(self, asked: Asked) -> "Answer":
        return replace(self, conversation=self.conversation.but(asked=asked))

    def led_by(self, *lines: str) -> "Answer":
        """With these lines first in its card."""
        return replace(self, card=replace(self.card, lines=(*lines, *self.card.lines)))


def refusal(
    error: AvmError,
    language: Language,
    facts: Mapping[str, Any] | None = None,
    conversation: Conversation | None = None,
) -> Answer:
    """Where the error is about one thing that the user can give, the next message may give it."""
    candidates = error.candidates if isinstance(error, Doubt) else ()
    about = error.field if isinstance(error, InputError) else None
    conversation = conversation or Conversation(home=dict(facts or {}))
    return Answer(
        "refusal",
        Card("", (error.text(language),)),
        language,
        facts or {},
        error=error,
        conversation=conversation.but(asked=Asked(field=about, candidates=candidates) if about else None),
        choices=tuple(Choice(text, text) for text in candidates),
        next_steps=_way_out(error, facts or {}, language),
    )


def _way_out(error: AvmError, facts: Mapping[str, Any], language: Language) -> tuple[Choice, ...]:
    """The user's own comparables can value a home where the model cannot."""
    is_of_the_place = isinstance(error, NotCovered) and error.field in ("place", "comparables")
    if not (is_of_the_place and "area_m2" in facts and "city" in facts):
        return ()
    label = say("step_comparables", language)
    return (Choice(label, label, "comparables"),)
