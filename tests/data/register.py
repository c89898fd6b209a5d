"""A made-up row of São Paulo's ITBI workbook."""

import datetime


def deal(at, nature="1.Compra e venda", share=100, use=20):
    return [
        10_000_000_000 + at, "AV BRIG FARIA LIMA", 3000 + at, f"AP {at}", "TORRE B", "", 4538133, nature,
        900_000 + 9_000 * at, datetime.date(2025, 12, 20), 7e5, share, 7e5, 9e5, "", 0, "4º Cartório",
        55_000 + at, "Ativo Predial", 2_000, 40, 0.01, 110 + at, use, "APARTAMENTO", 23, "VERTICAL", 2005,
    ]  # fmt: skip
