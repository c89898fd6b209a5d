"""What a model's test showed, kept as aggregates so that a shareable model can hold it."""

from avm.base.result import Result
from avm.measures.metrics import Metrics

# With fewer test homes than this, a segment's figures are mostly chance.
SEGMENT_ROWS = 30
# `Scorecard.within` has this many steps for each percentage point, from 0 to 100.
WITHIN_STEPS = 10


def segment_key(city: int = 0, neighborhood: int = 0, home_type: str = "") -> str:
    return f"{city}/{neighborhood}/{home_type}"


class Band(Result):
    """Test homes with a similar value of one feature."""

    value: float
    n: int
    median_ape: float
    median_error: float


class Scorecard(Result):
    counts: dict[str, int]
    segments: dict[str, Metrics]
    other_source: dict[str, Metrics]  # with a whole source held out
    without_twin: Metrics
    within: list[float]
    points: list[tuple[float, float, float, float]]  # price, estimate, low, high; group means if shareable
    histogram: list[tuple[float, int]]  # percentage error, homes
    bands: dict[str, list[Band]]
    levels: list[tuple[float, float]]  # claimed and achieved coverage
