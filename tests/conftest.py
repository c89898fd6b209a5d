import gc
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from joblib import cpu_count

from avm import Appraiser
from avm.cli import main
from tests import made_up
from tests.helpers import ROOT, few_trees, train_on
from tests.portal import Portal

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")
gc.set_threshold(300_000)  # as `avm` does: what imports and models make is no garbage
for name in (
    "AVM_MODEL",
    "AVM_INDEX",
    "AVM_OFFICE",
    "AVM_AGENCY",
    "AVM_CRECI",
    "AVM_LOGO",
    "AVM_ALLOW_HOSTS",
    "AVM_LINK_HOSTS",
    "AVM_MCP_TOKEN",
    "AVM_LLM_URL",
    "AVM_LLM_MODEL",
    "AVM_LLM_KEY",
    "PYTHONDONTWRITEBYTECODE",  # or every command that a test starts would compile the project again
):
    os.environ.pop(name, None)

MOST_WORKERS = 4
POOL_SIZES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
# A test that needs real data, a training or the Slack bot's process is slow with no mark.
SLOW_FIXTURES = {"shared", "own_model", "workspace", "no_bot_yet"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="no slow tests, and fewer examples of each property"
    )


def pytest_configure(config):
    if config.getoption("quick"):
        settings.load_profile("quick")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(test):
    return test.get_closest_marker("slow") or SLOW_FIXTURES.intersection(test.fixturenames)


def pytest_xdist_auto_num_workers(config):
    """Named files and folders run in this process, which starts sooner."""
    if config.args_source == pytest.Config.ArgsSource.ARGS:
        return 0
    return min(cpu_count(), MOST_WORKERS)


def pytest_xdist_setupnodes():
    """The workers fill the cores, so none of them has a pool of its own."""
    os.environ.update(dict.fromkeys(POOL_SIZES, "1"))


@pytest.fixture(scope="session", autouse=True)
def no_reports_in_the_users_documents(tmp_path_factory):
    os.environ["AVM_REPORTS"] = str(tmp_path_factory.mktemp("reports"))


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs the real listings and pages in ../shared"
        )
    return folder


@pytest.fixture(scope="session")
def starter():
    return Appraiser()


@pytest.fixture(scope="session")
def own_csv(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "campinas.csv"
    made_up.listings(600).to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def own_model(own_csv, tmp_path_factory, worker_id):
    """The first worker that needs it trains it for all."""
    folder = tmp_path_factory.getbasetemp()
    path = (folder if worker_id == "master" else folder.parent) / "campinas.avm"
    with FileLock(path.with_suffix(".lock")):
        return path if path.exists() else train_on(own_csv, path)


@pytest.fixture(scope="session")
def own(own_model):
    return Appraiser(own_model)


@pytest.fixture
def small_starter(own_model, monkeypatch):
    """Refining starts from the model of Campinas, which loads and saves far sooner than the country's."""
    monkeypatch.setattr("avm.training.refinement.STARTER", own_model)


@pytest.fixture
def short_training():
    with few_trees():
        yield


@pytest.fixture
def portal(monkeypatch):
    with Portal() as server:
        monkeypatch.setenv("AVM_ALLOW_HOSTS", server.host)
        yield server


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert (self.code, self.out) == (2, "")
        return self.err


@pytest.fixture
def avm(capsys, monkeypatch):
    """Runs the real entry point in this process."""

    def run(*arguments: str | Path):
        monkeypatch.setattr(sys, "argv", ["avm", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run
