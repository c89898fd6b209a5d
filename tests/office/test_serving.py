import logging
import shutil
import zipfile
from pathlib import Path

import pytest

from avm import ModelFileError
from avm.model import file
from avm.model.model import Model
from avm.office import Models, Office

FIXTURES = Path(__file__).parent.parent / "fixtures"
OLD, NEW = FIXTURES / "format-2-private.avm", FIXTURES / "format-2-rents.avm"


def digest(path):
    return file.load(path).sha256


def cut_short(path):
    path.write_bytes(NEW.read_bytes()[:-500])


def without_a_market(path):
    """Its checksum is right, and it opens: only a request in that market would find the fault."""
    members = file.load(NEW).members
    file.save(Model({name: members[name] for name in members if "/market0/" not in name}), path)
    assert zipfile.is_zipfile(path)


@pytest.fixture
def served(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "my.avm"))


def test_a_new_file_is_taken_up_once(served):
    models = Models(served)
    assert models.current() is models.current() is models.public()
    shutil.copy(NEW, served)
    assert models.current() is models.current()
    assert models.current().model.sha256 == digest(NEW)


@pytest.mark.parametrize("damage", [cut_short, without_a_market, Path.unlink])
def test_a_damaged_file_keeps_the_old_model_and_is_logged_once(served, damage, caplog):
    models = Models(served)
    old = models.current()
    damage(served)
    assert [models.current() for _ in range(3)] == [old] * 3
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    shutil.copy(NEW, served)
    assert models.current().model.sha256 == digest(NEW)


def test_a_damaged_file_stops_the_start(served):
    cut_short(served)
    with pytest.raises(ModelFileError):
        Models(served)


def test_an_offices_model_comes_and_goes_and_guests_never_get_it(tmp_path, starter):
    office = Office.create(tmp_path / "office")
    models = Models(office=office)
    shutil.copy(NEW, office.model_path)
    assert models.current().model.sha256 == digest(NEW)
    assert models.public().model.sha256 == starter.model.sha256
    office.model_path.unlink()
    assert models.current().model.sha256 == starter.model.sha256


def test_a_named_model_beats_the_offices_which_beats_the_environments(tmp_path, monkeypatch):
    office = Office.create(tmp_path / "office")
    shutil.copy(NEW, office.model_path)
    monkeypatch.setenv("AVM_MODEL", str(OLD))
    assert Models(office=office).current().model.sha256 == digest(NEW)
    assert Models(OLD, office=office).current().model.sha256 == digest(OLD)
