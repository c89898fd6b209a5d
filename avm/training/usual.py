"""What homes of each size usually have. An answer's drivers are measured against this."""

import numpy as np
import pandas as pd

from avm.home.facts import FACTS

WITH_USUAL = tuple(name for name, fact in FACTS.items() if fact.has_usual)
# Sizes are grouped in bands of about 20%, and a band needs this many listings that state the fact.
BAND = 0.2
BAND_ROWS = 10


def usual_facts(rows: pd.DataFrame) -> dict[str, tuple[tuple[float, float], ...]]:
    """For each fact, its median by size, as steps of (from this area on, the value)."""
    band_start = np.exp(np.log(rows["area_m2"]) // BAND * BAND).round()
    usual = {}
    for name in WITH_USUAL:
        bands = rows[name].groupby(band_start)
        medians = bands.quantile(0.5, interpolation="lower")[bands.count() >= BAND_ROWS].round()
        steps = medians[medians.diff() != 0]
        if len(steps):
            usual[name] = tuple((float(area), float(value)) for area, value in steps.items())
    return usual
