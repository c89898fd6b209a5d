"""A row's id, its basis, and whether its price is a whole home's on the market."""

import numpy as np
import pytest

from avm import InputError
from avm.base.months import month_text
from avm.data.cleaning import basis_of, clean, listings_of, on_one_basis
from avm.training.histories import one_row_each
from avm.valuation.batch import UNREAD
from avm.valuation.comparables.tables import comparables_in_table


def table(headings, *rows):
    lines = [f"Campinas;Cambuí;{60 + 15 * at};{row}" for at, row in enumerate(rows)]
    return "\n".join([f"Cidade;Bairro;Área útil;{headings}", *lines])


@pytest.mark.parametrize(
    "heading", ["Referência", "Ref.", "Código", "Cód. imóvel", "id", "Código de referência", "Código CRM"]
)
def test_a_crms_heading_names_the_id(read, heading):
    assert read(table(heading, "AP0012", "CA0007")).rows["id"].tolist() == ["AP0012", "CA0007"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("id", ["1", "2", "3"]),
        ("Código", ["77"] * 6),
        ("Referência", ["perto do mercado 24 horas", "esquina"]),
        ("Referência", ["2026-09", "2026-10"]),
        ("Código do cliente", ["C10", "C22"]),
    ],
)
def test_a_column_that_is_not_one_homes_is_no_id(read, heading, cells):
    assert read(table(heading, *cells)).rows["id"].isna().all()


def test_numbers_from_one_are_ids_when_exports_bear_them_out(read):
    months = [table("id;Preço", *(f"{n};{n * price}" for n in range(1, 5))) for price in (400_000, 380_000)]
    rows, _ = clean([listings_of(read(month)) for month in months])
    assert one_row_each(rows, "asking")["id"].tolist() == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("headings", "cells", "basis"),
    [
        ("Valor de Fechamento", "500000", "sold"),
        ("Vendido por", "500000", "sold"),
        ("Valor fechado", "500000", "sold"),
        ("Valor Venda", "500000", None),
        ("Valor Venda;Vendido por", "500000;Ana", None),
        ("Valor Venda;Status", "500000;Vendido", "sold"),
        ("Valor Venda;Situação", "500000;Fechado", "sold"),
        ("Valor Venda;Status", "500000;Disponível", "asking"),
        ("Valor Venda;Status", "500000;Não vendido", "asking"),
        ("Valor Venda;Status", "500000;Alugado", None),
        ("Valor Venda;Vendido?", "500000;Sim", "sold"),
        ("Valor Venda;Varanda", "500000;Fechada", None),
        ("Valor Venda;Data da venda", "500000;20/03/2026", "sold"),
        ("Valor anunciado;Status", "500000;Vendido", "asking"),
        (
            "Valor de venda;Valor de fechamento;Status",
            "500000;;Vendido\nCampinas;Centro;50;9e5;8e5;",
            "asking",
        ),
        ("price;basis", "500000;sold", "sold"),
        ("Aluguel;Status", "2500;Alugado", "sold"),
        ("Aluguel;Status", "2500;Vendido", None),
    ],
)
def test_a_rows_basis(read, headings, cells, basis):
    assert read(table(headings, cells)).rows["basis"].iloc[0] == basis
    assert read(table(headings, cells), UNREAD).rows["basis"].iloc[0] == basis


def test_the_stated_basis_is_of_rows_that_say_nothing(read):
    rows = listings_of(read(table("Valor;Status", "500000;Disponível", "600000;", "700000;")), "sold")
    assert rows["basis"].tolist() == ["asking", "sold", "sold"] and basis_of([rows]) == "sold"
    assert on_one_basis(rows, "sold")["price"].tolist() == pytest.approx([450_000, 600_000, 700_000])


def test_assessed_values_share_no_model_with_prices(read):
    sources = [listings_of(read(table(heading, "500000"))) for heading in ("Valor de avaliação", "Preço")]
    with pytest.raises(InputError, match="Train them apart"):
        basis_of(sources)


def test_a_row_with_both_prices_is_one_home_with_a_history(read):
    headings = "Valor anunciado;Valor de fechamento;Última atualização;Data da venda"
    content = table(headings, "500000;475000;20/12/2026;15/10/2026", "600000;;20/11/2026;")
    homes = one_row_each(clean([listings_of(read(content))], alone=False)[0], "asking")
    assert homes[["price", "basis"]].to_numpy().tolist() == [[475_000, "sold"], [600_000, "asking"]]
    assert list(map(month_text, homes["month"])) == ["2026-10", "2026-11"]
    assert homes["asked_over_closed"][0] == pytest.approx(np.log(500 / 475))


@pytest.mark.parametrize(
    ("heading", "whole", "other", "reason"),
    [
        ("Proporção", "100", "50", "part share"),
        ("% transmitido", "100%", "33,3%", "part share"),
        ("Parte vendida", "1", "1/2", "part share"),
        ("Natureza", "Compra e venda", "Excesso de meação", "part share"),
        ("Tipo de transação", "Compra e venda", "Doação", "no sale on the market"),
        ("Natureza da operação", "Venda", "Permuta", "no sale on the market"),
        ("Observações", "Aceita permuta de 50% do imóvel", "Venda de 50% do imóvel", "part share"),
        ("Obs", "Motivo: divórcio", "Venda entre irmãos", "no sale on the market"),
    ],
)
def test_a_part_share_or_a_family_transfer_is_no_evidence(read, heading, whole, other, reason):
    found = read(table(f"Código;Valor de fechamento;{heading}", f"V7;500000;{whole}", f"V9;300000;{other}"))
    sound, refused = comparables_in_table(found)
    assert (sound.id, sound.basis, sound.problem) == ("V7", "sold", None) and reason in refused.problem
    rows, tally = clean([listings_of(found)], alone=False)
    assert rows["id"].tolist() == ["V7"] and reason in tally.lines()[0]


def test_a_flats_share_of_its_plot_is_no_part_share(read):
    rows = read(table("Valor;Fração ideal", "500000;0,0123", "600000;1")).rows
    assert rows["price_problem"].isna().all()
