"""An office: a folder with one database and the current model."""

import os
import sqlite3
from contextlib import AbstractContextManager, suppress
from datetime import date, datetime
from pathlib import Path

from avm.base import files
from avm.base.errors import OfficeError
from avm.base.message import Message
from avm.office import database

OWNER_ONLY = 0o600
_DATABASE = "office.db"


class Office:
    """It holds no connection, so threads may share it."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).expanduser()
        self.database_path = self.folder / _DATABASE
        self.model_path = self.folder / "model.avm"
        try:
            exists = self.database_path.is_file()
        except OSError as error:
            raise OfficeError(Message("office_closed", folder=self.folder)) from error
        if not exists:
            raise OfficeError(Message("office_missing", folder=self.folder))
        database.migrate(self.database_path)
        self.take_up_staged_model()

    @classmethod
    def create(cls, folder: Path | str) -> "Office":
        """Opens the office that is there, or else makes one."""
        folder = Path(folder).expanduser()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not any(folder.iterdir()):  # a folder with other files may be shared on purpose
                folder.chmod(0o700)
            if not (folder / _DATABASE).exists():
                (folder / _DATABASE).touch(OWNER_ONLY)
        except OSError as error:
            raise files.cannot_write(folder, error) from error
        return cls(folder)

    @classmethod
    def named(cls, folder: Path | str | None = None) -> "Office | None":
        """That folder's, or else `AVM_OFFICE`'s, or else none."""
        folder = folder or os.environ.get("AVM_OFFICE")
        return cls(folder) if folder else None

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return database.transaction(self.database_path, is_write=False)

    def writing(self, is_patient: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """One transaction. Other writers wait for it, so keep it short."""
        return database.transaction(self.database_path, is_write=True, is_patient=is_patient)

    def staged_model_path(self, sha256: str | None) -> Path:
        return self.folder / f".staged-{sha256}.avm"

    def take_up_staged_model(self) -> None:
        """The last step of an update, after its commit. If it was killed first, the next opening takes it."""
        with self.reading() as connection:
            last = connection.execute("SELECT model_sha256 FROM updates ORDER BY id DESC LIMIT 1").fetchone()
        if last and (staged := self.staged_model_path(last["model_sha256"])).exists():
            with suppress(FileNotFoundError):  # another program has just done so
                staged.replace(self.model_path)

    def today(self) -> date:
        """The office's one clock."""
        return date.today()

    def now(self) -> datetime:
        return datetime.combine(self.today(), datetime.now().time().replace(microsecond=0))
