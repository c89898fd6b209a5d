"""The rows of a CSV. A stray quote harms its own line at most, and never takes the lines after it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from avm.base.message import Message
from avm.data.grid import HEADER_LINES, BrokenRow, RawSheet, Row, damaged_at

DELIMITERS = ",;\t|"
_SAMPLE_CHARS = 200_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FIGURE = re.compile(r"\s*(?:R\$ ?)?\d[\d.,]*(?: ?m[²2])?\s*")
# A file's last line is often short by design.
_FOOTER = re.compile(r"(?i)\W*(?:(?:sub.?)?tota|m[eé]dia|soma\b|sum\b|mean|average|fonte|source|\d+ rows)")
# Lines are read again after a stray quote. No real file needs more than this many of them.
_MOST_READ_AGAIN = 3_000_000
HeadingCount = Callable[[Row], int]


def grid_in(text: str, name: str, headings: HeadingCount) -> RawSheet:
    start = text[:_SAMPLE_CHARS]
    delimiter = max(DELIMITERS, key=lambda one: _fitness(_Reader(start, one, name, headings), headings))
    reader = _Reader(text, delimiter, name, headings)
    return RawSheet(reader.rows(), delimiter=delimiter, notices=reader.notices)


def _fitness(reader: "_Reader", headings: HeadingCount) -> tuple[int, int]:
    """The most known headings that a delimiter gives a row; then, how many rows it splits alike."""
    rows = list(islice(reader.rows(), HEADER_LINES))
    split = [row for row in rows if len(row) > 1]
    # A table may have one column, such as a list of descriptions.
    return max(map(headings, split or rows), default=0), max(Counter(map(len, split)).values(), default=0)


class _Reader:
    def __init__(self, text: str, delimiter: str, name: str, headings: HeadingCount) -> None:
        self.text, self.delimiter, self.name = text.rstrip("\0"), delimiter, name
        self.notices: list[Message] = []
        top = [line[0] for line in islice(_LINE.finditer(self.text), HEADER_LINES)] or [""]
        header = max(top, key=lambda line: (headings(self._split(line)), delimiter in line))
        self.width = len(self._split(header))
        # Prose has a space after its commas, and most tables have none.
        self.separator = re.compile(re.escape(delimiter) + ("" if f"{delimiter} " in header else "(?! )"))

    def rows(self) -> Iterator[Row]:
        has_nuls, widths = "\0" in self.text, Counter[int]()
        for number, (row, end) in enumerate(self._records(), 1):
            if has_nuls:
                row = _without_nuls(row)
            if end == len(self.text) and self._is_cut(row, widths):
                self.notices.append(Message("cut_short", name=self.name, row=number))
                row = BrokenRow(row)
            widths[len(row)] += 1
            yield row

    def _records(self) -> Iterator[tuple[Row, int]]:
        """Each row, and where it ends in the text."""
        start = read_again = 0
        while start < len(self.text):
            lines: list[str] = []
            try:
                source = self._lines_from(start, lines)
                for row in csv.reader(source, delimiter=self.delimiter, skipinitialspace=True, strict=True):
                    if len(lines) > 1 and self._are_rows(lines):
                        break
                    start += sum(map(len, lines))
                    lines.clear()
                    yield row, start
            except csv.Error:
                pass  # `lines` starts with the one at fault
            if lines:
                read_again += len(lines) - 1
                if read_again > _MOST_READ_AGAIN or len(lines[0]) > csv.field_size_limit():
                    raise damaged_at(self.name, self.text.count("\n", 0, start) + 1)
                start += len(lines[0])
                yield self._mended(lines[0]), start

    def _lines_from(self, start: int, taken: list[str]) -> Iterator[str]:
        for line in _LINE.finditer(self.text, start):
            taken.append(line[0])
            yield line[0]

    def _are_rows(self, lines: list[str]) -> bool:
        """Two stray quotes make one cell of the rows between them. A description's lines are unlike rows."""
        figures = [self._figures_in(line) for line in lines if line.strip()]
        counts = [len(self.separator.findall(line)) for line in lines if line.strip()]
        # Two lines may have their numbers alike by chance, so they need as many cells too.
        are_alike = len(figures) > 2 or (len(counts) == 2 and counts[0] == counts[1] > 0)
        if are_alike and len(set(figures)) == 1 and figures[0]:
            return True
        if self.width < 3:
            return False
        full = [count >= self.width - 1 for count in counts]
        return full.count(True) >= max(2, len(full) / 2)

    def _figures_in(self, line: str) -> tuple[int, ...]:
        """Which cells are numbers. Short rows have theirs in the same places, and lines of prose do not."""
        cells = line.replace('"', "").split(self.delimiter)
        return tuple(at for at, cell in enumerate(cells) if len(cells) > 1 and _FIGURE.fullmatch(cell))

    def _mended(self, line: str) -> Row:
        """A line with a stray quote is still a row, if its cells line up with the header."""
        if not line.endswith(("\n", "\r")) and line.count('"') % 2:  # the file ends inside a cell
            return BrokenRow(self._split(line))
        closed = next(csv.reader([line.rstrip("\r\n")], delimiter=self.delimiter, skipinitialspace=True))
        return next((row for row in (closed, self._split(line)) if len(row) == self.width), BrokenRow(closed))

    def _split(self, line: str) -> Row:
        """One line by itself. Quotes that make no sense are dropped."""
        try:
            return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            return [cell.strip() for cell in line.replace('"', "").split(self.delimiter)]

    def _is_cut(self, last: Row, widths: Counter[int]) -> bool:
        """It stops in mid-row, in a file whose rows are full. Some programs leave out blank last cells."""
        if self.text.endswith(("\n", "\r")) or not "".join(last).strip():
            return False
        if isinstance(last, BrokenRow) and len(last) <= self.width:
            return True
        is_footer = _FOOTER.match("".join(last)) or (len(last) == 1 and len(last[0].split()) > 2)
        short = sum(count for width, count in widths.items() if 1 < width < self.width)
        return len(last) < self.width and not is_footer and widths[self.width] > 1 + 5 * short


def _without_nuls(row: Row) -> Row:
    """Databases pad cells with NULs. Inside a cell they stand where a disk lost something."""
    cells = [cell.strip("\0") for cell in row]
    if isinstance(row, BrokenRow) or any("\0" in cell for cell in cells):
        return BrokenRow(cell.replace("\0", "\ufffd") for cell in cells)
    return cells
