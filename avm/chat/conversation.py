"""What a conversation remembers. It is small, and plain JSON, so a door can keep it anywhere."""

from typing import Any, Literal, Self

from pydantic import Field

from avm.base.message import Language
from avm.base.result import Result
from avm.home.appraisal import Adjustment
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.valuation.markets import Order


class MarketQuestion(Result):
    """A question about places, which the next message may vary: "e em Curitiba?"."""

    name: Literal["price", "rank", "compare", "nearby", "budget", "trend"]
    places: tuple[dict[str, Any], ...] = ()  # each one's state, city and neighbourhood, as far as known
    home: dict[str, Any] = Field(default_factory=dict)
    by: Order = "price"
    lowest_first: bool = False
    of_cities: bool = False
    of_capitals: bool = False
    limit: int = 10
    amount: float | None = None  # a budget, or a price paid
    since: str | None = None
    until: str | None = None
    months: int | None = None

    @property
    def operation(self) -> Operation:
        return "rent" if self.by == "rent" else "sale"


class Asked(Result):
    """The product's own question, which the next message may answer."""

    field: str
    candidates: tuple[str, ...] = ()
    question: str = "value"  # what the user wanted of the home, to go on with


class Conversation(Result):
    home: dict[str, Any] = Field(default_factory=dict)  # the last home's facts, which may be incomplete
    original: dict[str, Any] | None = None  # the home that `home` is a what-if of
    previous: dict[str, Any] | None = None  # the home before this one, for "which of the two?"
    operation: Operation | None = None  # None for the model's main one
    price: float | None = None
    rent: float | None = None
    comparables: tuple[PricedHome, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    own_operation: Operation | None = None  # the one that those two were given for
    market: MarketQuestion | None = None  # while the talk is of places and not of the home
    asked: Asked | None = None
    language: Language | None = None

    @property
    def awaits_comparables(self) -> bool:
        return bool(self.asked and self.asked.field == "comparables")

    @property
    def is_incomplete(self) -> bool:
        """Whether the home waits for a fact without which it has no value."""
        return bool(self.asked and self.asked.field in ("area_m2", "place", "property_type"))

    def owning(self, operation: Operation) -> Self:
        """Ready for the user's comparables and adjustments of this operation. A sale's do not fit a rent."""
        if operation == self.own_operation:
            return self
        return self.but(own_operation=operation, comparables=(), adjustments=())

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
