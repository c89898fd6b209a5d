"""Values every row of a table, in chunks, and writes the table back with the results."""

import csv
import datetime
import io
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from avm.base.errors import InputError
from avm.base.message import Language, Message, say
from avm.base.months import month_number
from avm.data.cells import each
from avm.data.headers import is_heading
from avm.data.sheets import parse_sheet
from avm.data.table import Hints, Table, interpret
from avm.home import validity
from avm.home.facts import BOUNDS
from avm.home.property import HOME_TYPES, not_a_home
from avm.model.ranges import DEFAULT_LEVEL
from avm.valuation.appraiser import Appraiser
from avm.valuation.pricing import check_level

RESULTS = ("estimate", "low", "high", "confidence_score", "warnings", "error")
# Fields of a table that a valuation must not read.
UNREAD = ("price", "estimate", "low", "high", "operation")
CHUNK_ROWS = 5_000
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"\s*(?:-|[+-]?\d[\d.,]*(?:[eE][+-]?\d+)?)\s*")


@dataclass(frozen=True)
class Job:
    table: Table
    level: float = DEFAULT_LEVEL
    as_of: str | None = None
    language: Language = "en"


def value_table(appraiser: Appraiser, job: Job) -> Iterator[pd.DataFrame]:
    """Chunks with the columns `RESULTS`, in the table's order."""
    check_level(job.level)
    job.table.require("area_m2")
    rows = job.table.rows
    if rows[["state", "city", "neighborhood", "address", "cep", "latitude"]].isna().all(axis=None):
        raise InputError(Message("no_place_column", name=job.table.sheet.name))
    if job.as_of:
        rows = rows.assign(month=float(month_number(job.as_of)))
    chunks = (
        delayed(_value_chunk)(appraiser, job, rows.iloc[at : at + CHUNK_ROWS])
        for at in range(0, len(rows), CHUNK_ROWS)
    )
    return Parallel(n_jobs=-1 if len(rows) > CHUNK_ROWS else 1, require="sharedmem", return_as="generator")(
        chunks
    )


def write_batch(
    appraiser: Appraiser, job: Job, file: BinaryIO, progress: Callable[[int], None] = lambda rows: None
) -> int:
    """The count of rows valued. A `;` table gets decimal commas and a BOM, as Brazilian Excel expects."""
    sheet, valued, first_error = job.table.sheet, 0, ""
    chunks = value_table(appraiser, job)
    brazilian = sheet.delimiter == ";"
    text = io.TextIOWrapper(file, "utf-8-sig" if brazilian else "utf-8", errors="replace", newline="")
    writer = csv.writer(text, delimiter=sheet.delimiter)
    kept = [f"input_{name}" if name in RESULTS else name for name in sheet.header]
    writer.writerow([*map(as_cell, kept), *RESULTS])
    for chunk in chunks:
        cells = sheet.cells.loc[chunk.index]
        figures = ([_figure(value, brazilian) for value in chunk[name].tolist()] for name in RESULTS[:4])
        texts = (
            each(column, as_cell)
            for column in (*(cells[i] for i in cells), chunk["warnings"], chunk["error"])
        )
        *inputs, warnings, errors = texts
        writer.writerows(zip(*inputs, *figures, warnings, errors, strict=True))
        valued += int(chunk["estimate"].notna().sum())
        first_error = first_error or chunk["error"].iloc[0]
        progress(len(chunk))
    text.detach()
    if not valued:
        raise InputError(Message("no_row_valued", reason=first_error))
    return valued


def value_file(appraiser: Appraiser, data: bytes, name: str, language: Language) -> tuple[bytes, str]:
    """A table that someone sent, as CSV with the results; and a line about it."""
    job = Job(interpret(parse_sheet(data, name, is_heading), Hints(), UNREAD), language=language)
    valued = write_batch(appraiser, job, output := io.BytesIO())
    return output.getvalue(), summary(appraiser, job, valued)


def summary(appraiser: Appraiser, job: Job, valued: int) -> str:
    return say(
        "batch_summary",
        job.language,
        valued=valued,
        rows=len(job.table.rows),
        basis=Message(appraiser.model.main.basis),
    )


def _figure(value: float, decimal_comma: bool) -> str:
    text = "" if math.isnan(value) else f"{value:.2f}"
    return text.replace(".", ",") if decimal_comma else text


def as_cell(cell: Any) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else repr(cell)
    text = cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def _value_chunk(appraiser: Appraiser, job: Job, rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.copy()
    checks = _Checks(rows, job.table)
    errors, notes = checks.errors, checks.notes
    sound = np.setdiff1d(np.arange(len(rows)), list(errors))
    screened = appraiser.screen({name: column.to_numpy()[sound] for name, column in rows.items()})
    values = np.full((4, len(rows)), np.nan)
    found = appraiser.value(screened)
    values[:, sound[screened.rows]] = found.estimate, *found.range(job.level), found.confidence

    in_words = cache(lambda message: message if isinstance(message, str) else message.text(job.language))
    warnings, reasons = np.full((2, len(rows)), "", object)
    shared = np.array([" ".join(map(in_words, setting.notes)) for setting in screened.settings], object)
    warnings[sound[screened.rows]] = shared[screened.setting_of]
    for row, own in (*notes.items(), *((sound[i], [own]) for i, own in screened.notes.items())):
        warnings[row] = " ".join([warnings[row], *map(in_words, own)]).strip()
    for row, error in (*errors.items(), *((sound[i], error) for i, error in screened.errors.items())):
        warnings[row], reasons[row] = "", in_words(error.message)
    estimate, low, high, confidence = values
    return pd.DataFrame(
        dict(zip(RESULTS, (estimate, low, high, confidence, warnings, reasons), strict=True)), rows.index
    )


class _Checks:
    """A `Property`'s rules on whole columns. Blanks the dispensable facts that break them."""

    def __init__(self, rows: pd.DataFrame, table: Table) -> None:
        self.rows, self.table = rows, table
        self.errors: dict[int, InputError] = {}
        self.notes: dict[int, list[Message]] = {}
        kinds = rows["property_type"]
        self._refuse(rows["ragged"], lambda row: InputError(Message("ragged_row")))
        self._refuse(rows["summary"], lambda row: InputError(Message("summary_row")))
        self._refuse(kinds.notna() & ~kinds.isin(HOME_TYPES), lambda row: not_a_home(kinds.iloc[row]))
        self._refuse(rows["area_m2"].isna(), lambda row: InputError(Message("no_area")))
        self._refuse(rows["from_price"], lambda row: InputError(Message("area_range")))
        self._refuse(np.isinf(rows["month"]), lambda row: self._unreadable("date", row))
        for rule in validity.RULES:
            self._apply(rule)

    def _apply(self, rule: validity.Rule) -> None:
        broken = rule.is_broken(self.rows)
        if not rule.is_dispensable:
            self._refuse(broken, lambda row: self._error(rule, row))
        elif broken.any():
            note = validity.ignored(rule)
            for row in np.flatnonzero(broken).tolist():
                self.notes.setdefault(row, []).append(note)
            self.rows.loc[broken, rule.blanks] = np.nan

    def _refuse(self, bad: pd.Series, why: Callable[[int], InputError]) -> None:
        for row in np.flatnonzero(bad).tolist():
            if row not in self.errors:
                self.errors[row] = why(row)

    def _error(self, rule: validity.Rule, row: int) -> InputError:
        numbers = {name: self.rows[name].iloc[row] for name in BOUNDS}
        return self._unreadable(rule.fact, row) if math.isinf(numbers[rule.fact]) else rule.error(numbers)

    def _unreadable(self, name: str, row: int) -> InputError:
        cell = self.table.sheet.cells.at[self.rows.index[row], self.table.columns[name]]
        return validity.unreadable(name, cell)
