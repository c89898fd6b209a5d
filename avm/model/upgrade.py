"""An older file as the members of the next format, in memory.

In format 1 the arrays meant whatever the code of release 0.1.0 said. `format1.json` is that meaning as a
manifest, and must never change. Format 2 had no kernel, so it takes the one that new models get.
"""

import json
from collections import ChainMap
from pathlib import Path
from typing import Any

from avm.base.folding import words
from avm.model.checks import reading_a_model
from avm.model.model import Members, folder_of
from avm.places.gazetteer import CAPITALS

_FROZEN = Path(__file__).with_name("format1.json")
# `python -m benchmarks.kernel` fits it.
KERNEL = Path(__file__).with_name("kernel.json")


def from_format_2(old: Members) -> Members:
    folders = [name.partition("/")[0] for name in old if name.endswith("/estimator.json")]
    kernels = {f"{folder}/kernel.json": KERNEL.read_bytes() for folder in folders}
    return ChainMap(kernels, old)  # type: ignore[arg-type]


def from_format_1(old: Members) -> dict[str, bytes]:
    frozen = json.loads(_FROZEN.read_bytes())
    frozen["manifest"]["serving"]["borrowed_drift"] = 0  # its lenders are only guessed: see `_lender`
    with reading_a_model():
        about = json.loads(old["about.json"])
        folder = folder_of("sale", about["basis"])
        shared = {
            "estimators": [["sale", about["basis"]]],
            "cities": [_place(city) for city in about["cities"]],
            "streets": frozen["streets"] | {"encoding": frozen["manifest"]["encoding"]},
        }
        estimator = {
            "manifest": frozen["manifest"],
            "cities": {city["id"]: _coverage(city, about) for city in about["cities"]},
        }
    members = {_moved(name, folder): old[name] for name in old}
    members["about.json"] = json.dumps(about | shared).encode()
    members[f"{folder}/estimator.json"] = json.dumps(about | estimator).encode()
    return members


def _moved(name: str, folder: str) -> str:
    if name.startswith("lookups/street_"):
        return name.replace("lookups/street_", "streets/")
    if name == "about.json":
        return name
    return f"{folder}/{name.replace('lookups/group_', 'groups/')}"


def _place(city: dict[str, Any]) -> dict[str, Any]:
    hoods = [[hood["id"], hood["name"], hood["count"], hood["centre"]] for hood in city["neighborhoods"]]
    return city | {"listings": city["count"], "neighborhoods": hoods}


def _coverage(city: dict[str, Any], about: dict[str, Any]) -> dict[str, Any]:
    hoods = {hood["id"]: [hood["count"], hood["price_per_m2"]] for hood in city["neighborhoods"]}
    series = about["series"].get(str(city["id"]))
    lender = _lender(city, about) if about.get("index_name") else None
    return city | {"series": series, "series_of": lender, "neighborhoods": hoods}


def _lender(city: dict[str, Any], about: dict[str, Any]) -> str | None:
    """Format 1 does not say whose series a city borrows. It shows only in that several cities share one."""
    last_year = {int(id): series["levels"][-13:] for id, series in about["series"].items()}
    sharing = [other for other in about["cities"] if last_year.get(other["id"]) == last_year.get(city["id"])]
    if len(sharing) == 1:
        return None
    is_one_state = len({other["state"] for other in sharing}) == 1
    for other in sharing:
        if is_one_state and CAPITALS.get(words(other["name"])) == other["state"]:
            return None if other is city else other["name"]
    return "Brasil"
