"""How much worse a model does on another portal's listings, measured by holding out a whole source."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.model.homes import UNSEEN, Homes, forget
from avm.model.market import Market
from avm.model.ranges import DEFAULT_LEVEL, Ranges
from avm.training.design import SMALLEST_AGGREGATE
from avm.training.folds import Predictions, fit_pricers, predict

# A city has two sources when each has this many listings of one family there.
SOURCE_ROWS = 1_000
ALLOWANCES = np.arange(0, 0.6, 0.005)


def hold_out_sources(
    market: Market, rows: pd.DataFrame, homes: Homes, log_price: Floats, seed: int
) -> Predictions | None:
    """Each source's listings, as valued by a pricer fitted on the market's other sources."""
    group = rows.groupby(["city_id", "family"])["price"].transform("size")
    own = rows.groupby(["city_id", "family", "source"])["price"].transform("size")
    testable = ((own >= SOURCE_ROWS) & (group - own >= SOURCE_ROWS)).to_numpy()
    others = [(rows["source"] != source).to_numpy() for source in rows["source"][testable].unique()]
    parts = []
    for rest, pricer in zip(
        others, fit_pricers(market.pricer.manifest, homes, log_price, others, True, seed), strict=True
    ):
        hoods, counts = np.unique(homes["hood"][rest], return_counts=True)
        asked = homes.copy()
        unseen = ~np.isin(homes["hood"], hoods[counts >= SMALLEST_AGGREGATE])
        forget(asked, ["neighborhood", "latitude"], unseen)
        asked["hood"][unseen] = np.minimum(homes["hood"][unseen], UNSEEN)
        parts.append(predict(replace(market, pricer=pricer), asked, np.flatnonzero(testable & ~rest)))
    return Predictions.joined(parts) if parts else None


def needed_allowance(ranges: Ranges, held: Predictions, log_price: Floats) -> float:
    """The least that makes the default range hold its share of these prices."""
    error = np.abs(held.log_price - log_price[held.rows])
    for allowance in ALLOWANCES:
        width = ranges.spread(held.scale, held.case, allowance).width(DEFAULT_LEVEL)
        if np.mean(error <= width) >= DEFAULT_LEVEL:
            break
    return float(allowance)


def allowance_for(city: int, measured: Mapping[int, float]) -> float:
    """A city with one source gets the largest allowance measured anywhere."""
    return measured.get(city, max(measured.values(), default=0.0))
