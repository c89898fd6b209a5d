"""Coverage of the 80% range by group, on out-of-fold training rows: python -m benchmarks.coverage [SET…]"""

import sys

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from avm.studies.tournament import held_out_outcomes
from benchmarks.accuracy import has_twin
from benchmarks.common import BENCH, SETS, cleaned, show

FOLDS = 4
THIN = 30
MOST_ROWS = 16_000


def cell(inside):
    low, high = binomtest(int(inside.sum()), len(inside)).proportion_ci()
    return f"{100 * inside.mean():.1f} ({100 * low:.0f}–{100 * high:.0f})"


def out_of_fold(name):
    rows = (
        cleaned(BENCH / name / "train.csv")
        .sample(frac=1, random_state=0)
        .head(MOST_ROWS)
        .reset_index(drop=True)
    )
    for k in range(FOLDS):
        known, asked = np.flatnonzero(rows.index % FOLDS != k), np.flatnonzero(rows.index % FOLDS == k)
        o, place = held_out_outcomes(rows, known, asked, 0), rows["city"] + rows["hood_key"]
        yield pd.DataFrame(
            {
                "inside": (o.low <= o.price) & (o.price <= o.high),
                "third": pd.qcut(o.estimate, 3, labels=False),
                "thin": place[asked].map(place[known].value_counts()).fillna(0).to_numpy() < THIN,
                "alone": ~has_twin(rows.iloc[asked], rows.iloc[known]),
            }
        )


def groups(rows):
    thirds = (rows[rows["third"] == third] for third in range(3))
    return [cell(some["inside"]) for some in (rows, *thirds, rows[rows["thin"]], rows[rows["alone"]])]


if __name__ == "__main__":
    found = {name: pd.concat(out_of_fold(name)) for name in sys.argv[1:] or SETS}
    found["pooled"] = pd.concat(found.values())
    header = f"Set|All|Cheapest third|Middle third|Dearest third|Neighbourhood under {THIN} rows|No twin"
    show(header, [[name, *groups(rows)] for name, rows in found.items()])
