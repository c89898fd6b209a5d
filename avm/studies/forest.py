"""The paper's model: a random forest on log price, with infinitesimal-jackknife SDs from forestci."""

import contextlib
import io
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from avm.base.arrays import Floats
from avm.home.facts import BOUNDS
from avm.home.vocabulary import AMENITIES

TREES = 1_000
# 1,000 unpruned trees on this many rows take about 1.4 GB.
FOREST_ROWS = 15_000
MOST_PLACES = 500
JACKKNIFE_MB = 500


def plain_features(rows: pd.DataFrame) -> pd.DataFrame:
    table = rows[list(BOUNDS)].astype(float)
    for name in ("area_m2", "condo_fee", "iptu"):
        table[name] = np.log(table[name])
    for name in AMENITIES:
        table[name] = [float(name in amenities) for amenities in rows["amenities"]]
    table = table.loc[:, table.nunique() > 1]
    return table.assign(place=rows["city"] + "/" + rows["hood_key"], kind=rows["property_type"].fillna(""))


def encoder() -> Any:
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=MOST_PLACES, sparse_output=False)
    return make_column_transformer((one_hot, ["place", "kind"]), remainder=numbers)


def forest(seed: int, trees: int = TREES, **settings: Any) -> Any:
    return RandomForestRegressor(trees, random_state=seed, **settings)


def jackknife_sd(fitted: Any, training_shape: tuple[int, ...], features: Floats, seed: int) -> Floats:
    """In log price. NaN where forestci gives a negative variance, as it can."""
    import forestci

    np.random.seed(seed)  # its calibration draws from numpy's global generator
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        variance = forestci.random_forest_error(
            fitted, training_shape, features, memory_constrained=True, memory_limit=JACKKNIFE_MB
        )
    return np.sqrt(np.where(variance >= 0, variance, np.nan))
