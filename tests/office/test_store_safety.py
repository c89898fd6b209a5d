"""Nothing is lost: versions, permissions, kills, full disks and readers."""

import hashlib
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from avm import Appraiser
from avm.base.errors import OfficeError
from avm.office import Office, add, changes, database, records, update
from avm.office.draft import Draft
from tests import made_up

KILLED_UPDATE = """
import os, pathlib, pkgutil, signal, sys
from avm.office import Office, update
from avm.training import refinement

folder, starter, owner, name, calls = sys.argv[1:]
refinement.STARTER = pathlib.Path(starter)
owner, left = pkgutil.resolve_name(owner), int(calls)
step = getattr(owner, name)

def step_then_die(*arguments):
    global left
    result, left = step(*arguments), left - 1
    return result if left else os.kill(os.getpid(), signal.SIGKILL)

setattr(owner, name, step_then_die)
update(Office(folder))
"""


def state(office):
    """The prices, once the model is known to be the one that the database names."""
    with office.reading() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        sha256 = changes.last_update(connection).model_sha256
        prices = {home.price for home in records.homes(connection)}
    assert hashlib.sha256(office.model_path.read_bytes()).hexdigest() == sha256
    return prices


def export(path, price):
    made_up.listings(12).assign(id=[f"AP{n}" for n in range(12)], price=price).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def outdated(tmp_path_factory):
    """Its homes ask R$ 700,000, and its source now says 600,000."""
    folder = tmp_path_factory.mktemp("outdated")
    add(Office.create(folder / "office"), export(folder / "stock.csv", 700_000))
    export(folder / "stock.csv", 600_000)
    return folder / "office"


@pytest.fixture
def office(outdated, tmp_path, small_starter):
    return Office(shutil.copytree(outdated, tmp_path / "office"))


@pytest.mark.parametrize(
    ("owner", "step", "calls", "price"),
    [
        ("os", "fsync", 1, 700_000),  # while the model is written
        ("avm.office.draft:Draft", "_copy_to", 1, 700_000),  # inside the transaction
        ("avm.office.office:Office", "staged_model_path", 5, 600_000),  # committed, the model not yet moved
    ],
)
def test_a_killed_update_leaves_one_whole_state(office, own_model, owner, step, calls, price):
    old_model = office.model_path.read_bytes()
    run = subprocess.run(
        [sys.executable, "-c", KILLED_UPDATE, office.folder, own_model, owner, step, str(calls)], check=False
    )
    assert run.returncode == -signal.SIGKILL
    assert office.model_path.read_bytes() == old_model
    assert not [path for path in (office.folder, *office.folder.rglob("*")) if path.stat().st_mode & 0o077]
    assert state(Office(office.folder)) == {price}
    update(office)
    assert state(office) == {600_000}
    assert {path.name for path in office.folder.iterdir()} <= {"office.db", "model.avm", ".update.lock"}


@pytest.mark.parametrize("step", ["_stage", "_copy_to"])
def test_a_full_disk_leaves_the_last_state(office, step, monkeypatch):
    """The system itself refuses the writes, as it does when a quota is reached."""
    limits, real = resource.getrlimit(resource.RLIMIT_FSIZE), getattr(Draft, step)

    def with_no_room(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(OfficeError, match="disk is full"):
        patch.setattr(Draft, step, with_no_room)
        try:
            update(office)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert state(Office(office.folder)) == {700_000}
    assert len(update(office).repriced) == 12
    assert not list(office.folder.glob(".*-*"))


def test_two_updates_run_while_servers_read_and_write(office):
    seen, written = set(), 0
    with office.reading() as slow_reader, ThreadPoolExecutor() as pool:
        updates = [pool.submit(update, office) for _ in range(2)]
        while not all(one.done() for one in updates):
            with office.reading() as connection:
                seen.add(frozenset(home.price for home in records.homes(connection)))
            with office.writing() as connection:
                written += 1
                connection.execute("INSERT INTO kept (key, value, at) VALUES (?, '', '')", (written,))
            assert Appraiser(office.model_path).appraise("apto 80m2 Cambuí, Campinas").estimate > 0
        assert {home.price for home in records.homes(slow_reader)} == {700_000}
        assert not [path for path in office.folder.iterdir() if path.stat().st_mode & 0o077]
    assert sorted(len(one.result().repriced) for one in updates) == [0, 12]
    assert seen <= {frozenset({700_000}), frozenset({600_000})}
    with office.reading() as connection:
        assert connection.execute("SELECT count(*) FROM kept").fetchone()[0] == written > 0


def test_only_an_update_waits_long_for_another_writer(tmp_path):
    def wait_ms(transaction):
        with transaction as connection:
            return connection.execute("PRAGMA busy_timeout").fetchone()[0]

    office = Office.create(tmp_path)
    assert (wait_ms(office.writing()), wait_ms(office.writing(is_patient=True))) == (2_000, 30_000)


def test_a_migration_is_taken_whole_or_not_at_all(tmp_path, monkeypatch):
    office, known = Office.create(tmp_path), list(database.MIGRATIONS)
    with office.writing() as connection:
        connection.execute("INSERT INTO settings VALUES ('key', 'value')")
    step = ("ALTER TABLE settings ADD COLUMN extra TEXT DEFAULT 'new'",)
    monkeypatch.setattr(database, "MIGRATIONS", [*known, step, ("DROP TABLE none_such",)])
    with pytest.raises(sqlite3.OperationalError):
        Office(tmp_path)
    monkeypatch.setattr(database, "MIGRATIONS", [*known, step])
    with Office(tmp_path).reading() as connection:
        assert tuple(connection.execute("SELECT * FROM settings").fetchone()) == ("key", "value", "new")


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    office = Office.create(tmp_path)
    with closing(sqlite3.connect(office.database_path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    newer = office.database_path.read_bytes()
    for content, told in ((newer, "version 99"), (b"not a database" * 500, "backup")):
        office.database_path.write_bytes(content)
        with pytest.raises(OfficeError, match=told):
            Office.create(tmp_path)
        assert office.database_path.read_bytes() == content
