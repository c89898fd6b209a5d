import pytest

from avm.reading.free_text import read


@pytest.mark.parametrize(
    ("text", "money"),
    [
        ("ap 80m2 3q 540 mil", {"price": 540_000}),
        ("casa 120m2, 40 mil abaixo do mercado, 760 mil", {"price": 760_000, "other": 40_000}),
        ("casa 120m2 por 760 mil abaixo do mercado", {"price": 760_000}),
        ("apto 60m2, avaliação R$ 400.000, R$ 310.000", {"price": 310_000, "assessed": 400_000}),
        ("avaliação de apto 60m2 por 310 mil", {"price": 310_000}),
        ("paguei 450 em 2018", {"paid": 450_000}),
        ("studio 25m2 1.900 com tudo incluído", {"rent": 1_900}),
        ("apto 60m2, condomínio 900 tudo incluso", {}),
    ],
)
def test_each_sum_has_its_role(starter, text, money):
    assert read(text, starter.places).money == money


@pytest.mark.parametrize("text", ["casa AT 300m² AC 210m²", "casa 300 m2 AT, 210 m2 AC", "AC: 210 AT: 300"])
def test_the_built_area_is_told_from_the_lot_by_its_letters(starter, text):
    assert read(text, starter.places).facts["area_m2"] == 210


def test_a_states_letters_are_no_slip_for_a_neighbourhood(starter):
    facts = read("kitnet 30 m² aguas claras df", starter.places).facts
    assert (facts["state"], facts.get("neighborhood")) == ("DF", None)
