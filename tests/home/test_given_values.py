"""Values as a DataFrame's row or a form gives them."""

from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from avm import Adjustment, InputError, MissingFact, PricedHome, Property
from avm.home.facts import BOUNDS, POINT

HOME = {"city": "São Paulo", "neighborhood": "Moema", "area_m2": 80}
GAPS = [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT", "s"), Decimal("nan")]
JUNE = [
    "2024-06",
    date(2024, 6, 30),
    datetime(2024, 6, 30, 12),
    pd.Timestamp("2024-06-30 23:30", tz="America/Sao_Paulo"),
    pd.Period("2024-06"),
    np.datetime64("2024-06-30", "ns"),
]


@pytest.mark.parametrize("gap", GAPS, ids=repr)
def test_a_gap_is_unknown_in_every_field(gap):
    assert Property(**dict.fromkeys(Property.model_fields, gap) | HOME) == Property(**HOME)
    assert PricedHome(**dict.fromkeys(PricedHome.model_fields, gap)) == PricedHome()
    assert Adjustment(reason=gap, percent=gap, amount=5) == Adjustment(amount=5)
    with pytest.raises(MissingFact):
        Property(**HOME | {"area_m2": gap})
    with pytest.raises(InputError, match="bedroms"):
        Property(**HOME, bedroms=gap)


@pytest.mark.parametrize(
    ("given", "meant"),
    [("3.200", 3200), ("R$ 3.200,50", 3200.5), ("3,2", 3.2), ("3.2", 3.2), (" ", None), (1.234, 1.234),
     (np.float32(3.2), 3.2), (np.int64(3200), 3200), (Decimal("3.200"), 3.2)],
)  # fmt: skip
def test_text_is_read_as_brazilians_write_and_a_number_stays(given, meant):
    assert {getattr(PricedHome(**{name: given}), name) for name in ("condo_fee", "iptu", "price")} == {meant}
    assert Property(**HOME, condo_fee=given).condo_fee == Adjustment(amount=given).amount == meant


@pytest.mark.parametrize("name", [*(name for name in BOUNDS if name not in POINT), "price"])
def test_every_number_is_read_alike(name):
    assert getattr(PricedHome(**{name: "2.000"}), name) == 2000
    for doubtful in ("2 ou 3", "1.2.3", "1_000", "muito", True, np.True_, float("inf")):
        with pytest.raises(InputError) as refusal:
            PricedHome(**{name: doubtful})
        assert refusal.value.field == name


def test_points_and_percentages_have_no_thousands():
    home = Property(**HOME, latitude="-23.550", longitude="-46,633")
    assert (home.latitude, home.longitude) == (-23.55, -46.633)
    assert [Adjustment(percent=text).percent for text in ("1.500", "+8%", "-2,5 %")] == [1.5, 8, -2.5]
    for name in ("percent", "amount", "reason"):
        with pytest.raises(InputError):
            Adjustment(**{name: [1]})


@pytest.mark.parametrize("june", JUNE, ids=repr)
def test_a_date_is_its_month(june):
    assert Property(**HOME, date=june).date == PricedHome(date=june).date == "2024-06"


def test_a_frames_row_is_appraised(starter):
    row = pd.Series(HOME | {"bedrooms": 2.0, "parking": np.nan, "id": np.nan, "url": pd.NA, "date": pd.NaT})
    wanted = starter.appraise(Property(**HOME, bedrooms=2), as_of="2024-06", asking_price=950_000)
    assert starter.appraise(as_of=date(2024, 6, 30), asking_price="950.000", **row) == wanted
    assert PricedHome(id=123.0).id == "123"
    assert Property(cep=4538133.0, area_m2=80).cep == "04538-133"
    with pytest.raises(InputError, match="2024Q2"):
        starter.appraise(as_of=pd.Period("2024Q2"), **HOME)
