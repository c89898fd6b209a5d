"""A row's type and area are decided from the whole row and the whole column."""

import pandas as pd
import pytest

from avm.data.cleaning import listings_of
from avm.valuation.comparables.tables import comparables_in_table

DOUBT = "may_be_no_home"
REGISTER = (
    "Bairro;Cidade;Natureza;Valor;Proporção;Área construída;Tipo\n"
    "Moema;São Paulo;Compra e venda;900000;100;120;Apartamento\n"
    "Moema;São Paulo;Compra e venda;1900000;100;180;Casa\n"
    "Moema;São Paulo;Partilha em divórcio;800000;50;170;Casa\n"
)


def outcomes(table):
    table.require("area_m2")
    rows = table.rows
    pairs = zip(rows["problem"], rows["property_type"], strict=True)
    return [problem.key if problem else kind for problem, kind in pairs]


@pytest.mark.parametrize(
    ("text", "area", "outcome"),
    [
        ("Ed. Central Park, 8º andar - Conjunto Comercial reformado", 45, "commercial"),
        ("CLN 210 Bloco B | Loja de frente", 38, "commercial"),
        ("Oportunidade única no Centro excelente sala comercial", 38, "commercial"),
        ("Ed. AuroraSala à venda no Centro", 38, "commercial"),
        ("Sala para alugar no Centro", 38, "commercial"),
        ("Sala 1204", 38, "commercial"),
        ("Vaga de garagem à venda", 25, "commercial"),
        ("Sala com recepção e copa", 38, DOUBT),
        ("Vaga 14", 12, DOUBT),
        ("Vendo linda sala no Centro", 38, "commercial"),
        ("Possibilidade de alugar vaga no prédio", 60, None),
        ("Área externa com churrasqueira", 60, None),
        ("COM VAGA", 28, None),
        ("S/ VAGA", 28, None),
        ("Final 2 com depósito", 28, None),
        ("Vaga dupla coberta", 70, None),
        ("Sala, cozinha e dois quartos", 50, None),
        ("Sala de estar ampla", 50, None),
        ("Prédio novo com elevador", 50, None),
        ("Andar alto, perto de loja e metrô", 50, None),
        ("Ed. Sol, loja no térreo, 2 dorms", 50, None),
    ],
)
def test_a_row_with_no_type_is_told_by_its_words(read, text, area, outcome):
    table = read(f"Descrição;Área útil;Cidade\n{text};{area};Santos\nfrente;60;Santos\nfundos;60;Santos\n")
    assert outcomes(table) == [outcome, None, None]


def test_among_cells_about_parking_a_space_is_what_a_flat_has(read):
    table = read("Descrição;Área privativa\nVAGA COBERTA;28\nSEM VAGA;28\nCOM VAGA;28\nVAGA;11\n")
    assert outcomes(table) == [None, None, None, DOUBT]


@pytest.mark.parametrize("heading", ["Garagem", "Vaga", "Tipologia", "Observação", "Diferencial"])
def test_com_vaga_is_no_type_under_any_heading(read, heading):
    table = read(f"Unidade;Área privativa;{heading}\n11;48;COM VAGA\n12;48;SEM VAGA\n13;48;COM VAGA\n")
    assert outcomes(table) == [None] * 3
    if heading in ("Garagem", "Vaga"):
        assert list(table.rows["parking"]) == [1, 0, 1]


@pytest.mark.parametrize("bedrooms", ["Quartos", "Torre"])
def test_a_description_gives_the_spaces_of_a_row_that_has_its_area(read, bedrooms):
    table = read(
        f"Descrição;Área privativa;{bedrooms}\nCOM VAGA;48 ms2;2\nSEM VAGA;48;2\nFrente, 2 vagas;70;3\n"
    )
    assert list(table.rows["parking"]) == [1, 0, 2] and table.rows["area_m2"].iloc[0] == 48


@pytest.mark.parametrize(
    ("deed", "outcome"),
    [
        ("Vaga de garagem nº 14, com área útil de 25,00 m², vinculada ao apartamento 51", "commercial"),
        ("Box nº 14 do Ed. Sol, área privativa 25,00 m², do apartamento 51", "commercial"),
        ("Um terreno com 300,00 m² onde foi edificada uma casa com 140,00 m² de área construída", "house"),
        ("Prédio residencial com 140,00 m² de área construída e seu respectivo terreno", "house"),
    ],
)
def test_a_deed_is_of_what_it_opens_with(read, deed, outcome):
    table = read(f"Descrição;Cidade\n{deed};Santos\nApartamento com área útil de 70 m²;Santos\n")
    assert outcomes(table) == [outcome, "apartment"]
    assert outcome != "house" or table.rows["area_m2"].iloc[0] == 140


def test_a_developers_layouts_rule_out_no_type(read):
    cells = ["2Q", "3Q COM VARANDA", "Tipo A", "Final 1", "Residência", "Loja"]
    table = read("Tipologia;Área privativa\n" + "".join(f"{cell};60\n" for cell in cells))
    assert outcomes(table) == [None, None, None, None, "house", "commercial"]


def test_a_shop_among_a_developers_units(read):
    flats = "".join(f"{unit};48\n" for unit in range(101, 109))
    assert outcomes(read(f"Unidade;Área privativa\nLoja 01;90\n{flats}")) == ["commercial", *[None] * 8]


def test_a_silent_row_among_offices_is_doubtful(read):
    table = read("Título;Área útil\nLoja no Centro;40\nGalpão novo;300\nEd. Tower, 5º andar;45\n")
    assert outcomes(table) == ["commercial", "commercial", DOUBT]


@pytest.mark.parametrize(
    ("deed", "area"),
    [
        ("Unidade 4, com área útil de 58,10 m². A vaga de garagem tem área útil de 10,50 m².", 58.1),
        (
            "Apto 52, com a área privativa de 72,440 m², área comum de 30,120 m². Vaga nº 14, no subsolo, "
            "com área privativa de 12,000m², área comum de 8,5 m² e área total de 20,5 m²",
            72.44,
        ),
        (
            "Apto 31 com área real privativa de 58,3400m², e box nº 7 com área real privativa de 10,58m²",
            58.34,
        ),
        ("Apto com área privativa coberta edificada de 49,960m2, área total edificada de 70,06m2", 49.96),
        ("Apto com área de construção de 110,30m², área de uso exclusivo de 70,10m²", 70.1),
        ("Apto com área útil de 90 m² e duas vagas, cada uma com área útil de 20,50 m²", 90),
        ("Apto com 1 vaga de garagem, com área privativa de 35,00 m²", 35),
        ("Apto com área privativa principal de 62,50m² e área privativa total de 74,50m²", 62.5),
        ("Apto com área real privativa total de 74,50m², sendo 62,50m² de área privativa principal", 62.5),
        ("Apto, privativa principal 62,50m², privativa acessória 12m², privativa total 74,50m²", 62.5),
        ("Apto com área privativa total de 74,50m²", 74.5),
        ("Apto com a área útil de 61,20ms2 e área comum de 20,10 ms2", 61.2),
        ("Apto de 61,20 ms2", 61.2),
    ],
)
def test_a_deed_gives_the_homes_own_area(read, deed, area):
    assert read(f"Tipo;Descrição\nApartamento;{deed}\n").rows["area_m2"].item() == area


def test_a_garages_area_never_stands_in_for_the_homes(read):
    table = read("Tipo;Descrição\nApartamento;Apartamento 12. A vaga tem área útil de 25 m².\n")
    assert table.rows["area_m2"].isna().all()


def test_every_description_is_read_and_a_clash_is_named(read):
    rows = read(
        "Tipo;Descrição;Descrição completa\n"
        "Apartamento;Ocupado;Área privativa: 61,50m²\n"
        "Apartamento;Área total de 99 m²;Área útil de 70 m²\n"
        "Apartamento;Área útil de 80 m². Área útil de 95 m²;\n"
    ).rows
    assert list(rows["area_m2"][:2]) == [61.5, 70]
    assert [problem and problem.key for problem in rows["problem"]] == [None, None, "clash"]


@pytest.mark.parametrize(
    ("table", "has_common_parts"),
    [
        ("Inscrição imobiliária;Área edificada;Tipo\n123;120;Apartamento", True),
        ("valorVenal;areaConstruida\n300000;120", True),
        ("Tipo;Descrição\nApartamento;Área construída de 120 m², já incluída a área comum", True),
        ("Valor venal;Área construída;Tipo\n300000;120;Casa", False),
        ("Valor venal;Área construída;Área privativa\n300000;120;70", False),
        ("Matrícula;Área construída;Tipo;Quartos\n123;70;Apartamento;2", False),
        ("Área construída;Tipo\n70;Apartamento", False),
    ],
)
def test_whose_built_area_includes_common_parts(read, table, has_common_parts):
    assert read(table).rows["has_common_parts"].item() == has_common_parts


def test_a_registers_flat_gets_no_value_and_its_house_does(avm, tmp_path):
    (table := tmp_path / "deals.csv").write_text(REGISTER, "utf-8")
    avm("batch", table, "-o", out := tmp_path / "out.csv")
    result = pd.read_csv(out, sep=";")
    assert list(result["estimate"].notna()) == [False, True, True]
    assert "áreas comuns" in result["error"][0]


def test_a_registers_flat_and_half_a_home_are_no_comparables(read):
    flat, house, half = comparables_in_table(read(REGISTER))
    assert "common parts" in flat.problem
    assert (house.problem, house.area_m2) == (None, 180)
    assert half.problem


def test_a_model_of_any_register_learns_built_areas(read):
    assert set(listings_of(read(REGISTER))["area_kind"]) == {"built"}
