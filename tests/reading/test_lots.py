import pytest

from avm.reading.free_text import read
from tests.reading.applied import applied

HOUSE = {"property_type": "house", "area_m2": 150, "city": "Curitiba", "lot_m2": 300}


def follow(starter, text, last=HOUSE):
    return applied(read(text, starter.places, last).checked(), last)


@pytest.mark.parametrize(
    ("words", "lot"),
    [
        ("terreno 2000m2", 2000),
        ("terreno de 1.200 m²", 1200),
        ("terreno de 600", 600),
        ("lote de 360", 360),
        ("lote de 12x30", 360),
        ("terreno medindo 12,5m x 30m", 375),
        ("terreno 12x30 (360 m²)", 360),
        ("10 x 25 de terreno", 250),
        ("450 m² de terreno", 450),
        ("meio hectare", 5000),
        ("em um hectare e meio", 15_000),
        ("terreno de 2 ha", 20_000),
        ("on a 500 sqm lot", 500),
        ("half an acre", 2023.5),
        ("piscina 4x8", None),
        ("quadra 3 lote 25", None),
        ("ao lado de parque de 30 hectares", None),
        ("com 5 hectares de área verde", None),
        ("o condomínio tem terreno de 20.000 m²", None),
        ("aceita terreno de 300 m² na troca", None),
        ("2 alqueires", None),
        ("terreno de 300 m² ou terreno de 600 m²", None),
    ],
)
def test_a_lot_is_read_and_is_never_the_usable_area(starter, words, lot):
    facts = starter.read(f"casa 150m2 3 quartos, {words}, Santa Felicidade Curitiba").facts
    assert (facts["property_type"], facts["area_m2"], facts.get("lot_m2")) == ("house", 150, lot)


@pytest.mark.parametrize(
    ("text", "lot"),
    [
        ("terreno de 600", 600),
        ("e se o terreno fosse de 600 m²?", 600),
        ("o lote é 12x30", 360),
        ("e com meio hectare?", 5000),
        ("mais 100 m² de terreno", 400),
    ],
)
def test_a_follow_up_changes_only_the_lot(starter, text, lot):
    assert follow(starter, text) == HOUSE | {"lot_m2": lot}


def test_a_house_that_becomes_a_flat_loses_its_lot(starter):
    assert "lot_m2" not in follow(starter, "e se fosse apartamento?")
