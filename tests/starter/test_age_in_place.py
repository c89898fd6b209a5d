"""The starter measures a building's age from its own place's."""

import pytest

from avm import Property
from avm.training.ages import usual_ages


def flat(starter, city, **facts):
    return starter.appraise(Property(city=city, property_type="apartment", area_m2=98, bedrooms=3, **facts))


def test_ten_years_is_near_the_usual_in_aguas_claras(starter):
    silent, usual = flat(starter, "Águas Claras"), usual_ages("DF", "Águas Claras")[0]
    assert flat(starter, "Águas Claras", age=usual).estimate == silent.estimate
    assert 1 < flat(starter, "Águas Claras", age=10).estimate / silent.estimate < 1.08


@pytest.mark.parametrize("operation", ["sale", "rent"])
@pytest.mark.parametrize("city", ["São Paulo", "Águas Claras", "Joinville"])
def test_an_older_building_is_never_dearer(starter, city, operation):
    homes = [
        Property(city=city, property_type="apartment", area_m2=80, age=age)
        for age in (0, 3, 10, 20, 35, 50, 90)
    ]
    values = [starter.appraise(home, operation=operation).estimate for home in homes]
    assert values == sorted(values, reverse=True)
    assert values[0] > 1.1 * values[-1]
