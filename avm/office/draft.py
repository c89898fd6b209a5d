"""A change to an office is made on a copy in memory, and published with its model in one step.

Reading and fitting take long, and the servers go on writing appraisals meanwhile.
"""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from avm.base import files
from avm.base.errors import InputError, OfficeError
from avm.base.message import Message
from avm.model import file
from avm.model.model import Model
from avm.office import changes, fitting, records
from avm.office.changes import HomeChange, SourceChange, Update
from avm.office.findings import findings_of
from avm.office.identity import Key
from avm.office.office import OWNER_ONLY, Office
from avm.office.records import OfficeHome
from avm.office.sources import Offer

LOCK_SECONDS = 600
# Only a draft changes these, under the lock. Each comes after those that it refers to.
_TABLES = ("sources", "homes", "prices", "forgotten", "price_index")


@contextmanager
def locked(office: Office) -> Iterator[None]:
    """The system frees the lock of a program that is killed. What that one left half made goes here."""
    try:
        with FileLock(office.folder / ".update.lock", timeout=LOCK_SECONDS, mode=OWNER_ONLY):
            _tidy(office)
            try:
                yield
            finally:
                _tidy(office)
    except Timeout:
        raise OfficeError(Message("office_busy", folder=office.folder)) from None
    except OSError as error:
        raise files.cannot_write(office.folder, error) from error


def _tidy(office: Office) -> None:
    office.take_up_staged_model()
    for path in office.folder.glob(office.staged_model_path("*").name):
        path.unlink(missing_ok=True)
    for path in office.folder.glob(".work-*"):
        shutil.rmtree(path)


@contextmanager
def drafting(office: Office) -> Iterator["Draft"]:
    with (
        locked(office),
        closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
        TemporaryDirectory(prefix=".work-", dir=office.folder) as work,
    ):
        with office.reading() as connection:
            connection.backup(copy)
        copy.row_factory = sqlite3.Row
        copy.execute("PRAGMA foreign_keys = ON")
        yield Draft(office, copy, Path(work))


class Draft:
    def __init__(self, office: Office, connection: sqlite3.Connection, work: Path) -> None:
        self.office, self.connection, self.work = office, connection, work
        self.today = office.today().isoformat()
        self.before = records.homes(connection)
        self.sources: list[SourceChange] = []
        self.changes: dict[str, list[HomeChange]] = {kind: [] for kind in changes.CHANGE_KINDS}
        self.index_problem: str | None = None

    def homes_of(self, source: str) -> dict[Key, OfficeHome]:
        homes = records.homes(self.connection)
        return {(home.id, home.operation): home for home in homes if home.source == source}

    def put(
        self, source: int, code: str, offer: Offer, old: OfficeHome | None, by: str | None = None
    ) -> None:
        key, facts = (source, code, offer.operation), json.dumps(offer.facts, ensure_ascii=False)
        listed_on = offer.listed_on.isoformat() if offer.listed_on else None
        self.connection.execute(
            "INSERT INTO homes (source, code, operation, basis, status, price, first_seen, last_seen, facts, "
            "recorded_by, listed_on) VALUES (?, ?, ?, ?, 'active', ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (source, code, operation) "
            "DO UPDATE SET basis = excluded.basis, status = 'active', price = excluded.price, "
            "listed_on = coalesce(excluded.listed_on, listed_on), "
            "last_seen = excluded.last_seen, facts = excluded.facts, recorded_by = excluded.recorded_by",
            (*key, offer.basis, offer.price, self.today, self.today, facts, by, listed_on),
        )
        if old is None or old.price != offer.price:
            self.connection.execute(
                "INSERT INTO prices VALUES (?, ?, ?, ?, ?)", (*key, offer.price, self.today)
            )

    def withdraw(self, home: OfficeHome, status: str = "withdrawn") -> None:
        self.connection.execute(
            "UPDATE homes SET status = ? WHERE code = ? AND operation = ? "
            "AND source = (SELECT id FROM sources WHERE name = ?)",
            (status, home.key, home.operation, home.source),
        )

    def index_file(self, content: bytes) -> Path:
        path = self.work / "index"
        path.touch(OWNER_ONLY)
        path.write_bytes(content)
        return path

    def publish(
        self,
        *,
        refit: bool = True,
        is_news: bool = True,
        also: Callable[[sqlite3.Connection], None] | None = None,
    ) -> Update:
        """The commit decides. Before it nothing has changed, and after it the staged model is the office's.

        Only news gets a digest. `also` writes in the same transaction.
        """
        last = changes.last_update(self.connection)
        before, sha256 = (last.error_after, last.model_sha256) if last else (None, None)
        after, findings = before, None
        if refit:
            homes = records.homes(self.connection)
            index = self.connection.execute("SELECT content FROM price_index").fetchone()
            fitted = fitting.fit(homes, self.index_file(index["content"]) if index else None)
            findings = findings_of(self.office, homes, fitted)
            after, sha256 = fitted.error, self._stage(fitted.model)
        update = Update(
            at=self.office.now(),
            sources=tuple(map(self._counted, self.sources)),
            index_problem=self.index_problem,
            error_before=before,
            error_after=after,
            model_sha256=sha256,
            **{kind: tuple(homes) for kind, homes in self.changes.items()},
        )
        with self.office.writing(is_patient=True) as connection:
            self._copy_to(connection)
            if findings:
                findings.keep(connection)
            if also:
                also(connection)
            connection.execute(
                "INSERT INTO updates (at, summary, model_sha256, announced) VALUES (?, ?, ?, ?)",
                (update.at.isoformat(), update.model_dump_json(), sha256, not is_news),
            )
        self.office.take_up_staged_model()
        return update

    def _counted(self, source: SourceChange) -> SourceChange:
        counts = {
            kind: sum(one.source == source.name for one in homes) for kind, homes in self.changes.items()
        }
        return source.model_copy(update=counts)

    def _stage(self, model: Model) -> str:
        path = self.work / "model.avm"
        path.touch(OWNER_ONLY)
        try:
            file.save(model, path, is_quick=True)
        except InputError as error:  # it would name a file that the user never sees
            raise OfficeError(Message("office_disk", folder=self.office.folder)) from error
        sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        path.replace(self.office.staged_model_path(sha256))
        return sha256

    def _copy_to(self, connection: sqlite3.Connection) -> None:
        for table in reversed(_TABLES):
            connection.execute(f"DELETE FROM {table}")
        for table in _TABLES:
            rows = self.connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
            connection.executemany(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows
            )
