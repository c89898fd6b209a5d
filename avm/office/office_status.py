"""How current the office is, and how its model did on homes that it had not seen."""

import sqlite3
from datetime import date, datetime
from pathlib import Path
from statistics import median

from pydantic import Field

from avm.base.result import Result
from avm.home.vocabulary import Operation
from avm.office.office import Office


class Arrival(Result):
    """A new home, as valued by the model from before it came. It holds nothing that tells which home."""

    on: date
    operation: Operation
    error_percent: float
    is_in_range: bool


class Arrivals(Result):
    homes: tuple[Arrival, ...] = ()


class ArrivalScore(Result):
    operation: Operation
    since: date
    homes: int
    median_ape: float
    coverage: float = Field(description="The % of prices that the 80% range held")


class SourceStatus(Result):
    name: str
    file: str | None  # that an update reads. A URL may hold a token, and is not shown
    listings: int
    withdrawn: int
    deals: int
    read_on: date | None
    age_days: int | None
    problem: str | None


class Status(Result):
    updated_at: datetime | None
    sources: tuple[SourceStatus, ...]
    arrivals: tuple[ArrivalScore, ...]


def status(office: Office) -> Status:
    query = """
        SELECT name, location, read_on, problem,
            TOTAL(homes.basis = 'asking' AND status = 'active') AS listings,
            TOTAL(status != 'active') AS withdrawn, TOTAL(homes.basis = 'sold') AS deals
        FROM sources LEFT JOIN homes ON source = id GROUP BY id ORDER BY id"""
    with office.reading() as connection:
        sources = tuple(_source(row, office.today()) for row in connection.execute(query))
        updated_at = connection.execute("SELECT MAX(at) FROM updates").fetchone()[0]
        arrivals = kept_arrivals(connection)
    by_operation = ([one for one in arrivals if one.operation == name] for name in ("sale", "rent"))
    scores = tuple(_score(homes) for homes in by_operation if homes)
    return Status(updated_at=updated_at, sources=sources, arrivals=scores)


def kept_arrivals(connection: sqlite3.Connection) -> tuple[Arrival, ...]:
    """The oldest first."""
    row = connection.execute("SELECT value FROM settings WHERE key = 'arrivals'").fetchone()
    return Arrivals.model_validate_json(row["value"]).homes if row else ()


def _source(row: sqlite3.Row, today: date) -> SourceStatus:
    age = (today - date.fromisoformat(row["read_on"])).days if row["read_on"] else None
    fields = {**row, "age_days": age}
    location = fields.pop("location")
    return SourceStatus(**fields, file=Path(location).name if location and "://" not in location else None)


def _score(homes: list[Arrival]) -> ArrivalScore:
    return ArrivalScore(
        operation=homes[0].operation,
        since=homes[0].on,
        homes=len(homes),
        median_ape=median(abs(home.error_percent) for home in homes),
        coverage=100 * len([home for home in homes if home.is_in_range]) / len(homes),
    )
