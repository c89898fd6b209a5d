"""The homes that an office holds, as they are read from its database."""

import json
import sqlite3
from collections import defaultdict
from datetime import date
from typing import Any, Literal

from avm.base.folding import code_key
from avm.base.result import Result
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.office.office import Office

# The source of the deals that members record. It has no location, so no update reads it.
RECORDED_DEALS = "slack"
# A second deal under one code is stored as "AP0003, deal 2", and still goes by the code.
ANOTHER_DEAL = ", deal "


class SeenPrice(Result):
    price: float
    seen_on: date


class OfficeHome(Result):
    """A listing, or a deal if its `basis` is "sold". A deal is always "active".

    A listing is "closed" while its source still offers it after a deal.
    """

    source: str  # its name
    id: str  # the office's own code, or else one made from its facts
    key: str  # what it is stored under
    operation: Operation
    basis: Basis
    status: Literal["active", "withdrawn", "closed"]
    price: float
    first_seen: date
    last_seen: date
    prices: tuple[SeenPrice, ...]  # the oldest first; the last is `price`
    facts: dict[str, Any]  # as `Property` takes them; `date` is the month that its source gave, if any
    recorded_by: str | None = None
    listed_on: date | None = None  # as its source gives it

    @property
    def is_listed(self) -> bool:
        return self.basis == "asking" and self.status == "active"

    @property
    def listed_since(self) -> date:
        return min(self.first_seen, self.listed_on or date.max)


def homes(connection: sqlite3.Connection, code: str | None = None) -> list[OfficeHome]:
    """Every home, or those with that code however it is typed."""
    connection.create_function("code_key", 1, lambda key: code_key(code_of(key)), deterministic=True)
    wanted = {"key": None if code is None else code_key(code)}
    chosen = "WHERE :key IS NULL OR code_key(code) = :key"
    prices = defaultdict(list)
    for row in connection.execute(f"SELECT * FROM prices {chosen} ORDER BY rowid", wanted):
        seen = SeenPrice(price=row["price"], seen_on=row["seen_on"])
        prices[row["source"], row["code"], row["operation"]].append(seen)
    rows = connection.execute(
        f"SELECT homes.*, name FROM homes JOIN sources ON id = source {chosen} "
        "ORDER BY source, code, operation",
        wanted,
    )
    return [_home(row, prices[row["source"], row["code"], row["operation"]]) for row in rows]


def code_of(key: str) -> str:
    return key.partition(ANOTHER_DEAL)[0]


def _home(row: sqlite3.Row, prices: list[SeenPrice]) -> OfficeHome:
    names = {"source": row["name"], "id": code_of(row["code"]), "key": row["code"]}
    return OfficeHome.model_validate(dict(row, facts=json.loads(row["facts"]), prices=prices) | names)


def find_homes(office: Office, code: str) -> list[OfficeHome]:
    """Case, spaces and punctuation do not count. Two sources, or a sale and a rent, may share a code."""
    with office.reading() as connection:
        return homes(connection, code)
