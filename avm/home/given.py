"""A field's value as a program gives it, perhaps from a DataFrame's row or a form."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from avm.base.numbers import typed_number
from avm.base.plain import plain, plain_month
from avm.home.facts import BOUNDS, POINT
from avm.home.validity import unreadable

_NUMBERS = {*BOUNDS, "price", "asking_price", "amount", "percent"}
# These never reach a thousand, so "-23.550" has a decimal mark.
_UNGROUPED = {*POINT, "percent"}


def given(name: str, value: Any) -> Any:
    """None if it is unknown. A number stays that number, and text is read as people write numbers."""
    value = plain(value)
    if name == "date":
        return plain_month(value)
    if name == "id" and isinstance(value, int | float):
        return str(value).removesuffix(".0")  # a column of whole numbers with a gap holds floats
    if name in _NUMBERS and isinstance(value, bool | bytes):
        raise unreadable(name, value)
    if name in _NUMBERS and isinstance(value, str):
        return number_in(name, value) if value.strip() else None
    return value


def given_fields(kind: type[BaseModel], values: Mapping[str, Any]) -> dict[str, Any]:
    """What is unknown takes its field's default."""
    read = {name: given(name, value) for name, value in values.items()}
    for name in read.keys() & kind.model_fields.keys():
        if read[name] is None:
            field = kind.model_fields[name]
            read[name] = None if field.is_required() else field.default
    return read


def number_in(name: str, text: str) -> float:
    figure = re.sub(r"^\s*\+", "", text)
    if name == "percent":
        figure = figure.strip().removesuffix("%")
    number = typed_number(figure, grouped=name not in _UNGROUPED)
    if number is None:
        raise unreadable(name, text)
    return number
