"""The model file: a zip of JSON and .npy arrays, whose comment is the SHA-256 of all that precedes it."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from avm.base import files, limits
from avm.base.errors import InputError, ModelFileError
from avm.base.message import Message
from avm.model.model import Model
from avm.model.upgrade import from_format_1, from_format_2

FORMAT = 3
_FORMAT_MEMBER = "avm-format"
_DIGEST_CHARS = 64


def save(model: Model, path: Path, is_quick: bool = False) -> None:
    content = packed(model, is_quick)
    with files.write_atomically(path) as file:
        file.write(content)


def packed(model: Model, is_quick: bool = False) -> bytes:
    """`is_quick` makes a somewhat larger file in a fraction of the time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {_FORMAT_MEMBER: b"%d" % FORMAT, **model.members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1 if is_quick else None)
        archive.comment = bytes(_DIGEST_CHARS)
    body = buffer.getvalue()[:-_DIGEST_CHARS]
    return body + _digest(body)


def load(path: Path) -> Model:
    try:
        data = files.read_bytes(path, limits.MODEL_BYTES)
    except InputError as error:
        raise ModelFileError(error.message) from error
    return unpacked(data, path.name)


def unpacked(data: bytes, name: str) -> Model:
    if _FORMAT_MEMBER.encode() not in data[:100]:
        raise ModelFileError(Message("model_file_other", name=name))
    members = _Members(data, name)
    version = members[_FORMAT_MEMBER][:9]
    if version.isdigit() and int(version) > FORMAT:
        raise ModelFileError(Message("model_file_newer", name=name, format=int(version), known=FORMAT))
    digest, comment = hashlib.sha256(memoryview(data)[:-_DIGEST_CHARS]), data[-_DIGEST_CHARS:]
    if comment != digest.hexdigest().encode():
        raise _damaged(name, Message("model_file_checksum"))
    digest.update(comment)  # so that it is what `sha256sum` prints
    model = _of_format(version, members)
    model.sha256, model.content = digest.hexdigest(), data
    return model


def _of_format(version: bytes, members: Mapping[str, bytes]) -> Model:
    if version == b"1":
        return _older(from_format_1(members))
    return _older(members) if version == b"2" else Model(members)


def _older(members: Mapping[str, bytes]) -> Model:
    """Formats 1 and 2 kept names as their listings gave them."""
    model = Model(from_format_2(members))
    if model.about.national:
        return model
    from avm.model.public_names import with_public_names  # the starter's cold start needs none of it

    return with_public_names(model)


def _digest(body: bytes | memoryview) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _damaged(name: str, cause: Message) -> ModelFileError:
    return ModelFileError(Message("model_file_damaged", name=name, cause=cause))


class _Members(Mapping[str, bytes]):
    """Inflates a member when it is asked for."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        try:
            self.archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise _damaged(name, Message("model_file_cut")) from error
        entries = self.archive.infolist()
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise _damaged(name, Message("model_file_altered"))
        if sum(entry.file_size for entry in entries) > limits.MODEL_BYTES:
            raise _damaged(name, Message("model_file_expands", mb=limits.MODEL_BYTES // limits.MB))

    def __getitem__(self, name: str) -> bytes:
        try:
            with self.archive.open(name) as member:
                return member.read(self.archive.getinfo(name).file_size + 1)
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError) as error:
            raise _damaged(self.name, Message("model_file_member", member=name[:50])) from error

    def __contains__(self, name: object) -> bool:
        return name in self.archive.namelist()

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.archive.namelist() if name != _FORMAT_MEMBER)

    def __len__(self) -> int:
        return sum(1 for _ in self)
