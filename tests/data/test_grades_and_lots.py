import math

import pytest

from avm.data.table import Hints, parse_table


def table(headings, *rows, **hints):
    lines = [f"Tipo;Cidade;Área útil;Quartos;{headings}", *(f"casa;Curitiba;150;3;{row}" for row in rows)]
    return parse_table("\n".join(lines).encode(), "homes.csv", Hints(**hints))


def read(fact, headings, *rows, **hints):
    values = table(headings, *rows, **hints).rows[fact]
    return [None if isinstance(value, float) and math.isnan(value) else value for value in values]


@pytest.mark.parametrize(
    ("fact", "heading", "said"),
    [
        ("condition", "Estado de conservação", {"Reformado": "renovated", "Bom": "good", "Regular": None}),
        ("condition", "estado_conservacao", {"Mau": "to_renovate", "NOVO": "new"}),
        ("condition", "Estado", {"Ótimo": "good", "Na planta": "off_plan"}),
        ("condition", "condition", {"to_renovate": "to_renovate", "Needs work": "to_renovate"}),
        ("condition", "Reformado?", {"Sim": "renovated", "Não": None}),
        ("condition", "Novo", {"Sim": None, "Não": None}),
        ("standard", "Padrão", {"Alto": "high", "Médio": "medium", "Popular": "simple"}),
        ("standard", "padrao_acabamento", {"Superior": "high", "Simples": "simple"}),
        ("sea", "Vista", {"Frente mar": "front", "Mar": "view", "Cidade": None, "Frente": None}),
        ("sea", "hasSeaView", {"true": "view", "false": None}),
        ("furnished", "Mobiliado", {"Sim": True, "Não": False, "Semi": None, "": None}),
        ("furnished", "isFurnished", {"1": True, "0": False}),
        ("lot_m2", "Área do terreno (m²)", {"1.200": 1200, "360,5": 360.5, "0": None, "12x30": 360}),
        ("lot_m2", "Lote", {"360": 360, "450 m²": 450, "0,5 ha": 5000}),
        ("lot_m2", "Terreno (ha)", {"0,5": 5000, "2": 20_000}),
        ("lot_m2", "lot_m2", {"600": 600}),
        ("lot_m2", "Lote", {"12": None, "25": None}),
        ("lot_m2", "Lote", {"201": None, "202": None, "203": None}),
        ("lot_m2", "Nº do lote", {"120": None, "450": None}),
    ],
)
def test_a_column_gives_its_fact(fact, heading, said):
    assert read(fact, heading, *said) == list(said.values())


def test_a_lot_beside_its_block_is_an_address():
    assert read("lot_m2", "Quadra;Lote", "4;120", "7;310") == [None, None]


def test_the_beachfront_outranks_the_view():
    assert read("sea", "Vista mar;Frente mar", "sim;sim", "sim;não", "não;não") == ["front", "view", None]


def test_the_user_names_a_column():
    columns = {"condition": "X", "lot_m2": "Y"}
    assert read("condition", "X;Y", "novo;45", columns=columns) == ["new"]
    assert read("lot_m2", "X;Y", "novo;45", columns=columns) == [45]


def test_unknown_words_are_counted():
    account = [line.text("en") for line in table("Padrão", "Alto", "R8-N", "R8-N").account]
    assert any("Padrão" in line and "not used: 2" in line for line in account)


def test_a_description_fills_what_the_column_leaves_out():
    rows = ("Bom;Casa reformada", ";Casa reformada com vista para o mar", ";Oportunidade única")
    assert read("condition", "Conservação;Descrição", *rows) == ["good", "renovated", None]
    assert read("sea", "Conservação;Descrição", *rows) == [None, "view", None]


def test_a_description_gives_the_lot_though_the_other_facts_have_columns():
    rows = (
        ";Linda casa. Terreno de 1.200 m². Sala de 30 m².",
        "300;Terreno de 450 m²",
        ";Lote 12x30",
        ";Lote 12",
    )
    assert read("lot_m2", "Área do terreno;Descrição", *rows) == [1200, 300, 360, None]
    assert read("lot_m2", "Descrição", "Casa térrea com 450 m² de terreno") == [450]
