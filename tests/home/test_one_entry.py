"""A copy of the package gets one more number, grade and amenity, an entry each. Every door must know them."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from mcp import Client, StdioServerParameters

from tests import made_up
from tests.helpers import FIXTURES, ROOT, script
from tests.slack.loopback import Slack

pytestmark = pytest.mark.slow

FACT = """
    "fireplaces": Fact(
        ("fireplaces", "lareiras"),
        help="Those that burn wood",
        bounds=(0, 5),
        whole=True,
        in_tables=InTables(("fireplace", "lareira")),
        in_text=InText("lareira(s), fireplace(s)"),
        trend="rising",
        has_usual=True,
        phrase=("{n:n} fireplaces", "{n:n} lareiras"),
        phrase_for_one=("1 fireplace", "1 lareira"),
        asked_as=("the number of fireplaces", "o número de lareiras"),
        ask_order=1,
    ),
    "noise": Fact(
        ("noise", "barulho"),
        help="From the street",
        grades={"quiet": ("quiet", "silencioso"), "loud": ("loud", "barulhento")},
    ),
"""
NOISE = {"sale": [{"fact": "noise", "curve": [[0, 0.1], [1, -0.2]], "counts": {"loud": 321}}], "rent": []}
AMENITY = """
    "cellar": Amenity("wine cellar", "adega", r"adegas?|(?:wine )?cellar"),
"""
WORTH = 1.2  # each fireplace, and the cellar
HOME = "apto 80 m² Cambuí, Campinas"


def add_entry(path, table, entry):
    source = path.read_text("utf-8")
    end = source.index("\n}\n", source.index(f"\n{table} = {{"))
    path.write_text(source[:end] + entry + source[end:], "utf-8")


class Copy:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {"PYTHONPATH": str(folder), "AVM_MODEL": str(folder / "own.avm")}

    def run(self, *command):
        environment = os.environ | self.environment
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def avm(self, *arguments):
        return self.run(script("avm"), *arguments)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(ROOT / "avm", folder / "avm")
    shutil.copytree(ROOT / "models/avm_models", folder / "avm_models")
    (folder / "avm_models/effects/noise.json").write_text(json.dumps(NOISE), "utf-8")
    add_entry(folder / "avm/home/facts.py", "FACTS", FACT)
    add_entry(folder / "avm/base/amenities.py", "AMENITIES", AMENITY)

    rows, rng = made_up.listings(600), np.random.default_rng(1)
    fireplaces, cellar = rng.integers(3, size=len(rows)), rng.integers(2, size=len(rows))
    rows["price"] *= WORTH ** (fireplaces + cellar)
    rows["Nº de lareiras"], rows["Tem adega"] = fireplaces, np.where(cellar, "sim", "não")
    rows.round().to_csv(folder / "listings.csv", index=False)
    copy = Copy(folder)
    copy.avm("train", "listings.csv", "--alone", "--output", "own.avm")
    return copy


@pytest.fixture(scope="module")
def by_flag(copy):
    return json.loads(copy.avm("appraise", HOME, "--fireplaces", "2", "--json"))


def test_a_trained_model_names_the_fact_as_a_driver(by_flag):
    (driver,) = (driver for driver in by_flag["drivers"] if driver["name"] == "fireplaces")
    assert "2 lareiras" in driver["label"] and "(1 lareira)" in driver["label"]
    assert by_flag["estimate"] / (by_flag["estimate"] - driver["amount"]) == pytest.approx(WORTH, rel=0.1)


def test_a_grade_has_one_value_by_flag_and_by_column_and_is_a_driver_and_in_the_card(copy):
    loud = json.loads(copy.avm("appraise", HOME, "--noise", "barulhento", "--json"))
    (driver,) = (driver for driver in loud["drivers"] if driver["name"] == "noise")
    assert loud["property"]["noise"] == "loud" and "barulhento" in driver["label"]
    assert np.log(loud["estimate"] / (loud["estimate"] - driver["amount"])) == pytest.approx(-0.2, abs=0.03)

    homes = "Tipo;Cidade;Bairro;Área útil;Barulho\napto;Campinas;Cambuí;80;Barulhento\n"
    (copy.folder / "loud.csv").write_text(homes, "utf-8")
    copy.avm("batch", "loud.csv", "--output", "loud.xlsx")
    (estimate,) = pd.read_excel(copy.folder / "loud.xlsx", engine="calamine")["estimate"]
    assert estimate == pytest.approx(loud["estimate"], rel=0.01)
    (line,) = (line for line in copy.avm("card").splitlines() if line.startswith("| loud"))
    assert "−18" in line


def test_text_and_python_give_the_flags_value(copy, by_flag):
    program = f"""
from avm import Appraiser
value = Appraiser("own.avm").appraise
print(value({HOME!r}, fireplaces=2).estimate)
for words in ("duas lareiras", "Lareiras: 2", "2 fireplaces", "2 lareiras e adega"):
    print(value({HOME!r} + ", " + words).estimate)
"""
    *same, with_cellar = map(float, copy.run(sys.executable, "-c", program).split())
    assert same == pytest.approx([by_flag["estimate"]] * 4)
    assert with_cellar / by_flag["estimate"] == pytest.approx(WORTH, rel=0.1)


def test_an_answer_asks_for_the_fact_and_names_the_amenity(copy):
    card = copy.avm("appraise", HOME, "--amenities", "adega", "--age", "20", "--lang", "en")
    assert "give the number of fireplaces" in card and "wine cellar" in card


def test_a_tables_column_gives_the_flags_value(copy, by_flag):
    homes = "Tipo;Cidade;Bairro;Área útil;Qtd. lareiras\napto;Campinas;Cambuí;80;2\n"
    (copy.folder / "homes.csv").write_text(homes, "utf-8")
    copy.avm("batch", "homes.csv", "--output", "valued.xlsx")
    (estimate,) = pd.read_excel(copy.folder / "valued.xlsx", engine="calamine")["estimate"]
    assert estimate == pytest.approx(by_flag["estimate"], rel=0.01)


def test_a_new_collected_table_has_the_column_and_an_older_one_gains_it(copy):
    (copy.folder / "ad.txt").write_text(f"Vendo {HOME}, 2 lareiras, R$ 900.000", "utf-8")
    shutil.copy(FIXTURES / "collected-1.csv", copy.folder / "old.csv")
    for table in ("new.csv", "old.csv"):
        copy.avm("collect", "ad.txt", "--output", table)
    assert pd.read_csv(copy.folder / "new.csv")["fireplaces"].tolist() == [2]
    old = pd.read_csv(copy.folder / "old.csv")
    assert set(old) >= {*pd.read_csv(FIXTURES / "collected-1.csv"), "fireplaces"}
    assert old.iloc[-1][["price", "area_m2"]].tolist() == [900_000, 80]


def test_an_mcp_client_sees_the_argument_and_gets_the_flags_value(copy, by_flag):
    async def session():
        async with Client(StdioServerParameters(command=script("avm-mcp"), env=copy.environment)) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            result = await client.call_tool("appraise", {"description": HOME, "fireplaces": 2})
            return tools["appraise"].input_schema["properties"], result.structured_content

    arguments, value = asyncio.run(session())
    assert arguments["fireplaces"] == {"type": "integer", "description": "Those that burn wood"}
    assert arguments["noise"]["enum"] == ["quiet", "loud"]
    assert "cellar" in arguments["amenities"]["description"]
    assert value["property"]["fireplaces"] == 2
    assert value["estimate"] == pytest.approx(by_flag["estimate"], rel=0.01)


def test_the_slack_form_takes_the_fact_and_checks_its_bounds(copy):
    with closing(Slack()) as slack, slack.running_bot(copy.folder / "log", **copy.environment):
        slack.command("/appraise")
        view = slack.next("views.open").body["view"]
        home = {"place": "Cambuí, Campinas - SP", "area_m2": "80"}
        assert "fireplaces" in [block["block_id"] for block in view["blocks"]]
        assert list(slack.submit(view, **home, fireplaces="9")["errors"]) == ["fireplaces"]
        assert slack.submit(view, **home, fireplaces="2", noise="loud") == {}
        answer = slack.next("respond").body["text"]
        assert "2 lareiras" in answer and "barulhento" in answer
