"""A DataFrame as a table. It takes a file's path from its cells on, with the same headings and questions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import LANGUAGES, Message
from avm.base.plain import plain, plain_month
from avm.data import meanings, nested
from avm.data.grid import RawSheet, Row, check_size
from avm.data.hints import SCALED, is_a_scale
from avm.data.sheets import Sheet, sheet_of
from avm.data.table import Hints, Table, interpret, read_table
from avm.data.unsettled import Unsettled
from avm.home.vocabulary import Operation
from avm.valuation.appraiser import Appraiser

Source: TypeAlias = pd.DataFrame | str | PathLike[str]
NAME = "DataFrame"
_OPTION = re.compile(r'--([a-z-]+) (?:(\w+)=)?(?:"([^"]*)"|([^\s,]+))')


def table_of(source: Source, hints: Hints, skip: Sequence[str] = (), name: str = NAME) -> Table:
    if isinstance(source, str | PathLike):
        return read_table(Path(source), hints, skip)
    if not (sheet := sheet_of_frame(source, name)):
        raise InputError(Message("empty_table", name=name))
    return interpret(sheet, hints, skip)


def sheet_of_frame(frame: pd.DataFrame, name: str = NAME) -> Sheet | None:
    """Its rows are numbered from 1. Blank ones are left out, as a file's are."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Give a pandas DataFrame, not a {type(frame).__name__}.")
    check_size(name, len(frame), len(frame.columns), frame.size)
    return sheet_of(RawSheet(_rows(frame), first=0, starts_with_header=True), name, meanings.is_heading)


def _rows(frame: pd.DataFrame) -> Iterator[Row]:
    yield [" ".join(map(str, one)) if isinstance(one, tuple) else str(one) for one in frame.columns]
    columns = (map(_cell, _values(column)) for _, column in frame.items())
    yield from map(list, zip(*columns, strict=True))


def _values(column: pd.Series) -> Any:
    """Iterating over float32s would widen 3.2 to 3.2000000477."""
    return column.to_numpy(na_value=float("nan")) if column.dtype.kind == "f" else column


def _cell(value: Any) -> Any:
    value = nested.plain(plain(value))
    return value if pd.api.types.is_scalar(value) else str(value)


@contextmanager
def questions_in_python() -> Iterator[None]:
    """A table's question ends with the command's options that settle it. Here they are arguments."""
    try:
        yield
    except Unsettled as question:
        raise InputError(_in_python(question.message)) from None


def _in_python(advice: Any) -> Any:
    if isinstance(advice, str):
        return _OPTION.sub(_argument, advice).replace(") Hints(", ", ")
    if advice.key not in ("add_option", "either_option"):
        return advice
    return Message(advice.key, **{name: _in_python(part) for name, part in advice.values.items()})


def _argument(option: re.Match[str]) -> str:
    name, field, value = option[1].replace("-", "_"), option[2], option[3] or option[4]
    match name:
        case "column":
            return f"Hints(columns={ {field: value} })"
        case "scale":
            return f"Hints(scales={{{field!r}: {value}}})"
        case "ignore":
            return f"Hints(ignored={[value]})"
    return f"Hints({name}={value!r})" if hasattr(Hints, name) and name != "operation" else f"{name}={value!r}"


def check_options(appraiser: object = None, language: str = "en", operation: str | None = None) -> None:
    """What the command line's parser checks for a command."""
    if not isinstance(appraiser, Appraiser | None):
        raise InputError('Give an Appraiser, such as Appraiser("my.avm").', "appraiser")
    if language not in LANGUAGES:
        raise InputError('Give language as "en" or "pt".', "language")
    if operation not in (None, "sale", "rent"):
        raise InputError('Give operation as "sale" or "rent".', "operation")


def checked(hints: Hints | None, operation: Operation | None = None) -> Hints:
    hints = hints or Hints()
    if not isinstance(hints, Hints):
        raise InputError('Give hints as Hints, such as Hints(city="Campinas").', "hints")
    if not all(is_a_scale(field, factor) for field, factor in hints.scales.items()):
        raise InputError(f"Give scales a factor above zero for one of {', '.join(SCALED)}.", "scales")
    ignored = [hints.ignored] if isinstance(hints.ignored, str) else hints.ignored
    return replace(
        hints, date=plain_month(hints.date), ignored=ignored, operation=operation or hints.operation
    )
