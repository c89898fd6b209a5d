"""Values every row of a table, a piece at a time, and writes the table back with the results."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import PurePath
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from avm.base.arrays import Columns, Ints
from avm.base.errors import AvmError, InputError
from avm.base.message import Language, Message
from avm.base.months import month_number, month_text
from avm.data import writing
from avm.data.cells import each, is_given
from avm.data.table import Hints, Table, parse_table
from avm.data.unsettled import Unsettled
from avm.home.facts import BOUNDS, PLACE_FACTS
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.model.ranges import DEFAULT_LEVEL
from avm.valuation.appraiser import Appraiser
from avm.valuation.comparables.pool import Pool
from avm.valuation.portfolio import NO_HOME, Summary as Summary, cause_of
from avm.valuation.pricing import check_level
from avm.valuation.row_checks import RowChecks
from avm.valuation.row_verdicts import priced_for, verdicts
from avm.valuation.valued import Valued
from avm.valuation.verdict import Standing

RESULTS = (
    "estimate",
    "low",
    "high",
    "confidence_score",
    "warnings",
    "error",
    "as_of",
    "place",
    "grounding",
    "fsd",
)
LOAN_RESULTS = ("ltv_percent", "ltv_low_percent")
# Fields of a table that a valuation must not read. A date of posting or entry is `listed`. A price
# is read aside, since it tells which of the user's rows is the home itself.
UNREAD = (
    "price",
    "assessed",
    "rent",
    "sold_price",
    "estimate",
    "low",
    "high",
    "closing",
    "operation",
    "listed",
)
PIECE_ROWS = 5_000
# One piece of an upload holds a few MB, so that a server's memory stays level.
UPLOAD_PIECE_ROWS = 2_000


@dataclass(frozen=True)
class Job:
    table: Table
    level: float = DEFAULT_LEVEL
    as_of: str | None = None
    language: Language = "en"
    operation: Operation | None = None  # default: the model's main one
    comparables: Sequence[PricedHome] = ()
    city_wide: bool = False  # a row whose neighbourhood is unknown gets its city's figure
    is_shared: bool = False  # it runs in a server, so it takes one thread and small pieces
    judge: bool = False  # each row's price is graded

    @property
    def results(self) -> tuple[str, ...]:
        results: tuple[str, ...] = RESULTS
        if self.operation != "rent":
            results += (*LOAN_RESULTS, "closing") if self.table.has("loan") else ("closing",)
        return results + Standing._fields if self.judge else results

    @cached_property
    def second_offers(self) -> pd.Index:
        """The rows of the other operation whose home has a row of this one, so that no home counts twice."""
        operation = self.operation or "sale"
        other = "rent" if operation == "sale" else "sale"
        if not any((part.fields["operation"] == other).any() for part in self.table.parts):
            return pd.Index([])
        offers = pd.concat(
            rows[["id", "url", "area_m2", "operation"]] for rows in self.table.pieces(PIECE_ROWS)
        )
        offers = offers.assign(home=offers["id"].combine_first(offers["url"])).dropna(subset="home")
        homes = pd.MultiIndex.from_frame(offers[["home", "area_m2"]])
        is_other = (offers["operation"] == other).to_numpy()
        return offers.index[is_other & homes.isin(homes[~is_other])]


@dataclass(frozen=True)
class ValuedFile:
    name: str
    content: bytes
    summary: Summary


def value_table(appraiser: Appraiser, job: Job) -> Iterator[pd.DataFrame]:
    """Pieces in order: `job.results`, `loan`, `is_learned`, `is_share`, and a refusal's `cause`."""
    job = _with_operation(appraiser, job)
    return _pieces(appraiser, job, _comparables(appraiser, job))


def write_batch(
    appraiser: Appraiser,
    job: Job,
    file: BinaryIO,
    as_workbook: bool = False,
    progress: Callable[[int], None] = lambda rows: None,
) -> Summary:
    job = _with_operation(appraiser, job)
    table = job.table
    if as_workbook:
        writing.check_sheet_rows(len(table))
    own = _comparables(appraiser, job)
    pieces, inputs = _pieces(appraiser, job, own), _Inputs(table, as_workbook)
    summary = _blank_summary(appraiser, job, own)

    def rows() -> Iterator[Sequence[Any]]:
        for piece in pieces:
            summary.add(piece, table)
            results = (_cells_of(piece[name]) for name in job.results)
            yield from zip(*inputs.columns(piece.index), *results, strict=True)
            progress(len(piece))

    header = [*(f"input_{name}" if name in job.results else name for name in inputs.header), *job.results]
    if as_workbook:
        writing.write_xlsx(file, header, rows())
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
    summary = Summary(job.language, estimator.operation, estimator.basis, job.level, account)
    summary.notes += job.table.notices
    summary.notes += own.set_aside if own else ()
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
            job = Job(table, language=language or table.language, operation=operation, is_shared=True)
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


def _pieces(appraiser: Appraiser, job: Job, own: Pool | None) -> Iterator[pd.DataFrame]:
    _check(job)
    size = UPLOAD_PIECE_ROWS if job.is_shared else PIECE_ROWS
    tasks = (delayed(_value_piece)(appraiser, job, own, rows) for rows in job.table.pieces(size))
    threads = 1 if job.is_shared or len(job.table) <= size else -1
    return Parallel(n_jobs=threads, require="sharedmem", return_as="generator")(tasks)


def _check(job: Job) -> None:
    check_level(job.level)
    table = job.table
    table.require("area_m2")
    if job.judge:
        table.require("price")
    if job.judge and job.operation == "sale":
        table.settle("operation")
    if "ltv_percent" in job.results:
        table.settle("loan")
    if not any(is_given(part.fields[name]).any() for part in table.parts for name in PLACE_FACTS):
        cause = Message("no_place_column", name=table.name)
        raise Unsettled(
            cause,
            ["--city NAME", "--neighborhood NAME", "--column neighborhood=HEADER"],
            Message("add_city_column"),
        )


def _value_piece(appraiser: Appraiser, job: Job, own: Pool | None, rows: pd.DataFrame) -> pd.DataFrame:
    if job.as_of:
        rows["month"] = float(month_number(job.as_of))
    rows = priced_for(rows, job.operation or "sale")
    checks = RowChecks(rows, job.table, appraiser.model.main.description.area_kind)
    for row in np.flatnonzero(rows.index.isin(job.second_offers)).tolist():
        checks.errors[row] = InputError(Message("second_offer"), "second_offer")
    if job.operation == "sale":
        for row in np.flatnonzero(rows["operation"] == "rent").tolist():
            checks.notes.setdefault(row, []).append(Message("rent_row_sale_value"))
    sound = np.setdiff1d(np.arange(len(rows)), list(checks.errors))
    columns = {name: column.to_numpy()[sound] for name, column in rows.items()}
    outcome = appraiser.value_columns(columns, job.operation, own, job.city_wide)
    screened = outcome.screened
    valued = sound[screened.rows]

    results = _figures(rows, valued, outcome, job.level)

    in_words = cache(lambda message: message if isinstance(message, str) else message.text(job.language))
    texts = np.full((6, len(rows)), "", object)
    by_submarket = [
        (" ".join(map(in_words, one.notes)), _month(one.moment.month), one.place.label, one.grounding)
        for one in screened.submarkets
    ]
    texts[:4, valued] = np.array(by_submarket, object).reshape(-1, 4)[screened.submarket_of].T
    results |= zip(("warnings", "as_of", "place", "grounding", "error", "cause"), texts, strict=True)
    for row, notes in _row_notes(checks, sound, outcome, has_comparables=bool(own)):
        results["warnings"][row] = " ".join([results["warnings"][row], *map(in_words, notes)]).strip()
    if job.judge:
        _add_verdicts(results, valued, outcome, columns, job.language)
    for row, error in _row_errors(checks, sound, outcome).items():
        results["warnings"][row], results["error"][row] = "", in_words(error.message)
        results["cause"][row] = cause_of(error)
    results["cause"][rows["summary"].to_numpy()] = NO_HOME
    return pd.DataFrame(
        {name: results[name] for name in (*job.results, "loan", "is_learned", "is_share", "cause")},
        rows.index,
    )


def _figures(rows: pd.DataFrame, valued: Ints, outcome: Valued, level: float) -> dict[str, Any]:
    """A column for each result that is a number. `valued` are where the valued homes stand in `rows`."""
    found = outcome.values
    figures = np.full((5, len(rows)), np.nan)
    figures[:, valued] = found.estimate, *found.range(level), found.confidence, found.spread.fsd
    results = dict(zip(("estimate", "low", "high", "confidence_score", "fsd"), figures, strict=True))
    results["loan"] = np.where(rows["loan"].between(0, np.inf, inclusive="left"), rows["loan"], np.nan)
    results["ltv_percent"] = 100 * results["loan"] / results["estimate"]
    results["ltv_low_percent"] = 100 * results["loan"] / results["low"]
    results["closing"], results["is_learned"] = results["estimate"].copy(), np.zeros(len(rows), bool)
    results["closing"][valued] *= [1 - gap.discount_percent / 100 for gap in outcome.gaps]
    results["is_learned"][valued] = outcome.is_learned
    results["is_share"] = rows["is_share"].to_numpy()
    return results


def _row_notes(
    checks: RowChecks, sound: Ints, outcome: Valued, has_comparables: bool
) -> Iterator[tuple[int, Sequence[Message]]]:
    """`sound` are the rows that passed the checks."""
    yield from checks.notes.items()
    for at, note in outcome.screened.notes.items():
        yield sound[at], [note]
    if has_comparables:
        for at, count in zip(outcome.screened.rows, outcome.comparables_used(), strict=True):
            yield sound[at], [Message("own_used", count=count)]


def _row_errors(checks: RowChecks, sound: Ints, outcome: Valued) -> dict[int, AvmError]:
    return {**checks.errors, **{sound[at]: error for at, error in outcome.screened.errors.items()}}


def _add_verdicts(
    results: dict[str, Any], rows: Ints, valued: Valued, columns: Columns, language: Language
) -> None:
    """`rows` are where the valued homes stand in `results`."""
    count = len(results["estimate"])
    results["difference_percent"], results["percentile"] = np.full((2, count), np.nan)
    results["grade"] = np.full(count, "", object)
    for row, verdict in zip(rows, verdicts(valued, columns), strict=True):
        if isinstance(verdict, Standing):
            for name, figure in verdict._asdict().items():
                results[name][row] = figure
        else:
            reason = Message("row_not_judged", reason=verdict).text(language)
            results["warnings"][row] = f"{reason} {results['warnings'][row]}".strip()


def _month(number: int | None) -> str:
    return month_text(number) if number else "undated"


def _cells_of(result: pd.Series) -> list[Any]:
    return list(map(writing.Figure, result.tolist())) if result.dtype == float else result.tolist()


class _Inputs:
    """The input's own columns. Several sheets make one table, with a first column that names each row's."""

    def __init__(self, table: Table, with_numbers: bool) -> None:
        self.table, self.with_numbers = table, with_numbers
        self.positions = [_numbered(part.sheet.header) for part in table.parts]
        self.keys = list(dict.fromkeys(key for position in self.positions for key in position))
        self.header = [heading for heading, _ in self.keys]
        if len(table.parts) > 1:
            self.header.insert(0, "sheet")

    def columns(self, labels: pd.Index) -> Iterator[Sequence[Any]]:
        number, rows = self.table.locate(labels)
        part = self.table.parts[number]
        cells = part.sheet.cells.loc[rows]
        if len(self.table.parts) > 1:
            yield [part.sheet.tab] * len(cells)
        for key in self.keys:
            column = self.positions[number].get(key)
            if column is None:
                yield [""] * len(cells)
            elif self.with_numbers and part.sources.get(column) in (*BOUNDS, "loan"):
                yield each(cells[column], writing.as_number).tolist()
            else:
                yield cells[column].tolist()


def _numbered(header: Sequence[str]) -> dict[tuple[str, int], int]:
    """Each column by its heading, and by which use of that heading it is."""
    seen: Counter[str] = Counter()
    positions = {}
    for column, heading in enumerate(header):
        seen[heading] += 1
        positions[heading, seen[heading]] = column
    return positions
