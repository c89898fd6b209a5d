"""How long an office's weekly update takes, with 2,000 listings and with ten times as many.

Run: python -m benchmarks.office
"""

import resource
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import BENCH, cleaned, run, show
from tests.helpers import script

SIZES = (2_000, 20_000)
COLUMNS = "property_type state city neighborhood address area_m2 bedrooms bathrooms parking price"


def stock(count):
    """Real listings of one city. Past the set's size they repeat, as other homes of other sizes."""
    rng = np.random.default_rng(0)
    rows = cleaned(BENCH / "sao_paulo/train.csv")[COLUMNS.split()]
    rows = rows.sample(count, replace=count > len(rows), random_state=0)
    size = np.where(rows.index.duplicated(), rng.uniform(0.8, 1.25, count), 1)
    return rows.reset_index(drop=True).assign(
        id=[f"AP{at:05}" for at in range(count)],
        area_m2=(rows["area_m2"].to_numpy() * size).round(1),
        price=(rows["price"].to_numpy() * size).round(-2),
    )


def timed(*arguments):
    """Seconds, seconds of CPU and peak MB. On a busy machine the second tells more."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds, peak = run(script("avm"), "office", *arguments)
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, peak


def measured(count, folder):
    """In the week, a twentieth of the stock is withdrawn, as many homes are new, and as many are cut."""
    step, table, office = count // 20, folder / "crm.csv", ("--office", folder / "office")
    rows = stock(count + step)
    rows.head(count).to_csv(table, index=False)
    yield count, "add", *timed("add", table, *office)
    rows.loc[step : 2 * step - 1, "price"] *= 0.95
    rows.tail(count).round(1).to_csv(table, index=False)
    yield count, "update", *timed("update", *office)
    yield count, "review", *timed("review", *office)


if __name__ == "__main__":
    figures = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            figures += measured(count, Path(folder))
    show("Listings|Command|Seconds|CPU seconds|Peak MB", figures)
