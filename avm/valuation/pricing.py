"""The one path from screened homes to values and ranges, for a single home and for a table."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.numbers import typed_number
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.percentiles import PERCENTILES
from avm.model.homes import Homes
from avm.model.market import estimate
from avm.model.ranges import CASES, DEFAULT_LEVEL as DEFAULT_LEVEL, GRID, Spread, case_of, confidence
from avm.model.vote import Tally
from avm.valuation.rents import agreement
from avm.valuation.screening import Screened

# Past 95%, a range rests on too few held-out errors.
LEVEL_BOUNDS = (0.5, 0.95)
SDS_IN_RANGE = NormalDist().inv_cdf((1 + DEFAULT_LEVEL) / 2)


def check_level(level: float) -> None:
    low, high = LEVEL_BOUNDS
    if not low <= level <= high:
        raise InputError(Message("bad_level", level=str(level), low=low, high=high), "level")


def parse_price(text: str) -> float:
    """A field that holds one sum of money, such as "850 mil" or "R$ 1.200.000"."""
    amount = typed_number(text)
    if not amount or not RENT_BOUNDS[0] <= amount <= PRICE_BOUNDS[1]:
        raise InputError(Message("bad_asking_price", text=text), "price")
    return amount


@dataclass(frozen=True)
class Values:
    """An entry for each screened home, at the month that it asked for."""

    log_value: Floats
    spread: Spread
    drafts: Floats  # for one home: the pricer's figure for the home itself, then for each draft of it
    tally: Tally | None  # for one home: how its comparables voted
    sale_values: Floats | None = None  # of rents that lean on them; NaN for a home that has none

    @property
    def estimate(self) -> Floats:
        return reais(self.log_value)

    def with_evidence_of(self, other: "Values") -> "Values":
        """For one home: moved as the comparables of another moved it, and not by its own."""
        shift = other.log_value - np.log(other.drafts[0])
        return replace(self, log_value=np.log(self.drafts[0]) + shift, tally=other.tally)

    def range(self, level: float) -> tuple[Floats, Floats]:
        width = self.spread.width(level)
        return reais(self.log_value - width), reais(self.log_value + width)

    def percentile_prices(self) -> tuple[float, ...]:
        """For one home."""
        return tuple(self.percentile_table()[0].tolist())

    def percentile_table(self) -> Floats:
        """A row for each home: its prices at `PERCENTILES`. Errors are as likely above as below, in log."""
        above = np.column_stack([self.spread.width(p / 50 - 1) for p in PERCENTILES if p > 50])
        steps = np.hstack([-above[:, ::-1], np.zeros((len(above), 1)), above])
        return reais(self.log_value[:, None] + steps)

    def moved(self, shift: Floats, factor: Floats, drift: Floats | float = 0) -> "Values":
        """With each log value shifted, its errors scaled by a factor, and a further SD of log error."""
        old, column = self.spread, factor[:, None]
        spread = Spread(old.sizes * column, old.errors * column, np.hypot(old.allowance * factor, drift))
        return replace(self, log_value=self.log_value + shift, spread=spread)

    def only(self, kept: Flags) -> "Values":
        spread = Spread(self.spread.sizes[kept], self.spread.errors[kept], self.spread.allowance[kept])
        return replace(self, log_value=self.log_value[kept], spread=spread, sale_values=None)

    @property
    def sd(self) -> Floats:
        """Of a normal log error with the same default range."""
        return np.maximum(self.spread.width(DEFAULT_LEVEL) / SDS_IN_RANGE, 0.01)

    @property
    def confidence(self) -> Floats:
        return confidence(self.spread.width(0.5))

    @property
    def same_source_confidence(self) -> Floats:
        return confidence(self.spread.own_width(0.5))


def price(screened: Screened, drafts: Homes | None = None, itself: Ints | None = None) -> Values:
    """`drafts` are versions of a single home with facts left out. They ride along, to save a second pass.

    `itself` is each home's own row among the model's listings, or −1.
    """
    by_submarket = [(one.coverage.market, one.growth, one.allowance) for one in screened.submarkets]
    market_of, growth, allowance = np.array(by_submarket).reshape(-1, 3)[screened.submarket_of].T
    range_scales = np.array([one.range_scales for one in screened.submarkets]).reshape(-1, CASES)
    count = len(screened.homes)
    log_price, sizes, errors = np.empty(count), np.empty((count, len(GRID))), np.empty((count, len(GRID)))
    draft_values: Floats = np.empty(0)
    tally = None
    for number in set(market_of.tolist()):
        market, rows = screened.estimator.market(int(number)), market_of == number
        homes, own = screened.homes[rows], None if itself is None else itself[rows]
        if drafts is None:
            found = estimate(market.pricer, market.voters, homes, own, has_seen=True)
        else:
            both = np.frombuffer(homes.tobytes() + drafts.tobytes(), homes.dtype)  # quicker than joining
            found = estimate(market.pricer, market.voters, both, own, len(drafts), has_seen=True)
            draft_values, tally = reais(found.prior + growth), found.tally
        scale, case = market.ranges.scale(found.hardness), case_of(market.ranges.manifest, homes)
        scale = scale * range_scales[screened.submarket_of[rows], case]
        spread = market.ranges.spread(scale, case, allowance[rows])
        log_price[rows], sizes[rows], errors[rows] = found.log_price, spread.sizes, spread.errors
    values = Values(log_price + growth, Spread(sizes, errors, allowance), draft_values, tally)
    return _agreeing_with_sales(values, screened, drafts) if screened.estimator.description.yields else values


def _agreeing_with_sales(rents: Values, screened: Screened, drafts: Homes | None) -> Values:
    homes, submarket_of, count = screened.homes, screened.submarket_of, len(screened.homes)
    if drafts is not None:
        homes, submarket_of = np.concatenate([homes, drafts]), submarket_of.repeat(1 + len(drafts))
    found = agreement(screened.estimator, homes, screened.submarkets, submarket_of)
    # The value moves in time as the rent does, so that the yield is that of the model's last month.
    growth = np.array([one.growth for one in screened.submarkets])[screened.submarket_of]
    return replace(
        rents,
        log_value=rents.log_value + found.shift[:count],
        drafts=rents.drafts if drafts is None else rents.drafts * np.exp(found.shift),
        sale_values=reais(found.log_value[:count] + growth),
    )


def reais(log_price: Floats) -> Floats:
    """Finite, whatever a crafted file holds."""
    return np.exp(np.minimum(np.maximum(log_price, 0), 40))
