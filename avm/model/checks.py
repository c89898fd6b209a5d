"""A model file may be damaged or crafted, so each part checks its arrays before they are used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from avm.base.errors import ModelFileError
from avm.base.message import Message


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"its {what} are malformed")


def is_real(values: NDArray[Any], most: float = 1e9) -> bool:
    return values.dtype.kind in "fiu" and bool((np.abs(values) < most).all())


def is_table(keys: NDArray[Any], values: NDArray[Any], *width: int) -> bool:
    """Whether these can serve `keys.find`."""
    if keys.dtype != np.uint64 or keys.ndim != 1 or len(keys) == 0:
        return False
    in_order = keys[0] == 0 and (keys[1:] > keys[:-1]).all()
    return bool(in_order and values.shape == (len(keys), *width) and is_real(values))


@contextmanager
def reading_a_model() -> Iterator[None]:
    """Turns any fault in what is being read into one message."""
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        EOFError,
        MemoryError,
        OverflowError,
    ) as error:
        cause = Message("model_file_description") if isinstance(error, ValidationError) else str(error)[:100]
        raise ModelFileError(Message("model_file_unsound", cause=cause)) from error
