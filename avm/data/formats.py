"""A file's bytes as grids of cells: CSV, Excel, Parquet, JSON, and the HTML or XML that is saved as .xls."""

import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.message import Message
from avm.data import delimited, feeds, markup, nested, workbooks
from avm.data.grid import BrokenRow, RawSheet, Row, check_size, damaged, damaged_at

IsHeading = Callable[[str], bool]


def read_grids(data: bytes, name: str, is_heading: IsHeading, lean: bool = False) -> Iterator[RawSheet]:
    """`lean`: spend time to save memory, as a server must."""
    if data.startswith(b"PAR1"):
        yield RawSheet(_parquet_rows(data, name), starts_with_header=True)
    elif data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from workbooks.grids_in(data, name, lean)
    elif feeds.is_feed(data):
        yield feeds.grid_of(data, name)
    else:
        yield from _grids_in_text(files.decode(data, name), name, is_heading)


def count_headings(row: Sequence[Any], is_heading: IsHeading) -> int:
    return sum(is_heading(cell[:100]) for cell in set(row[: limits.TABLE_COLUMNS]) if isinstance(cell, str))


def _grids_in_text(text: str, name: str, is_heading: IsHeading) -> Iterator[RawSheet]:
    if re.match(r'\s*(?:\[\s*[\[{\]]|\{\s*["}])', text):
        yield _json_grid(text, name)
    elif re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(?:ss:)?table\b", text):
        yield from markup.grids_in(text, name)
    else:
        yield delimited.grid_in(text, name, lambda row: count_headings(row, is_heading))


def _json_grid(text: str, name: str) -> RawSheet:
    document = _json_document(text, name)
    records = nested.records_in(document)
    unread = list(nested.unread_lists(document, records))
    notices = [Message("lists_skipped", name=name, lists=unread)] if unread else []
    # JSON has no header row, so its first record is row 1.
    return RawSheet(_record_rows(records, name), first=0, starts_with_header=True, notices=notices)


def _json_document(text: str, name: str) -> Any:
    """One document, or a list of those that follow one another, as in JSON Lines."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s,\0]*")
    documents, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = space.end() if (space := gap.match(text, at)) else at
    except json.JSONDecodeError as error:
        if not re.search(r"[\]}]", text[error.pos :]):  # nothing is closed after it
            raise InputError(Message("cut_table", name=name, line=error.lineno)) from error
        raise damaged_at(name, error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise damaged(name, error) from error
    return documents if len(documents) > 1 else documents[0]


def _record_rows(records: list[dict[str, Any]], name: str) -> Iterator[Row]:
    header: dict[str, None] = {}
    broken = {at for at, record in enumerate(records) if isinstance(record, nested.BrokenRecord)}
    for at, record in enumerate(records):
        records[at] = nested.flatten(record)
        header.update(dict.fromkeys(records[at]))
        check_size(name, len(records), len(header), len(records) * len(header))
    yield list(header)
    for at, record in enumerate(records):
        row = [record.get(key, "") for key in header]
        yield BrokenRow(row) if at in broken else row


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
