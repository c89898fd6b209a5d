"""The official monthly rates that ship with the product."""

import csv
from functools import cache
from typing import Literal

from avm.base.months import month_number, month_text
from avm_models import RATES


@cache
def monthly(column: Literal["ipca", "cdi", "loan_percent"]) -> dict[str, float]:
    """By month, in order. IPCA and the CDI are indexes."""
    with RATES.open(encoding="utf-8") as file:
        return {row["month"]: float(row[column]) for row in csv.DictReader(file) if row[column]}


def last_year(index: Literal["ipca", "cdi"]) -> tuple[float, str]:
    """The change in % over the latest twelve months, and the last of them."""
    levels = monthly(index)
    last = max(levels)
    year_before = month_text(month_number(last) - 12)
    return round(100 * (levels[last] / levels[year_before] - 1), 2), last


def latest_loan_rate() -> tuple[float, str]:
    rates = monthly("loan_percent")
    return rates[max(rates)], max(rates)


def inflation(first: str, last: str) -> float | None:
    """IPCA in % from one month to another, or None if it lacks either."""
    levels = monthly("ipca")
    if first in levels and last in levels:
        return 100 * (levels[last] / levels[first] - 1)
    return None
