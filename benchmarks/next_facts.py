"""How much each fact cuts the error, and how evenly prices fall among the percentiles.

    python -m benchmarks.next_facts FOLDER

FOLDER keeps the models of `benchmarks.held_out`.
"""

import math
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from avm import InputError, NotCovered, Property
from avm.home.facts import BOUNDS
from avm.home.percentiles import GRADES, grade_of
from benchmarks.common import show
from benchmarks.held_out import facts_of, rounds

FACTS = ("age", "parking", "address", "condo_fee", "suites", "bathrooms", "bedrooms", "floor", "iptu")
GRADED_HOMES = 100  # from each city and portal


def error(appraiser, rows):
    """The mean |log error| in %, less the file's own level, which no fact can tell."""
    valued = appraiser.value_columns(rows.astype(object).where(rows.notna(), None), city_wide=True)
    screened, values = valued.screened, valued.values
    errors = values.log_value - np.log(rows["price"].to_numpy()[screened.rows])
    return 100 * np.abs(errors - np.median(errors)).mean() if len(errors) >= 100 else math.nan


def only(rows, kept):
    """With the place, the type, the area and the facts `kept`."""
    blanks = {name: math.nan for name in BOUNDS if name not in ("area_m2", *kept)}
    blanks |= {name: None for name in ("address", "cep") if name not in kept}
    return rows.assign(**blanks, amenities=[()] * len(rows))


def gains(appraiser, rows):
    """Nearly everyone states the bedrooms, so each other fact is measured beside them."""
    for name in FACTS:
        stated, base = rows[rows[name].notna()], {"bedrooms"} - {name}
        if len(stated) >= 100:
            yield name, error(appraiser, only(stated, base)) - error(appraiser, only(stated, {*base, name}))


def grades(appraiser, rows):
    for row in rows.to_dict("records"):
        try:
            appraisal = appraiser.appraise(Property(**facts_of(row)))
        except (InputError, NotCovered):
            continue
        yield appraisal.grounding, grade_of(appraisal.percentile_of(row["price"]))


def main():
    found, graded = defaultdict(list), []
    for held in rounds(Path(sys.argv[1])):
        for _, rows in held.rows[held.rows["operation"] == "sale"].groupby(["municipality", "portal"]):
            graded += grades(held.appraiser, rows.sample(frac=1, random_state=0)[:GRADED_HOMES])
            for name, gain in gains(held.appraiser, rows) if held.what == "portals" else ():
                found[name] += [] if math.isnan(gain) else [gain]
    table = [[name, len(own), f"{np.mean(own):.2f}"] for name, own in found.items() if own]
    show("Fact|Portals|Points of error saved", sorted(table, key=lambda row: -float(row[2])))
    counts = pd.crosstab(*map(np.array, zip(*graded, strict=True))).reindex(columns=GRADES, fill_value=0)
    shares = [[name, row.sum(), *(100 * row / row.sum())] for name, row in counts.iterrows()]
    show(f"Grounding|Homes|{'|'.join(GRADES)}", [["if uniform", "", 10, 15, 50, 15, 10], *shares])


if __name__ == "__main__":
    main()
