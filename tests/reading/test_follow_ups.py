"""A follow-up changes what it names, and nothing else."""

import pytest

from avm.reading.free_text import read
from tests.reading.applied import applied

LAST = {
    "property_type": "apartment",
    "state": "RJ",
    "city": "Rio de Janeiro",
    "neighborhood": "Tijuca",
    "address": "Rua Uruguai",
    "area_m2": 80,
    "bedrooms": 2,
    "parking": 1,
    "floor": 4,
    "amenities": ("pool",),
}


def changed(starter, text, last=LAST, asked=None):
    after = applied(read(text, starter.places, last, asked).checked(), last)
    return {name: after.get(name) for name in {*last, *after} if after.get(name) != last.get(name)}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("e com mais duas vagas?", {"parking": 3}),
        ("um quarto a mais e 12 m² a menos", {"bedrooms": 3, "area_m2": 68}),
        ("e se aumentar a área em 5 m²?", {"area_m2": 85}),
        ("25% maior", {"area_m2": 100}),
        ("3 andares acima", {"floor": 7}),
        ("with one less bedroom", {"bedrooms": 1}),
        ("não são 2 quartos, são 3", {"bedrooms": 3}),
        ("2 vagas em vez de 1", {"parking": 2}),
        ("ops, são 90 e não 80", {"area_m2": 90}),
        ("o terreno tem 300 m²", {"lot_m2": 300}),
        ("e em Rio Branco?", {"neighborhood": "Rio Branco", "city": None, "state": None, "address": None}),
        ("tira a vaga", {"parking": 0}),
        ("esquece a vaga", {"parking": None}),
        ("sem piscina e com sauna", {"amenities": ("sauna",)}),
        ("e se for casa?", {"property_type": "house", "floor": None}),
        ("e em março de 2021?", {"date": "2021-03"}),
        ("e no Centro?", {"neighborhood": "Centro", "address": None}),
        ("e na Rua Conde de Bonfim, 300?", {"address": "Rua Conde de Bonfim, 300"}),
        ("e em Moema?", {"neighborhood": "Moema", "city": None, "state": None, "address": None}),
        ("e se estiver caindo aos pedaços?", {}),
        ("alugar compensa?", {}),
        ("e compensa?", {}),
        ("e se for uma pechincha?", {}),
        ("e em dinheiro?", {}),
        ("obrigada, Vitória", {}),
        ("a dona aceita 700 mil", {}),
    ],
)
def test_changes_only_what_it_names(starter, text, change):
    assert changed(starter, text) == change


def test_one_more_of_an_unknown_fact_is_a_question(starter):
    assert [doubt.field for doubt in read("mais um banheiro", starter.places, LAST).doubts] == ["bathrooms"]


def test_a_bare_reply_answers_the_question(starter):
    assert changed(starter, "75", {"neighborhood": "Tijuca"}, "area_m2") == {"area_m2": 75}
    assert changed(starter, "Floripa", {"neighborhood": "Centro"}, "place") == {"city": "Floripa"}


@pytest.mark.parametrize(
    ("text", "is_new"),
    [
        ("3 quartos em Moema", True),
        ("e uma casa no Lago Sul?", True),
        ("e em Moema?", False),
        ("3 quartos", False),
    ],
)
def test_tells_another_home_from_a_change(starter, text, is_new):
    assert read(text, starter.places, LAST).starts_anew(LAST) is is_new
