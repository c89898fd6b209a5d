"""The collected listings: a CSV that grows a whole row at a time, so that a stopped run can go on.

Any other change replaces the file atomically.
"""

import csv
import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from avm.base.errors import InputError
from avm.base.files import cause_of, write_atomically
from avm.base.message import Language, Message, say
from avm.data.grid import damaged
from avm.data.writing import as_cell
from avm.home.property import Facts
from avm.listings.listing import Listing

# Titles and descriptions stay out: they hold advertisers' names and phones.
_FACTS = [name for name in Facts.model_fields if name not in ("cep", "area_kind")]
_COLUMNS = ["id", "price", "operation", *_FACTS, "status", "feed", "url", "photos"]
_NEW_HEADER = ",".join(_COLUMNS).encode() + b"\r\n"
# Each release wrote the facts that it knew.
_ANY_HEADER = re.compile(rb"id,price,operation,[a-z0-9_,]+,url,photos\r\n")
_LONGEST_HEADER = 4_096
# A row as the file has it, by column.
Cells = dict[str, str]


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
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.counts: Counter[str] = Counter()  # by the key of the message that tells the count
        self.obstacles: Counter[str] = Counter()  # of the listings whose price is not a whole home's
        self.columns = self._mended_columns()
        self.ids = _ids_of(self.rows())
        if lacking := [name for name in _COLUMNS if name not in self.columns]:
            rows, at = list(self.rows()), self.columns.index("url")
            self.columns[at:at] = lacking
            self.replace(rows)

    def _mended_columns(self) -> list[str]:
        """What a kill cut short, the header or the last row, is written again."""
        with self.path.open("a+b") as file:
            file.seek(0)
            header = file.readline(_LONGEST_HEADER)
            if _NEW_HEADER.startswith(header) and header != _NEW_HEADER:
                file.truncate(0)
                file.write(header := _NEW_HEADER)
            if not _ANY_HEADER.fullmatch(header):
                raise InputError(Message("store_foreign", name=self.path.name))
            file.seek(0)
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        return header.decode().strip().split(",")

    def rows(self) -> Iterator[Cells]:
        with self.path.open(encoding="utf-8", errors="surrogateescape", newline="") as file:
            yield from csv.DictReader(file, restval="")

    def replace(self, rows: list[Cells]) -> None:
        with write_atomically(self.path) as file:
            file.write(_line(self.columns))
            file.writelines(map(self._line_of, rows))
        self.ids = _ids_of(rows)

    def has(self, url: str) -> bool:
        return listing_id(url) in self.ids

    def add(self, listing: Listing, date: str, url: str | None = None) -> None:
        """`url` is the address that was asked for, when the page names another."""
        id = listing_id(url or listing.url, (listing.stated(), listing.price))
        if id in self.ids or (listing.url and self.has(listing.url)):
            self.counts["collect_known"] += 1
        elif listing.obstacle and listing.obstacle != "ended":
            self.obstacles[listing.obstacle] += 1
        else:
            self._append(self._line_of(cells_of(listing, id=id, date=date, url=url or listing.url)))
            self.ids |= {id, listing_id(listing.url, id)}
            self.counts["collect_collected"] += 1

    def summary(self, language: Language) -> str:
        said = [say(key, language, count=count) for key, count in self.counts.items()]
        for key, count in self.obstacles.items():
            reason = say(key, language).partition(". ")[0].removesuffix(".")
            said.append(say("collect_skipped", language, count=count, reason=reason))
        return "; ".join(said)

    def _line_of(self, row: Cells) -> bytes:
        return _line([row.get(column, "") for column in self.columns])

    def _append(self, line: bytes) -> None:
        with self.path.open("ab", buffering=0) as file:
            end = file.tell()
            if file.write(line) != len(line):
                file.truncate(end)
                raise OSError(28, os.strerror(28))
            os.fsync(file.fileno())


def cells_of(listing: Listing, **others: str | None) -> Cells:
    values = listing.model_dump() | others
    return {column: _cell(values.get(column)) for column in _COLUMNS}


def _cell(value: Any) -> str:
    text = "" if value is None else as_cell("|".join(value) if isinstance(value, tuple) else value)
    return text.encode(errors="replace").decode()


def _line(cells: list[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode(errors="surrogateescape")


def _ids_of(rows: Iterable[Cells]) -> set[str]:
    """A feed's row has the agency's id, and its page is known by its link."""
    return {id for row in rows for id in (row["id"], listing_id(row["url"], row["id"]))}


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=0):
            is_new = not path.exists()
            store = Store(path)
            try:
                yield store
            finally:
                if is_new and not store.ids:  # a run that failed leaves no empty table
                    path.unlink(missing_ok=True)
    except Timeout:
        raise InputError(Message("store_busy", name=path.name)) from None
    except csv.Error as error:
        raise damaged(path.name, error) from error
    except OSError as error:
        raise InputError(Message("store_failed", name=path.name, cause=cause_of(error))) from error
