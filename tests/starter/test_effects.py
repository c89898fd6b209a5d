import pytest

from avm import Appraiser

FLAT = "apto 3 quartos 2 vagas 110 m² Boa Viagem, Recife"
HOUSE = "casa 150m2 3 quartos Santa Felicidade Curitiba"


@pytest.fixture(scope="module")
def value():
    appraiser = Appraiser()
    return lambda text, **options: appraiser.appraise(text, **options).estimate


@pytest.mark.parametrize(
    "rising",
    [
        ["para reformar", "", "reformado"],
        ["prédio antigo", "novo"],
        ["padrão simples", "", "alto padrão"],
        ["", "vista para o mar", "frente mar"],
    ],
)
def test_a_better_grade_is_worth_more(value, rising):
    values = [value(f"{FLAT}, {words}") for words in rising]
    assert values == sorted(set(values))


def test_sales_talk_moves_nothing(value):
    assert value(f"{FLAT}, lindo, luxuoso, excelente oportunidade") == value(FLAT)


def test_a_new_home_is_paid_for_once(value):
    assert value(f"{FLAT}, novo") == pytest.approx(value(f"{FLAT}, 1 ano"), rel=0.01)


def test_furniture_adds_to_a_rent(value):
    assert value(f"{FLAT}, mobiliado", operation="rent") > 1.1 * value(FLAT, operation="rent")


def test_a_large_lot_is_worth_much_more(value):
    assert value(f"{HOUSE}, terreno 2000m2") > 1.4 * value(f"{HOUSE}, terreno 200m2")
