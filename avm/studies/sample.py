"""An appraiser's sample, as the target and the predictors of a regression."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.numbers import Mark
from avm.data import cells, headers
from avm.data.sheets import Sheet, read_sheet

MOST_ROWS = 20_000
MOST_LEVELS = 12
_TRANSFORM = re.compile(r"(?i)(?:log|ln)\((?P<log>.+)\)|1/(?P<inverse>.+)")


@dataclass(frozen=True)
class Sample:
    target: pd.Series
    design: pd.DataFrame  # a column for each coefficient
    predictors: list[str]  # as the user named them
    numbers: pd.DataFrame  # every numeric column of the file, untransformed
    used: list[str]  # the headings behind the predictors
    dropped: int  # rows with a blank


def read_sample(path: Path, target: str | None, predictors: Sequence[str], mark: Mark | None) -> Sample:
    sheet = read_sheet(path, headers.is_heading)
    sheet = replace(sheet, cells=sheet.cells.drop(sheet.summaries()))
    if len(sheet.cells) > MOST_ROWS or sheet.ragged:
        cause = (
            f"more cells than headers on line {min(sheet.ragged)}"
            if sheet.ragged
            else f"over {MOST_ROWS:,} rows"
        )
        raise InputError(f"{path.name} has {cause}. Correct it, or use `avm compare` for large data.")
    numbers = pd.DataFrame(
        {
            name: values
            for i, name in enumerate(sheet.header)
            if (values := _numbers(sheet, i, mark)) is not None
        }
    )
    column = headers.column_named(sheet, target) if target else headers.match_columns(sheet, {}).get("price")
    if column is None or not predictors:
        raise InputError(
            f"Name the model's columns: --target HEADER --predictors A,log(B),1/C. {path.name} has: "
            + ", ".join(filter(None, sheet.header))
        )
    if sheet.header[column] not in numbers:
        raise InputError(
            f'The column "{sheet.header[column]}" does not hold numbers. Choose another --target.'
        )
    terms, used = {}, []
    for name in predictors:
        match = _TRANSFORM.fullmatch(name)
        at = headers.column_named(sheet, (match["log"] or match["inverse"]) if match else name)
        if at == column:
            raise InputError(f'"{sheet.header[at]}" is the target, so it cannot be a predictor. Remove it.')
        terms[name] = _term(sheet, at, numbers, match)
        used.append(sheet.header[at])
    price, table = numbers[sheet.header[column]], pd.DataFrame(terms)
    complete = table.notna().all(axis=1) & (price > 0)
    design = pd.get_dummies(table[complete], prefix_sep="=", drop_first=True).astype(float)
    return Sample(price[complete], design, list(terms), numbers[complete], used, int((~complete).sum()))


def _numbers(sheet: Sheet, column: int, mark: Mark | None) -> pd.Series | None:
    mark = mark or ("," if sheet.delimiter == ";" else None)
    values = pd.Series(cells.read_numbers(sheet.cells[column], sheet.header[column], (0, 1e12), mark))
    mostly = np.isfinite(values).sum() > 4 * np.isinf(values).sum()
    return values.where(values.abs() < 1e15) if mostly and sheet.header[column] else None


def _term(sheet: Sheet, column: int, numbers: pd.DataFrame, transform: re.Match[str] | None) -> pd.Series:
    name = sheet.header[column]
    if name not in numbers:
        labels = pd.Series(cells.each(sheet.cells[column], lambda cell: str(cell).strip().lower() or None))
        if transform or labels.nunique() > MOST_LEVELS:
            raise InputError(
                f'"{name}" is text: it can only be a predictor as it is, with up to {MOST_LEVELS} values.'
            )
        return labels
    if transform and (numbers[name] <= 0).any():
        raise InputError(
            f'"{transform[0]}" is undefined, as {name} has values of zero or less. Use {name} as it is.'
        )
    return (
        numbers[name] if not transform else np.log(numbers[name]) if transform["log"] else 1 / numbers[name]
    )
