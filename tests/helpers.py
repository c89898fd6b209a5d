import socket
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

from avm.data.cleaning import clean, listings_of
from avm.data.sheets import Sheet
from avm.data.table import Hints, interpret, read_table
from avm.model import file
from avm.training.fit import Recipe, fit_model
from avm.valuation.batch import UNREAD, Job, value_table

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests/fixtures"
SHORT_STAGES = 2  # of boosting, under `few_trees`
HOME = "apto 3 quartos 2 vagas 98m2 Águas Claras"


def script(name):
    return str(Path(sys.executable).with_name(name))


@contextmanager
def few_trees():
    """A quarter of the trees and few steps for the vote, for a model that need not be accurate."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("avm.training.pricer.STAGES", SHORT_STAGES)
        patch.setattr("avm.training.vote.STEPS", 10)
        yield


def train_on(path, output, **recipe):
    rows, _ = clean([listings_of(read_table(path, Hints()))])
    file.save(fit_model(rows, Recipe(**recipe)), output)
    return output


def value(appraiser, homes, level=0.8, city_wide=True):
    """`avm batch` on a DataFrame."""
    cells = homes.astype(object).where(homes.notna(), "").set_axis(range(homes.shape[1]), axis=1)
    table = interpret(Sheet("homes", list(homes.columns), cells), Hints(), UNREAD)
    return pd.concat(value_table(appraiser, Job(table, level, city_wide=city_wide)))


def held(values, price):
    return 100 * ((values["low"] <= price) & (price <= values["high"])).mean()


def median_error(values, price):
    return 100 * (values["estimate"] / price - 1).abs().fillna(1).median()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
