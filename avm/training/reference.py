"""Fitting the market for cities with no listings, which knows only an index's level and the census."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from avm.base.arrays import Floats, Ints
from avm.model.homes import Homes, forget
from avm.model.manifest import Feature, Manifest
from avm.model.market import Market
from avm.places.regions import DIVIDED
from avm.training.folds import calibrate, fit_pricers
from avm.training.pricer import TrainingSet

# So that a large city teaches no more than a middling one, of either family.
CITY_ROWS = 1_000
CITY_FOLDS = 4
# No place has this many listings, so the pricer keeps no place's mean.
NO_MEANS = 10**9


def has_own_level(rows: pd.DataFrame, levels: Mapping[str, float]) -> pd.Series:
    """Whether the index has a level for each row's city. A municipality's says too little of its regions."""
    return rows["municipality"].isin(levels) & ~rows["state"].isin(DIVIDED)


def reference_rows(rows: pd.DataFrame, seed: int) -> Ints:
    """A sample of each city's listings."""
    shuffled = rows.reset_index(drop=True).sample(frac=1, random_state=seed)
    return np.sort(shuffled.groupby(["city_id", "family"]).head(CITY_ROWS).index)


def fit_reference(manifest: Manifest, homes: Homes, log_price: Floats, seed: int) -> Market:
    """Its ranges come from the errors in cities that the pricer had not seen."""
    homes = homes.copy()
    forget(homes, ["address", "latitude", "condo_fee", "iptu"])
    homes["hood_latitude"] = homes["hood_longitude"] = np.nan
    blind = manifest.model_copy(update={"features": tuple(map(_blind_to_the_city, manifest.features))})
    _, city = np.unique(homes["city"], return_inverse=True)
    rng = np.random.default_rng(seed)
    fold = (rng.permutation(city.max() + 1) % CITY_FOLDS)[city]

    training = TrainingSet(blind, homes, log_price, np.arange(len(homes)), NO_MEANS, seed)
    final, *others = fit_pricers(training, [fold >= 0, *(fold != k for k in range(CITY_FOLDS))])
    folds = [(pricer, np.flatnonzero(fold == k)) for k, pricer in enumerate(others)]
    return Market(final, None, calibrate(folds, None, training, city, rng))


def _blind_to_the_city(feature: Feature) -> Feature:
    """With a few dozen cities, the trees would learn each one by its level, which says nothing of another."""
    return feature.model_copy(update={"trend": "unseen"}) if feature.measure == "price" else feature
