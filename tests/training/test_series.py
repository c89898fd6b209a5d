import numpy as np
import pandas as pd
import pytest

from avm.base.months import month_number
from avm.training.series import at_latest_prices

JANUARY = month_number("2025-01")


def learned(months, prices):
    same = {"state": "SP", "city": "São Paulo", "hood_key": "moema", "family": "apartment", "source": "itbi"}
    rows = pd.DataFrame({"month": np.array(months, float), "price": prices, "area_m2": 80.0, **same})
    rows["building"] = rows.index % 4
    return at_latest_prices(rows, pd.Series(True, rows.index), {})[1]["SP", "São Paulo"].series


@pytest.mark.parametrize("stray", [JANUARY - 120, JANUARY + 60])
def test_a_few_far_deeds_make_no_history(stray):
    months = [JANUARY + at % 12 for at in range(1200)]
    prices = [1e6 * 1.005 ** (month - JANUARY) for month in months]
    series = learned(months + [stray] * 4, prices + [5e5] * 4)
    assert (series.first, series.last) == (JANUARY, JANUARY + 11)
    assert series.levels[0] == pytest.approx(-0.055, abs=0.005)


def test_rows_spread_thinly_over_years_give_no_index():
    assert not any(learned(range(JANUARY - 150, JANUARY), np.linspace(5e5, 1e6, 150)).levels)
