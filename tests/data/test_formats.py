"""Workbooks, JSON, and the HTML or XML that is saved as .xls."""

import datetime
import json

import pytest

from avm import InputError
from avm.data import itbi, workbooks
from avm.data.cleaning import clean, listings_of
from avm.data.index_file import read_index
from avm.data.table import Hints, parse_table
from tests.data.register import deal

HEADER = ["Cidade", "Bairro", "Área útil"]
HOMES = [["Santos", "Gonzaga", 64], ["Santos", "Gonzaga", 81]]
RECORDS = [dict(zip(HEADER, home, strict=True)) for home in HOMES]
NESTED = [
    {
        "listing": {"usableAreas": [area], "address": {"city": city, "neighborhood": hood}},
        "account": {"address": {"city": "Recife"}},
        "medias": [{"url": "a.jpg"}] * 3,
    }
    for city, hood, area in HOMES
]
HTML = """<meta charset="utf-8"><table><tr><th rowspan=2>Cidade<th rowspan=2>Bairro
<th colspan=2>&Aacute;rea<tr><th>Total<th>Útil
<tr><td rowspan=2>Santos<td><b>Gonzaga</b><td>99<td>64<tr><td>Gonzaga<td>120<td>81</table>"""
XML = """<?xml version="1.0"?><Workbook xmlns:ss="x"><Worksheet ss:Name="A"><Table>
<Row><Cell><Data>Cidade</Data></Cell><Cell><Data>Bairro</Data></Cell>
<Cell ss:Index="4"><Data>Área</Data></Cell></Row>
<Row><Cell ss:MergeDown="1"><Data>Santos</Data></Cell><Cell><Data>Gonzaga</Data></Cell><Cell/>
<Cell><Data ss:Type="Number">64.000</Data></Cell></Row>
<Row><Cell ss:Index="2"><Data>Gonzaga</Data></Cell><Cell ss:Index="4"><Data>81</Data></Cell></Row>
</Table></Worksheet></Workbook>"""


def homes_in(table):
    table.require("area_m2")
    return table.rows[["city", "neighborhood", "area_m2"]].to_numpy().tolist()


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"total": 2, "page": {"results": NESTED}}),
        json.dumps([{"results": NESTED[:1]}, {"results": NESTED[1:]}]),
        json.dumps({"a7": RECORDS[0], "b9": RECORDS[1]}),
        json.dumps({"columns": HEADER, "data": HOMES}),
        json.dumps({name: dict(enumerate(cells)) for name, *cells in zip(HEADER, *HOMES, strict=True)}),
        HTML,
        XML,
    ],
)
def test_text_formats(read, content):
    assert homes_in(read(content)) == HOMES


@pytest.mark.parametrize(
    "content", ['[{"a": 1}', "[" * 100_000, "{}", "<table></table>", "<table><tr><td colspan=5000>"]
)
def test_broken_text_formats_get_a_message(read, content):
    with pytest.raises(InputError, match="table"):
        read(content)


def test_every_visible_sheet_of_homes_is_read(read, workbook):
    sheets = {
        "Resumo": [["Bairro", "Preço médio"], ["Gonzaga", 9]],
        "Antiga": [HEADER, ["Recife", "Pina", 50]],
        "2025": [HEADER, HOMES[0]],
        "Santos": [["Metragem", "Bairro"], [81, "Gonzaga"]],
    }
    table = read(workbook(sheets, hidden=["Antiga"]))
    assert homes_in(table) == HOMES and table.skipped == ["Resumo"]


def test_a_second_sheet_with_only_total_areas_does_not_vanish(read, workbook):
    table = read(workbook({"A": [HEADER, *HOMES], "B": [["Cidade", "Bairro", "Área total"], *HOMES]}))
    with pytest.raises(InputError, match=r"table \[B\].*Área total"):
        table.require("area_m2")


@pytest.mark.parametrize("lean", [False, True])
def test_merged_cells_and_a_header_of_two_rows(workbook, monkeypatch, lean):
    monkeypatch.setattr(workbooks, "LEAN_BYTES", 0)
    rows = [
        [],
        [None, "Carteira de maio"],
        [None, "Imóvel", None, None, None, "Proprietário", None],
        [None, "Cidade", "Bairro", "Área total", "Área útil", "Cidade", "Bairro"],
        [None, "Santos", "Gonzaga", 99, 64, "Recife", "Pina"],
        [None, None, None, 120, 81, "Recife", "Pina"],
    ]
    data = workbook({"A": rows, "B": rows}, ["B"], merged=["B2:G2", "B3:E3", "F3:G3", "B5:B6", "C5:C6"])
    table = parse_table(data, "table", Hints(), lean=lean)
    assert homes_in(table) == HOMES and table.rows.index.tolist() == [5, 6]


def test_a_message_gives_the_rows_own_number(read):
    with pytest.raises(InputError, match="row 6"):
        read('Relatório\n\nprice,iptu\n500000,"10.5"\n500000,"10,5"\n500000,"25.500"\n')


def test_sao_paulos_register_keeps_market_sales_and_places_them_by_cep(read, workbook):
    others = [deal(20, nature="4.Arrematação"), deal(21, share=50), deal(22, use=23)]
    sheets = {
        "JAN-2026": [[*itbi.HEADER[:-2], "ACC (IPTU)", "ACC (IPTU)"], *map(deal, range(3)), *others],
        "FEV-2026": [*map(deal, range(3, 6)), deal(6, use=10)],
        "LEGENDA": [["Coluna", "Descrição"], ["Bairro", "Informado pelo contribuinte"]],
    }
    table = read(workbook(sheets))
    rows, tally = clean([listings_of(table)], repeats=True)
    assert table.basis == "sold" and tally.dropped.total() == 3
    assert rows["property_type"].tolist() == ["apartment"] * 6 + ["house"]
    row = rows.iloc[0]
    assert (row["neighborhood"], row["city"], row["address"]) == (
        "Itaim Bibi",
        "São Paulo",
        "AV BRIG FARIA LIMA, 3000",
    )
    assert (row["price"], row["area_m2"], row["area_kind"], row["age"]) == (900_000, 110, "built", 20)


def test_fipes_workbook_gives_sale_and_rent_indexes(tmp_path, workbook):
    top = [
        [None, "Santos", "Imóveis residenciais", None, None, "Imóveis comerciais"],
        [None, None, "Venda", None, "Locação", "Venda", "Locação"],
        [None, None, "Número-Índice", "Var. mensal (%)", "Número-Índice", "Número-Índice", "Número-Índice"],
        [None, "Data", *["Total"] * 5],
    ]
    figures = [(".", "."), (100, "."), (110, 50), (121, 60)]
    months = [
        [None, datetime.date(2026, 7 + i, 1), sale, 1, rent, 7, 7] for i, (sale, rent) in enumerate(figures)
    ]
    sheets = {"Resumo": top + months, "Índice FipeZAP": top + months, "Santos": top + months}
    (path := tmp_path / "fipezap.xlsx").write_bytes(workbook(sheets))
    sale, rent = read_index(path), read_index(path, "rent")
    assert set(sale) == set(rent) == {"brasil", "santos"}
    assert (sale["santos"].first, sale["santos"].levels) == (
        2026 * 12 + 7,
        pytest.approx((-0.1906, -0.0953, 0), abs=1e-4),
    )
    assert rent["santos"].levels == pytest.approx((-0.1823, 0), abs=1e-4)


def test_an_index_table_keeps_sales_and_rents_apart(shared):
    folder = shared / "data/index"
    old, sale, rent = (
        read_index(folder / "fipezap.csv"),
        *(read_index(folder / "fipezap_all.csv", o) for o in ("sale", "rent")),
    )
    assert (len(old), len(sale), len(rent)) == (21, 57, 37) and read_index(
        folder / "fipezap.csv", "rent"
    ) == {}
    assert sale["recife"].last == 2026 * 12 + 8 and sale["recife"] != rent["recife"]
