"""Builds the tables of places: `python -m avm_models.place_tables DATA`, where DATA holds places/.

Their keys come from `avm.places.names`, so build them again after a change there.
"""

import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avm.base.folding import words
from avm.data.cells import each
from avm.places import outlines, postal, tables
from avm.places.names import WAYS, address_keys, name_key
from avm_models import CENSUS, CEPS, OUTLINES

# A street is found with no city only in a city this large; smaller ones would triple the table.
STREET_CITY_RESIDENTS = 100_000
Members = Mapping[str, bytes]


def write(path: Path, members: Members) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_LZMA)


def as_lines(rows: Iterable[Iterable[Any]]) -> bytes:
    def cell(value: Any) -> str:
        if isinstance(value, float):
            return "" if np.isnan(value) else f"{value:.10g}"
        return " ".join(str(value).split())

    return b"".join(sorted("\t".join(map(cell, row)).encode() + b"\n" for row in rows))


def by_key(folder: str, table: pd.DataFrame) -> Members:
    """`table` starts with the column `key`."""
    table = table[table["key"] != ""]
    shards = table.groupby(table["key"].map(tables.shard))
    return {f"{folder}/{shard}": as_lines(rows.to_numpy()) for shard, rows in shards}


def census_members(cities: pd.DataFrame, hoods: pd.DataFrame) -> Members:
    cities = cities.assign(key=cities["city"].map(words))
    hoods = hoods.assign(key=hoods["neighborhood"].map(name_key), outlined=1 * (hoods["point"] == "polygon"))
    hoods = hoods.sort_values("income", kind="stable").drop_duplicates(["ibge", "key"])
    figures = [
        "ibge",
        "neighborhood",
        "population",
        "area_km2",
        "income",
        "latitude",
        "longitude",
        "outlined",
    ]
    ranges = [
        (first.replace("-", ""), last.replace("-", ""), code)
        for code, text in zip(cities["ibge"], cities["cep_ranges"].fillna(""), strict=True)
        for first, last in re.findall(r"(\d{5}-\d{3}) (\d{5}-\d{3})", text)
    ]
    columns = ["ibge", "key", "state", "city", "latitude", "longitude", "population", "income"]
    return {
        "municipalities": as_lines(cities[columns].to_numpy()),
        "cep-ranges": as_lines(ranges),
        **by_key("by-name", hoods[["key", *figures]]),
        **{f"by-state/{state}": as_lines(rows[figures].to_numpy()) for state, rows in hoods.groupby("state")},
    }


def cep_members(cities: pd.DataFrame, ceps: pd.DataFrame) -> Members:
    codes = dict(zip(cities["state"] + cities["city"].map(words), cities["ibge"], strict=True))
    ceps = ceps.assign(
        ibge=each(ceps["state"] + each(ceps["city"], words), codes.get),
        street=each(ceps["street"], plain_street),
        neighborhood=each(ceps["neighborhood"], lambda name: " ".join(name.split())),
    )
    ceps = ceps.dropna().sort_values("cep")  # a CEP whose city is misspelt is left to the ranges
    named = ceps.assign(name=ceps["neighborhood"].str.replace(r" \(.*", "", regex=True))
    named = named.assign(key=each(named["name"], name_key)).groupby(["key", "ibge"])["name"]
    return {
        **{f"ceps/{prefix}": cep_lines(rows) for prefix, rows in ceps.groupby(ceps["cep"].str[:2])},
        **by_key("neighborhoods", named.agg(["first", "size"]).reset_index()),
        **unique_streets(cities, ceps),
    }


def plain_street(street: str) -> str:
    """ "Quadra SQN 308" is written "SQN 308". A large building's own CEP names its number, which goes."""
    street = re.sub(r"^Quadra (?=Quadra |[A-Z]{2,5} )", "", " ".join(street.split()))
    return re.split(r",| - ", street)[0]


def cep_lines(ceps: pd.DataFrame) -> bytes:
    lines, last = [""], None
    for cep, code, hood, street in ceps[["cep", "ibge", "neighborhood", "street"]].to_numpy():
        if (code, hood) != last:
            lines.append(f"#{code}\t{hood}")
        lines.append(f"{cep[2:]}\t{street}")
        last = code, hood
    return "\n".join([*lines, ""]).encode()


def unique_streets(cities: pd.DataFrame, ceps: pd.DataFrame) -> Members:
    streets = ceps.assign(key=each(ceps["street"], lambda street: address_keys(street).street))
    streets = streets[["key", "ibge"]].drop_duplicates().drop_duplicates("key", keep=False)
    large = cities["ibge"][cities["population"] >= STREET_CITY_RESIDENTS].tolist()
    streets = streets[streets["ibge"].isin(large) & streets["key"].str.partition(" ")[0].isin(WAYS)]
    numbers = {code: number for number, code in enumerate(large)}
    entries = [
        postal.street_hash(key) << postal.CITY_BITS | numbers[code] for key, code in streets.to_numpy()
    ]
    steps = np.diff(sorted(entries), prepend=0).astype("<u8")
    return {
        "unique-streets": steps.view(np.uint8).reshape(-1, 8).T.tobytes(),
        "unique-streets-cities": " ".join(map(str, large)).encode(),
    }


def outline_members(cities: pd.DataFrame, hoods: pd.DataFrame, source: Path) -> Members:
    """Only outlines that the census names are kept: some files hold stray features."""
    capitals = cities[cities["capital"] == 1]
    codes = dict(zip(capitals["city"].map(words), capitals["ibge"], strict=True))
    members = {}
    with zipfile.ZipFile(source) as archive:
        for member in archive.namelist():
            code = codes[words(Path(member).stem)]
            own = hoods[(hoods["ibge"] == code) & (hoods["point"] == "polygon")]
            names = {name_key(name): name for name in own["neighborhood"]}
            found = sorted(named_rings(json.loads(archive.read(member)), names), key=lambda one: -one[0])
            largest = {name: rings for _, name, rings in reversed(found)}
            members[str(code)] = json.dumps(largest, ensure_ascii=False, separators=(",", ":")).encode()
    return members


def named_rings(collection: Any, names: Mapping[str, str]) -> Iterator[tuple[float, str, list[list[int]]]]:
    """Each outline's extent, name and rings."""
    for feature in collection["features"]:
        properties, shape = feature["properties"], feature["geometry"] or {}
        name = names.get(name_key(str(properties.get("NM_BAIRRO") or properties.get("name"))))
        if name and shape.get("type") in ("Polygon", "MultiPolygon"):
            polygons = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
            rings = [np.array(ring)[:, 1::-1] for polygon in polygons for ring in polygon]
            yield np.ptp(np.concatenate(rings), axis=0).prod(), name, list(map(ring_steps, rings))


def ring_steps(corners: Any) -> list[int]:
    steps = np.diff(np.rint(corners / outlines.GRID_DEGREES).astype(int), axis=0, prepend=0)
    return steps[steps.any(axis=1)].ravel().tolist()


def build(folder: Path) -> None:
    cities, hoods = pd.read_csv(folder / "cities.csv"), pd.read_csv(folder / "neighborhoods.csv")
    write(CENSUS, census_members(cities, hoods))
    write(CEPS, cep_members(cities, pd.read_parquet(folder / "ceps.parquet")))
    write(OUTLINES, outline_members(cities, hoods, folder / "polygons.zip"))


if __name__ == "__main__":
    build(Path(sys.argv[1]) / "places")
