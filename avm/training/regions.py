"""One way to name a divided municipality's places. Only some portals list its regions as cities."""

import re

import pandas as pd

from avm.places import aliases, regions
from avm.places.names import name_key


def in_regions(rows: pd.DataFrame) -> pd.DataFrame:
    """Where some rows name the regions, those filed under the municipality are moved to theirs."""
    for state, (municipality, _) in regions.DIVIDED.items():
        rows = _in_regions_of(rows, municipality, state)
    return rows


def _in_regions_of(rows: pd.DataFrame, municipality: str, state: str) -> pd.DataFrame:
    inside = rows["state"] == state
    filed_together = rows["city"].eq(municipality).groupby(rows["source"].where(inside)).transform("all")
    filed_together = inside & filed_together.eq(True)
    named = rows[inside & ~filed_together & (rows["hood_key"] != "")]
    if named.empty or not filed_together.any():
        return rows
    # The commonest region comes last, and so it is the one that stays.
    region_of = dict(named.groupby(["hood_key", "city"]).size().sort_values(kind="stable").index.tolist())

    rows, names = rows.copy(), rows["neighborhood"][filed_together].dropna()
    moves = {}
    for name in names.unique():
        moves[name] = _moved(_proper_name(name, municipality), region_of, municipality, state)
    rows.loc[names.index, ["city", "neighborhood", "hood_key"]] = [moves[name] for name in names]
    return rows


def _proper_name(name: str, city: str) -> str:
    return next((alias.proper[0] for alias in aliases.of(name) if alias.city == city), name)


def _moved(
    name: str, region_of: dict[str, str], municipality: str, state: str
) -> tuple[str, str | None, str]:
    """The region, the neighbourhood and its key. "Sul (Águas Claras)" is Sul, in Águas Claras."""
    region = regions.region_in(name.partition("(")[2], state) or regions.region_in(name, state)
    short = re.sub(r"(?i)^setor habitacional ", "", name)
    within = re.sub(rf"(?i){region}|[()]", "", short).strip() if region else short
    for spelling in (name, short, within, short.rpartition(" ")[0]):
        if (key := name_key(spelling)) in region_of:
            return region if region and spelling == within else region_of[key], spelling, key
    if region and name_key(short) == name_key(region):
        return region, None, ""
    return region or municipality, short, name_key(short)
