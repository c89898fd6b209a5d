import json

import numpy as np
import pandas as pd
import pytest

from avm.home.facts import GRADES
from avm_models import EFFECTS
from avm_models.like_for_like import like_for_like

CURVES = json.loads((EFFECTS / "grades.json").read_bytes())


@pytest.mark.parametrize("operation", ["sale", "rent"])
@pytest.mark.parametrize("family", [0, 1])
def test_grades_are_in_order(operation, family):
    adds = {
        grade: dict(effect["curve"])[code]
        for effect in CURVES[operation]
        if effect["family"] == family
        for grade, code in GRADES.get(effect["fact"], {}).items()
    }
    assert adds["to_renovate"] < 0 <= adds["good"] <= adds["renovated"]
    assert adds["simple"] < adds["medium"] < adds["high"]
    assert 0 < adds["view"] <= adds["front"]
    assert adds[False] <= 0 < adds[True]


@pytest.mark.parametrize("operation", ["sale", "rent"])
def test_each_further_metre_of_land_adds_less(operation):
    (lot,) = (effect for effect in CURVES[operation] if effect["fact"] == "lot_m2")
    ratios, adds = np.array(lot["curve"]).T
    slopes = np.diff(adds) / np.diff(ratios)
    assert (slopes > 0).all()
    assert (np.diff(slopes) < 0).all()


def test_a_trait_gets_no_credit_for_the_dear_places_where_it_is_common():
    rng = np.random.default_rng(0)
    place, area = rng.integers(0, 10, 2000), rng.uniform(40, 200, 2000)
    has = rng.random(2000) < place / 12
    price = area * np.exp(place / 5 + 0.1 * has + rng.normal(0, 0.1, 2000))
    homes = pd.DataFrame({"place": place, "area_m2": area, "price": price})
    found = like_for_like(homes, pd.DataFrame({"trait": has}), ["place"])
    assert found["trait"].value == pytest.approx(0.1, abs=0.02)
