"""The office's SQLite database: its tables, its version and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from avm.base.errors import OfficeError
from avm.base.message import Message

# How long to wait for another writer. The longest write, an update of a large stock, takes about a second.
BUSY_SECONDS = 2  # someone waits for an answer, which is given even if it cannot be kept
PATIENT_SECONDS = 30  # an update, whose work would be lost

# Days are ISO dates and `at` an ISO time, so both sort as text.
_VERSION_1 = (
    """CREATE TABLE sources (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, location TEXT, basis TEXT,
        hints TEXT NOT NULL DEFAULT '{}', added_on TEXT NOT NULL, read_on TEXT, problem TEXT)""",
    """CREATE TABLE homes (
        source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE, code TEXT NOT NULL,
        operation TEXT NOT NULL, basis TEXT NOT NULL, status TEXT NOT NULL, price REAL NOT NULL,
        first_seen TEXT NOT NULL, last_seen TEXT NOT NULL, facts TEXT NOT NULL, recorded_by TEXT,
        listed_on TEXT, PRIMARY KEY (source, code, operation))""",
    """CREATE TABLE prices (
        source INTEGER NOT NULL, code TEXT NOT NULL, operation TEXT NOT NULL, price REAL NOT NULL,
        seen_on TEXT NOT NULL, FOREIGN KEY (source, code, operation) REFERENCES homes ON DELETE CASCADE)""",
    "CREATE INDEX prices_of_home ON prices (source, code, operation)",
    # By the source's name, or of every source, so that adding one again does not bring the home back.
    "CREATE TABLE forgotten (source TEXT, code_hash TEXT NOT NULL)",
    # One row at most: where the index is read from, and its last sound copy.
    "CREATE TABLE price_index (location TEXT NOT NULL, content BLOB NOT NULL, read_on TEXT NOT NULL)",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE updates (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, summary TEXT NOT NULL, model_sha256 TEXT,
        announced INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE appraisals (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, asker TEXT, is_private INTEGER NOT NULL, label TEXT,
        facts TEXT NOT NULL, operation TEXT NOT NULL, estimate REAL NOT NULL, low REAL, high REAL,
        provenance TEXT, subject TEXT)""",
    "CREATE TABLE kept (key TEXT PRIMARY KEY, person TEXT, value TEXT NOT NULL, at TEXT NOT NULL)",
)

# Entry N takes a database from version N to N + 1. Once released, an entry never changes: append another.
MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1]

_FAULTS = {
    sqlite3.SQLITE_BUSY: "office_busy",
    sqlite3.SQLITE_FULL: "office_disk",
    sqlite3.SQLITE_IOERR: "office_disk",
    sqlite3.SQLITE_CANTOPEN: "office_closed",
    sqlite3.SQLITE_READONLY: "office_closed",
    sqlite3.SQLITE_CORRUPT: "office_damaged",
    sqlite3.SQLITE_NOTADB: "office_damaged",
}


@contextmanager
def connected(path: Path, is_patient: bool = False) -> Iterator[sqlite3.Connection]:
    """It never makes the file. SQLite gives its own files beside it the same permissions."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    seconds = PATIENT_SECONDS if is_patient else BUSY_SECONDS
    try:
        with closing(sqlite3.connect(address, seconds, isolation_level=None, uri=True)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # what is forgotten leaves the file's bytes too
            yield connection
    except sqlite3.DatabaseError as error:
        fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # the low byte is the primary code
        if fault is None:
            raise
        raise OfficeError(Message(fault, folder=path.parent)) from error


@contextmanager
def transaction(path: Path, is_write: bool, is_patient: bool = False) -> Iterator[sqlite3.Connection]:
    """A reader sees one state throughout, and never waits for a writer."""
    with connected(path, is_patient) as connection:
        connection.execute("BEGIN IMMEDIATE" if is_write else "BEGIN")
        _version(connection, path)  # a newer release may have migrated it while a server ran
        yield connection
        connection.execute("COMMIT")  # after an error, closing rolls back


def migrate(path: Path) -> None:
    """All the missing steps, or none."""
    with connected(path, is_patient=True) as connection:
        if _version(connection, path) == len(MIGRATIONS):
            return
        connection.execute("PRAGMA journal_mode = WAL")
    with transaction(path, is_write=True, is_patient=True) as connection:
        for statements in MIGRATIONS[_version(connection, path) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise OfficeError(Message("office_newer", folder=path.parent, version=version, known=len(MIGRATIONS)))
    return version
