import math

import pytest

from avm.base.months import month_number
from avm_models.fipezap import read_fipezap


@pytest.mark.parametrize(("operation", "cities", "curitiba"), [("sale", 56, 11_716), ("rent", 36, 50.01)])
def test_every_series_goes_on_to_october_with_its_prices(shared, operation, cities, curitiba):
    series, levels = read_fipezap(shared / "data/index", operation)
    assert {one.last for one in series.values()} == {month_number("2026-10")}
    assert (len(series), len(levels), levels["4106902"]) == (cities + 1, cities, curitiba)
    february = {"sale": 11_569.324, "rent": 46.82}[operation]
    assert math.exp(-series["curitiba"].at(month_number("2026-02"))) == pytest.approx(
        curitiba / february, abs=1e-3
    )
