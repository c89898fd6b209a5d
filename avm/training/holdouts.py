"""Trying a recipe on listings unlike those that it learned from: another portal's, and another city's.

Each trial builds a whole model without those listings or their copies, and asks it as a user would.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from avm.home.property import FAMILIES
from avm.home.vocabulary import Operation
from avm.model.model import Model
from avm.model.ranges import DEFAULT_LEVEL
from avm.training.plan import Plan, build
from avm.training.recipe import Progress
from avm.training.reference import has_own_level
from avm.training.trials import COLUMNS, Trials
from avm.valuation.appraiser import Appraiser

Listings = Mapping[Operation, pd.DataFrame]
# Each round holds out a third of the cities, or of each city's portals.
ROUNDS = 3
# With fewer listings of a family than this, held out or left in, a city's figures are mostly chance.
TRIAL_ROWS = 200
# More of one portal's listings than this would only outweigh the city's other portals.
ASKED_ROWS = 1_500
# A city's listings reach other cities only through slopes, which a sample of this many teaches as well.
TAUGHT_ROWS = 4_000


def run_trials(plan: Plan, progress: Progress) -> dict[Operation, Trials]:
    found: dict[Operation, dict[str, list[pd.DataFrame]]] = {operation: {} for operation in plan.listings}
    for what, rounds in (("portals", portal_rounds(plan)), ("cities", city_rounds(plan))):
        for number, (trial, asked) in enumerate(rounds, 1):
            progress(f"holding out {what}: round {number}")
            model = build(trial, lambda step: None)
            for operation, rows in asked.items():
                found[operation].setdefault(what, []).append(ask(model, operation, rows))
    return {
        operation: Trials(**{what: pd.concat(parts, ignore_index=True) for what, parts in tables.items()})
        for operation, tables in found.items()
    }


def portal_rounds(plan: Plan) -> Iterator[tuple[Plan, Listings]]:
    """Each round's plan without some portals in each city, and the listings to ask of its model."""
    pair = ["municipality", "portal"]
    testable = pd.concat([rows[_has_rivals(rows)][pair] for rows in plan.listings.values()])
    pairs = testable.value_counts().reset_index()
    pairs["round"] = pairs.groupby("municipality").cumcount() % ROUNDS
    for _, held in pairs.groupby("round"):
        kept, asked = {}, {}
        for operation, rows in plan.listings.items():
            is_held = pd.MultiIndex.from_frame(rows[pair]).isin(pd.MultiIndex.from_frame(held[pair]))
            is_kept = ~rows["copy"].isin(rows["copy"][is_held])
            if is_kept.any():
                kept[operation] = rows[is_kept]
            left = (
                (is_kept & ~rows["is_skewed"])
                .groupby([rows["municipality"], rows["family"]])
                .transform("sum")
            )
            asked[operation] = _asked(rows[is_held & (left >= TRIAL_ROWS)], plan.recipe.seed)
        if asked := {operation: rows for operation, rows in asked.items() if len(rows)}:
            yield replace(plan, listings=kept, trial="portals"), asked


def city_rounds(plan: Plan) -> Iterator[tuple[Plan, Listings]]:
    """Each round's plan without some cities' sales and rents, and the listings to ask of its model."""
    seed, testable = plan.recipe.seed, {}
    for operation, levels in plan.recipe.levels.items():
        rows = plan.listings[operation]
        testable[operation] = _asked(rows[has_own_level(rows, levels)], seed)
    cities = np.random.default_rng(seed).permutation(
        sorted({code for rows in testable.values() for code in rows["municipality"].unique()})
    )
    for held in (cities[k::ROUNDS] for k in range(min(ROUNDS, len(cities)))):
        kept = {
            operation: _sample(rows[~rows["municipality"].isin(held)], ["municipality"], TAUGHT_ROWS, seed)
            for operation, rows in plan.listings.items()
        }
        asked = {operation: rows[rows["municipality"].isin(held)] for operation, rows in testable.items()}
        yield replace(plan, listings=kept, trial="cities"), asked


def ask(model: Model, operation: Operation, rows: pd.DataFrame) -> pd.DataFrame:
    """A table of trials. Each home is valued for the month in which it was listed."""
    appraiser = Appraiser(model)
    facts = rows.astype(object).where(rows.notna(), None)
    screened = appraiser.screen_for(operation)({name: facts[name].to_numpy() for name in facts})
    values, found = appraiser.value(screened), np.full((3, len(rows)), np.nan)
    found[:, screened.rows] = values.estimate, values.spread.width(DEFAULT_LEVEL), values.spread.width(0.5)
    return rows.assign(price=rows["listed"], estimate=found[0], width=found[1], typical=found[2])[COLUMNS]


def _has_rivals(rows: pd.DataFrame) -> pd.Series:
    """Whether a listing's portal, and the other portals together, have enough of its family in its city."""
    sound = ~rows["is_skewed"] & rows["family"].isin(FAMILIES)
    market = [rows["municipality"], rows["family"]]
    own = sound.groupby([*market, rows["portal"]]).transform("sum")
    return sound & (own >= TRIAL_ROWS) & (sound.groupby(market).transform("sum") - own >= TRIAL_ROWS)


def _asked(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    group = ["municipality", "portal", "family"]
    rows = rows[~rows["is_skewed"] & rows["family"].isin(FAMILIES)]
    return _sample(
        rows[rows.groupby(group)["price"].transform("size") >= TRIAL_ROWS], group, ASKED_ROWS, seed
    )


def _sample(rows: pd.DataFrame, group: list[str], most: int, seed: int) -> pd.DataFrame:
    return rows.sample(frac=1, random_state=seed).groupby(group).head(most).sort_index()
