"""How far cities' prices stray from the series that would be lent to them, in % (root mean square).

    python -m benchmarks.borrowed_index FILE

FILE is FipeZap's series, with the columns operation, state, city, date and index.
"""

import sys

import numpy as np
import pandas as pd

from avm.places.gazetteer import STATES
from avm.training.design import SERVING
from avm.valuation.timing import BORROWED_POWER

YEARS = (1, 2, 3, 5, 7, 10)
LAST_MONTH = "2025-06"  # most series have a gap after it


def strays(rows, lender_of):
    levels = np.log(rows.pivot(index="date", columns="city", values="index"))
    lenders = rows.dropna(subset="state").groupby("city")["state"].first().map(lender_of)
    gaps = pd.DataFrame(
        {city: levels[city] - levels[to] for city, to in lenders.items() if to != city and to in levels}
    )
    return [100 * np.sqrt(np.nanmean(gaps.diff(12 * years) ** 2)) for years in YEARS]


def main(path):
    found = {"allowed": [100 * SERVING.borrowed_drift * years**BORROWED_POWER for years in YEARS]}
    for operation, rows in pd.read_csv(path).query("date <= @LAST_MONTH").groupby("operation"):
        found[f"{operation}, from the capital"] = strays(rows, lambda state: STATES[state][1])
        found[f"{operation}, from the country"] = strays(rows, lambda state: "Brasil")
    print(pd.DataFrame(found, pd.Index(YEARS, name="years")).T.round(1))


if __name__ == "__main__":
    main(sys.argv[1])
