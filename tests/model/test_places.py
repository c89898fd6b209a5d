"""How the starter places a home, and when it asks or refuses."""

import pandas as pd
import pytest

from avm import AmbiguousPlace, Doubt, InputError, MissingFact, NotCovered, Property
from tests.helpers import value

MOEMA = "Moema, São Paulo - SP"


def flat(appraiser, **facts):
    return appraiser.appraise(Property(property_type="apartment", area_m2=70, **facts))


@pytest.mark.parametrize(
    ("facts", "place"),
    [
        ({"cep": "04524-001"}, MOEMA),
        ({"cep": 4524001}, MOEMA),
        ({"cep": "04524-001", "city": "sao paulo", "neighborhood": "zona sul"}, MOEMA),
        ({"cep": "70747-010"}, "Asa Norte, Brasília - DF"),
        ({"cep": "71916-500", "city": "Brasília"}, "Norte, Águas Claras - DF"),
        ({"latitude": -8.125, "longitude": -34.902}, "Boa Viagem, Recife - PE"),
        ({"address": "Avenida Boa Viagem, 3000", "city": "Recife"}, "Boa Viagem, Recife - PE"),
        ({"address": "Rua Oscar Freire, 2000"}, "São Paulo - SP"),
        ({"address": "Rua Dias Ferreira, 400"}, "Leblon, Rio de Janeiro - RJ"),
        ({"address": "Rua Guillard Muniz, 100", "city": "Salvador"}, "Pituba, Salvador - BA"),
    ],
)
def test_a_cep_a_point_or_a_street_places_a_home_and_the_answer_says_so(starter, facts, place):
    appraisal = flat(starter, **facts)
    assert appraisal.place.endswith(place) and appraisal.property.neighborhood
    assert any(place in warning for warning in appraisal.warnings)


def test_a_table_of_ceps_alone_is_valued_as_single_homes_are(starter):
    homes = pd.DataFrame({"cep": [4524001, 70747010], "area_m2": 70, "property_type": "apartment"})
    singles = [flat(starter, cep=cep).estimate for cep in homes["cep"].tolist()]
    assert value(starter, homes)["estimate"].tolist() == pytest.approx(singles)


@pytest.mark.parametrize(
    ("facts", "error"),
    [
        ({"cep": "04524-001", "city": "Curitiba"}, Doubt),
        ({"cep": "04524-001", "neighborhood": "Itaquera"}, Doubt),
        ({"address": "Rua das Hortênsias, 100", "city": "Salvador"}, AmbiguousPlace),
        ({"address": "Rua Nossa Senhora Aparecida, 30"}, AmbiguousPlace),
        ({"cep": "69900-100"}, NotCovered),
        ({"cep": "00000-001"}, InputError),
        ({"address": "Rua das Flores, 100"}, (MissingFact, AmbiguousPlace)),
        ({"latitude": -9.97, "longitude": -67.8}, NotCovered),
    ],
)
def test_a_doubtful_or_uncovered_place_gets_no_number(starter, facts, error):
    with pytest.raises(error):
        flat(starter, **facts)


@pytest.mark.parametrize("name", ["Paraisópolis", "Heliópolis", "Iguatemi"])
def test_unlike_neighbours_do_not_speak_for_a_place(starter, name):
    with pytest.raises(NotCovered, match="do not speak for it"):
        starter.appraise(f"house, 100 m², {name}, São Paulo", language="en")


def test_a_poor_district_is_far_under_its_city(starter):
    district, city = (starter.appraise(f"casa 100 m² {place} São Paulo") for place in ("Grajaú,", "em"))
    assert district.estimate < 0.75 * city.estimate


def test_an_unknown_street_is_a_note_and_leaves_the_value(starter):
    plain = flat(starter, neighborhood="Moema")
    on_street = flat(starter, neighborhood="Moema", address="Rua Inventada da Silva, 20")
    assert on_street.estimate == plain.estimate and "did not change the value" in on_street.warnings[-1]


@pytest.mark.parametrize("area", [330, 335])
def test_where_flats_and_houses_differ_much_the_type_is_asked(starter, area):
    with pytest.raises(Doubt) as asked:
        starter.appraise(f"{area} m² Asa Sul")
    assert (asked.value.field, asked.value.candidates) == ("property_type", ("apartamento", "casa"))


@pytest.mark.parametrize("city", ["São Paulo", "Recife", "Joinville"])
def test_an_older_building_is_worth_less_in_every_kind_of_city(starter, city):
    new, old = (flat(starter, city=city, age=age).estimate for age in (2, 40))
    assert old < 0.92 * new


def test_a_city_with_sales_and_no_evidence_of_rents_gets_no_rent(starter):
    assert flat(starter, city="Maringá").rent is None
    with pytest.raises(NotCovered, match="no evidence on rents"):
        starter.appraise("apartment 70 m² Maringá", operation="rent", language="en")
