"""Rows of cells as they come out of a file of any format."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message

Row = list[Any]
# How far down a title may push the header.
HEADER_LINES = 30


class BrokenRow(Row):
    """Its cells may be cut or out of place, so it gets an error and no value."""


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
    notices: list[Message] = field(default_factory=list)  # of what is missing; whole once `rows` is read


def check_size(name: str, rows: int, columns: int, cells: int) -> None:
    if rows > limits.TABLE_ROWS or columns > limits.TABLE_COLUMNS or cells > limits.TABLE_CELLS:
        most = {"rows": limits.TABLE_ROWS, "columns": limits.TABLE_COLUMNS, "cells": limits.TABLE_CELLS}
        raise InputError(Message("table_too_big", name=name, **most))


def damaged(name: str, error: Exception) -> InputError:
    """A library's own words are English, and name no next step, so they stay with the cause."""
    refusal = InputError(Message("damaged_table", name=name))
    refusal.__cause__ = error
    return refusal


def damaged_at(name: str, line: int) -> InputError:
    return InputError(Message("damaged_line", name=name, line=line))
