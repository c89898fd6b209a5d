"""Homes as the rows and columns that a `Screen` takes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from avm.base.arrays import Columns, Ints
from avm.base.months import month_number
from avm.home.facts import BOUNDS, FACTS
from avm.home.property import Property

Row = Mapping[str, Any]
_NAMES = (*(name for name in FACTS if name != "date"), "month")
# They tell which priced rows are the home itself, and never move its value. Columns may leave them out.
IDENTITY = ("id", "url", "price")


def row_of(home: Property, as_of: str | None = None) -> Row:
    date = as_of or home.date
    row: dict[str, Any] = {"month": month_number(date) if date else math.nan}
    facts = {"amenities": (), **home.stated()}
    for name in _NAMES[:-1]:
        row[name] = facts.get(name, math.nan if name in BOUNDS else None)
    return row


def as_columns(rows: Sequence[Row]) -> Columns:
    return {name: [row.get(name) for row in rows] for name in (*_NAMES, *IDENTITY)}


def as_rows(columns: Columns, chosen: Ints) -> list[Row]:
    numbers = {name: np.asarray(columns[name], float).tolist() for name in (*BOUNDS, "month")}
    cells = {name: columns[name] for name in (*_NAMES, *IDENTITY) if name in columns} | numbers
    return [{name: column[at] for name, column in cells.items()} for at in chosen.tolist()]


def is_stated(value: Any) -> bool:
    return value is not None and value == value and value != ()
