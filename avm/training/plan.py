"""From prepared listings to a model's members: the places that its estimators share, then each estimator."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from avm.home.vocabulary import Operation
from avm.model.about import About
from avm.model.model import Model
from avm.model.parts import members_of
from avm.training import design
from avm.training.estimator import EstimatorFitter
from avm.training.lookups import fit_streets
from avm.training.places import fit_places
from avm.training.recipe import Progress, Recipe
from avm.training.series import Trends
from avm.training.sources import source_effects
from avm.training.trials import Trials
from avm.training.yields import with_yields

# Beside an index, a city with fewer listings than this is better valued from its level, or not at all.
CITY_ROWS = 150


@dataclass(frozen=True)
class Plan:
    listings: Mapping[Operation, pd.DataFrame]  # from `prepare`; the main operation first
    trends: Mapping[Operation, Trends]
    recipe: Recipe
    trials: Mapping[Operation, Trials] = field(default_factory=dict)  # with portals and cities held out
    # A model for a trial has no test of its own, and only the market that the trial asks of.
    trial: Literal["portals", "cities"] | None = None


def build(plan: Plan, progress: Progress) -> Model:
    recipe, listings, doubts = plan.recipe, {}, {}
    for operation, rows in plan.listings.items():
        listings[operation], doubts[operation] = _at_market_prices(rows, operation, recipe)
    places = fit_places(listings, recipe.levels, recipe.smallest)

    members: dict[str, bytes] = {}
    homes = {}
    for operation, rows in listings.items():
        fitter = EstimatorFitter(operation, rows, places, recipe, plan.trials.get(operation, Trials()))
        # Folds use the cores. OpenMP's threads spin while they wait, which stalls a fit on a busy machine.
        with threadpool_limits(1):
            if plan.trial != "cities":
                members |= fitter.fit_listings(bool(plan.trial), progress)
            if plan.trial != "portals" and operation in recipe.levels:
                members |= fitter.fit_reference(progress)
        members |= fitter.describe(plan.trends[operation], doubts[operation], plan.trial != "portals")
        homes[operation] = fitter.homes

    about = About(
        estimators=tuple((operation, recipe.basis) for operation in listings),
        shareable=recipe.shareable,
        national=recipe.is_national,
        seed=recipe.seed,
        cities=tuple(places.cities.values()),
        streets=design.street_keys(),
        notes=recipe.notes,
    )
    streets = fit_streets(about.streets, np.concatenate(list(homes.values())), recipe.smallest)
    model = Model(
        {"about.json": about.model_dump_json().encode(), **members_of(streets, "streets"), **members}
    )
    has_listed_rents = "rent" in homes and plan.trial != "cities"
    return with_yields(model, homes["rent"]) if recipe.is_national and has_listed_rents else model


def _at_market_prices(
    rows: pd.DataFrame, operation: Operation, recipe: Recipe
) -> tuple[pd.DataFrame, dict[str, float]]:
    """Prices less their `source_effect`; and the doubt about the level of each city that the index lacks."""
    if operation not in recipe.levels:
        return rows.assign(source_effect=0.0).reset_index(drop=True), {}
    levels = recipe.levels[operation]
    counts = rows["municipality"].isin(levels) | ~rows["is_skewed"]
    rows = rows[counts.groupby(rows["municipality"]).transform("sum") >= CITY_ROWS].reset_index(drop=True)
    effect, doubts = source_effects(rows, levels, recipe.skewed)
    return rows.assign(price=rows["price"] * np.exp(-effect), source_effect=effect), doubts
