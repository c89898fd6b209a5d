import pytest

from avm import Appraiser, Property
from avm.base.errors import NotCovered

FLAT = {"property_type": "apartment", "area_m2": 90, "bedrooms": 3}
CAMBORIU = FLAT | {"city": "Balneário Camboriú", "neighborhood": "Centro"}
LEBLON = FLAT | {"city": "Rio de Janeiro", "neighborhood": "Leblon"}
ALPHAVILLE = {
    "city": "Barueri",
    "neighborhood": "Alphaville Residencial Dois",
    "property_type": "condo_house",
}


@pytest.fixture(scope="module")
def starter():
    return Appraiser()


@pytest.mark.parametrize(
    ("home", "avenue"), [(CAMBORIU, "Avenida Atlântica"), (LEBLON, "Av. Delfim Moreira")]
)
def test_a_beachfront_avenue_is_above_its_neighbourhood_and_city(starter, home, avenue):
    front = starter.appraise(Property(**home, address=avenue))
    assert front.estimate > starter.appraise(Property(**home)).estimate
    assert front.estimate > starter.appraise(Property(**FLAT, city=home["city"])).estimate
    assert next(driver.amount for driver in front.drivers if driver.name == "coast") > 0


def test_the_sea_is_unused_inland(starter):
    home = FLAT | {"city": "Goiânia", "neighborhood": "Setor Bueno"}
    assert (
        starter.appraise(Property(**home, sea="front")).estimate
        == starter.appraise(Property(**home)).estimate
    )


@pytest.mark.parametrize(
    "home",
    [
        ALPHAVILLE | {"area_m2": 380},
        CAMBORIU | {"area_m2": 200, "sea": "front"},
        CAMBORIU | {"area_m2": 200, "address": "Avenida Atlântica"},
    ],
)
def test_an_unsupported_upscale_home_is_valued_by_comparables_alone(starter, home):
    with pytest.raises(NotCovered, match="comparables"):
        starter.appraise(Property(**home))
    others = [home | {"area_m2": home["area_m2"] + 7 * n} for n in (-9, -2, -1, 1, 2, 3)]
    priced = [other | {"price": 30_000 * other["area_m2"]} for other in others]
    found = starter.appraise(Property(**home), comparables=priced)
    assert found.estimate == pytest.approx(30_000 * home["area_m2"], rel=0.15)
