"""Values from numpy and pandas as Python's own, without loading either."""

from datetime import date
from typing import Any

from avm.base.months import month_text


def plain(value: Any) -> Any:
    """None for every kind of gap: NaN, NaT and NA. A collection becomes a list."""
    if value is None or type(value) in (str, int, bool):
        return value
    if hasattr(value, "dtype"):
        value = _from_numpy(value)
    if isinstance(value, list | tuple | set | frozenset):
        return [item for item in map(plain, value) if item is not None]
    if (value != value) is not False:  # NA is neither equal nor unequal to itself
        return None
    if hasattr(value, "start_time"):  # a Period. One of several months names no one date
        first, last = value.start_time, value.end_time
        return first.date() if plain_month(first) == plain_month(last) else str(value)
    return value


def plain_month(value: Any) -> str | None:
    """A date's month, in its own time zone, as text. Text is left for `month_number` to check."""
    value = plain(value)
    if isinstance(value, date):
        return month_text(value.year * 12 + value.month - 1)
    return None if value is None else str(value)


def _from_numpy(value: Any) -> Any:
    if value.dtype.kind == "M":  # else nanoseconds become an int
        value = value.astype("datetime64[s]")
    elif value.dtype.kind == "f" and not value.shape:  # else a float32's 3.2 becomes 3.2000000477
        return float(str(value))
    return value.tolist()
