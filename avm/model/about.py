"""The JSON in a model file: what the model is, and what each of its estimators knows."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from avm.base.message import Pair
from avm.base.months import Month
from avm.base.result import Result
from avm.base.series import Series
from avm.home.property import AreaKind, Basis, Family, Grounding
from avm.home.vocabulary import Operation
from avm.model.checks import require
from avm.model.manifest import Manifest
from avm.model.ranges import CASES, EVEN_SCALES
from avm.model.streets import StreetKeys
from avm.model.yields import Yields
from avm.places.records import City, Place

# In place of a neighbourhood's id.
WHOLE_CITY = 0


class Source(Result):
    name: str
    credit: str = ""
    rows: int
    months: tuple[Month, Month] | None


class Support(Result):
    """What a city's listings of one family can speak for."""

    count: int
    price_per_m2: float
    median_area: float = Field(ge=1, le=1e5)
    usual_area: tuple[float, float]
    area_limits: tuple[float, float]
    facts: tuple[str, ...]
    # For a fact, its median by size, as steps of (from this area on, the value).
    usual: dict[str, tuple[tuple[float, float], ...]] = Field(default_factory=dict)
    allowance: float = Field(0.0, ge=0, le=2)  # SD of log error added for another portal's mix
    # For each of `ranges.case_of`: the size of the errors here, over that of like homes' anywhere.
    range_scales: tuple[Annotated[float, Field(ge=0.1, le=10)], ...] = Field(
        EVEN_SCALES, min_length=CASES, max_length=CASES
    )
    # Neighbourhoods where nothing speaks for this family but places and homes that are unlike it.
    unsupported: frozenset[int] = frozenset()
    # Neighbourhoods with listings of large homes. With None, an upscale home is valued anywhere.
    upscale: frozenset[int] | None = None


class Coverage(Result):
    """What one estimator knows of one city."""

    grounding: Grounding = "listings"
    market: int = Field(ge=0)
    count: int
    price_per_m2: float
    months: tuple[Month, Month, Month] | None  # the listings' first, median and last
    series: Series | None  # prices are stored as of its last month; an undated model has none
    series_of: str | None = None  # the place whose series it borrows
    allowance: float = Field(0.0, ge=0, le=2)  # SD of log error added for doubt about the city's level
    families: dict[Family, Support]
    neighborhoods: dict[int, tuple[int, float]]  # by id: the count of listings, and their median R$/m²
    # Then a real neighbourhood that the model lacks is unlike the rest, and the city's figure is not its own.
    lists_every_usual_place: bool = False
    reference: "Coverage | None" = None  # for a family that has no listings in the city
    # By type of home: the neighbourhoods whose figure was absurd. A family's name stands for all its types.
    withheld: dict[str, frozenset[int]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _dates_have_a_series(self) -> Self:
        require(self.series or not self.months, "dates")
        return self

    def of_family(self, family: Family) -> "Coverage | None":
        """This one or its reference, whichever values the family."""
        return next((one for one in (self, self.reference) if one and family in one.families), None)

    def listings_in(self, place: Place) -> tuple[int, float | None]:
        """Their count, and their median R$/m²."""
        if not place.neighborhood:
            return self.count, self.price_per_m2
        return self.neighborhoods.get(place.neighborhood.id, (0, None))


class Description(Result):
    """Of one estimator."""

    manifest: Manifest
    area_kind: AreaKind = "usable"
    sources: tuple[Source, ...]
    index_name: str | None  # None when the series were learned from the listings
    cities: dict[int, Coverage] = Field(min_length=1)  # by id
    yields: Yields | None = None  # of rents that lean on the model's sale values

    @property
    def rows(self) -> int:
        return sum(coverage.count for coverage in self.cities.values())


class Index(Result):
    """A price index that came with the user's homes, and is newer than the starter's own."""

    series: dict[Operation, dict[str, Series]]


class About(Result):
    estimators: tuple[tuple[Operation, Basis], ...] = Field(min_length=1, max_length=6)  # the main one first
    shareable: bool
    seed: int
    cities: tuple[City, ...] = Field(min_length=1)
    # Whether it speaks for all of Brazil, as the starter does, and not for its own listings' places alone.
    # Before files said so, only such a model had its cities' levels from a national index.
    national: bool = Field(
        default_factory=lambda about: any(any(city.figures) for city in about.get("cities", ()))
    )
    refined: tuple[Operation, ...] = ()  # the estimators whose values the user's own homes move
    streets: StreetKeys
    notes: tuple[Pair, ...] = ()  # for the model card
