"""An office through the terminal and MCP."""

import asyncio
import logging
import re
import shutil
import subprocess

import pytest
from mcp import Client

from avm import __version__
from avm.office import Member, Models, Office, add, find_appraisals, keep_appraisal, review
from avm_mcp.server import Server
from tests import made_up
from tests.helpers import ROOT, few_trees, script

pytestmark = pytest.mark.slow
DEAR = "AP0003"


def stock(path):
    homes = made_up.listings(30).drop(columns=["url", "date"])
    homes["id"] = [f"AP{number:04}" for number in range(len(homes))]
    homes["year_built"] = 2010
    homes.loc[homes.id == DEAR, "price"] *= 1.6
    homes.assign(price=homes.price.round(-2)).to_csv(path, index=False)
    return str(path)


@pytest.fixture(scope="module", autouse=True)
def quick_fits():
    with few_trees():
        yield


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agency")
    add(Office.create(folder / "office"), stock(folder / "crm.csv"))
    return folder / "office"


@pytest.fixture
def office(built, tmp_path):
    return Office(shutil.copytree(built, tmp_path / "office"))


@pytest.fixture
def server(office):
    return Server(Models(office=office))


def over_mcp(server, ask):
    async def session():
        async with Client(server) as client:
            return await ask(client)

    return asyncio.run(session())


def call(server, name, **arguments):
    return over_mcp(server, lambda client: client.call_tool(name, arguments))


def reviewed(office):
    return next(one for one in review(office).listings if one.id == DEAR)


@pytest.mark.parametrize("words", [["avalia", "o", "ap-3"], ["--id", DEAR]])
def test_a_code_gets_the_reviews_value_and_is_kept(avm, office, words):
    answer, row = avm("appraise", *words, "--office", office.folder, "--json").json, reviewed(office)
    assert answer["estimate"] == pytest.approx(row.estimate)
    assert (answer["listing"]["price"], answer["listing"]["grade"]) == (row.price, row.grade)
    assert not [warning for warning in answer["warnings"] if re.search("this code|este código", warning)]
    (kept,) = find_appraisals(office, DEAR)
    assert (kept.estimate, kept.provenance) == (answer["estimate"], answer["provenance"])


def test_other_words_are_a_what_if_and_a_whole_description_stands_alone(avm, office, monkeypatch):
    monkeypatch.setenv("AVM_OFFICE", str(office.folder))
    plain, renovated = (avm("appraise", text, "--json").json for text in (DEAR, f"{DEAR} reformado"))
    assert renovated["property"] == plain["property"] | {"condition": "renovated"}
    assert avm("appraise", f"{DEAR} por 900 mil", "--json").json["listing"]["price"] == 900_000
    added = avm("appraise", f"{DEAR} com mais uma vaga e academia, sem piscina", "--json").json["property"]
    assert (added["parking"], added["amenities"]) == (plain["property"]["parking"] + 1, ["gym"])
    rent = avm("appraise", DEAR, "--operation", "rent", "--json").json
    assert rent["operation"] == "rent" and "listing" not in rent
    other = avm("appraise", "apto 70 m² Moema", "--id", DEAR, "--json").json
    assert other["property"]["neighborhood"] == "Moema" and "listing" not in other


def test_a_stored_year_built_gives_the_age_until_the_words_give_another(avm, office):
    def home(words):
        return avm("appraise", f"{DEAR} {words}", "--office", office.folder, "--json").json["property"]

    plain, older, aged = home(""), home("se fosse 5 anos mais velho"), home("com 30 anos de construção")
    assert (plain["year_built"], older["year_built"], older["age"]) == (2010, 2005, plain["age"] + 5)
    assert (aged["year_built"], aged["age"]) == (None, 30)


def test_an_unknown_code_or_two_codes_get_no_number(avm, office):
    assert "AP9999" in avm("appraise", "AP9999", "--office", office.folder).refusal
    assert "AP0003, AP0004" in avm("appraise", "AP0003 e AP0004", "--office", office.folder).refusal
    assert not find_appraisals(office)


def test_every_command_with_a_model_takes_an_office():
    from typer.main import get_command

    from avm.cli import app

    commands = get_command(app).commands
    for name, command in (commands | commands["market"].commands).items():
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert "--office" in flags or "--model" not in flags, name


def test_mcp_finds_a_code_in_both_tools(office, server):
    row = reviewed(office)
    value = call(server, "appraise", description=f"avalia o {DEAR}").structured_content
    assert value["estimate"] == pytest.approx(row.estimate) and value["listing"]["grade"] == row.grade
    assert value["own_data"]
    for given in ({"id": DEAR}, {"page_text": DEAR}):
        scored = call(server, "score_listing", **given).structured_content
        assert scored["difference_percent"] == pytest.approx(row.difference_percent)
    assert [kept.code for kept in find_appraisals(office)] == [DEAR]


def test_the_mcp_card_of_a_code_keeps_its_value_when_no_fact_is_changed(server):
    def view(arguments):
        return asyncio.run(server.call_tool("appraise", arguments)).meta["avm-brasil/view"]

    first = view({"id": DEAR})
    second = view(first["again"])
    assert (second["value"], second["verdict"]) == (first["value"], first["verdict"])


def test_mcp_pages_the_review_and_gives_the_status(server):
    page = call(server, "query_office", question="review", limit=3).structured_content
    assert (page["total"], len(page["listings"]), page["listings"][0]["id"]) == (30, 3, DEAR)
    last = call(server, "query_office", question="review", lowest_first=True, offset=29).structured_content
    assert [one["id"] for one in last["listings"]] == [DEAR]
    status = call(server, "query_office", question="status").structured_content["status"]
    assert status["sources"][0]["listings"] == 30


def test_mcps_text_has_the_page_that_was_asked_for(office, server, starter):
    page = call(server, "query_office", question="review", lowest_first=True, offset=12, limit=15)
    rows = re.findall(r"(?m)^  (\d+)\. (\w+)", page.content[0].text)
    assert rows == [(str(n), one["id"]) for n, one in enumerate(page.structured_content["listings"], 13)]
    assert "Rows 13 to 27 of 30" in page.content[0].text
    assert "ends at row 30" in call(server, "query_office", question="review", offset=30).content[0].text
    for place in ("Moema", "Botafogo"):
        keep_appraisal(Member(office), starter.appraise(f"apto 70 m² {place}"))
    older = call(server, "query_office", question="history", offset=1)
    assert "Rows 2 to 2 of 2" in older.content[0].text
    assert older.structured_content["appraisals"][0]["facts"]["neighborhood"] in older.content[0].text


def test_mcp_shows_nothing_asked_in_private(office, server, starter):
    keep_appraisal(Member(office, "U1", is_private=True), starter.appraise("apto 70 m² Moema"))
    keep_appraisal(Member(office, "U1"), starter.appraise("apto 70 m² Botafogo"))
    answer = call(server, "query_office", question="history")
    assert answer.structured_content["total"] == 1
    assert "Botafogo" in answer.content[0].text and "Moema" not in answer.model_dump_json()


def test_only_an_office_lists_its_tool(server, starter):
    with_office, without = (
        {tool.name: tool.annotations.read_only_hint for tool in over_mcp(one, Client.list_tools).tools}
        for one in (server, Server(starter))
    )
    assert with_office == without | {"query_office": True}


def test_mcp_takes_up_a_new_source_with_no_restart_and_asks_of_a_shared_code(office, server, tmp_path):
    before = call(server, "appraise", id="AP0004").structured_content
    other = made_up.listings(30, seed=5).drop(columns=["url", "date"])
    other = other.assign(id=[DEAR, *(f"P{number}" for number in range(29))], price=other.price * 2)
    other.to_csv(tmp_path / "partner.csv", index=False)
    add(office, str(tmp_path / "partner.csv"))
    after = call(server, "appraise", id="AP0004").structured_content
    assert after["estimate"] > 1.1 * before["estimate"]
    assert after["provenance"]["model_sha256"] != before["provenance"]["model_sha256"]
    _, second = call(server, "appraise", id=DEAR).structured_content["candidates"]
    assert call(server, "appraise", id=second).structured_content["listing"]["price"] == other.price[0]


def test_mcp_logs_one_line_a_request_with_none_of_its_words(server, caplog):
    caplog.set_level(logging.INFO, "avm")
    for text in ("apto 70 m² Moema", "flat in Moema, 80 or 120 sqm", "Moema"):
        call(server, "appraise", description=text)
    call(server, "Moema")
    lines = [re.fullmatch(r"(.*) \d+ ms", record.message)[1] for record in caplog.records]
    assert lines == ["appraise ok", "appraise question", "appraise refused", "unknown_tool refused"]


def test_the_real_server_logs_its_start_on_one_line(office):
    run = subprocess.run([script("avm-mcp"), "--office", office.folder], input=b"", capture_output=True)
    (line,) = run.stderr.decode().splitlines()
    assert f"avm-mcp {__version__} starting: stdio" in line and not run.stdout


def test_avm_tells_its_version_and_its_help_says_so(avm):
    assert avm("--version").out == f"avm {__version__}\n"
    assert "--version" in avm("--help").out


@pytest.mark.parametrize("program", ["avm-mcp", "avm-slack"])
def test_each_server_tells_its_version(program):
    assert subprocess.check_output([script(program), "--version"], text=True) == f"{program} {__version__}\n"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_the_manuals_units_are_valid(tmp_path):
    page = (ROOT / "docs/office.md").read_text("utf-8")
    units = re.findall(r"```ini\n# (\S+)\n(.*?)```", page, re.DOTALL)
    for name, unit in units:
        (tmp_path / name).write_text(re.sub(r"/opt/avm/bin/(\S+)", lambda m: str(script(m[1])), unit))
    run = subprocess.run(["systemd-analyze", "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert len(units) == 4 and run.returncode == 0 and "avm-" not in run.stderr, run.stderr
