"""Exports of one stock, month after month, with no code to tell which row is which home.

Their prices drift, so the rule for copies does not tie them. Two files, or two months of one file, are of one
stock when most homes of the smaller are in the other too. Registers of sales and rival portals are not.
"""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from avm.base.arrays import Ints
from avm.base.folding import code_key

PLAN = ["state", "city", "hood_key", "building", "family", "area_m2", "bedrooms", "parking", "floor"]
_SHARED_STOCK = 0.5
_FEWEST_SHARED = 10
# In log price: how far most homes move from one export to the next.
_DRIFT = 0.2


def with_stock_links(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds `stock_home`, which one home's rows share, and `stock_plan`, which its twins share too.

    `rows` have the number of their `file`.
    """
    plan = _numbered(rows[PLAN])
    homes, plans = [], []
    for export in (_numbered(rows[["file"]]), _numbered(rows[["file", "month"]])):
        earlier, later = _links(rows, plan, export)
        in_stock = np.flatnonzero(np.isin(export, export[[*earlier, *later]]))
        plans.append(_chain(in_stock, plan[in_stock]))
        code = pd.factorize(rows["id"].map(code_key, na_action="ignore"))[0]
        is_other_home = (code[earlier] != code[later]) & (code[earlier] >= 0) & (code[later] >= 0)
        homes.append(np.array([earlier, later])[:, ~is_other_home])
    return rows.assign(stock_home=_groups(homes, len(rows)), stock_plan=_groups(plans, len(rows)))


def joined(*numberings: Ints) -> Ints:
    """A number for each row, which it shares with any row that shares one of these. They count from 0."""
    count = len(numberings[0])
    return _groups([_chain(np.arange(count), numbers) for numbers in numberings], count)


def _links(rows: pd.DataFrame, plan: Ints, export: Ints) -> Ints:
    """Pairs of rows. Twins, of one plan at one address, pair by price if each export has as many of them."""
    price = rows["price"].to_numpy()
    twins = pd.Series(price).groupby([plan, export])
    keys = {"plan": plan, "twins": twins.transform("size"), "rank": twins.rank(method="first")}
    order = np.argsort(export, kind="stable")
    earlier, later = pairs = _chain(order, _numbered(pd.DataFrame(keys))[order])
    is_steady = pd.Series(np.abs(np.log(price[earlier] / price[later])) < _DRIFT)
    shared = is_steady.groupby([export[earlier], export[later]]).transform("sum").to_numpy()
    sizes = np.bincount(export)
    smaller = np.minimum(sizes[export[earlier]], sizes[export[later]])
    return pairs[:, shared >= np.maximum(_SHARED_STOCK * smaller, _FEWEST_SHARED)]


def _numbered(columns: pd.DataFrame) -> Ints:
    return columns.groupby(list(columns), dropna=False).ngroup().to_numpy(int)


def _chain(rows: Ints, keys: Ints) -> Ints:
    """Pairs: each of these rows, and the next that has its key."""
    order = np.argsort(keys, kind="stable")
    rows, keys = rows[order], keys[order]
    return np.array([rows[:-1], rows[1:]])[:, keys[:-1] == keys[1:]]


def _groups(pairs: list[Ints], count: int) -> Ints:
    one, other = np.hstack(pairs)
    graph = coo_array((np.ones(len(one), bool), (one, other)), shape=(count, count))
    return connected_components(graph, directed=False)[1].astype(int)
