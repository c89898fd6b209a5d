"""Tables at size, on generated rows: python -m benchmarks.scale [growth] [refining] [spelling] [upload]

growth: time and memory as the rows grow tenfold. Memory is the peak of the command and its workers together.
refining: the same for a model that refines the starter.
spelling: a batch whose neighbourhoods are all misspelt, beside the same batch spelt right.
upload: what a 10 MB table adds to a server's memory.
"""

import os
import random
import string
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

from avm import Appraiser
from benchmarks.common import show
from tests import made_up
from tests.helpers import script

LAYOUTS = {
    "200 neighbourhoods": {f"Jardim {i}": 4_000 + 40 * i for i in range(200)},
    "1 neighbourhood": {"Centro": 6_000},
}


def measure(*arguments):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [script("avm"), *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, round(peak / 2**20)


def growth(folder):
    table, model, results = folder / "homes.csv", folder / "model", []
    for layout, neighborhoods in LAYOUTS.items():
        for rows in (50_000, 500_000):
            made_up.listings(rows, neighborhoods=neighborhoods).to_csv(table, index=False)
            training = measure("train", table, "--alone", "--output", model)
            valuing = measure("batch", table, "--model", model, "--output", folder / "out.csv")
            results.append((layout, f"{rows:,}", *training, *valuing))
    show("Layout|Rows|train, s|MB|batch, s|MB", results)


def refining(folder):
    table, model, results = folder / "homes.csv", folder / "model", []
    for rows in (2_000, 20_000):
        made_up.listings(rows).to_csv(table, index=False)
        training = measure("train", table, "--output", model)
        valuing = measure("batch", table, "--model", model, "--output", folder / "out.csv")
        results.append((f"{rows:,}", *training, *valuing))
    show("Rows|train, s|MB|batch, s|MB", results)


def starter_homes(rows):
    rng = random.Random(0)
    places = [place for place in Appraiser().places.places if place.neighborhood and place.listings >= 50]
    chosen = rng.choices(places, [place.listings for place in places], k=rows)
    homes = pd.DataFrame(place.facts for place in chosen)
    areas = [round(rng.uniform(45, 160), 1) for _ in chosen]
    return homes.assign(
        property_type="apartment", area_m2=areas, bedrooms=[int(area // 40) for area in areas]
    )


def misspelt(name, rng):
    at = rng.randrange(1, len(name))
    return name[:at] + rng.choice(string.ascii_lowercase) + name[at + rng.randrange(2) :]


def spelling(folder):
    homes, rng, results = starter_homes(100_000), random.Random(1), []
    slips = [misspelt(name, rng) for name in homes["neighborhood"]]
    habits = {name: [misspelt(name, rng) for _ in range(5)] for name in homes["neighborhood"].unique()}
    tables = {
        "Right": homes,
        "Five slips a name": homes.assign(
            neighborhood=[rng.choice(habits[n]) for n in homes["neighborhood"]]
        ),
        "A new slip each row": homes.assign(neighborhood=slips),
    }
    for label, table in tables.items():
        table.to_csv(folder / "homes.csv", index=False)
        before = os.times()
        measure("batch", folder / "homes.csv", "--output", folder / "out.csv")
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        results.append((label, f"{table['neighborhood'].nunique():,}", seconds))
    show("100,000 rows|Spellings|CPU, s|Ratio", [(*row, row[2] / results[0][2]) for row in results])


UPLOAD = """
import pathlib, re, sys
from avm import Appraiser
from avm.valuation import value_upload
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) // 1024
appraiser, small, large = Appraiser(), *map(pathlib.Path, sys.argv[1:])
value_upload(appraiser, small.read_bytes(), small.name)
before = peak()
value_upload(appraiser, large.read_bytes(), large.name)
print(before, peak())
"""


def upload(folder):
    results = []
    for suffix, rows in ((".csv", 225_000), (".xlsx", 320_000)):
        homes, paths = starter_homes(rows), [folder / f"{name}{suffix}" for name in ("small", "large")]
        for table, path in zip((homes.head(500), homes), paths, strict=True):
            (table.to_csv if suffix == ".csv" else table.to_excel)(path, index=False)
        peaks = subprocess.check_output([sys.executable, "-c", UPLOAD, *paths], text=True).split()
        results.append((suffix, f"{rows:,}", paths[1].stat().st_size / 2**20, *peaks))
    show("Upload|Rows|MB|Peak MB after 500 rows|After all", results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (growth, refining, spelling, upload):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(folder))
