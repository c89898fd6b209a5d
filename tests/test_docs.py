"""The docs' commands run, and what they show is what the product prints."""

import asyncio
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import pytest
from mcp import Client
from typer.main import get_command

from avm.cli import app
from avm_mcp.server import Server
from tests import made_up
from tests.helpers import ROOT

PATHS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
PAGES = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in PATHS}
PLAIN_COMMAND = re.compile(r'avm( [\w.,-]+| "[^"$`\\!]*")+')


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)\n *```", PAGES[page], re.DOTALL)


def pages_with(kind):
    return sorted(page for page in PAGES if blocks(page, kind))


def in_a_shell(command):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8")
    return run.returncode, run.stdout, run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("console"))
def test_console_blocks_print_what_they_show(avm, page, tmp_path, monkeypatch, short_training):
    """The README's commands start cold, as does any that needs a shell. The rest run in this process."""
    monkeypatch.chdir(tmp_path)
    made_up.listings(300).to_csv("listings.csv", index=False)
    made_up.listings(40, seed=1).to_csv("homes.csv", index=False)
    _, *steps = re.split(r"(?m)^\$ ", "\n".join(blocks(page, "console")))
    assert steps
    for step in steps:
        command, _, shown = step.partition("\n")
        if page != "README.md" and PLAIN_COMMAND.fullmatch(command):
            code, out, err = astuple(avm(*shlex.split(command)[1:]))
        else:
            code, out, err = in_a_shell(command)
        assert code == 0, (command, err)
        start, cut_short, _ = shown.strip().partition("…")
        assert out.startswith(start) if cut_short or not start else out.strip() == start


def test_commands_too_slow_or_too_public_to_run_have_real_options():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line) for line in lines if line.startswith("avm ")]
    assert len(commands) > 3
    for _, *arguments in commands:
        command = get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[arguments.pop(0)]
        assert command.make_context(command.name, arguments).params


@pytest.mark.slow
def test_the_python_examples_run(capsys, tmp_path, monkeypatch, small_starter, short_training):
    monkeypatch.chdir(tmp_path)
    made_up.listings(80, seed=2).to_csv("listings.csv", index=False)
    made_up.listings(20, seed=1).to_csv("homes.csv", index=False)
    exec("\n".join(blocks("docs/python.md", "python")), names := {})
    first, *_, error = capsys.readouterr().out.splitlines()
    low, estimate, high = map(float, first.split())
    assert low < estimate < high and 0 < float(error) < 20
    assert names["values"]["estimate"].count() == 20


def test_the_mcp_exchange_is_real(starter):
    *_, call = map(json.loads, blocks("docs/mcp.md", "json"))

    async def answer():
        async with Client(Server(starter)) as client:
            return await client.call_tool(**call)

    assert [asyncio.run(answer()).content[0].text] == blocks("docs/mcp.md", "text")


def test_the_model_card_is_the_starters(avm):
    assert avm("card").out == PAGES["docs/model-card.md"]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        text = ((ROOT / page).parent / path if path else ROOT / page).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
