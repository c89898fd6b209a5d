"""The shipped tables of places: zips of tab-separated text, read a member at a time."""

import bisect
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from avm.base.arrays import Ints
from avm.base.once import loaded_once


def read(archive: Path, member: str) -> bytes:
    """Empty, for a member that the archive lacks."""
    members = _open(archive)
    return members.read(member) if member in members.NameToInfo else b""


@loaded_once
def _open(archive: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(archive)


def rows(archive: Path, member: str) -> Iterator[list[str]]:
    for line in read(archive, member).decode().splitlines():
        yield line.split("\t")


def columns(archive: Path, member: str, count: int) -> Ints:
    """Whole numbers. They are stored as steps from row to row, a byte of each at a time, to compress well."""
    planes = np.frombuffer(read(archive, member), np.uint8)
    steps = planes.reshape(4, len(planes) // 4).T.copy().view("<u4").astype(np.int64)
    signed = np.where(steps % 2, -(steps + 1) // 2, steps // 2)
    return signed.reshape(count, len(signed) // count).cumsum(axis=1)


def rows_with_key(archive: Path, folder: str, key: str) -> Iterator[list[str]]:
    """The other cells of the rows that start with `key`, in a table that is sorted and split by `shard`."""
    lines, start = _lines(archive, f"{folder}/{shard(key)}"), f"{key}\t".encode()
    at = bisect.bisect_left(lines, start)
    while at < len(lines) and lines[at].startswith(start):
        yield lines[at].decode().split("\t")[1:]
        at += 1


def shard(key: str) -> str:
    """Splitting a table by its keys' first letter lets a cold start inflate only a part of it."""
    return key[0] if "a" <= key[:1] <= "z" else "other"


@loaded_once
def _lines(archive: Path, member: str) -> list[bytes]:
    return read(archive, member).splitlines()


def number(cell: str) -> float | None:
    return float(cell) if cell else None
