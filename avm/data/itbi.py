"""São Paulo's register of paid transfer tax (ITBI), as the city publishes it: a sheet a month.

Its columns are known by their order, since some sheets lack the header and the last headings vary.
"""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import words
from avm.data import cells
from avm.places.location import Location

HEADER = (
    "N° do Cadastro (SQL)", "Nome do Logradouro", "Número", "Complemento", "Bairro", "Referência", "CEP",
    "Natureza de Transação", "Valor de Transação (declarado pelo contribuinte)", "Data de Transação",
    "Valor Venal de Referência", "Proporção Transmitida (%)", "Valor Venal de Referência (proporcional)",
    "Base de Cálculo adotada", "Tipo de Financiamento", "Valor Financiado", "Cartório de Registro",
    "Matrícula do Imóvel", "Situação do SQL", "Área do Terreno (m2)", "Testada (m)", "Fração Ideal",
    "Área Construída (m2)", "Uso (IPTU)", "Descrição do uso (IPTU)", "Padrão (IPTU)",
    "Descrição do padrão (IPTU)", "ACC (IPTU)",
)  # fmt: skip
# Bairro is typed by the taxpayer and often wrong, so the CEP places a home. What identifies one is not read.
COLUMNS = {"address": 1, "number": 2, "cep": 6, "price": 8, "listed": 9, "built_area": 22, "year_built": 27}
NATURE, SHARE, PLOT, FRACTION, USE, STANDARD = 7, 11, 19, 21, 23, 25
TYPES = {20: "apartment", 25: "apartment", 10: "house", 12: "house", 14: "house"}
# The city grades houses from 10 to 15 and flats from 20 to 25: its standards A to F.
_STANDARDS = ("simple", "simple", "medium", "high", "high", "high")
STANDARDS = {first + step: grade for first in (10, 20) for step, grade in enumerate(_STANDARDS)}
PLACE = Location(city="São Paulo", state="SP")


def first_deal(rows: Sequence[Sequence[Any]]) -> int | None:
    """Where the deals start among a sheet's first rows; None for a sheet of another kind."""
    for at, row in enumerate(rows):
        if len(row) < len(HEADER) or any(row[len(HEADER) :]):
            continue
        if words(str(row[NATURE])) == words(HEADER[NATURE]) and "sql" in words(str(row[0])):
            return at + 1
        if not at and re.match(r"\d\d?\. ?[A-ZÀ-Ú]", str(row[NATURE])) and re.match(r"\d{8}", str(row[0])):
            return at
    return None


def is_market_sale(rows: pd.DataFrame) -> cells.Flags:
    """A purchase of the whole property, and not a share, an auction, a gift or a payment in kind."""
    bought = cells.each(rows[NATURE], lambda cell: words(str(cell)) == "1 compra e venda", bool)
    return bought & (_numbers(rows, SHARE) == 100)


def home_types(rows: pd.DataFrame) -> cells.Objects:
    """Any other use is a garage, a shop, an office or land."""
    uses = _numbers(rows, USE)
    return cells.each(uses, lambda use: TYPES.get(use, "commercial"))


def street_number(text: str) -> str | None:
    """A register writes 0 or 99999 for a home that has none."""
    return None if re.fullmatch(r"(?:0+|99\.?999)(?:\.0)?", text) else text


def standards(rows: pd.DataFrame) -> cells.Objects:
    return cells.each(_numbers(rows, STANDARD), STANDARDS.get)


def lots(rows: pd.DataFrame) -> Floats:
    """Of the houses that have a plot to themselves."""
    is_own = (home_types(rows) == "house") & (_numbers(rows, FRACTION) == 1)
    return np.where(is_own, cells.read_numbers(rows[PLOT], HEADER[PLOT], (20, 19_999)), np.nan)


def _numbers(rows: pd.DataFrame, column: int) -> Floats:
    return cells.read_numbers(rows[column], HEADER[column], (0, 100))
