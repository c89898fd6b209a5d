"""The starter's rents agree with its values."""

import pytest

from avm import NotCovered
from avm.training.sweep import sweep


@pytest.mark.slow
def test_no_place_has_an_absurd_figure(starter):
    assert not sweep(starter.model)["is_absurd"].any()


@pytest.mark.parametrize("beach", ["Ipanema", "Leblon"])
def test_rios_dearest_beaches_yield_less_than_its_suburbs(starter, beach):
    def yield_in(place):
        return starter.appraise(f"apto 65 m² 2 quartos {place}, Rio de Janeiro").gross_yield_percent

    assert yield_in(beach) < max(map(yield_in, ["Campo Grande", "Taquara", "Méier", "Centro"]))


def test_daily_rates_are_no_months_rent(starter):
    assert starter.appraise("apto 65 m² Centro, Balneário Camboriú", operation="rent").estimate > 3_000


def test_furniture_raises_a_rent(starter):
    home = "apto 65 m² 2 quartos Boa Viagem, Recife"
    bare, furnished = (starter.appraise(home, operation="rent", furnished=one) for one in (False, True))
    assert furnished.estimate > 1.08 * bare.estimate


def test_homes_priced_under_the_cost_of_building_get_no_value(starter):
    with pytest.raises(NotCovered):
        starter.appraise("casa 150 m² 3 quartos Cabanagem, Belém")
