"""A file's sheets as cells under a header, with nothing interpreted yet."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, takewhile, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.data import itbi, meanings
from avm.data.cells import each
from avm.data.formats import IsHeading, count_headings, read_grids
from avm.data.grid import HEADER_LINES, BrokenRow, RawSheet, Row, check_size
from avm.data.heading_words import read_heading
from avm.data.writing import SUMMARY_TAB

_SUMMARY = re.compile(r"(?:grand |sub ?)?total(?: geral)?|totais|totals|soma|sum|mediana?|media|average|mean")
# What appraisers work out under a sample, beyond the totals that any table may have.
_STATISTIC = re.compile(
    r"(?:valor )?(?:medi[ao]|mediana?|moda|desv(?:io)?(?: ?pad(?:rao)?)?|dp|variancia|"
    r"m(?:ax|in)(?:im[oa]|imum)?|"
    r"maior|menor|amplitude|coef\w*(?: de)? var\w*|cv|limite \w+|contagem|soma|total|mean|average|std|"
    r"standard deviation|count)(?: geral| amostral| da amostra| aritmetica| saneada| \d+)?\b"
)
_WORD = re.compile(r"(?<!#)\b[^\W\d_]{3}")  # not "R$", "m²" or "#DIV/0!"
_SUBTOTAL = re.compile(r"(?i)(?:sub-? ?)?total\b")
# A blank cell, or a part of a rule that is drawn across a report.
_BLANK = re.compile(r"[-–—=_*+:|\s]*")
_LABEL_COLUMNS = 3
# Ids and links never repeat, so the texts remembered are forgotten at this many.
_KNOWN_TEXTS = 80_000
# Ideas that only qualify a heading above them, as "Total" and "Privativa" do "Área".
_QUALIFIERS = {"total", "usable", "built", "plot", "sale", "rent", "asking", "assessed", "low", "high", "m2",
               "sqft", "month", "year", "thousands", "millions", "other", "original", "value"}  # fmt: skip
# Ideas of an upper heading that hold for every heading below it.
_INHERITED = {"party", "thousands", "millions", "cents", "sqft", "rent", "other", "original"}


@dataclass(frozen=True)
class Sheet:
    """`cells` has columns 0, 1, 2…; its index is each row's number in the file."""

    name: str
    header: list[str]
    cells: pd.DataFrame
    delimiter: str = ","
    ragged: frozenset[int] = frozenset()  # rows that are out of step with the header, or cut
    tab: str = ""  # its name in a workbook
    title: str = ""  # the text above the header
    is_workbook: bool = False
    notices: Sequence[Message] = ()  # of what in its file is missing or was not read
    # It may be any few rows of a table, so a blank column keeps its meaning, and no row speaks for another.
    is_partition: bool = False

    def summaries(self) -> list[int]:
        """Rows such as "Total" or "Média". A word that their column repeats is a category."""
        found = self._subtotals() + self._statistics() + self._closing_statistics()
        for line, *row in self.cells.tail(HEADER_LINES)[::-1].itertuples():
            column, label = next(((i, cell) for i, cell in enumerate(row) if cell != ""), (0, ""))
            if not _SUMMARY.fullmatch(words(str(label)[:50])) or (self.cells[column] == label).sum() > 1:
                break
            found.append(line)
        return sorted(set(found))

    def _statistics(self) -> list[int]:
        """ "Desvio padrão" or "Máximo", wherever it stands, with only figures beside it."""
        filled = self.cells.to_numpy() != ""
        counts, first_filled = filled.sum(axis=1), filled.argmax(axis=1)
        usual = np.median(counts) if len(counts) else 0
        found = []
        for at in np.unique(first_filled).tolist():
            column = self.cells[at]
            rows = np.flatnonzero(first_filled == at)
            rows = rows[each(column.iloc[rows], _opens_with_a_statistic, bool)]
            if not len(rows):
                continue
            is_repeated = column.duplicated(keep=False).to_numpy()
            # In a column of categories, "Médio" or "Mínimo" may be a home's standard.
            has_categories = each(column[is_repeated], _has_a_word, bool).any()
            for row in rows[~is_repeated[rows]].tolist():
                label, *rest = self.cells.iloc[row, at:]
                is_bare = not has_categories and _STATISTIC.fullmatch(words(label[:50]))
                if (is_bare or counts[row] < usual) and not any(map(_has_a_word, rest)):
                    found.append(row)
        return self.cells.index[found].tolist()

    def _closing_statistics(self) -> list[int]:
        """Several under the last home are statistics in any column, whatever stands beside them."""
        for _, column in self.cells.items():
            tail = column.tail(HEADER_LINES)[::-1]
            labels = list(takewhile(lambda cell: _STATISTIC.fullmatch(words(str(cell)[:50])), tail))
            rows = [
                row for row, label in zip(tail.index, labels, strict=False) if (column == label).sum() == 1
            ]
            if 1 < len(rows) < len(column) / 3:
                return rows
        return []

    def _subtotals(self) -> list[int]:
        """A report's "Total Moema" between its groups, which leaves blank what a home's row fills."""
        labelled = np.zeros(len(self.cells), bool)
        for column in self.cells.columns[:_LABEL_COLUMNS]:
            labelled |= each(
                self.cells[column], lambda cell: isinstance(cell, str) and bool(_SUBTOTAL.match(cell)), bool
            )
        if not labelled.any():
            return []
        filled = (self.cells.to_numpy() != "").sum(axis=1)
        return self.cells.index[labelled & (filled < np.median(filled))].tolist()


def _has_a_word(cell: object) -> bool:
    return isinstance(cell, str) and bool(_WORD.search(cell))


def _opens_with_a_statistic(cell: object) -> bool:
    return isinstance(cell, str) and cell[:1].isalpha() and bool(_STATISTIC.match(words(cell[:50])))


def read_sheet(path: Path, is_heading: IsHeading = meanings.is_heading) -> Sheet:
    """The one visible sheet that has the most known headings."""
    sheets = parse_sheets(files.read_bytes(path, limits.TABLE_BYTES), path.name, is_heading)
    best = max(sheets, key=lambda sheet: count_headings(sheet.header, is_heading))
    return replace(best, notices=sheets[0].notices)


def parse_sheets(
    data: bytes, name: str, is_heading: IsHeading = meanings.is_heading, lean: bool = False
) -> list[Sheet]:
    """Every visible sheet that has rows. The first has the notices of the whole file."""
    sheets, hidden, notices = [], [], []
    for grid in read_grids(data, name, is_heading, lean):
        if grid.tab == SUMMARY_TAB:
            continue
        if grid.is_hidden:
            hidden.append(grid.tab)
        elif sheet := sheet_of(grid, name, is_heading):
            sheets.append(sheet)
        notices += grid.notices
    if hidden:
        notices.append(Message("sheets_hidden", name=name, sheets=hidden))
    if not sheets:
        raise InputError(with_notices(Message("empty_table", name=name), notices))
    return [replace(sheets[0], notices=notices), *sheets[1:]]


def with_notices(refusal: Message, notices: Sequence[Message]) -> Message:
    """What was not read may be why a file is refused."""
    for notice in notices:
        refusal = Message("and_notice", refusal=refusal, notice=notice)
    return refusal


def sheet_of(grid: RawSheet, name: str, is_heading: IsHeading) -> Sheet | None:
    lines = _filled_lines(grid, name)
    top = list(islice(lines, HEADER_LINES))
    if not top:
        return None
    rows = [row for _, row in top]
    if (start := itbi.first_deal(rows)) is not None:
        above, header = start, list(itbi.HEADER)
    elif grid.starts_with_header:
        above, start, header = 0, 1, _texts(rows[0])
    else:
        above, start, header = _find_header(rows, is_heading)
    if skipped := [number for number, row in top[:above] if _is_like_a_home(row, header)]:
        grid.notices.append(Message("rows_above_header", name=name, rows=skipped, header=top[above][0]))
    repeated = rows[above:start]  # reports print their header again on each page
    body = ((number, row) for number, row in chain(top[start:], lines) if row not in repeated)
    cells, ragged = _body(body, len(header), grid.delimiter, name)
    title = " ".join(" ".join(_texts(row)) for row in rows[:above])
    sheet = Sheet(name, header, cells, grid.delimiter, ragged, grid.tab, title, grid.is_workbook)
    return sheet if len(cells) else None


def _is_like_a_home(row: Row, header: list[str]) -> bool:
    """A title has few cells, and a heading no figure."""
    texts = [text for text in _texts(row) if text]
    return len(texts) > max(2, len(header) / 2) and any(text[0].isdigit() for text in texts)


def _filled_lines(grid: RawSheet, name: str) -> Iterator[tuple[int, Row]]:
    cells = 0
    for number, row in enumerate(grid.rows, grid.first):
        cells += len(row)
        check_size(name, number, len(row), cells)
        if any(not isinstance(cell, str) or not _BLANK.fullmatch(cell) for cell in row):
            yield number, row


def _texts(row: Row) -> list[str]:
    return [" ".join(str(cell).split()) for cell in row]


def _find_header(rows: list[Row], is_heading: IsHeading) -> tuple[int, int, list[str]]:
    """Where the header starts and ends, and its headings. It may take two rows."""
    filled = [sum(cell != "" for cell in row) for row in rows]
    first_wide = next(at for at, count in enumerate(filled) if 2 * count > max(filled))

    def fitness(at: int) -> tuple[int, bool]:
        is_title = filled[at] <= 1
        return 0 if is_title else count_headings(rows[at], is_heading), at == first_wide

    at = max(range(len(rows)), key=fitness)
    header = _texts(rows[at])
    if at + 1 < len(rows) and _is_all_headings(below := _texts(rows[at + 1])):
        return at, at + 2, _joined(header, below)
    if at and _is_all_headings(above := _texts(rows[at - 1])) and any(above[1:]):
        return at - 1, at + 1, _joined(above, header)
    return at, at + 1, header


def _is_all_headings(row: list[str]) -> bool:
    """A row of homes has figures, and words such as its places' names."""
    texts = [text for text in row if text]
    if any(re.search(r"(?<![a-zA-Z'\d])\d", text) for text in texts):
        return False
    known = sum(not read_heading(text).is_vague for text in texts)
    return 3 * known >= 2 * len(texts)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    header, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group  # a merged heading is written in its first cell
        own, shared = read_heading(below).ideas, read_heading(group).ideas
        if not below or below == above:
            header.append(above)
        elif shared & _INHERITED or (shared and own and own <= _QUALIFIERS):
            header.append(f"{group} {below}")
        else:
            header.append(below)
    return header


def _body(
    lines: Iterable[tuple[int, Row]], width: int, delimiter: str, name: str
) -> tuple[pd.DataFrame, frozenset[int]]:
    numbers, ragged = array("q"), set()

    def rows() -> Iterator[Row]:
        known: dict[str, str] = {}  # a table repeats its texts, so each is held once
        for number, row in lines:
            if isinstance(row, BrokenRow):
                ragged.add(number)
            if len(row) > width and any(row[width:]):
                ragged.add(number)
                row = [*row[: width - 1], delimiter.join(map(str, row[width - 1 :]))]
            if len(row) != width:
                row = (row + [""] * width)[:width]
                check_size(name, len(numbers), width, len(numbers) * width)
            if len(known) > _KNOWN_TEXTS:
                known.clear()
            numbers.append(number)
            yield [known.setdefault(cell, cell) if type(cell) is str else cell for cell in row]

    grid = np.fromiter(chain.from_iterable(rows()), object).reshape(len(numbers), width)
    return pd.DataFrame(grid, np.array(numbers, int), dtype=object, copy=False), frozenset(ragged)
