"""What a conversation remembers. It is small, and plain JSON, so a door can keep it anywhere."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from avm.base.message import Language
from avm.base.result import Result
from avm.chat.commands import AskOfCosts, Command, Facts, RecordDeal
from avm.home.appraisal import Adjustment
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.valuation.markets import Order

MOST_HOMES = 12
MOST_UNDONE = 5
# The questions that an interpreter has seen answered. Any other is a choice.
_NAMED_QUESTIONS = (
    "area_m2", "place", "property_type", "age", "parking", "bedrooms", "bathrooms", "condo_fee", "address",
    "price", "comparables",
)  # fmt: skip


class Remembered(Result):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Subject(Remembered):
    """One of the conversation's homes, with all that the user has said of it."""

    facts: Facts = Field(default_factory=dict)  # which may be too few to value it
    id: str | None = None  # the office's code for it
    copy_of: str | None = None  # the code that the model knows it by, if another
    original: Facts | None = None  # the home that `facts` is a what-if of
    operation: Operation | None = None  # None for the model's main one
    price: float | None = None
    rent: float | None = None
    paid: float | None = None
    lacks_title: bool = False  # so none of its prices can be judged
    is_in_a_list: bool = False
    comparables: tuple[PricedHome, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    own_operation: Operation | None = None  # the one that those two were given for
    other_comparables: tuple[PricedHome, ...] = ()  # those of the other operation, kept for its turn
    other_adjustments: tuple[Adjustment, ...] = ()

    @field_validator("facts", "original")
    @classmethod
    def _as_before_json(cls, facts: Facts | None) -> Facts | None:
        """JSON turns a tuple into a list, which would count as a change."""
        if facts and "amenities" in facts:
            return facts | {"amenities": tuple(facts["amenities"])}
        return facts

    @property
    def has_both_sums(self) -> bool:
        """A rent and a price, which give a yield."""
        return bool(self.rent and (self.price or self.paid))

    def asking_price(self, operation: Operation) -> float | None:
        return self.rent if operation == "rent" else self.price

    def owning(self, operation: Operation) -> Self:
        """Ready for the user's comparables and adjustments of this operation. A sale's do not fit a rent."""
        if operation == self.own_operation:
            return self
        return self.but(
            own_operation=operation,
            comparables=self.other_comparables,
            adjustments=self.other_adjustments,
            other_comparables=self.comparables,
            other_adjustments=self.adjustments,
        )


class MarketQuestion(Remembered):
    """A question about places, which the next message may vary: "e em Curitiba?"."""

    name: Literal["price", "rank", "compare", "nearby", "budget", "trend"]
    places: tuple[Facts, ...] = ()  # each one's state, city and neighbourhood, as far as known
    home: Facts = Field(default_factory=dict)
    by: Order = "price"
    lowest_first: bool = False
    of_cities: bool = False
    of_capitals: bool = False
    limit: int = 10
    amount: float | None = None  # a budget, a price paid, or a price per m²
    since: str | None = None
    until: str | None = None
    months: int | None = None

    @property
    def operation(self) -> Operation:
        return "rent" if self.by == "rent" else "sale"


class Asked(Remembered):
    """The product's own question, which the next message may answer."""

    field: str
    candidates: tuple[str, ...] = ()  # the labels of its options
    options: tuple[tuple[Command, ...], ...] = ()  # what choosing each one does
    then: tuple[Command, ...] = ()  # what the user had asked, to go on with
    changed_nothing: bool = False  # of the message that it is about, so "undo" only withdraws that message


class Snapshot(Remembered):
    """What "undo" brings back."""

    homes: tuple[Subject, ...] = ()  # in the order in which they came
    current: int = 0
    market: MarketQuestion | None = None  # while the talk is of places and not of a home
    costs: AskOfCosts | None = None  # the last such question, with every figure given so far


class Conversation(Snapshot):
    history: tuple[Snapshot, ...] = ()  # oldest first
    asked: Asked | None = None
    listed: Literal["comparable", "adjustment", "home"] | None = None  # what "the third" would be one of
    is_of_costs: bool = False  # the last answer was, so a bare figure varies it
    offer: float | None = None  # the last one for the current home, which costs are worked out from
    is_of_an_office: bool = False  # it holds something of one, which a guest must not see
    language: Language | None = None

    @model_validator(mode="before")
    @classmethod
    def _of_one_home(cls, data: Any) -> Any:
        """The buttons that release 0.2.0 left in Slack hold one home, beside the other fields."""
        if not (isinstance(data, dict) and data.get("home")):
            return data
        return data | {"homes": [data | {"facts": data["home"]}]}

    @property
    def subject(self) -> Subject:
        """The current home. Before the first, it is blank."""
        return self.homes[self.current] if self.homes else Subject()

    @property
    def home(self) -> Facts:
        return self.subject.facts

    @property
    def price(self) -> float | None:
        return self.subject.price

    @property
    def rent(self) -> float | None:
        return self.subject.rent

    @property
    def operation(self) -> Operation | None:
        return self.subject.operation

    @property
    def comparables(self) -> tuple[PricedHome, ...]:
        return self.subject.comparables

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        return self.subject.adjustments

    @property
    def original(self) -> Facts | None:
        return self.subject.original

    @property
    def context(self) -> str:
        """What came before the next message, as the labelled messages name it."""
        if self.asked:
            return f"asked:{self.asked.field if self.asked.field in _NAMED_QUESTIONS else 'choice'}"
        if self.market:
            return "market"
        if self.comparables:
            return "comps"
        if len(self.homes) > 1:
            return "homes"
        if self.price or self.rent:
            return "price"
        return "home" if self.home else "-"

    @property
    def places(self) -> tuple[Facts, ...]:
        """Those of the last question about places, or else the current home's."""
        if self.market and self.market.places:
            return self.market.places
        place = {name: self.home[name] for name in ("state", "city", "neighborhood") if self.home.get(name)}
        return (place,) if place else ()

    @property
    def awaits_comparables(self) -> bool:
        return bool(self.asked and self.asked.field == "comparables")

    @property
    def waiting_deal(self) -> RecordDeal | None:
        """The one that was shown back, and that a yes would store."""
        options = self.asked.options if self.asked else ()
        return next((one for commands in options for one in commands if isinstance(one, RecordDeal)), None)

    @property
    def awaits_deal(self) -> bool:
        """So the next message may refit the office's model, which is slow."""
        return self.waiting_deal is not None

    @property
    def is_incomplete(self) -> bool:
        """Whether the home waits for a fact without which it has no value."""
        return bool(self.asked and self.asked.field in ("area_m2", "place", "property_type"))

    def with_subject(self, subject: Subject) -> Self:
        """With this in place of the current home."""
        if subject.operation and (subject.other_comparables or subject.other_adjustments):
            subject = subject.owning(subject.operation)  # so "the second" is of the value on show
        homes = (*self.homes[: self.current], subject, *self.homes[self.current + 1 :])
        return self.but(homes=homes)

    @property
    def numbered_homes(self) -> list[Subject]:
        """A home that never got its area gives way to the next, unless a list has shown its number."""
        return [home for home in self.homes if home.is_in_a_list or "area_m2" in home.facts]

    def with_another(self, subject: Subject) -> Self:
        homes = (*self.numbered_homes, subject)[-MOST_HOMES:]
        return self.but(homes=homes, current=len(homes) - 1, market=None, asked=None, listed=None)

    def after(self, before: "Conversation") -> Self:
        """With `before` as what "undo" brings back."""
        return self.but(history=(*before.history, before.snapshot())[-MOST_UNDONE:])

    def snapshot(self) -> Snapshot:
        return Snapshot(homes=self.homes, current=self.current, market=self.market, costs=self.costs)
