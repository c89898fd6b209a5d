"""Nested records, as in JSON, made flat: {"address": {"city": …}} has the column "address.city"."""

from collections.abc import Iterator
from typing import Any

from avm.data.meanings import meanings_of

Record = dict[str, Any]
# No export puts a home's facts deeper than this.
DEEPEST = 8


class BrokenRecord(Record):
    """An item of a list of homes that is unlike the others."""


def records_in(document: Any, depth: int = 0) -> list[Record]:
    """The rows of a document: its longest list of objects, also when it is wrapped or split into pages."""
    if depth > DEEPEST:
        return []
    if isinstance(document, list):
        return _in_list(document, depth)
    if isinstance(document, dict):
        return _by_columns(document) or _by_id(document) or _in_wrapper(document, depth)
    return []


def unread_lists(document: Any, records: list[Record], depth: int = 0) -> Iterator[str]:
    """The names of a wrapper's other lists of homes, as when sales and rents are listed apart."""
    if not isinstance(document, dict) or depth > DEEPEST or not records or _is_record(document):
        return
    for key, value in document.items():
        if _lists_homes(value) and not any(value[0] is record for record in records):
            yield key
        elif value is not records[0]:
            yield from unread_lists(value, records, depth + 1)


def _lists_homes(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict) and _is_record(value[0])


def _by_id(document: Record) -> list[Record]:
    """Objects that all have the same keys, each under its own id."""
    values = list(document.values())
    if len(values) < 2 or not _are_all(values, dict):
        return []
    return values if all(value.keys() == values[0].keys() for value in values) else []


def _in_wrapper(document: Record, depth: int) -> list[Record]:
    longest = max((records_in(value, depth + 1) for value in document.values()), key=len, default=[])
    if depth == 0 and (not longest or _is_record(document)):  # the whole file is one home
        return [document]
    return longest


def _in_list(items: list[Any], depth: int) -> list[Record]:
    if items and _are_all(items, list):
        header, *rows = items
        if _are_all(header, str):
            return [_under(header, row) for row in rows]
        return _in_pages(items, depth)
    objects = [item for item in items if isinstance(item, dict)]
    if any(map(_is_record, objects)):
        return [item if isinstance(item, dict) else BrokenRecord({"?": item}) for item in items]
    return _in_pages(objects, depth) or objects


def _under(header: list[str], row: list[Any]) -> Record:
    record = dict(zip(header, row, strict=False))
    return BrokenRecord(record) if any(row[len(header) :]) else record


def _in_pages(pages: list[Any], depth: int) -> list[Record]:
    return [record for page in pages for record in records_in(page, depth + 1)]


def _are_all(items: list[Any], kind: type) -> bool:
    return all(isinstance(item, kind) for item in items)


def _is_record(item: Record) -> bool:
    """A wrapper holds a list of wide objects. A record may hold such a list too, but names a home's facts."""
    named = {field for key in flatten(item, lists=False) for field in meanings_of(key)}
    return bool(named & {"price", "usable_area", "plain_area", "built_area", "bedrooms", "neighborhood"})


def _by_columns(document: Record) -> list[Record]:
    """The forms that pandas writes: columns of equal length, or "columns" beside "data"."""
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _in_list([list(map(str, document["columns"])), *document["data"]], DEEPEST)
    columns = list(map(_as_column, document.values()))
    if len(columns) < 2 or not _are_all(columns, list) or len(set(map(len, columns))) > 1:
        return []
    if any(isinstance(cell, dict) for cell in columns[0]):
        return []
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def _as_column(value: Any) -> Any:
    """pandas writes a column as an object whose keys are its rows' numbers."""
    if isinstance(value, dict) and all(map(str.isdecimal, value)):
        return list(value.values())
    return value


def flatten(record: Record, prefix: str = "", lists: bool = True) -> Record:
    """Of a list of objects, such as a listing's prices, the first is kept."""
    flat = {}
    for key, value in record.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            if not lists:
                continue
            value = value[0]
        if not isinstance(value, dict):
            flat[f"{prefix}{key}"] = plain(value)
        elif prefix.count(".") < DEEPEST:
            flat |= flatten(value, f"{prefix}{key}.", lists)
    return flat


def plain(cell: Any) -> Any:
    if isinstance(cell, list):
        items = [item for item in cell if not isinstance(item, list | dict)]
        return plain(items[0]) if len(items) == 1 else "|".join(map(str, items))
    if isinstance(cell, int) and abs(cell) > 2**53:  # an id, which a float would change
        return str(cell)
    return "" if cell is None or cell != cell else cell
