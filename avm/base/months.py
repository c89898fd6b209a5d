"""Months as whole numbers (year × 12 + month − 1), so that they subtract."""

import re
from typing import Annotated

from pydantic import Field

from avm.base.errors import InputError
from avm.base.message import Message

Month = Annotated[int, Field(ge=1900 * 12, lt=2100 * 12)]
# The present, where neither a home nor a model has a date: the starter's year. The clock would move values.
BASE_YEAR = 2026


def month_number(text: str) -> int:
    """The month of "2024-09", "2024-09-30" or "09/2024"."""
    text = re.sub(r"^(\d\d?)/(\d{4})$", r"\2-\1", text.strip())
    match = re.fullmatch(r"((?:19|20)\d\d)-(0?[1-9]|1[0-2])(?:-[0-3]\d)?", text)
    if not match:
        raise InputError(Message("bad_month", text=text), "date")
    return int(match[1]) * 12 + int(match[2]) - 1


def month_text(number: float) -> str:
    year, month = divmod(int(number), 12)
    return f"{year}-{month + 1:02d}"
