"""Which listings are copies of one home. Agents and portals repeat a flat, often with small changes."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from avm.base.arrays import Flags, Floats, Ints

# Agents round one owner's price differently, by about this much.
TWIN_PRICE = 0.02
LIKE_HOME = ["state", "city", "hood_key", "area_m2", "bedrooms"]


def copies_of(rows: pd.DataFrame) -> Ints:
    """A number for each home, shared by its copies.

    Copies have one place, area and count of bedrooms. They also have one address and nearly one price, or,
    since portals write addresses in their own ways, exactly one price.
    """
    rows = rows.assign(area_m2=rows["area_m2"].round())
    links = np.hstack([_links(rows, [*LIKE_HOME, "building"], TWIN_PRICE), _links(rows, LIKE_HOME, 0)])
    graph = coo_array((np.ones(links.shape[1]), tuple(links)), shape=(len(rows), len(rows)))
    return connected_components(graph, directed=False)[1]


def has_twin(rows: pd.DataFrame, others: pd.DataFrame) -> Flags:
    """Whether `others` has the same place, address, area and bedrooms at a price within 2%."""
    same = [*LIKE_HOME, "building"]
    line = _on_one_line(pd.concat([rows[[*same, "price"]], others[[*same, "price"]]]), same)
    wanted, known = line[: len(rows)], np.sort(line[len(rows) :])
    return known.searchsorted(wanted - TWIN_PRICE) < known.searchsorted(wanted + TWIN_PRICE)


def _links(rows: pd.DataFrame, same: list[str], gap: float) -> Ints:
    """Pairs of rows. Prices are linked in bands, or a crowded building would be one long chain."""
    line = _on_one_line(rows, same)
    order = np.argsort(line, kind="stable")
    starts, band_start = [], -np.inf
    for value in line[order].tolist():
        starts.append(value - band_start > gap)
        if starts[-1]:
            band_start = value
    return np.array([order[:-1], order[1:]])[:, ~np.array(starts[1:], bool)]


def _on_one_line(rows: pd.DataFrame, same: list[str]) -> Floats:
    """Log prices, with each group of rows that agree on `same` set far from the others."""
    return rows.groupby(same, dropna=False).ngroup().to_numpy() * 100 + np.log(rows["price"].to_numpy())
