"""The collected listings: a CSV that grows a whole row at a time, so that a stopped run can go on."""

import csv
import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from avm.base.errors import InputError
from avm.base.files import write_atomically
from avm.data.writing import as_cell
from avm.home.property import Facts
from avm.listings.listing import Listing

# Titles and descriptions stay out: they hold advertisers' names and phones.
_FACTS = [name for name in Facts.model_fields if name not in ("cep", "area_kind")]
_NEW_HEADER = ",".join(["id", "price", "operation", *_FACTS, "url", "photos"]).encode() + b"\r\n"
# Each release wrote the facts that it knew.
_ANY_HEADER = re.compile(rb"id,price,operation,[a-z0-9_,]+,url,photos\r\n")
_LONGEST_HEADER = 4_096


def url_key(url: str) -> str:
    """The URL without the parameters that only track a visit."""
    base, _, query = url.partition("?")
    kept = [
        pair
        for pair in query.split("&")
        if pair and not re.match(r"utm_|source=|lis=|from_route=|search_|fbclid=|gclid=", pair)
    ]
    return "?".join([base.rstrip("/"), *kept])


def listing_id(url: str | None, facts: object = None) -> str:
    return (
        "L" + hashlib.sha256((url_key(url) if url else repr(facts)).encode(errors="replace")).hexdigest()[:15]
    )


class Store:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file = file
        self.counts: Counter[str] = Counter()
        file.seek(0)
        header = file.readline(_LONGEST_HEADER)
        if _NEW_HEADER.startswith(header) and header != _NEW_HEADER:  # empty, or a kill cut it short
            file.truncate(0)
            self._append(header := _NEW_HEADER)
        if not _ANY_HEADER.fullmatch(header):
            raise InputError(
                f"{name} exists and was not written by `avm collect`, or was saved by another program. "
                "Choose another name."
            )
        self.columns = header.decode().strip().split(",")
        self.ids, whole = set(), file.seek(len(header))
        for line in file:
            if line.endswith(b"\n"):
                self.ids.add(line.partition(b",")[0].decode(errors="replace"))
                whole += len(line)
        file.truncate(whole)  # a row that a kill cut short is collected again

    def has(self, url: str) -> bool:
        return listing_id(url) in self.ids

    def add(self, listing: Listing, date: str, url: str | None = None) -> None:
        """`url` is the address that was asked for, when the page names another."""
        id = listing_id(url or listing.url, (listing.stated(), listing.price))
        if id in self.ids or (listing.url and self.has(listing.url)):
            self.counts["already collected"] += 1
        elif listing.obstacle not in (None, "ended"):
            self.counts[f"skipped ({listing.obstacle}: not a whole price)".replace("_", " ")] += 1
        else:
            row = listing.model_dump() | {"id": id, "date": date, "url": url or listing.url}
            self._append(_line([row.get(column) for column in self.columns]))
            self.ids |= {id, listing_id(listing.url, id)}
            self.counts["collected"] += 1

    def _append(self, line: bytes) -> None:
        end = self.file.seek(0, os.SEEK_END)
        if os.write(self.file.fileno(), line) < len(line):
            self.file.truncate(end)
            raise OSError(28, os.strerror(28))


def _line(values: list[Any]) -> bytes:
    cells = ("|".join(value) if isinstance(value, tuple) else value for value in values)
    line = io.StringIO()
    csv.writer(line).writerow("" if cell is None else as_cell(cell) for cell in cells)
    return line.getvalue().encode(errors="replace")


def _add_new_columns(path: Path) -> None:
    """An older table gains the facts that it lacks, as empty cells. Every cell that it has is kept."""
    with path.open("rb") as old:
        header = old.readline(_LONGEST_HEADER)
        if not _ANY_HEADER.fullmatch(header):
            return
        columns = header.decode().strip().split(",")
        lacking, at = [name for name in _FACTS if name not in columns], columns.index("url")
        if not lacking:
            return
        whole_lines = [line.decode(errors="surrogateescape") for line in old if line.endswith(b"\n")]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*columns[:at], *lacking, *columns[at:]])
    writer.writerows([*row[:at], *[""] * len(lacking), *row[at:]] for row in csv.reader(whole_lines) if row)
    with write_atomically(path.resolve()) as new:
        new.write(text.getvalue().encode(errors="surrogateescape"))


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=0):
            if path.is_file():
                _add_new_columns(path)
            with path.open("a+b") as file:
                yield Store(file, path.name)
                os.fsync(file.fileno())
    except Timeout:
        raise InputError(
            f"Another `avm collect` is writing {path.name}. Wait for it, or choose another name."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot go on: {error.strerror}. The rows in {path.name} are kept; run again to resume."
        ) from error
