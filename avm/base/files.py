"""Reading within a size limit, and writing without harm to what is already there."""

import io
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large(path.name, limit)
            return read_stream(file, path.name, limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_stream(stream: BinaryIO, name: str, limit: int) -> bytes:
    data = io.BytesIO()  # which, unlike a bytearray, gives up its bytes without a copy
    while chunk := stream.read(limits.MB):
        data.write(chunk)
        if data.tell() > limit:
            raise too_large(name, limit)
    return data.getvalue()


def too_large(name: str, limit: int) -> InputError:
    return InputError(Message("too_large", name=name, limit=limit // limits.MB))


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # threshold: odd symbols and emoji are normal in listings, and no sign of a wrong encoding.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise InputError(Message("not_text", name=name))
    return str(best)


def check_output(output: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace an input."""
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"Cannot write {output}. Name a file in a folder that exists.")
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
        raise InputError(f"{output} is also an input, and would be overwritten. Choose another name.")


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, whatever stops the program."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as file:
                yield file
            return
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Free some space, or choose another path."
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with write_atomically(path) as file:
        file.write(text.encode(errors="replace"))
