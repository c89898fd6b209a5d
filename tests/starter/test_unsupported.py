"""What the starter must not put a number on, or credit."""

import pytest

from avm import NotCovered


def test_a_house_that_is_mostly_land_gets_no_value(starter):
    with pytest.raises(NotCovered, match="land sets the price"):
        starter.appraise("casa 70 m² em Perdizes, São Paulo", lot_m2=3_000)
    large = starter.appraise("casa 90 m² em Perdizes, São Paulo", lot_m2=700, language="en")
    assert "land alone" in " ".join(large.warnings)


def test_a_middling_beachfront_flat_needs_listings_of_its_kind(starter):
    with pytest.raises(NotCovered, match="beachfront"):
        starter.appraise("apto 120 m² no Centro, Balneário Camboriú", sea="front")


@pytest.mark.parametrize(
    ("hood", "counts"), [("Madureira", False), ("Méier", False), ("Barra da Tijuca", True)]
)
def test_the_sea_counts_only_in_a_coastal_citys_coastal_parts(starter, hood, counts):
    plain, front = (
        starter.appraise(f"apto 80 m², {hood}, Rio de Janeiro", sea=sea) for sea in (None, "front")
    )
    assert (front.estimate > plain.estimate) == counts


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("25 anos totalmente reformado", "renovated"),
        ("mal conservado", "to_renovate"),
        ("todo original", "to_renovate"),
        ("lançamento", "off_plan"),
        ("perto do lançamento da construtora", None),
    ],
)
def test_a_condition_is_read_as_brokers_say_it(starter, words, condition):
    assert starter.read(f"apto 70 m² em Perdizes, {words}").facts.get("condition") == condition
