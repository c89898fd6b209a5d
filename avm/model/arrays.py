"""A model's parts are frozen dataclasses of arrays. This flattens them for the file, and checks them."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Part = TypeVar("Part")


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"its {what} are malformed")


def is_table(keys: NDArray[Any], values: NDArray[Any], *width: int) -> bool:
    """Whether these can serve `homes.find`."""
    in_order = keys.dtype == np.uint64 and keys.ndim == 1 and len(keys) > 0 and (keys[1:] > keys[:-1]).all()
    return bool(in_order and keys[0] == 0 and values.shape == (len(keys), *width) and is_real(values))


def is_real(values: NDArray[Any], most: float = 1e9) -> bool:
    return values.dtype.kind in "fiu" and bool((np.abs(values) < most).all())


def flatten(part: Any, prefix: str) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    for field in dataclasses.fields(part):
        value = getattr(part, field.name)
        if dataclasses.is_dataclass(value):
            arrays |= flatten(value, f"{prefix}/{field.name}")
        elif value is not None:
            arrays[f"{prefix}/{field.name}"] = value
    return arrays


def rebuild(kind: type[Part], arrays: Mapping[str, NDArray[Any]], prefix: str) -> Part:
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        path, options = f"{prefix}/{name}", get_args(hint) or (hint,)
        if not dataclasses.is_dataclass(options[0]):
            values[name] = arrays[path]
        elif type(None) in options and not any(key.startswith(f"{path}/") for key in arrays):
            values[name] = None
        else:
            values[name] = rebuild(options[0], arrays, path)  # type: ignore[arg-type]
    return kind(**values)
