"""How far each source's prices stand from its city's, by comparing sources and by the index's level."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from avm.base.arrays import Floats, Ints
from avm.training.like_for_like import is_house, like_for_like

# SDs in log price. Of one listing about its neighbourhood's like homes;
LISTING_SD = 0.3
# of a sound source about its city, and of a skewed one, as measured where a city has several;
SOURCE_SD = 0.07
SKEWED_SD = 0.2
# and of a city's listings about the index's level, which is for another mix of homes.
INDEX_SD = 0.12


class SourceEffects(NamedTuple):
    of_rows: pd.Series
    doubts: dict[str, float]  # by IBGE code, for a city with no index level: the SD of its sources' mean


def source_effects(rows: pd.DataFrame, levels: Mapping[str, float], skewed: frozenset[str]) -> SourceEffects:
    """Fitted on the rows that are taught. A test row takes the effect of its source in its city."""
    effect, doubts = _fitted(rows[rows["is_taught"]], levels, skewed)
    sources = [rows["municipality"], rows["source"], is_house(rows)]
    return SourceEffects(effect.reindex(rows.index).groupby(sources).transform("mean").fillna(0), doubts)


def _fitted(rows: pd.DataFrame, levels: Mapping[str, float], skewed: frozenset[str]) -> SourceEffects:
    """Sources are compared in the neighbourhoods that they share. Then the index pulls on their consensus."""
    house = is_house(rows)
    cell = rows.groupby(["state", "city", "hood_key", house]).ngroup().to_numpy()
    by_source = rows.groupby(["municipality", "source", house])
    source = by_source.ngroup().to_numpy()
    sources = by_source.size().rename("count").reset_index()
    prior_sd = np.where(sources["source"].isin(skewed), SKEWED_SD, SOURCE_SD)
    between = _between_sources(like_for_like(rows).to_numpy(), cell, source, prior_sd)
    effect = pd.Series(between[source], rows.index)

    sources["precision"] = 1 / (prior_sd**2 + LISTING_SD**2 / sources["count"])
    variance = 1 / sources.groupby(["municipality", "family"])["precision"].sum().groupby(level=0).max()
    unit = np.log(rows["price"] / rows["area_m2"]) - effect
    gap = unit[~house].groupby(rows["municipality"]).median() - np.log(pd.Series(levels, dtype=float))
    # The index is a mean, so the median listing is under it everywhere. Only the rest of a gap is a fault.
    gap = gap.dropna() - np.nan_to_num(gap.reindex(variance.index[variance < 2 * SOURCE_SD**2]).median())
    pull = (gap * variance / (variance + INDEX_SD**2)).dropna()
    doubts = np.sqrt(variance.drop(pull.index))
    return SourceEffects(effect + rows["municipality"].map(pull).fillna(0), doubts.to_dict())


def _between_sources(price: Floats, cell: Ints, source: Ints, prior_sd: Floats) -> Floats:
    """Least squares with an effect for each cell and each source. The sources' are shrunk to zero."""
    size = np.bincount(cell)
    counts = sparse.coo_array((np.ones(len(cell)), (cell, source))).tocsr()
    shared = (counts.T @ sparse.diags_array(1 / size) @ counts).toarray()
    within_cell = price - (np.bincount(cell, price) / size)[cell]
    table = np.diag(np.bincount(source) + (LISTING_SD / prior_sd) ** 2) - shared
    return np.linalg.solve(table, np.bincount(source, within_cell))
