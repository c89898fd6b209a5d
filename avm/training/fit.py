"""From clean listings to a tested model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Message
from avm.home.vocabulary import Operation
from avm.model.file import save as save
from avm.model.model import Model as Model
from avm.model.public_names import with_public_names
from avm.training.holdouts import run_trials
from avm.training.plan import Plan, build
from avm.training.preparation import prepare
from avm.training.recipe import Progress, Recipe as Recipe
from avm.training.regions import in_regions

# Below this, the test has under 20 homes and the 95% range rests on a handful of errors.
MIN_ROWS = 120
Listings: TypeAlias = pd.DataFrame | Mapping[Operation, pd.DataFrame]


def fit_model(listings: Listings, recipe: Recipe, progress: Progress = lambda step: None) -> Model:
    """`listings` are clean rows of sales, or a table of them for each operation, the main one first."""
    plan = plan_for(listings, recipe)
    if recipe.shareable:  # it will be asked about other portals' listings
        plan = replace(plan, trials=run_trials(plan, progress))
    return with_public_names(build(plan, progress))


def plan_for(listings: Listings, recipe: Recipe) -> Plan:
    tables: Mapping[Operation, pd.DataFrame] = (
        {"sale": listings} if isinstance(listings, pd.DataFrame) else listings
    )
    rows, trends = {}, {}
    for operation, table in tables.items():
        if len(table) < MIN_ROWS:
            named = Message(f"training_{operation}")
            raise InputError(Message("too_few_alone", count=len(table), operation=named, least=MIN_ROWS))
        rows[operation], trends[operation] = prepare(in_regions(table), operation, recipe)
    return Plan(rows, trends, recipe)
