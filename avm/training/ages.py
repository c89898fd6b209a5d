"""Where a new model's knowledge of a building's age comes from: its own listings, or the national curve."""

from functools import cache

import pandas as pd

from avm.home.property import FAMILIES
from avm.training.coverage import enough_rows
from avm.training.recipe import Recipe
from avm_models import USUAL_AGES


def trees_learn_age(rows: pd.DataFrame, recipe: Recipe) -> bool:
    """A national model's ages are of two cities, so its trees would measure every home from those."""
    return not recipe.is_national and rows["age"].count() >= enough_rows(rows)


def usual_ages(state: str, city: str, hood_key: str = "") -> tuple[float | None, ...]:
    """Of each family, in a neighbourhood or else in the whole city. None where it is unknown."""
    return _table().get((state, city, hood_key), (None,) * len(FAMILIES))


@cache
def _table() -> dict[tuple[str, str, str], tuple[float | None, ...]]:
    """`avm_models.age` writes it."""
    rows = pd.read_csv(USUAL_AGES, dtype=str, keep_default_na=False).to_dict("records")
    return {
        (row["state"], row["city"], row["hood_key"]): tuple(
            float(row[family]) if row[family] else None for family in FAMILIES
        )
        for row in rows
    }
