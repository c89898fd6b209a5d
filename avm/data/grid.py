"""Rows of cells as they come out of a file of any format."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message

Row = list[Any]


@dataclass(frozen=True)
class RawSheet:
    """`rows` can be read once. The first is the file's row `first`, as a spreadsheet numbers them."""

    rows: Iterable[Row]
    tab: str = ""
    delimiter: str = ","
    first: int = 1
    left: int = 0  # how many empty columns come before its first
    starts_with_header: bool = False
    is_workbook: bool = False
    is_hidden: bool = False  # then its rows are not read, and only its name is told


def check_size(name: str, rows: int, columns: int, cells: int) -> None:
    if rows > limits.TABLE_ROWS or columns > limits.TABLE_COLUMNS or cells > limits.TABLE_CELLS:
        most = {"rows": limits.TABLE_ROWS, "columns": limits.TABLE_COLUMNS, "cells": limits.TABLE_CELLS}
        raise InputError(Message("table_too_big", name=name, **most))


def damaged(name: str, error: Exception) -> InputError:
    return InputError(Message("damaged_table", name=name, cause=str(error)[:200] or type(error).__name__))
