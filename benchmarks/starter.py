"""The starter's recipe with portals and whole cities held out: python -m benchmarks.starter

It builds six models, which takes about a quarter of an hour. A refused home counts as a miss. Each city's
ranges are calibrated on the other cities.
"""

import sys

import numpy as np
import pandas as pd

from avm.places import census
from avm.training.fit import plan_for
from avm.training.holdouts import run_trials
from avm.training.trials import by_city
from avm.views.model_document import held_out_table
from avm_models.recipe import ingredients
from benchmarks.common import BENCH, show


def rents_from_a_yield(rents, levels):
    """The held-out cities' rents, had their level come from their sale level and the others' median yield."""
    yields = (pd.Series(levels["rent"]) / pd.Series(levels["sale"])).dropna()
    miss = pd.Series({code: yields.drop(code).median() / own for code, own in yields.items()})
    return rents.assign(estimate=rents["estimate"] * rents["municipality"].map(miss))


def report(trials, levels):
    for operation, tried in trials.items():
        header, *rows = held_out_table(tried.summary, "en")
        show("|".join([f"{operation}: {header[0]}", *header[1:]]), rows)
        for what, table in (("portal", tried.portals_with_allowance), ("city", tried.cities)):
            rows = [
                [census.by_code(code).name, family, int(homes), *figures]
                for family, own in table.groupby("family")
                for code, homes, *figures in by_city(own).itertuples()
            ]
            show(f"{operation}, {what} held out|Type|Homes|Median error|Bias|80% range held|Valued", rows)
    flats = by_city(rents_from_a_yield(trials["rent"].cities.query("family == 'apartment'"), levels))
    figures = [np.median(flats["error"]), flats["error"].max(), flats["bias"].abs().max()]
    show("Apartments' rent from a yield: error at the median city|At the worst|Largest bias", [figures])


if __name__ == "__main__":
    plan = plan_for(*ingredients(BENCH.parent))
    report(run_trials(plan, lambda step: print(step, file=sys.stderr)), plan.recipe.levels)
