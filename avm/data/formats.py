"""A file's bytes as grids of cells: CSV, Excel, Parquet, JSON, and the HTML or XML that is saved as .xls."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from avm.base import files, limits
from avm.data import markup, nested, workbooks
from avm.data.grid import RawSheet, Row, check_size, damaged

DELIMITERS = ",;\t|"
# How far down a title may push the header.
HEADER_LINES = 30
_SAMPLE_CHARS = 200_000
IsHeading = Callable[[str], bool]


def read_grids(data: bytes, name: str, is_heading: IsHeading, lean: bool = False) -> Iterator[RawSheet]:
    """`lean`: spend time to save memory, as a server must."""
    if data.startswith(b"PAR1"):
        yield RawSheet(_parquet_rows(data, name), starts_with_header=True)
    elif data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from workbooks.grids_in(data, name, lean)
    else:
        yield from _grids_in_text(files.decode(data, name), name, is_heading)


def count_headings(row: Sequence[Any], is_heading: IsHeading) -> int:
    return sum(is_heading(cell[:100]) for cell in set(row[: limits.TABLE_COLUMNS]) if isinstance(cell, str))


def _grids_in_text(text: str, name: str, is_heading: IsHeading) -> Iterator[RawSheet]:
    if re.match(r'\s*(?:\[\s*[\[{\]]|\{\s*["}])', text):
        # JSON has no header row, so its first record is row 1.
        yield RawSheet(_record_rows(_json_records(text, name), name), first=0, starts_with_header=True)
    elif re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(?:ss:)?table\b", text):
        for tab, rows in markup.tables_in(text, name):
            yield RawSheet(rows, tab, is_workbook=True)
    else:
        start = text[:_SAMPLE_CHARS]
        delimiter = max(DELIMITERS, key=lambda one: _delimiter_fitness(start, one, name, is_heading))
        yield RawSheet(_csv_rows(text, delimiter, name), delimiter=delimiter)


def _csv_rows(text: str, delimiter: str, name: str) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise damaged(name, error) from error


def _delimiter_fitness(text: str, delimiter: str, name: str, is_heading: IsHeading) -> tuple[int, int]:
    """The most known headings that it gives a row; then, how many rows it splits alike."""
    rows = list(islice(_csv_rows(text, delimiter, name), HEADER_LINES))
    split = [row for row in rows if len(row) > 1]
    # A table may have one column, such as a list of descriptions.
    headings = max((count_headings(row, is_heading) for row in split or rows), default=0)
    return headings, max(Counter(map(len, split)).values(), default=0)


def _json_records(text: str, name: str) -> list[dict[str, Any]]:
    """One document, or one after another as in JSON Lines."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s,]*")
    documents, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = space.end() if (space := gap.match(text, at)) else at
        return nested.records_in(documents if len(documents) > 1 else documents[0])
    except (ValueError, RecursionError) as error:
        raise damaged(name, error) from error


def _record_rows(records: list[dict[str, Any]], name: str) -> Iterator[Row]:
    header: dict[str, None] = {}
    for at, record in enumerate(records):
        records[at] = nested.flatten(record)
        header.update(dict.fromkeys(records[at]))
        check_size(name, len(records), len(header), len(records) * len(header))
    yield list(header)
    for record in records:
        yield [record.get(key, "") for key in header]


def _parquet_rows(data: bytes, name: str) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        meta = file.metadata
        check_size(name, meta.num_rows, meta.num_columns, meta.num_rows * meta.num_columns)
        if sum(meta.row_group(i).total_byte_size for i in range(meta.num_row_groups)) > limits.EXPANDED_BYTES:
            raise files.too_large(name, limits.EXPANDED_BYTES)
        if any("struct<" in str(field.type) for field in file.schema_arrow):
            yield from _record_rows(file.read().to_pylist(), name)
            return
        yield list(file.schema_arrow.names)
        for batch in file.iter_batches(10_000):
            columns = (map(nested.plain, column.to_pylist()) for column in batch.columns)
            yield from map(list, zip(*columns, strict=True))
    except (pyarrow.ArrowException, OSError) as error:
        raise damaged(name, error) from error
