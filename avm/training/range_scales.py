"""How much wider or narrower each city's ranges must be than the hardness model makes them.

That model learns from a sample of the whole country. To it, a compact region with no neighbourhood stated
looks like any city with none, though its homes are as alike as one neighbourhood's.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from avm.base.arrays import Floats, Ints
from avm.model.homes import Homes, forget
from avm.model.market import estimate
from avm.model.pricer import Pricer
from avm.model.ranges import CASES, DEFAULT_LEVEL, EVEN_SCALES, Ranges, case_of
from avm.training.masks import DETAILS
from avm.training.pricer import TrainingSet

# By city id and family: a factor for each case of `case_of`.
RangeScales = dict[tuple[int, str], tuple[float, ...]]
# This many homes tell a scale to about 5%.
ASKED_ROWS = 500
# With this many homes, a city's own errors count as much as the country's.
PRIOR_ROWS = 30


def fit_range_scales(
    training: TrainingSet, folds: Sequence[tuple[Pricer, Ints]], ranges: Ranges
) -> RangeScales:
    """Each fold is a pricer, and the rows that it has not seen."""
    errors = pd.concat(_errors(training, pricer, rows, ranges) for pricer, rows in folds)
    scales: dict[tuple[int, str], list[float]] = {}
    for (city, family, case), own in errors.groupby(["city", "family", "case"]):
        # The typical error and the default range are both promised, so both have a say.
        needed = np.sqrt(own["over_typical"].median() * own["over_range"].quantile(DEFAULT_LEVEL))
        homes = own["home"].nunique()
        scale = np.clip(needed, 0.25, 4) ** (homes / (homes + PRIOR_ROWS))
        key = (int(city), training.manifest.encoding.families[int(family)])
        scales.setdefault(key, list(EVEN_SCALES))[case] = round(float(scale), 2)
    return {key: tuple(by_case) for key, by_case in scales.items()}


def scales_of(scales: RangeScales, rows: pd.DataFrame, case: Ints) -> Floats:
    """`rows` have a `city_id` and a `family`."""
    table = [scales.get(key, EVEN_SCALES) for key in zip(rows["city_id"], rows["family"], strict=True)]
    return np.array(table).reshape(-1, CASES)[np.arange(len(case)), case]


def _errors(training: TrainingSet, pricer: Pricer, rows: Ints, ranges: Ranges) -> pd.DataFrame:
    """The size of each home's error over the one claimed, in each way of describing it."""
    homes = training.homes[rows]
    asked = pd.DataFrame({"city": homes["city"], "family": homes["family"], "row": rows}).dropna()
    asked = asked.sample(frac=1, random_state=training.seed).groupby(["city", "family"]).head(ASKED_ROWS)
    rows = asked["row"].to_numpy()
    if not len(rows):
        return asked.assign(case=0)
    parts = []
    for homes in _descriptions(training.homes[rows]):
        found, case = estimate(pricer, None, homes), case_of(training.manifest, homes)
        spread = ranges.spread(ranges.scale(found.hardness), case, np.zeros(len(rows)))
        error = np.abs(found.log_price - training.log_price[rows])
        typical, width = (np.maximum(spread.width(level), 1e-6) for level in (0.5, DEFAULT_LEVEL))
        ratios = {"over_typical": error / typical, "over_range": error / width}
        parts.append(asked.assign(case=case, home=training.copies[rows], **ratios))
    return pd.concat(parts)


def _descriptions(homes: Homes) -> tuple[Homes, Homes, Homes]:
    """As listed; with place, type, area and bedrooms alone; and without the neighbourhood too."""
    bare = homes.copy()
    forget(bare, DETAILS)
    unplaced = bare.copy()
    forget(unplaced, ["neighborhood"])
    return homes, bare, unplaced
