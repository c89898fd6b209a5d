"""Reading within a size limit, and writing without harm to what is already there."""

import codecs
import errno
import hashlib
import io
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message

# The system's own words for these are English.
_CAUSES = {
    errno.EACCES: "no_permission",
    errno.EPERM: "no_permission",
    errno.EROFS: "no_permission",
    errno.ENOSPC: "no_space",
    errno.EDQUOT: "no_space",
    errno.EFBIG: "no_space",
    errno.ENOENT: "no_such_path",
    errno.ENOTDIR: "no_such_path",
    errno.EISDIR: "is_a_folder",
}


def cause_of(error: OSError) -> Message:
    """With its next step."""
    return Message(_CAUSES.get(error.errno or 0, "system_error"), cause=error.strerror or error)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large(path.name, limit)
            return read_stream(file, path.name, limit)
    except OSError as error:
        raise InputError(Message("cannot_read", path=path, cause=cause_of(error))) from error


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
    best = from_bytes(
        _whole_characters(data), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if best is None:
        raise InputError(Message("not_text", name=name))
    return str(best)


def _whole_characters(data: bytes) -> bytes:
    """A file that was cut inside a character would else pass for Windows-1252, with every accent wrong."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data[: len(data) - len(data) % 2]
    if data[-1:].isascii():
        return data
    with suppress(UnicodeDecodeError):
        text, length = codecs.utf_8_decode(data, "strict", False)
        if not text.isascii():
            return data[:length]
    return data


def check_output(output: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace an input."""
    try:
        _check_writable(output)
        if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
            raise InputError(Message("output_is_input", path=output))
    except OSError as error:
        raise cannot_write(output, error) from error


def _check_writable(output: Path) -> None:
    if output.is_dir():
        raise OSError(errno.EISDIR, "")
    if not output.parent.is_dir():
        raise OSError(errno.ENOENT, "")
    if not os.access(output if output.exists() else output.parent, os.W_OK):
        raise OSError(errno.EACCES, "")


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(Message("cannot_write", path=path, cause=cause_of(error)))


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, whatever stops the program."""
    partial = path.parent / f".{path.name[:50]}.{secrets.token_hex(4)}.partial"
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
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):  # it is gone, or was never made
            partial.unlink()


def write_text(path: Path, text: str) -> None:
    with write_atomically(path) as file:
        file.write(text.encode(errors="replace"))


def sha256_of(path: Path) -> str | None:
    if not path.is_file():  # a pipe cannot be read twice
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
