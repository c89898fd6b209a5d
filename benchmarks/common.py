"""What the benchmarks share: the data, the forest baseline, and ways to time and to print."""

import os
import statistics
import subprocess
import time

import numpy as np
import pandas as pd

from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.studies.forest import encoder, forest, plain_features
from avm.views.study_cards import table_lines
from tests.helpers import ROOT

BENCH = ROOT.parent / "shared/data/bench"
SETS = ("brasilia", "goias", "goiania", "sao_paulo", "recife", "rio")


def cleaned(path):
    return clean([listings_of(read_table(path, Hints()))])[0]


def forest_data(rows: pd.DataFrame):
    """An unfitted 1,000-tree forest, its features and its target."""
    return forest(0, n_jobs=-1), encoder().fit_transform(plain_features(rows)), np.log(rows["price"])


def seconds(job, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command):
    """Seconds, and the peak resident MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def show(header, rows):
    cells = [[f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    print(*table_lines([header.split("|"), *cells]), "", sep="\n", flush=True)
