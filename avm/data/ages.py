"""A row's age, from the year in which it was built."""

import datetime

import numpy as np

from avm.base.arrays import Columns, Floats
from avm.data.cells import filled


def stated_or_counted(columns: Columns) -> Floats:
    built, month = columns["year_built"], columns["month"]
    year = np.where(np.isfinite(month), month, datetime.date.today().year * 12) // 12
    counted = np.where((built > 1500) & (built < 2100), np.maximum(year - built, 0), np.nan)
    return filled(columns["age"], counted)
