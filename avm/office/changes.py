"""What an update changed."""

import sqlite3
from datetime import datetime

from pydantic import Field

from avm.base.result import Result
from avm.home.property import Basis
from avm.home.vocabulary import Operation

CHANGE_KINDS = ("new", "repriced", "withdrawn", "relisted", "closed")


class HomeChange(Result):
    source: str
    id: str
    operation: Operation
    basis: Basis
    price: float
    old_price: float | None = None


class SourceChange(Result):
    name: str
    homes: int = 0  # that were read and could be used
    new: int = 0
    repriced: int = 0
    withdrawn: int = 0
    relisted: int = 0
    closed: int = 0
    unused: dict[str, int] = Field(default_factory=dict)  # rows, by the reason in words
    problem: str | None = None  # why nothing of it was taken


class Update(Result):
    """The errors are the tested median, in %. They are None with too few homes for a test."""

    at: datetime
    sources: tuple[SourceChange, ...] = ()
    new: tuple[HomeChange, ...] = ()
    repriced: tuple[HomeChange, ...] = ()
    withdrawn: tuple[HomeChange, ...] = ()
    relisted: tuple[HomeChange, ...] = ()
    closed: tuple[HomeChange, ...] = ()  # new deals, each as the listing that it closes, if any
    index_problem: str | None = None
    error_before: float | None = None
    error_after: float | None = None
    model_sha256: str | None = None

    @property
    def has_problem(self) -> bool:
        return bool(self.index_problem) or any(source.problem for source in self.sources)


def last_update(connection: sqlite3.Connection) -> Update | None:
    row = connection.execute("SELECT summary FROM updates ORDER BY id DESC LIMIT 1").fetchone()
    return Update.model_validate_json(row["summary"]) if row else None
