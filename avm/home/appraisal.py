"""The answer to "what is this home worth?". Money is in reais, and percentages run from 0 to 100."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import Field, PrivateAttr, ValidationError

from avm.base.message import Language
from avm.base.result import Result
from avm.home import percentiles
from avm.home.closing import ClosingPrice
from avm.home.given import given_fields
from avm.home.percentiles import Grade as Grade, grade_of as grade_of
from avm.home.property import Basis, Grounding, Property
from avm.home.strategy import Strategy, strategy_of
from avm.home.transfers import Transfer
from avm.home.validity import unreadable
from avm.home.vocabulary import Operation

SetAside = Literal["unusable", "duplicate", "other_city", "other_type", "subject", "outlier", "less_alike"]


class Driver(Result):
    """One step from the baseline to the estimate."""

    name: str
    label: str
    amount: float


class EarlierPrice(Result):
    price: float
    date: str | None
    basis: Basis


class Comparable(Result):
    """A listing, with its price moved to the appraisal's month."""

    price: float
    price_per_m2: float
    area_m2: float
    bedrooms: int | None
    parking: int | None
    neighborhood: str | None
    address: str | None
    date: str | None
    url: str | None
    id: str | None = Field(None, description="Its owner's code for it")
    basis: Basis | None = None
    earlier_prices: tuple[EarlierPrice, ...] = Field((), description="As they were, oldest first")
    weight_percent: float | None = Field(None, description="Its share of the estimate, in a refined model")


class ComparableGroup(Result):
    """What a shareable model shows in place of listings."""

    label: str
    count: int
    q1_price_per_m2: float
    median_price_per_m2: float
    q3_price_per_m2: float


class OwnData(Result):
    """How much of a value rests on the homes that the user trained the model on."""

    weight_percent: float = Field(description="What is left over is the starter's")
    homes: int = Field(description="The user's, in this home's market")
    starter_estimate: float | None = Field(description="Before they moved it; null where it has no value")


class Difference(Result):
    """One step from a comparable's price to its adjusted price."""

    name: str
    label: str
    percent: float


class OwnComparable(Result):
    """One of the user's comparables, and the part that it played."""

    name: str
    id: str | None
    url: str | None
    price: float | None
    basis: Basis
    area_m2: float | None
    bedrooms: int | None
    parking: int | None
    floor: int | None
    neighborhood: str | None
    address: str | None
    date: str | None
    adjusted_price: float | None = Field(description="Its price, were it this home in the appraisal's month")
    differences: tuple[Difference, ...] = Field(description="Compounded, they lead from price to adjusted")
    weight_percent: float = Field(description="Its share of the estimate. What is left over is the model's")
    set_aside: SetAside | None
    reason: str | None = Field(description="Why it was set aside, in words")


class Adjustment(Result):
    """The user's own change to a value. Give `percent` or `amount`; an appraisal shows both."""

    reason: str = ""
    percent: float | None = None
    amount: float | None = None

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**given_fields(Adjustment, fields))
        except ValidationError as error:
            problem = error.errors()[0]
            raise unreadable(str(problem["loc"][0]), problem["input"]) from None


class PriceRange(Result):
    estimate: float
    low: float
    high: float


class Rent(PriceRange):
    """R$ a month, without fees."""


class Provenance(Result):
    """What it takes to get the same number again."""

    release: str
    model_sha256: str | None = Field(description="Of the model's file. Null for a model that has none")
    index: str | None = Field(description="The price index and its last month. Null for an undated model")
    run_date: str = Field(description="YYYY-MM-DD")


@dataclass(frozen=True)
class Origin:
    """A home as it was first valued, and what told its own listing from the evidence.

    It is no part of an answer, so it never makes two appraisals unequal.
    """

    home: Property | None = field(default=None, compare=False)
    id: str | None = field(default=None, compare=False)
    url: str | None = field(default=None, compare=False)
    price: float | None = field(default=None, compare=False)


class Appraisal(Result):
    estimate: float
    low: float
    high: float
    level: float = Field(description="The share of prices that the range is built to hold")
    likely_low: float = Field(description="With `likely_high`, the middle half of prices")
    likely_high: float
    percentile_prices: tuple[float, ...] = Field(description="At percentiles 5, 10 and so on to 95")
    currency: Literal["BRL"] = "BRL"
    operation: Operation = Field(description="For rent, the estimate and its range are R$ a month")
    basis: Basis
    grounding: Grounding = Field(description="What the value rests on")
    as_of: str = Field(description='YYYY-MM, or "undated"')
    price_per_m2: float
    confidence_score: float = Field(
        description="100 less the typical % error on like homes. Not a probability"
    )
    same_source_confidence_score: float = Field(description="The same, on the model's own source and dates")
    fsd: float
    closing: ClosingPrice | None = Field(description="Of a sale. `estimate` is of the model's own basis")
    rent: Rent | None = Field(description="Of a home valued for sale, where the model knows rents")
    gross_yield_percent: float | None = Field(description="A year's rent over the sale estimate")
    property: Property
    place: str
    baseline: Driver
    drivers: tuple[Driver, ...]
    comparables: tuple[Comparable | ComparableGroup, ...]
    registered: tuple[Transfer, ...] = Field(
        description="Taxed transfers nearby. They never enter the estimate"
    )
    own_data: OwnData | None = Field(description="Where the user's trained homes moved the value")
    own_comparables: tuple[OwnComparable, ...] = Field(description="The user's, in the order given")
    model_estimate: float | None = Field(description="Before the user's comparables moved it, if they did")
    next_facts: tuple[str, ...] = Field(description="The unstated facts that would narrow the range most")
    adjustments: tuple[Adjustment, ...] = Field(description="The user's own. `estimate` leaves them out")
    adjusted: PriceRange | None = Field(description="The value with the user's adjustments")
    strategy: Strategy | None = Field(None, description="Of a sale. It includes the user's adjustments")
    data_from: str | None
    data_to: str | None
    data_age_months: int | None = Field(description="From the city's newest listings to `as_of`")
    warnings: tuple[str, ...]
    language: Language
    provenance: Provenance
    _origin: Origin = PrivateAttr(Origin())

    def origin(self) -> Origin:
        """As `based_on`, it gives a changed home this one's evidence."""
        return self._origin

    def adjustment_factor(self) -> float:
        """What the user's adjustments multiply every price by."""
        return self.adjusted.estimate / self.estimate if self.adjusted else 1

    def with_strategy(self, asking_price: float | None = None) -> Self:
        """A rent has none."""
        strategy = strategy_of(self, asking_price) if self.closing else None
        return self.model_copy(update={"strategy": strategy})

    def price_at(self, percentile: float) -> float:
        """The price that this percentage of homes like this one are under. It is between 0 and 100."""
        return percentiles.price_at(self.percentile_prices, percentile)

    def percentile_of(self, price: float) -> float:
        """The percentage of homes like this one that are priced under `price`."""
        return percentiles.percentile_of(self.percentile_prices, price)
