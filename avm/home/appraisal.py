"""The answer to "what is this home worth?". Money is in reais, and percentages run from 0 to 100."""

from typing import Literal

from pydantic import Field

from avm.base.message import Language
from avm.base.result import Result
from avm.home.property import Basis, Grounding, Property
from avm.home.vocabulary import Operation


class Driver(Result):
    """One step from the baseline to the estimate."""

    name: str
    label: str
    amount: float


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


class ComparableGroup(Result):
    """What a shareable model shows in place of listings."""

    label: str
    count: int
    q1_price_per_m2: float
    median_price_per_m2: float
    q3_price_per_m2: float


class Rent(Result):
    """R$ a month, without fees."""

    estimate: float
    low: float
    high: float


class Appraisal(Result):
    estimate: float
    low: float
    high: float
    level: float = Field(description="The share of prices that the range is built to hold")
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
    rent: Rent | None = Field(description="Of a home valued for sale, where the model knows rents")
    gross_yield_percent: float | None = Field(description="A year's rent over the sale estimate")
    property: Property
    place: str
    baseline: Driver
    drivers: tuple[Driver, ...]
    comparables: tuple[Comparable | ComparableGroup, ...]
    data_from: str | None
    data_to: str | None
    data_age_months: int | None = Field(description="From the city's newest listings to `as_of`")
    warnings: tuple[str, ...]
    language: Language
