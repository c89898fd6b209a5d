"""Error and coverage on each benchmark's test rows: python -m benchmarks.accuracy [SET…]

A refused row counts as a miss of 100%.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from avm import Appraiser
from avm.data.cells import each
from avm.measures.functions import Outcomes
from avm.measures.metrics import measure
from avm.places.names import address_keys, name_key
from benchmarks.common import BENCH, SETS, show
from tests.helpers import held, median_error, train_on, value

# From the benchmark's own notes: the 1,000-tree forest's median error.
FOREST = dict(zip(SETS, (11.13, 11.21, 9.84, 12.59, 9.88, 11.80), strict=True))
BARE = ["state", "city", "neighborhood", "area_m2", "bedrooms", "date"]


def figures(values, price):
    m = measure(
        Outcomes(
            price.to_numpy(float), *(values[c].fillna(0).to_numpy() for c in ("estimate", "low", "high"))
        )
    )
    return [m.n, f"{m.median_ape:.2f}", m.within_10, m.cod, f"{m.prd:.3f}", m.coverage]


def has_twin(homes, others):
    """As the sets' own notes count twins: one place, address, area and bedrooms, and a price within 2%."""
    same = ["state", "city", "neighborhood", "address", "area_m2", "bedrooms"]
    both = pd.concat([homes, others]).reindex(columns=[*same, "price"])
    both["neighborhood"] = each(both["neighborhood"].astype(object).fillna(""), name_key)
    both["address"] = each(both["address"].astype(object).fillna(""), lambda a: address_keys(a).building)
    # Log prices on one line, with each group of like homes set far from the others.
    line = both.groupby(same, dropna=False).ngroup().to_numpy() * 100 + np.log(both["price"].to_numpy())
    wanted, known = line[: len(homes)], np.sort(line[len(homes) :])
    return known.searchsorted(wanted - 0.02) < known.searchsorted(wanted + 0.02)


def share_cheaper(appraiser, homes, before, factor):
    after = value(appraiser, homes.assign(area_m2=homes["area_m2"] * factor))
    return 100 * (after["estimate"] < before["estimate"] * (1 - 1e-9)).mean()


def main(folder):
    whole, untwinned, others = [], [], []
    for name in sys.argv[1:] or SETS:
        training, homes = pd.read_csv(BENCH / name / "train.csv"), pd.read_csv(BENCH / name / "test.csv")
        training.filter(["price", *BARE]).to_csv(folder / "bare.csv", index=False)
        full, shareable, bare = (
            Appraiser(train_on(path, folder / "model", shareable=share))
            for path, share in (
                (BENCH / name / "train.csv", False),
                (BENCH / name / "train.csv", True),
                (folder / "bare.csv", False),
            )
        )
        price, values, alone = homes["price"], value(full, homes), ~has_twin(homes, training)
        whole.append([name, f"{FOREST[name]:.2f}", *figures(values, price)])
        untwinned.append([name, *figures(values[alone], price[alone])])
        few, shared_values = value(full, homes.filter(BARE)), value(shareable, homes)
        others.append(
            [
                name,
                f"{median_error(shared_values, price):.2f}",
                held(shared_values, price),
                median_error(few, price),
                median_error(value(bare, homes.filter(BARE)), price),
                held(few, price),
                *(held(value(full, homes, level), price) for level in (0.5, 0.95)),
                *(share_cheaper(full, homes, values, factor) for factor in (1.1, 1.25)),
            ]
        )
    measures = "n|Median error|Within 10%|COD|PRD|80% range held"
    show(f"Set|Forest|{measures}", whole)
    show(f"No twin in training|{measures}", untwinned)
    show(
        "Set|Shareable: error|held|Few facts: error|trained on those alone|held|50% held|95% held|"
        "Cheaper at +10% area|at +25%",
        others,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
