"""Nested records, as in JSON, made flat: {"address": {"city": …}} has the column "address.city"."""

from typing import Any

from avm.data.meanings import meanings_of

# No export puts a home's facts deeper than this.
DEEPEST = 8


def records_in(document: Any, depth: int = 0) -> list[dict[str, Any]]:
    """The rows of a document: its longest list of objects, also when it is wrapped or split into pages."""
    if depth > DEEPEST:
        return []
    if isinstance(document, list):
        return _in_list(document, depth)
    if not isinstance(document, dict):
        return []
    if rows := _by_columns(document):
        return rows
    values = list(document.values())
    if len(values) > 1 and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        return values  # keyed by each record's id
    inner = max((records_in(v, depth + 1) for v in values), key=len, default=[])
    return inner if depth or (inner and not _is_record(document)) else [document]


def _in_list(items: list[Any], depth: int) -> list[dict[str, Any]]:
    if items and all(isinstance(item, list) for item in items):
        if all(isinstance(heading, str) for heading in items[0]):
            return [dict(zip(items[0], row, strict=False)) for row in items[1:]]
        return [record for page in items for record in records_in(page, depth + 1)]
    objects = [item for item in items if isinstance(item, dict)]
    if any(map(_is_record, objects)):
        return objects
    return [record for page in objects for record in records_in(page, depth + 1)] or objects


def _is_record(item: dict[str, Any]) -> bool:
    """A wrapper holds a list of wide objects. A record may hold such a list too, but names a home's facts."""
    named = {field for key in flatten(item, lists=False) for field in meanings_of(key)}
    return bool(named & {"price", "usable_area", "plain_area", "built_area", "bedrooms", "neighborhood"})


def _by_columns(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The forms that pandas writes: columns of equal length, or "columns" beside "data"."""
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _in_list([list(map(str, document["columns"])), *document["data"]], DEEPEST)
    columns = [
        list(v.values()) if isinstance(v, dict) and all(map(str.isdecimal, v)) else v
        for v in document.values()
    ]
    if len(columns) < 2 or not all(isinstance(c, list) and len(c) == len(columns[0]) for c in columns):
        return []
    if any(isinstance(cell, dict) for cell in columns[0]):
        return []
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def flatten(record: dict[str, Any], prefix: str = "", lists: bool = True) -> dict[str, Any]:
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
