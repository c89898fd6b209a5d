"""What a table's other columns say of its rows, and how the reading is told."""

import pytest

from avm.valuation.comparables.tables import comparables_in_file


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Obs", ["mesmo prédio", "Mesmo edifício, reformado", ""], [True, True, False]),
        ("Obs", ["prédio novo", "não é o mesmo prédio", "mesmo prédio do AP1"], [False] * 3),
        ("Mesmo prédio?", ["sim", "não", "sim"], [True, False, True]),
    ],
)
def test_a_remark_may_put_a_comparable_in_the_homes_building(heading, cells, expected):
    lines = [f"Área;Valor;{heading}", *(f"80;900000;{cell}" for cell in cells)]
    homes = comparables_in_file("\n".join(lines).encode(), "comp.csv")
    assert [home.same_building for home in homes] == expected


def test_the_columns_that_are_judged_are_not_called_ignored(avm, tmp_path):
    table = tmp_path / "estoque.csv"
    table.write_text(
        "Cidade;Bairro;Área;Valor anunciado;Valor de fechamento\nSão Paulo;Moema;80;990000;900000", "utf-8"
    )
    told = avm("batch", table, "--judge", "-o", tmp_path / "out.csv").err
    assert "Valor de fechamento → sold_price" in told and "ignoradas" not in told


def test_one_row_is_evaluated_in_portuguese(avm, tmp_path):
    (tmp_path / "one.csv").write_text("price,estimate\n500000,450000\n")
    told = avm("evaluate", tmp_path / "one.csv", "--lang", "pt").out
    assert "Medidas em um imóvel" in told and "ao menos duas linhas" in told and "needs" not in told
