"""A tab may be named after an owner."""

import pandas as pd

from avm.valuation.comparables.tables import read_comparables


def test_a_comparable_is_named_by_its_sheets_number(tmp_path):
    rows = pd.DataFrame({"cidade": ["Maringá"], "bairro": "Zona 7", "área útil": 70, "preço": 500_000})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for tab in ("Dona Zuleica", "Sr. Anacleto"):
            rows.to_excel(book, sheet_name=tab, index=False)
    names = [home.name for home in read_comparables(tmp_path / "book.xlsx", "pt")]
    assert names == ["linha 2 da 1ª aba com imóveis", "linha 2 da 2ª aba com imóveis"]
