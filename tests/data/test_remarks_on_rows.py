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
