"""What a model's test showed, kept as aggregates so that a shareable model can hold it."""

from typing import Literal

from pydantic import Field

from avm.base.result import Result
from avm.measures.metrics import Metrics

# With fewer test homes than this, a segment's figures are mostly chance.
SEGMENT_ROWS = 30
# `Scorecard.within` has this many steps for each percentage point, from 0 to 100.
WITHIN_STEPS = 10
# The ways in which a test of a user's file groups its homes.
By = Literal["city", "type", "price", "period", "confidence"]


def segment_key(city: int = 0, neighborhood: int = 0, home_type: str = "") -> str:
    return f"{city}/{neighborhood}/{home_type}"


class Band(Result):
    """Test homes with a similar value of one feature."""

    value: float
    n: int
    median_ape: float
    median_error: float


class HeldOut(Result):
    """One family's listings, as valued by models that had not seen their portal, or their whole city."""

    what: Literal["portal", "city"]
    family: str
    cities: int
    homes: int
    valued: float  # % of the homes. One that was refused counts as a miss below
    median_error: float  # %, at the median city
    coverage: float  # % of prices in the 80% range, as the mean over cities
    coverage_span: tuple[float, float]  # in the lowest city and the highest
    claimed_error: float | None = None  # the typical % error that answers stated, at the median city
    interval_score: float | None = None  # the mean over cities


class Scorecard(Result):
    counts: dict[str, int]
    segments: dict[str, Metrics]
    other_source: dict[str, Metrics]  # with a whole source held out
    reference: dict[str, Metrics] = Field(default_factory=dict)  # with a whole city held out; by type only
    # The typical % error that answers stated for a city's homes: in `segments`, and in `other_source`.
    claimed: dict[str, float | None] = Field(default_factory=dict)
    claimed_other_source: dict[str, float | None] = Field(default_factory=dict)
    held_out: tuple[HeldOut, ...] = ()
    within: list[float]
    points: list[tuple[float, float, float, float]]  # price, estimate, low, high; group means if shareable
    histogram: list[tuple[float, int]]  # percentage error, homes
    bands: dict[str, list[Band]]
    levels: list[tuple[float, float]]  # claimed and achieved coverage

    def over(self, starter: "Scorecard") -> "Scorecard":
        """Of a refined model: the user's homes speak for the whole and for their own places."""
        trials = ("other_source", "claimed_other_source", "reference", "held_out")
        kept = {name: getattr(starter, name) for name in trials}
        kept["claimed"] = {key: error for key, error in starter.claimed.items() if key not in self.segments}
        counts = starter.counts | {key: self.counts[key] for key in self.segments}
        return self.model_copy(update=kept | {"segments": starter.segments | self.segments, "counts": counts})
