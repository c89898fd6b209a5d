"""What the user says about a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from avm.base.numbers import Mark
from avm.data.dates import DateOrder
from avm.home.vocabulary import Operation

SCALED = ("price", "loan", "area_m2")


@dataclass(frozen=True)
class Hints:
    """The place, `date`, `property_type` and `operation` hold for the rows that name none."""

    columns: Mapping[str, str] = field(default_factory=dict)  # field → heading
    city: str | None = None
    state: str | None = None
    date: str | None = None
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    property_type: str | None = None
    operation: Operation | None = None
    ignored: Sequence[str] = ()  # headings
    scales: Mapping[str, float] = field(default_factory=dict)  # a field → its unit, in R$ or m²
    neighborhood: str | None = None


def is_a_scale(name: str, factor: float) -> bool:
    """Whether `Hints.scales` may hold this."""
    return name in SCALED and 1e-6 <= factor <= 1e9
