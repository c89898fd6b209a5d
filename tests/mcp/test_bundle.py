"""The desktop bundle's sources, and the registry's entry."""

import json
import re
import sys

import pytest
from mcp import StdioServerParameters

from avm import __version__
from avm_mcp.tools import TOOLS
from tests.helpers import ROOT

BUNDLE = ROOT / "tools/bundle"
MANIFEST = json.loads((BUNDLE / "manifest.json").read_text("utf-8"))
ENTRY = json.loads((ROOT / "server.json").read_text("utf-8"))


def test_both_name_this_version():
    assert {MANIFEST["version"], ENTRY["version"], ENTRY["packages"][0]["version"]} == {__version__}


def test_the_entry_keeps_the_registrys_limits():
    assert re.fullmatch(r"[a-zA-Z0-9.-]+/[a-zA-Z0-9._-]+", ENTRY["name"]) and len(ENTRY["description"]) <= 100


@pytest.mark.slow
def test_the_bundles_entry_point_serves_the_starter_when_nothing_is_chosen(talk):
    defaults = {f"${{user_config.{name}}}": one["default"] for name, one in MANIFEST["user_config"].items()}
    server = StdioServerParameters(
        command=sys.executable,
        args=[str(BUNDLE / MANIFEST["server"]["entry_point"])],
        env={name: defaults[value] for name, value in MANIFEST["server"]["mcp_config"]["env"].items()},
    )
    assert [tool.name for tool in talk(lambda client: client.list_tools(), server).tools] == list(TOOLS)
