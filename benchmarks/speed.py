"""The product beside the forest baseline on bench/brasilia, in one run: python -m benchmarks.speed

Also a refined model beside the starter, in CPU time. Give `forest` or `refined` for one part alone.
"""

import asyncio
import compileall
import os
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import joblib
import pandas as pd
from mcp import Client, StdioServerParameters

from avm import Appraiser, Property
from avm.studies.forest import jackknife_sd
from benchmarks.common import BENCH, cleaned, forest_data, run, seconds, show
from tests.helpers import HOME, ROOT, script

EMPTY_SERVER = """
from mcp.server import MCPServer
server = MCPServer("empty")
server.tool(name="appraise")(lambda description: "none")
server.run()
"""
HOMES = 100_000
OWN_ROWS = 1_000


def first_answer(*command):
    async def session():
        start = asyncio.get_running_loop().time()
        async with Client(StdioServerParameters(command=command[0], args=list(command[1:]))) as client:
            assert not (await client.call_tool("appraise", {"description": HOME})).is_error
            return asyncio.get_running_loop().time() - start

    return min(asyncio.run(session()) for _ in range(7))


def warm_appraisal(appraiser, table):
    homes = iter([Property(**facts) for facts in table.dropna().head(301).to_dict("records")])
    appraiser.appraise(next(homes))
    return seconds(lambda: appraiser.appraise(next(homes)), 300)


def beside_the_forest(folder):
    training, model = BENCH / "brasilia/train.csv", folder / "model"
    forest, features, target = forest_data(cleaned(training))
    fit = seconds(lambda: forest.fit(features, target))
    yield (
        "avm train / the forest's fit",
        run(script("avm"), "train", training, "--alone", "--output", model)[0],
        fit,
        "s",
    )

    joblib.dump(forest, folder / "forest")
    yield (
        "Model file / the saved forest",
        model.stat().st_size / 1e6,
        (folder / "forest").stat().st_size / 1e6,
        "MB",
    )

    test = pd.read_csv(BENCH / "brasilia/test.csv").drop(columns="price")
    central = test[test["neighborhood"].str.lower().isin(["asa sul", "asa norte", "norte", "sul"])]
    forest.set_params(n_jobs=1)  # for one home, threads only slow it down
    plain = seconds(lambda: forest.predict(features[:1]), 20)
    with_range = plain + seconds(lambda: jackknife_sd(forest, features.shape, features[:1], 0), 5)
    forest.set_params(n_jobs=-1)
    for name, warm in (
        ("One warm appraisal", warm_appraisal(Appraiser(model), test)),
        ("The starter's, rent included", warm_appraisal(Appraiser(), central)),
    ):
        yield f"{name} / the forest's predict", 1e3 * warm, 1e3 * plain, "ms"
        yield f"{name} / forest + forestci", 1e3 * warm, 1e3 * with_range, "ms"

    many = test.sample(HOMES, replace=True, random_state=0)
    many.assign(area_m2=many["area_m2"] + [i % 100 / 100 for i in range(HOMES)]).to_csv(
        folder / "many.csv", index=False
    )
    batch = run(
        script("avm"), "batch", folder / "many.csv", "--output", folder / "out.csv", "--model", model
    )[0]
    table = pd.DataFrame(features).sample(HOMES, replace=True, random_state=0).to_numpy()
    yield f"avm batch of {HOMES:,} / the forest's predict", batch, seconds(lambda: forest.predict(table)), "s"

    importing = min(run(sys.executable, "-c", "import pandas, sklearn.ensemble")[0] for _ in range(7))
    for how, home in (("", HOME), (" by CEP", "apto 70 m², CEP 04524-001")):
        cold = min(run(script("avm"), "appraise", home)[0] for _ in range(7))
        yield f"Cold avm appraise{how} / importing pandas and scikit-learn", cold, importing, "s"
    servers = first_answer(script("avm-mcp")), first_answer(sys.executable, "-c", EMPTY_SERVER)
    yield "avm-mcp to its first answer / an empty server", *servers, "s"


def cpu_of(*arguments):
    """Seconds of CPU and peak MB, of one `avm` command."""
    before = os.times()
    _, megabytes = run(script("avm"), *arguments)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system,
        megabytes,
    )


def warm_cpu(appraiser, homes):
    appraiser.appraise(homes[0], city_wide=True)
    start = time.process_time()
    for home in homes:
        appraiser.appraise(home, city_wide=True)
    return (time.process_time() - start) / len(homes)


def beside_the_starter(folder):
    table, model = folder / "own.csv", folder / "refined"
    # One city's rows make one panel, which is the slowest to solve.
    pd.read_csv(BENCH / "goiania/train.csv").sample(OWN_ROWS, random_state=0).to_csv(table, index=False)
    refining = cpu_of("train", table, "--output", model)
    alone = cpu_of("train", table, "--alone", "--output", folder / "alone")
    yield f"Refining with {OWN_ROWS:,} rows / training on them alone", refining[0], alone[0], "s"
    yield "The same, in peak memory", refining[1], alone[1], "MB"

    test = pd.read_csv(BENCH / "goiania/test.csv").drop(columns="price").dropna()
    flats = test[
        test["area_m2"].between(40, 200) & test["neighborhood"].isin(["Setor Bueno", "Setor Marista"])
    ]
    homes, appraisers = (
        [Property(**facts) for facts in flats.to_dict("records")],
        (Appraiser(model), Appraiser()),
    )
    assert appraisers[0].appraise(homes[0]).own_data
    warm = (1e3 * min(warm_cpu(one, homes) for _ in range(5)) for one in appraisers)
    yield "One warm appraisal, refined / the starter's", *warm, "ms"
    home = "apto 3 quartos 98 m², Setor Bueno, Goiânia"
    cold = (min(cpu_of("appraise", home, *which)[0] for _ in range(5)) for which in (("--model", model), ()))
    yield "Cold avm appraise, refined / the starter's", *cold, "s"


if __name__ == "__main__":
    # As pip leaves an installed package; otherwise every start would be timed compiling, on both sides.
    for folder in (sysconfig.get_path("purelib"), *(ROOT / name for name in ("avm", "tools", "models"))):
        compileall.compile_dir(folder, quiet=2, workers=0)
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            [
                name,
                f"{ours:.2f} {unit}",
                f"{base:.2f} {unit}",
                f"{ours / base:.2f}×" if ours * 2 > base else f"1/{base / ours:.1f}",
            ]
            # A child's peak memory starts at this process's, so the forest must come after it is measured.
            for part, measurements in (("refined", beside_the_starter), ("forest", beside_the_forest))
            if part in sys.argv[1:] or not sys.argv[1:]
            for name, ours, base, unit in measurements(Path(folder))
        ]
    show("Product / baseline|Product|Baseline|Ratio", rows)
