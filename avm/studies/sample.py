"""An appraiser's sample, as the target and the predictors of a regression, and the homes to value with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.base.numbers import Mark, typed_number
from avm.data import cells, headers
from avm.data.sheets import Sheet, read_sheet, with_notices

MOST_ROWS = 20_000
MOST_LEVELS = 12
# More rows than this with no price are gaps in the data, not homes to value.
MOST_SUBJECTS = 10
_TRANSFORM = re.compile(r"(?i)(?:log|ln)\((?P<log>.+)\)|1/(?P<inverse>.+)")
# Whole numbers under such a heading are an appraiser's codes, such as 1, 2 and 3 for low, middle and high.
_CODED_HEADING = re.compile(r"\b(?:padrao|conservacao|acabamento|topografia|standard|condition|finish)\b")


@dataclass(frozen=True)
class Predictor:
    name: str  # as the user wrote it
    heading: str
    transform: Literal["log", "inverse"] | None


@dataclass(frozen=True)
class Sample:
    target: pd.Series
    terms: tuple[Predictor, ...]
    facts: pd.DataFrame  # the columns behind the terms, untransformed
    numbers: pd.DataFrame  # every numeric column of the file
    categorical: tuple[str, ...]  # the headings that hold text, a dummy or codes
    subjects: pd.DataFrame  # the homes to value: like `facts`, and indexed by their names
    dropped: int  # rows with a blank
    notices: Sequence[Message] = ()  # of what in the file is missing or was not read

    def design(self, homes: pd.DataFrame) -> pd.DataFrame:
        """A column for each coefficient. The first category in the alphabet is the base."""
        columns = {}
        for term in self.terms:
            values = homes[term.heading]
            if term.heading not in self.numbers:
                for level in sorted(set(self.facts[term.heading]))[1:]:
                    columns[f"{term.name}={level}"] = values == level
            elif term.transform == "log":
                columns[term.name] = np.log(values.astype(float))
            else:
                columns[term.name] = 1 / values if term.transform else values
        return pd.DataFrame(columns, index=homes.index).astype(float)


def read_sample(
    path: Path,
    target: str | None,
    predictors: Sequence[str],
    mark: Mark | None,
    subject: Mapping[str, str] | None = None,
    coded: Sequence[str] = (),
) -> Sample:
    """The homes to value are `subject`, as heading → typed value, or else the rows that have no price."""
    sheet = _read(path)
    numbers = _numeric_columns(sheet, mark)
    column = _target_column(sheet, target, predictors, numbers)
    terms = tuple(_term(sheet, name, column, numbers) for name in dict.fromkeys(predictors))
    facts = pd.DataFrame({term.heading: _values(sheet, term, numbers) for term in terms})
    price, described = numbers[sheet.header[column]], facts.notna().all(axis=1)
    complete = described & (price > 0)
    unpriced = described & (sheet.cells[column].to_numpy() == "")
    if subject:
        subjects = _typed_subject(sheet, subject, terms, facts[complete], numbers)
    else:
        subjects = _unpriced_subjects(sheet, facts, unpriced, facts[complete], numbers)
    declared = {sheet.header[_column(sheet, name)] for name in coded}
    categorical = [
        name for name in facts if name in declared or _is_categorical(facts[name][complete], numbers)
    ]
    dropped = int((~complete).sum()) - (0 if subject else len(subjects))
    return Sample(
        price[complete],
        terms,
        facts[complete],
        numbers[complete],
        tuple(categorical),
        subjects,
        dropped,
        sheet.notices,
    )


def _read(path: Path) -> Sheet:
    sheet = read_sheet(path, headers.is_heading)
    sheet = replace(sheet, cells=sheet.cells.drop(sheet.summaries()))
    if len(sheet.cells) > MOST_ROWS:
        raise InputError(f"{path.name} has over {MOST_ROWS:,} rows. Use `avm compare` for large data.")
    if sheet.ragged:
        raise InputError(
            with_notices(Message("ragged_line", name=path.name, line=min(sheet.ragged)), sheet.notices)
        )
    return sheet


def _column(sheet: Sheet, name: str) -> int:
    """By its heading, or else by the product's name for what it holds, such as area_m2."""
    if not headers.columns_named(sheet, name):
        column = headers.match_columns(sheet, {}).get("usable_area" if name == "area_m2" else name)
        if column is not None:
            return column
    return headers.column_named(sheet, name)


def _numeric_columns(sheet: Sheet, mark: Mark | None) -> pd.DataFrame:
    columns = [(name, _numbers(sheet, at, mark)) for at, name in enumerate(sheet.header)]
    return pd.DataFrame({name: values for name, values in columns if values is not None})


def _numbers(sheet: Sheet, column: int, mark: Mark | None) -> pd.Series | None:
    mark = mark or ("," if sheet.delimiter == ";" else None)
    values = pd.Series(cells.read_numbers(sheet.cells[column], sheet.header[column], (0, 1e12), mark))
    mostly = np.isfinite(values).sum() > 4 * np.isinf(values).sum()
    return values.where(values.abs() < 1e15) if mostly and sheet.header[column] else None


def _target_column(sheet: Sheet, target: str | None, predictors: Sequence[str], numbers: pd.DataFrame) -> int:
    column = _column(sheet, target) if target else headers.match_columns(sheet, {}).get("price")
    if column is None or not predictors:
        raise InputError(
            f"Name the model's columns: --target HEADER --predictors A,log(B),1/C. {sheet.name} has: "
            + ", ".join(filter(None, sheet.header))
        )
    if sheet.header[column] not in numbers:
        raise InputError(
            f'The column "{sheet.header[column]}" does not hold numbers. Choose another --target.'
        )
    return column


def _term(sheet: Sheet, name: str, target: int, numbers: pd.DataFrame) -> Predictor:
    match = _TRANSFORM.fullmatch(name)
    column = _column(sheet, (match["log"] or match["inverse"]) if match else name)
    heading = sheet.header[column]
    if column == target:
        raise InputError(f'"{heading}" is the target, so it cannot be a predictor. Remove it.')
    if not match:
        return Predictor(name, heading, None)
    if heading in numbers and (numbers[heading] <= 0).any():
        raise InputError(
            f'"{name}" is undefined, as {heading} has values of zero or less. Use {heading} as it is.'
        )
    return Predictor(name, heading, "log" if match["log"] else "inverse")


def _values(sheet: Sheet, term: Predictor, numbers: pd.DataFrame) -> pd.Series:
    if term.heading in numbers:
        return numbers[term.heading]
    column = sheet.cells[sheet.header.index(term.heading)]
    labels = pd.Series(cells.each(column, lambda cell: str(cell).strip().lower() or None))
    if term.transform or labels.nunique() > MOST_LEVELS:
        raise InputError(
            f'"{term.heading}" is text: it can only be a predictor as it is, with up to {MOST_LEVELS} values.'
        )
    return labels


def _is_categorical(values: pd.Series, numbers: pd.DataFrame) -> bool:
    if values.name not in numbers or values.nunique() == 2:
        return True
    few_whole_numbers = values.nunique() <= MOST_LEVELS and (values % 1 == 0).all()
    return bool(few_whole_numbers and _CODED_HEADING.search(words(str(values.name))))


def _unpriced_subjects(
    sheet: Sheet, facts: pd.DataFrame, unpriced: pd.Series, sample: pd.DataFrame, numbers: pd.DataFrame
) -> pd.DataFrame:
    """Appraisers put the home to value in the sample, with no price. A first column of text names it."""
    for heading in facts.columns.difference(numbers.columns):
        unpriced = unpriced & facts[heading].isin(sample[heading])
    rows = np.flatnonzero(unpriced).tolist() if unpriced.sum() <= MOST_SUBJECTS else []
    named = sheet.header[0] not in numbers and sheet.header[0] not in facts
    names = [str(sheet.cells[0].iloc[row]).strip() if named else "" for row in rows]
    return facts.iloc[rows].set_axis(names)


def _typed_subject(
    sheet: Sheet,
    typed: Mapping[str, str],
    terms: Sequence[Predictor],
    sample: pd.DataFrame,
    numbers: pd.DataFrame,
) -> pd.DataFrame:
    given = {sheet.header[_column(sheet, name)]: text for name, text in typed.items()}
    if missing := [heading for heading in sample if heading not in given]:
        raise InputError(f'The subject has no {", ".join(missing)}. Add --subject "{missing[0]}=VALUE".')
    if unused := [heading for heading in given if heading not in sample]:
        raise InputError(
            f'"{unused[0]}" is not a predictor. Remove it from --subject, or add it to --predictors.'
        )
    home = {
        term.heading: _typed_number(term, given[term.heading])
        if term.heading in numbers
        else _typed_category(sample[term.heading], given[term.heading])
        for term in terms
    }
    return pd.DataFrame([home], index=[""])


def _typed_number(term: Predictor, text: str) -> float:
    value = typed_number(text)
    if value is None or abs(value) > 1e15:
        raise InputError(f'The subject\'s {term.heading}, "{text}", is not a number. Correct it.')
    if term.transform and value <= 0:
        raise InputError(f'"{term.name}" is undefined at the subject\'s {text}. Use {term.heading} as it is.')
    return value


def _typed_category(column: pd.Series, text: str) -> str:
    levels = sorted(set(column))
    for level in levels:
        if words(level) == words(text):
            return level
    raise InputError(
        f'The sample has no {column.name} "{text}", so it cannot value one. It has: {", ".join(levels)}.'
    )
