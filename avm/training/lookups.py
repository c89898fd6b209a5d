"""Fitting two tables of aggregates: each street's neighbourhood, and what groups of like homes cost."""

import numpy as np
import pandas as pd

from avm.base.arrays import Floats, Keys
from avm.model.groups import Groups
from avm.model.homes import UNSEEN, Homes
from avm.model.keys import Keyer
from avm.model.manifest import Manifest
from avm.model.streets import StreetKeys, Streets
from avm.training.design import SMALLEST_AGGREGATE
from avm.training.masks import with_any_family

# A sector's initials ("SQN") name a neighbourhood only if nearly all of its listings agree.
SECTOR_SHARE = 0.9


def fit_streets(scheme: StreetKeys, homes: Homes, smallest: int) -> Streets:
    placed = homes[homes["hood"] > UNSEEN]
    streets, sectors = Keyer(scheme.encoding, [scheme.street, scheme.sector])(placed).T
    by_street = _commonest(streets, placed["hood"], smallest, 0)
    by_sector = _commonest(sectors, placed["hood"], smallest, SECTOR_SHARE)
    hoods = pd.concat([by_street, by_sector]).drop(0, errors="ignore").sort_index()
    return Streets(scheme, _with_zero(hoods.index), np.r_[0, hoods].astype(np.int32))


def _commonest(keys: Keys, hoods: Keys, smallest: int, share: float) -> pd.Series:
    counts = pd.DataFrame({"key": keys, "hood": hoods}).value_counts().sort_index()
    total = counts.groupby("key").transform("sum")
    counts = counts[(total >= smallest) & (counts >= share * total)].sort_values(kind="stable")
    return counts.reset_index().drop_duplicates("key", keep="last").set_index("key")["hood"]


def fit_groups(manifest: Manifest, homes: Homes, log_price: Floats) -> Groups:
    doubled, rows = with_any_family(homes)
    unit_price = (np.exp(log_price) / homes["area_m2"])[rows].repeat(len(manifest.groups))
    keys = Keyer(manifest.encoding, manifest.groups)(doubled).ravel()
    groups = pd.Series(unit_price[keys > 0]).groupby(keys[keys > 0])
    quartiles = [_three_figures(groups.quantile(share)) for share in (0.25, 0.5, 0.75)]
    stats = pd.concat([groups.size(), *quartiles], axis=1)[groups.size() >= SMALLEST_AGGREGATE]
    return Groups(manifest, _with_zero(stats.index), np.r_[np.zeros((1, 4)), stats].astype(np.float32))


def _with_zero(keys: pd.Index) -> Keys:
    return np.r_[np.zeros(1, np.uint64), keys.to_numpy(np.uint64)]


def _three_figures(values: pd.Series) -> pd.Series:
    step = 10 ** (np.floor(np.log10(values)) - 2)
    return (values / step).round() * step
