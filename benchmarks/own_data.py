"""How much a user's own listings help, on top of a starter that was built without their source.

    python -m benchmarks.own_data FOLDER

FOLDER keeps the models of `benchmarks.held_out`. No test home has a copy among the user's, and no source is
of the states that `benchmarks.kernel` was fitted in.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from avm import Appraiser
from avm.training import Recipe, refine
from benchmarks.common import show
from benchmarks.comparables import is_for_fitting
from benchmarks.held_out import rounds

SIZES = (50, 200, 1_000)
TESTED = (300, 500)  # the fewest and the most


def sources(folder, what):
    for held in rounds(folder):
        sales = held.rows[held.rows["operation"] == "sale"]
        for (municipality, source), rows in sales.groupby(["municipality", "source"]):
            homes = rows.drop_duplicates("copy").sample(frac=1, random_state=0).reset_index(drop=True)
            if (
                held.what == what
                and len(homes) >= max(SIZES) + TESTED[0]
                and not is_for_fitting(municipality)
            ):
                yield source, held.model, homes


def figures(model, test):
    """The model is not told the prices. A refused home is a miss."""
    facts = test.drop(columns=["price", "url"])
    facts = facts.astype(object).where(facts.notna(), None)
    valued = Appraiser(model).value_columns({name: facts[name].to_numpy() for name in facts}, city_wide=True)
    estimate, low, high = np.full((3, len(test)), np.nan)
    rows, prices = valued.screened.rows, test["price"].to_numpy()
    estimate[rows], (low[rows], high[rows]) = valued.values.estimate, valued.values.range(0.8)
    error = 100 * np.median(np.nan_to_num(np.abs(estimate / prices - 1), nan=1))
    return error, 100 * np.mean((low <= prices) & (prices <= high)), np.nanmedian(high / low)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held-out", choices=("portals", "cities"), default="portals")
    parser.add_argument("--shareable", action="store_true")
    options, found = parser.parse_args(), []
    for source, starter, homes in sources(options.folder, options.held_out):
        test, recipe = homes[max(SIZES) :].head(TESTED[1]), Recipe(shareable=options.shareable)
        found.append((source, 0, *figures(starter, test)))
        for size in SIZES:
            found.append(
                (source, size, *figures(refine({"sale": homes[:size]}, recipe, starter=starter).model, test))
            )
    table = pd.DataFrame(found, columns=["source", "rows", "error", "held", "ratio"])
    errors = table.pivot(index="source", columns="rows", values="error")
    show("Source|The starter|" + "|".join(f"{size:,} rows" for size in SIZES), errors.itertuples())

    rows = []
    for size, own in table.groupby("rows"):
        change, worst = 100 * (errors[size].mean() / errors[0].mean() - 1), (errors[size] - errors[0]).max()
        held = own["held"].mean(), f"{own['held'].min():.0f}–{own['held'].max():.0f}"
        rows.append([size, errors[size].mean(), change, worst, *held, f"{own['ratio'].mean():.2f}"])
    show("User's rows|Mean error|Change, %|Worst source, points|80% range held|By source|High ÷ low", rows)


if __name__ == "__main__":
    main()
