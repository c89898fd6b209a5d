"""A number that no unit or label settles gets its role from the classifier, or changes nothing."""

import pytest
from hypothesis import assume, given, strategies as st

from avm.reading.free_text import read
from tests.reading.applied import applied

LAST = {"city": "São Paulo", "neighborhood": "Moema", "area_m2": 80, "bedrooms": 2}


@pytest.mark.parametrize(
    "text",
    [
        "meu avô, que tem 84 anos, quer vender",
        "agende 2 visitas",
        "quero vender em 75 dias",
        "na obra gastaram 170 mil",
        "eu ganho 7 mil por mês",
        "o quinto andar me deu 655 mil",
        "ficou baixo, o quinto andar me deu 655 mil",
    ],
)
def test_other_things_numbers_change_nothing(starter, text):
    reading = read(text, starter.places, LAST)
    assert (applied(reading, LAST), reading.price, reading.rent) == (LAST, None, None)


@pytest.mark.parametrize(
    ("text", "last", "name", "value"),
    [
        ("o prédio é de 2006", LAST, "year_built", 2006),
        ("flat in Moema, 120 m2, 1972 building", None, "year_built", 1972),
        ("apto 75 m² Perdizes reformado 35 anos", None, "age", 35),
        ("apto 75 m² Perdizes, 2 quartos, 42 anos", None, "age", 42),
        ("apto 75 m² Perdizes reformado há 3 anos", None, "age", None),
        ("apto em Perdizes\nPadaria – cerca de 150 metros", None, "area_m2", None),
        ("apto 70 m2 com box em Porto Alegre", None, "parking", 1),
        ("alugo apto 60 m² Moema R$ 4.000 + cond 900 + iptu 150", None, "iptu", 12 * 150),
    ],
)
def test_the_words_around_give_the_fact(starter, text, last, name, value):
    assert read(text, starter.places, last).facts.get(name) == value


def test_a_sum_that_includes_the_fee_is_a_rent(starter):
    reading = read("a dona quer 6300 com condomínio de 900 incluso", starter.places, LAST)
    assert (reading.rent, reading.rent_includes_fees, reading.price) == (6300, True, None)


@given(
    st.sampled_from(["", "tem", "foi", "e se", "falaram em", "vender em", "ele deu", "no"]),
    st.sampled_from(["7", "45", "1998", "850", "R$ 2.500", "640 mil", "quinto"]),
    st.sampled_from(["", "anos", "andar", "dias", "ontem", "de obra"]),
)
def test_a_number_with_no_sure_role_changes_nothing(starter, before, figure, after):
    reading = read(f"{before} {figure} {after}", starter.places, LAST)
    assume(all(number.role in (None, "none") for number in reading.numbers))
    assert (applied(reading, LAST), reading.price, reading.rent) == (LAST, None, None)
