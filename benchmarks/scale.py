"""Time and memory as the rows grow tenfold, on generated listings: python -m benchmarks.scale

Memory is the peak of the command and its workers together, as Linux reports it.
"""

import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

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


def measurements(folder):
    table, model = folder / "homes.csv", folder / "model"
    for layout, neighborhoods in LAYOUTS.items():
        for rows in (50_000, 500_000):
            made_up.listings(rows, neighborhoods=neighborhoods).to_csv(table, index=False)
            training = measure("train", table, "--output", model)
            yield (
                layout,
                f"{rows:,}",
                *training,
                *measure("batch", table, "--model", model, "--output", folder / "out.csv"),
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        show("Layout|Rows|train, s|MB|batch, s|MB", list(measurements(Path(folder))))
