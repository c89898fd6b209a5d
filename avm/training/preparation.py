"""Getting clean listings ready to learn from: one month, one name for each place, and their copies found."""

import numpy as np
import pandas as pd

from avm.data.cells import each
from avm.data.cleaning import copies_of
from avm.home.vocabulary import Operation
from avm.places import census
from avm.training.folds import TEST, assign_folds
from avm.training.recipe import Recipe
from avm.training.series import Trends, at_latest_prices


def prepare(rows: pd.DataFrame, operation: Operation, recipe: Recipe) -> tuple[pd.DataFrame, Trends]:
    """`price` moves to the latest month by its log `growth`, and `listed` keeps it as it was.

    Test rows are not `is_taught`.
    """
    rows = rows.reset_index(drop=True)
    copies = copies_of(rows)
    fold = assign_folds(copies, recipe.seed)
    rows = rows.assign(
        month=rows["month"].fillna(np.floor(rows["month"].median())),
        listed=rows["price"],
        copy=copies,
        fold=fold,
        is_taught=fold != TEST,
        municipality=each(rows["state"] + "/" + rows["city"], _municipality),
        portal=each(rows["source"], lambda source: recipe.portals.get(source, source)),
        is_skewed=rows["source"].isin(recipe.skewed),
    )
    rows, trends = at_latest_prices(rows, fold != TEST, recipe.index_for(operation))
    return rows.assign(growth=np.log(rows["price"] / rows["listed"])), trends


def _municipality(state_and_city: str) -> str:
    """IBGE's code, or the name of a city that it lacks."""
    state, _, city = state_and_city.partition("/")
    found = census.municipality(city, state)
    return found.code if found else state_and_city
