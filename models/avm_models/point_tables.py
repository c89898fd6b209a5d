"""Builds the tables of points: `python -m avm_models.point_tables DATA`, where DATA holds places/.

Their keys come from `avm.places.names`, so build them again after a change there.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from avm.data.cells import each
from avm.places import census, coast, regions
from avm.places.names import address_keys, name_key
from avm.places.points import key_number
from avm.places.records import KM_PER_DEGREE
from avm_models import COAST, POINTS
from avm_models.place_tables import STREET_CITY_RESIDENTS, Members, as_lines, plain_street, write

POINT = ["latitude", "longitude"]
# A smaller town is kept if it has a street this near the sea.
COASTAL_KM = 1
# A CEP takes the figures of the nearest tract, unless that is further than this.
TRACT_KM = 1
# With fewer CEPs, one stray point would set a neighbourhood's centre.
QUARTER_CEPS = 3


def as_columns(table: Any) -> bytes:
    """What `avm.places.tables.columns` reads."""
    steps = np.diff(np.asarray(table, np.int64), axis=0, prepend=0).T.ravel()
    unsigned = np.where(steps < 0, -2 * steps - 1, 2 * steps).astype("<u4")
    return unsigned.view(np.uint8).reshape(-1, 4).T.tobytes()


def on_grid(rows: pd.DataFrame) -> pd.DataFrame:
    return (rows[POINT].astype(float) / coast.GRID_DEGREES).round().astype(int)


def coast_members(points: pd.DataFrame) -> Members:
    tiles = pd.Series(["{},{}".format(*coast.tile_of(point)) for point in points[POINT].to_numpy()])
    return {str(tile): as_columns(on_grid(rows)) for tile, rows in points.groupby(tiles)}


def street_points(folder: Path) -> pd.DataFrame:
    """Only the CEPs whose point is their street's, and not their neighbourhood's."""
    points = pd.read_parquet(folder / "cep_points.parquet").query("method in ('addresses', 'street')")
    ceps = points.merge(pd.read_parquet(folder / "ceps.parquet"), on="cep").sort_values("cep")
    ceps = ceps.fillna({"street": "", "neighborhood": ""})
    shore = KDTree(pd.read_parquet(folder / "coastline.parquet")[POINT])
    degrees, _ = shore.query(ceps[POINT], distance_upper_bound=COASTAL_KM / KM_PER_DEGREE)
    large = pd.read_csv(folder / "cities.csv").query(f"population >= {STREET_CITY_RESIDENTS}")["ibge"]
    ceps = ceps[ceps["ibge"].isin({*large, *ceps["ibge"][np.isfinite(degrees)]})]
    return ceps.assign(
        name=each(ceps["neighborhood"], lambda name: " ".join(name.partition(" (")[0].split()))
    )


def cep_members(ceps: pd.DataFrame) -> Members:
    table = pd.DataFrame(
        {
            "cep": ceps["cep"].astype(int),
            "street": each(ceps["street"], lambda name: key_number(address_keys(plain_street(name)).street)),
            "hood": each(ceps["name"], lambda name: key_number(name_key(name))),
        }
    ).join(on_grid(ceps))
    return {f"ceps/{code}": as_columns(rows) for code, rows in table.groupby(ceps["ibge"])}


def quarter_members(ceps: pd.DataFrame, tracts: pd.DataFrame, hoods: pd.DataFrame) -> Members:
    """For the cities in which the census gives no neighbourhood an income."""
    ceps = ceps[~ceps["ibge"].isin(hoods.dropna(subset="income")["ibge"]) & (ceps["name"] != "")]
    tracts = tracts[tracts["income_mean"].fillna(0) > 0].dropna(subset=[*POINT, "residents"])
    degrees, nearest = KDTree(tracts[POINT]).query(ceps[POINT])
    ceps = ceps.assign(tract=nearest)[degrees * KM_PER_DEGREE < TRACT_KM]
    under = tracts[["residents", "income_mean"]].to_numpy(float)[ceps["tract"]]
    ceps = ceps.assign(
        residents=under[:, 0] / ceps.groupby("tract")["cep"].transform("size"),
        region=list(map(_region, ceps["neighborhood"], ceps["ibge"])),
        key=each(ceps["name"], name_key),
    )
    by_place = ceps.assign(earned=ceps["residents"] * under[:, 1]).groupby(["ibge", "region", "key"])
    sums = by_place[["residents", "earned"]].sum()
    quarters = pd.DataFrame(
        {
            "name": by_place["name"].first(),
            "residents": sums["residents"].round(),
            "income": (sums["earned"] / sums["residents"]).round(),
            **by_place[POINT].median().astype(float).round(4),
            "ceps": by_place.size(),
        }
    )
    quarters = quarters[quarters["ceps"] >= QUARTER_CEPS].dropna().droplevel("key").reset_index("region")
    return {f"quarters/{code}": as_lines(rows.to_numpy()) for code, rows in quarters.groupby("ibge")}


def _region(neighborhood: str, code: int) -> str:
    city = census.by_code(str(code))
    if not regions.is_divided(city.state):
        return ""
    return regions.split_posted(neighborhood, city.state)[1] or city.name


def build(folder: Path) -> None:
    write(COAST, coast_members(pd.read_parquet(folder / "coastline.parquet")))
    ceps, tracts = street_points(folder), pd.read_parquet(folder / "tracts_2022.parquet")
    quarters = quarter_members(ceps, tracts, pd.read_csv(folder / "neighborhoods.csv"))
    write(POINTS, {**cep_members(ceps), **quarters})


if __name__ == "__main__":
    build(Path(sys.argv[1]) / "places")
