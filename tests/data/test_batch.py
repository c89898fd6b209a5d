import csv
import io

import openpyxl
import pytest

from avm import InputError
from avm.valuation.batch import value_upload
from avm.valuation.batch_job import RESULTS, TRAIL
from avm.views.batch_cards import summary_card

PORTFOLIO = """Contrato;Tipo;Cidade;Bairro;Área útil;Saldo devedor (R$ mil)
007;Apartamento;Campinas;Cambuí;70;400
=1+1;Apartamento;Campinas;Centro;70,5;900
#N/A;Terreno;Campinas;Centro;300;50
010;Apartamento;Rio Branco;Centro;70;60
"""


@pytest.fixture
def portfolio(tmp_path):
    (tmp_path / "carteira.csv").write_text(PORTFOLIO, "utf-8")
    return tmp_path / "carteira.csv"


def test_a_portfolio_gets_its_month_place_and_ltv_and_a_summary_in_its_language(
    avm, own, own_model, portfolio
):
    run = avm("batch", portfolio, "--model", own_model, "-o", output := portfolio.with_name("out.csv"))
    rows = list(csv.DictReader(output.read_text("utf-8-sig").splitlines(), delimiter=";"))
    alone = own.appraise("apartamento 70 m² Cambuí")
    assert list(rows[0])[6:] == [*RESULTS, "ltv_percent", "ltv_low_percent", "closing", *TRAIL]
    assert (rows[0]["as_of"], rows[0]["place"], rows[0]["grounding"]) == (
        alone.as_of,
        alone.place,
        "listings",
    )
    figures = [float(rows[0][name].replace(",", ".")) for name in ("fsd", "ltv_percent", "ltv_low_percent")]
    assert figures == pytest.approx([alone.fsd, 4e7 / alone.estimate, 4e7 / alone.low], abs=0.01)
    assert rows[1]["Contrato"] == "'=1+1" and rows[2]["error"].startswith("Trata-se") and not rows[2]["as_of"]
    for line in (
        "Avaliei 2 de 4",
        "R$ 1.300.000",
        "acima de 100%: 1",
        "R$ 110.000",
        "Primeira, linha 5",
        "→ loan",
    ):
        assert line in run.err


def test_a_workbook_is_written_with_numbers_and_no_formula(avm, own_model, portfolio):
    avm("batch", portfolio, "--model", own_model, "-o", output := portfolio.with_name("out.xlsx"))
    _, *rows = openpyxl.load_workbook(output).active.iter_rows()
    assert [(row[0].value, row[0].data_type) for row in rows] == [
        (text, "s") for text in ("007", "=1+1", "#N/A", "010")
    ]
    assert rows[1][4].value == 70.5 and rows[0][6].value > 1e5 and rows[2][6].value is None


def test_an_upload_comes_back_in_its_own_format_with_every_sheet(own, workbook):
    sheets = {"A": [["Bairro", "Área"], ["Cambuí", 70]], "B": [["Área", "Bairro", "Obs"], [5, "Centro", "x"]]}
    valued = value_upload(own, workbook(sheets), "lista.xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(valued.content)).active.values)
    assert valued.name == "lista-avm.xlsx"
    assert [row[:4] for row in rows] == [
        ("sheet", "Bairro", "Área", "Obs"),
        ("A", "Cambuí", 70, None),
        ("B", "Centro", 5, "x"),
    ]
    assert "linha 2 da 2ª aba com imóveis" in summary_card(valued.summary).text()


def test_an_upload_in_doubt_is_told_what_to_change_and_no_option(own):
    with pytest.raises(InputError, match="Rename the column") as refusal:
        value_upload(own, "Bairro;Área total\nCambuí;110\n".encode(), "lista.csv")
    assert "--" not in str(refusal.value)


def test_a_cep_places_a_row_also_as_a_number(starter, workbook):
    valued = value_upload(
        starter, workbook({"A": [["Tipo", "CEP", "Área"], ["Apto", 4538133, 70]]}), "a.xlsx"
    )
    row = dict(zip(*openpyxl.load_workbook(io.BytesIO(valued.content)).active.values, strict=True))
    assert row["place"] == "Itaim Bibi, São Paulo - SP"


def test_comparables_value_a_city_that_the_model_lacks(avm, own_model, portfolio):
    deals = "".join(f"Rio Branco;AC;Centro;{area};{area * 4000}\n" for area in range(60, 90, 5))
    (others := portfolio.with_name("vizinhos.csv")).write_text(
        f"Cidade;UF;Bairro;Área;Preço\n{deals}", "utf-8"
    )
    output = portfolio.with_name("out.csv")
    avm("batch", portfolio, "--model", own_model, "--comparables", others, "-o", output)
    *_, row = csv.DictReader(output.read_text("utf-8-sig").splitlines(), delimiter=";")
    assert row["grounding"] == "comparables" and 250_000 < float(row["estimate"].replace(",", ".")) < 310_000


def test_balances_in_thousands_take_their_unit_from_the_title_and_totals_count_for_nothing(own):
    table = "Bairro;Área;Saldo devedor\nCambuí;70;350\nCentro;80;200,5\nTotal;150;550,5\n"
    summary = value_upload(own, f"Valores em R$ mil\n{table}".encode(), "a.csv").summary
    whole = summary.periods[""].whole
    assert (summary.rows, whole.balance, whole.rated_balance) == (2, 550_500, 550_500)
    with pytest.raises(InputError, match="in thousands"):
        value_upload(own, table.encode(), "a.csv")
