"""Columns are matched by meaning, and one that is in doubt stops the reading."""

import math

import pytest
from hypothesis import given, strategies as st

from avm import InputError
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, parse_table
from avm.valuation.batch import UNREAD
from tests import made_up


def first(table, *fields):
    table.require("area_m2")
    return tuple(None if value != value else value for value in table.rows[list(fields)].iloc[0])


@pytest.mark.parametrize(
    "header",
    [
        "vlrVenda;qtdDormitorios;nrVagas;Área priv. (m²);nmMunicipio;dsBairro",
        "pricingInfos.price;bedrooms;parkingSpaces;UsableAreas;listing.address.city;listing.address.neighborhood",
        "imv_preco;imv_dorm;imv_vaga;imv_areautil;imv_cidade;imv_bairro",
        "PREÇO PEDIDO (R$);Nº de quartos;Vagas de garagem;M² ÚTIL;Cidade/UF;Nome do bairro",
        "asking_price;# Beds;Car spots;floorSize;Town;Suburb",
        "data.valor;data.dormit;data.garagens;data.metragem;data.municipio;data.bairro",
    ],
)
def test_headings_are_read_by_their_words(read, header):
    table = read(f"{header}\n640000;2;1;62;Campinas;Cambuí\n")
    found = first(table, "price", "bedrooms", "parking", "area_m2", "city", "neighborhood")
    assert found == (640_000, 2, 1, 62, "Campinas", "Cambuí")


@pytest.mark.parametrize(
    ("header", "cells", "area"),
    [
        ("Área bruta;A. útil", "110;64", 64),
        ("Área;Área privativa", "110;64", 64),
        ("Área;Área total", "64;110", 64),
        ("Tipo;Área;Área edificada", "Casa;600;180", 180),
        ("Tipo;Área;Área construída", "Apartamento;64;110", 64),
        ("Tipo;Área útil;Área construída;Terreno (m²)", "Casa;0;180;600", 180),
        ("Área útil;Área privativa", ";64", 64),
        ("Metro quadrado;M2", "64;9100", 64),
        ("Area (sq ft)", "1000", pytest.approx(92.9, 0.01)),
        ("Área", "1.000 sq ft", pytest.approx(92.9, 0.01)),
        ("Área", "total 110 m², privativa 64 m²", 64),
        ("Área", "64 m² úteis / 110 m² totais", 64),
        ("Área", "Área: 64,5m2", 64.5),
        ("Área", "110 m² total", math.inf),
        ("Área", "12 x 30", math.inf),
        ("Área total/útil", "110/64", 64),
        ("Área", "110/64", math.inf),
        ("VL_AREA_PRIV", "64.00", 64),
        ("AT;AU", "110;64", 64),
        ("Área;Unidade", "1000;sqft", pytest.approx(92.9, 0.01)),
        ("Imóvel", "Apto com 2 quartos e 64 m² privativos", 64),
        ("Área", "3 alqueires", math.inf),
    ],
)
def test_the_usable_area_is_never_a_total_or_a_plot(read, header, cells, area):
    assert first(read(f"Cidade;{header}\nCampinas;{cells}\n"), "area_m2") == (area,)


@pytest.mark.parametrize(
    ("header", "cells", "option", "hints"),
    [
        (
            "Cidade;Valor;Área total",
            "Campinas;6e5;110",
            'area_m2="Área total"',
            {"columns": {"area_m2": "Área total"}},
        ),
        (
            "Cidade;Valor;Área;Área do lote",
            "Campinas;6e5;300;300",
            "area_m2=",
            {"columns": {"area_m2": "Área"}},
        ),
        (
            "Cidade;Valor;Área;Área averbada",
            "Campinas;6e5;110;64",
            "area_m2=",
            {"ignored": ["Área averbada"]},
        ),
        ("Cidade;Valor;c3", "Campinas;6e5;64 m²", 'area_m2="c3"', {"columns": {"area_m2": "c3"}}),
        (
            "Filial;Bairro;Valor;Área",
            "Porto Alegre;Ipanema;6e5;64",
            'city="Filial"',
            {"columns": {"city": "Filial"}},
        ),
        ("Cidade;Município;Valor;Área", "Campinas;Santos;6e5;64", "city=", {"columns": {"city": "Cidade"}}),
        (
            "Cidade;Valor pedido;Valor de venda;Área",
            "Campinas;6e5;5e5;64",
            "price=",
            {"ignored": ["Valor pedido"]},
        ),
        (
            "Cidade;Valor de tabela;Área",
            "Campinas;6e5;64",
            "price=",
            {"columns": {"price": "Valor de tabela"}},
        ),
        (
            "Cidade;Valor;Área;Obs",
            "Campinas;6e5;64;terreno de esquina",
            "property_type=",
            {"ignored": ["Obs"]},
        ),
        ("Ofertas em Porto Alegre\nBairro;Valor;Área", "Ipanema;6e5;64", "--city", {"city": "Porto Alegre"}),
        (
            "Cidade;Valor;sqft;Quartos",
            "Campinas;6e5;64;2",
            'area_m2="sqft"',
            {"columns": {"area_m2": "sqft"}},
        ),
    ],
)
def test_a_column_in_doubt_stops_the_reading_and_its_option_settles_it(read, header, cells, option, hints):
    with pytest.raises(InputError, match=option):
        read(f"{header}\n{cells}\n").require("price", "area_m2")
    settled = read(f"{header}\n{cells}\n", **hints)
    settled.require("price")
    assert first(settled, "area_m2")[0] >= 64


def test_columns_that_are_understood_as_something_else_raise_no_doubt(read):
    header = (
        "Cidade do proprietário;Cidade;Preço anterior;Preço/m²;Valor venal;Preço;Área comum;Área;Área externa"
    )
    table = read(f"{header}\nSantos;Campinas;700000;10000;400000;640000;30;64;20\n")
    table.require("price")
    assert first(table, "city", "price", "area_m2") == ("Campinas", 640_000, 64)


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Preço (R$ mil)", "1.250", "price", 1_250_000),
        ("Preço (R$ milhões)", "1,25", "price", 1_250_000),
        ("price_cents", "64000000", "price", 640_000),
        ("Preço (R$ mil)", "1,2 mi", "price", 1_200_000),
        ("Preço", "R$ 1,2M", "price", 1_200_000),
        ("Preço", "de R$ 700.000 por R$ 640.000", "price", 640_000),
        ("Preço", "US$ 120,000", "price", math.inf),
        ("Preço", "R$ 9.000/m²", "price", math.inf),
        ("Preço", "R$ 2.500/mês", "operation", "rent"),
        ("Aluguel", "2.500", "price", 2_500),
        ("Condomínio", "Cond. R$ 1.200", "condo_fee", 1_200),
        ("Condomínio", "Residencial Aurora 2", "condo_fee", None),
        ("cond_torres", "12", "condo_fee", None),
        ("IPTU", "R$ 100/mês", "iptu", 1_200),
        ("IPTU", "10x R$ 90", "iptu", 900),
        ("IPTU mensal", "100", "iptu", 1_200),
        ("Quartos", "2 banheiros", "bedrooms", None),
        ("Dorms/Suítes", "3/1", "bedrooms", 3),
        ("Descrição", "Apartamento, 2 qts. Bairro Cambuí", "neighborhood", "Cambuí"),
        ("Título", "Terreno 360 m2 com casa de 120 m2", "property_type", "house"),
        ("c9", "2 vagas", "parking", 2),
        ("c9", "Loja", "property_type", "commercial"),
        ("Tipo", "3", "property_type", "3"),
        ("Tipo", "Locação", "operation", "rent"),
        ("Finalidade", "Comercial", "property_type", "commercial"),
        ("Título", "Vendo apartamento com escritório", "property_type", "apartment"),
        ("Título", "Casa Verde, perto do metrô", "property_type", None),
        ("Link", "https://example.com/imovel/terreno-a-venda-centro-64m2", "property_type", "land"),
        ("Link", "https://example.com/sp/chacara-santo-antonio-zona-sul/id-7", "property_type", None),
    ],
)
def test_cells_with_words_and_units(read, header, cell, field, value):
    assert first(read(f"Cidade;Área;{header}\nCampinas;64;{cell}\n"), field) == (value,)


@pytest.mark.parametrize(
    ("header", "cells", "place"),
    [
        ("Cidade;Bairro", "Porto Alegre (RS);Ipanema", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Cidade;Bairro", "RS - PORTO ALEGRE;Ipanema", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Código IBGE;Bairro", "4314902;Ipanema", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Bairro", "Ipanema (Porto Alegre)", (None, "Ipanema", "Porto Alegre", None)),
        ("Bairro", "Porto Alegre - Ipanema", (None, "Ipanema", "Porto Alegre", None)),
        ("Localização", "RS, Porto Alegre, Ipanema", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Bairro;CEP", "Ipanema;91760-000", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Bairro;lat;lon", "Ipanema;-30,13;-51,23", (None, "Ipanema", "Porto Alegre", "RS")),
        ("Bairro;Obs", "Ipanema;fica na zona sul de Porto Alegre", (None, "Ipanema", "Porto Alegre", None)),
        ("Cidade", "S J DOS CAMPOS", (None, None, "São José dos Campos", None)),
        (
            "Endereço",
            "Rua Um, 9, Lourdes, Belo Horizonte MG",
            ("Rua Um, 9", "Lourdes", "Belo Horizonte", "MG"),
        ),
        ("Cidade;Bairro", "Santos;Gonzaga falar com Marta", (None, "Gonzaga", "Santos", None)),
        ("Localidade;Bairro", "Porto Alegre;Ipanema", (None, "Ipanema", "Porto Alegre", None)),
        ("Bairro;Título", "Ipanema;Casa em Porto Alegre", (None, "Ipanema", "Porto Alegre", None)),
        (
            "Bairro;Cidade",
            "Freguesia (Jacarepaguá);Rio",
            (None, "Freguesia (Jacarepaguá)", "Rio de Janeiro", None),
        ),
        (
            "Endereço",
            "Rua Barão, 9 - Praça Seca, Rio de Janeiro - RJ",
            ("Rua Barão, 9", "Praça Seca", "Rio de Janeiro", "RJ"),
        ),
        (
            "Endereço;Cidade",
            "Rua Um, 9 - Campo Grande;Rio de Janeiro",
            ("Rua Um, 9", "Campo Grande", "Rio de Janeiro", None),
        ),
        (
            "Endereço",
            "9, Rua Um, apto 31, Sr. Lima 90000-0001, Serra, Belo Horizonte",
            ("Rua Um, 9", "Serra", "Belo Horizonte", None),
        ),
        ("Nº;Rua;Número;Cidade", "1;Rua Um;9;Santos", ("Rua Um, 9", None, "Santos", None)),
    ],
)
def test_places_as_tables_write_them(read, header, cells, place):
    assert first(read(f"Área;{header}\n64;{cells}\n"), "address", "neighborhood", "city", "state") == place


def test_a_city_written_once_holds_for_the_rows_below_that_are_in_it(read):
    table = read("Cidade;Bairro;Área\nPorto Alegre;Menino Deus;64\n;Ipanema;64\n;Asa Norte;64\n")
    assert table.rows["city"].tolist() == ["Porto Alegre", "Porto Alegre", None]


@pytest.mark.parametrize(
    ("heading", "month"),
    [
        ("date", 2021 * 12 + 2),
        ("Data-base", 2021 * 12 + 2),
        ("Mês de referência", 2021 * 12 + 2),
        ("Data", None),
        ("Data do anúncio", None),
        ("created_at", None),
        ("Data da avaliação", None),
    ],
)
def test_only_a_reference_date_sets_the_month_of_a_valuation(read, heading, month):
    assert first(read(f"Cidade;Área;{heading}\nCampinas;64;2021-03-10\n", UNREAD), "month") == (month,)


@pytest.mark.parametrize(
    ("column", "factor", "option", "scale"),
    [
        ("price", 100, "price=0.01", 0.01),
        ("price", 1e-6, "price=1000000", 1e6),
        ("area_m2", 10.76, "area_m2=0.0929", 0.0929),
    ],
)
def test_a_column_at_an_absurd_level_gets_a_question(read, column, factor, option, scale):
    homes = made_up.listings(30)
    content = homes.assign(**{column: (homes[column] * factor).round(4)}).to_csv(index=False)
    with pytest.raises(InputError, match=f"--scale {option}"):
        listings_of(read(content, decimal="."))
    rows = listings_of(read(content, decimal=".", scales={column: scale}))
    assert rows[column].tolist() == pytest.approx(homes[column].tolist(), rel=0.001)


def test_a_fact_that_is_a_share_of_the_price_is_not_learned_from(read):
    homes = made_up.listings(60)
    rows, tally = clean([listings_of(read(homes.assign(iptu=homes["price"] / 125).to_csv(index=False)))])
    assert rows["iptu"].isna().all() and rows["condo_fee"].notna().all()
    assert "iptu is a fixed share of the price" in " ".join(tally.lines())


def test_a_cep_or_a_point_places_a_row_for_training(read):
    table = read("CEP;lat;lon;Valor;Área\n4538133;;;900000;64\n;-22.9711;-43.1863;900000;64\n")
    places = listings_of(table)[["neighborhood", "city", "state"]].to_numpy().tolist()
    assert places == [["Itaim Bibi", "São Paulo", "SP"], ["Copacabana", "Rio de Janeiro", "RJ"]]


def test_a_row_with_a_price_and_a_rent_is_two_deals(read):
    table = read("Cidade;Área;Valor de venda;Valor da locação\nSantos;64;640000;2500\nSantos;70;0;3000\n")
    deals = listings_of(table)[["price", "operation"]].to_numpy().tolist()
    assert deals == [[640_000, "sale"], [2_500, "rent"], [3_000, "rent"]]


def test_a_rent_is_never_the_total_with_fees_or_the_rent_per_m2(read):
    table = read("Cidade;R$/m²;Área;Valor total;Aluguel\nSantos;39;64;3400;2500\n")
    assert listings_of(table)[["price", "operation", "area_m2"]].to_numpy().tolist() == [[2_500, "rent", 64]]


def test_a_column_may_say_which_rows_give_a_total_area(read):
    table = read("Cidade;Área;Tipo de área\nSantos;110;Total\nSantos;64;Útil\n")
    assert table.rows["problem"].notna().tolist() == [True, False]


def test_a_subtotal_between_groups_is_no_home(read):
    table = read("Bairro;Área;Quartos\nPina;64;2\nPina;70;2\nTotal Pina;134;\nTorre;50;1\n")
    assert table.rows["summary"].tolist() == [False, False, True, False]


CELLS = st.sampled_from(
    [
        "",
        "64",
        "1.234",
        "-",
        "R$ 9",
        "Campinas",
        "SP",
        "Rua Um, 9 - Centro",
        ", ,",
        "(",
        "sim",
        "Casa",
        "2 quartos",
        "01/02/2024",
        "http://a",
        "13025-000",
        "1e99",
        "9" * 30,
        "²",
        "Venda",
        "-22,9",
        "x 3",
    ]
)
HEADINGS = st.sampled_from(
    [
        "Área",
        "Área construída",
        "Valor",
        "Aluguel",
        "Cidade",
        "Bairro",
        "Endereço",
        "Local",
        "Número",
        "CEP",
        "Tipo",
        "Título",
        "Descrição",
        "Data",
        "date",
        "Link",
        "Quartos",
        "IPTU",
        "lat",
        "lon",
        "Fonte",
        "Ano de construção",
        "x",
        "",
    ]
)


@given(st.lists(st.tuples(HEADINGS, CELLS, CELLS), max_size=6))
def test_any_table_gives_rows_or_a_message(columns):
    columns = [("Área útil", "64", "70"), ("price", "640000", "700000"), *columns]
    content = "\n".join(";".join(row) for row in zip(*columns, strict=True))
    try:
        rows = listings_of(parse_table(content.encode(), "table", Hints(city="Campinas")))
    except InputError as error:
        assert "table" in str(error) or "column" in str(error)
    else:
        assert set(rows["area_m2"]) == {64, 70}
