"""A model's parts are frozen dataclasses of arrays. In the file, each array is a .npy member."""

import dataclasses
import io
from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np

Part = TypeVar("Part")


def members_of(part: Any, folder: str) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    for field in dataclasses.fields(part):
        value, path = getattr(part, field.name), f"{folder}/{field.name}"
        if dataclasses.is_dataclass(value):
            members |= members_of(value, path)
        elif isinstance(value, np.ndarray):
            np.save(buffer := io.BytesIO(), value, allow_pickle=False)
            members[f"{path}.npy"] = buffer.getvalue()
    return members


def rebuild(kind: type[Part], members: Mapping[str, bytes], folder: str, manifest: Any) -> Part:
    """Every part that has a field `manifest` is given this one."""
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        path, options = f"{folder}/{name}", get_args(hint) or (hint,)
        if name == "manifest":
            values[name] = manifest
        elif not dataclasses.is_dataclass(options[0]):
            values[name] = np.lib.format.read_array(io.BytesIO(members[f"{path}.npy"]))
        elif type(None) in options and not any(member.startswith(f"{path}/") for member in members):
            values[name] = None
        else:
            values[name] = rebuild(options[0], members, path, manifest)  # type: ignore[arg-type]
    return kind(**values)
