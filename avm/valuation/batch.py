"""Values every row of a table, a piece at a time, and writes the table back with the results."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, BinaryIO

import pandas as pd
from joblib import Parallel, delayed

from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.data import writing
from avm.data.table import Hints, parse_table
from avm.data.unsettled import Unsettled
from avm.home.vocabulary import Operation
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch_job import (
    PIECE_ROWS,
    TRAIL,
    UNREAD as UNREAD,
    UPLOAD_PIECE_ROWS,
    Job as Job,
    check_job,
)
from avm.valuation.comparables.pool import Pool
from avm.valuation.ledger import Ledger
from avm.valuation.portfolio import Summary
from avm.valuation.portfolio_sheet import summary_rows
from avm.valuation.row_inputs import Inputs
from avm.valuation.row_ltv import with_ltv
from avm.valuation.row_values import value_piece


@dataclass(frozen=True)
class ValuedFile:
    name: str
    content: bytes
    summary: Summary


def value_table(appraiser: Appraiser, job: Job) -> Iterator[pd.DataFrame]:
    """Pieces in order, month by month: `job.results`, `is_learned`, and what a `Summary` adds up."""
    job = _with_operation(appraiser, job)
    check_job(job)
    return _pieces(appraiser, job, _comparables(appraiser, job), Ledger(job, appraiser.places))


def write_batch(
    appraiser: Appraiser,
    job: Job,
    file: BinaryIO,
    as_workbook: bool = False,
    progress: Callable[[int], None] = lambda rows: None,
) -> Summary:
    job = _with_operation(appraiser, job)
    check_job(job)
    table = job.table
    if as_workbook:
        writing.check_sheet_rows(len(table) * max(len(job.months), 1))
    own, ledger = _comparables(appraiser, job), Ledger(job, appraiser.places)
    summary, inputs = _blank_summary(appraiser, job, own), Inputs(table, as_workbook)
    summary.notes += ledger.summary_notes
    trail = [text or "" for text in summary.provenance.model_dump().values()]

    def rows() -> Iterator[Sequence[Any]]:
        for piece in _pieces(appraiser, job, own, ledger):
            summary.add(piece, table)
            results = (_cells_of(piece[name]) for name in job.results)
            for row in zip(*inputs.columns(piece.index), *results, strict=True):
                yield (*row, *trail)
            progress(len(piece))

    added = (*job.results, *TRAIL)
    header = [*(f"input_{name}" if name in added else name for name in inputs.header), *added]
    if as_workbook:
        writing.write_xlsx(file, header, rows(), lambda: summary_rows(summary))
    else:
        writing.write_csv(file, header, rows(), table.sheet.delimiter)
    if not summary.rows:
        raise InputError(Message("empty_table", name=table.name))
    if not summary.valued:
        first = next(iter(summary.refusals.values()))
        raise InputError(Message("no_row_valued", row=first.row, reason=first.reason))
    return summary


def _blank_summary(appraiser: Appraiser, job: Job, own: Pool | None) -> Summary:
    estimator = appraiser.screen_for(job.operation).estimator
    account = job.table.account_with_prices if job.judge else job.table.account
    provenance = appraiser.provenance(job.operation)
    summary = Summary(
        job.language, estimator.operation, estimator.basis, job.level, job.stress, provenance, account
    )
    summary.notes += job.table.notices
    summary.notes += own.set_aside if own else ()
    if job.table.has("contract") and job.operation == "sale" and not job.table.has("loan"):
        summary.notes += [Message("batch_no_balances")]
    if job.has_loans and len(job.months) > 1:
        summary.notes += [Message("batch_same_balances")]
    if job.judge and appraiser.cannot_leave_homes_out:
        summary.notes += [Message("shareable_flatters")]
    return summary


def value_upload(
    appraiser: Appraiser,
    data: bytes,
    name: str,
    language: Language | None = None,
    operation: Operation | None = None,
) -> ValuedFile:
    """A table that someone sent, in its own format. With no `language`, its notes are in its own."""
    with tempfile.TemporaryFile() as output:
        try:
            table = parse_table(data, name, Hints(), UNREAD, appraiser.places, lean=True)
            language = language or table.language
            job = Job(table, language=language, operation=operation, is_shared=True, carry=True)
            summary = write_batch(appraiser, job, output, table.sheet.is_workbook)
        except Unsettled as error:
            raise error.without_options from None
        suffix = "xlsx" if table.sheet.is_workbook else "csv"
        del table, job  # so that the table and the result are never in memory together
        output.seek(0)
        return ValuedFile(f"{PurePath(name).stem[:80]}-avm.{suffix}", output.read(), summary)


def _with_operation(appraiser: Appraiser, job: Job) -> Job:
    return replace(job, operation=appraiser.screen_for(job.operation).estimator.operation)


def _comparables(appraiser: Appraiser, job: Job) -> Pool | None:
    """A table has many homes, so "the same building" names none. Addresses still tell."""
    homes = [home.model_copy(update={"same_building": False}) for home in job.comparables]
    return appraiser.own_comparables(homes, job.operation) if homes else None


def _pieces(appraiser: Appraiser, job: Job, own: Pool | None, ledger: Ledger) -> Iterator[pd.DataFrame]:
    size = UPLOAD_PIECE_ROWS if job.is_shared else PIECE_ROWS
    threads = 1 if job.is_shared or len(job.table) <= size else -1
    for month in job.months or (None,):
        tasks = (delayed(value_piece)(appraiser, job, own, rows, month) for rows in job.table.pieces(size))
        valued = Parallel(n_jobs=threads, require="sharedmem", return_as="generator")(tasks)
        yield from with_ltv(valued, ledger, job)


def _cells_of(result: pd.Series) -> list[Any]:
    return list(map(writing.Figure, result.tolist())) if result.dtype == float else result.tolist()
