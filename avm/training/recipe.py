"""What a model is to be made with, besides its listings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from avm.base.message import Pair
from avm.base.series import Series
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.training.design import SMALLEST_AGGREGATE

Progress = Callable[[str], None]
FEWEST_HOMES = 10


@dataclass(frozen=True)
class Recipe:
    basis: Basis = "asking"
    shareable: bool = False
    seed: int = 0
    index: Mapping[str, Series] = field(default_factory=dict)  # of sale prices
    index_name: str | None = None
    rent_index: Mapping[str, Series] = field(default_factory=dict)
    # By IBGE code: apartments' R$/m² in the index's last month. With these, each source gets its own effect,
    # and a city that has no listings is valued from its level.
    levels: Mapping[Operation, Mapping[str, float]] = field(default_factory=dict)
    credits: Mapping[str, str] = field(default_factory=dict)  # by source
    portals: Mapping[str, str] = field(default_factory=dict)  # by source; a source is else its own portal
    skewed: frozenset[str] = frozenset()  # sources that teach a market's shape, and not its level
    notes: tuple[Pair, ...] = ()
    fewest_homes: int = FEWEST_HOMES  # that may refine the starter. With 0, no operation is refused
    main_operation: Operation | None = None  # what a refined model answers with. Default: that of its rows

    @property
    def smallest(self) -> int:
        """The fewest listings behind any figure."""
        return SMALLEST_AGGREGATE if self.shareable else 1

    @property
    def is_national(self) -> bool:
        return bool(self.levels)

    def index_for(self, operation: Operation) -> Mapping[str, Series]:
        return self.index if operation == "sale" else self.rent_index
