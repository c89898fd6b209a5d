"""One way to name the Distrito Federal's places. Some portals list its regions as cities, and some do not."""

import re

import pandas as pd

from avm.places import gazetteer
from avm.places.names import name_key

OFFICIAL_NAMES = {"habitacoes individuais sul": "Lago Sul", "habitacoes individuais norte": "Lago Norte"}


def in_regions(rows: pd.DataFrame) -> pd.DataFrame:
    """Where some rows name the regions, those filed under Brasília are moved to theirs."""
    in_df = rows["state"] == "DF"
    filed_together = rows["city"].eq("Brasília").groupby(rows["source"].where(in_df)).transform("all")
    filed_together = in_df & filed_together.eq(True)
    named = rows[in_df & ~filed_together & (rows["hood_key"] != "")]
    if named.empty or not filed_together.any():
        return rows
    # The commonest region comes last, and so it is the one that stays.
    region_of = dict(named.groupby(["hood_key", "city"]).size().sort_values(kind="stable").index.tolist())

    rows, names = rows.copy(), rows["neighborhood"][filed_together].dropna()
    moves = {name: _moved(name, region_of) for name in names.unique()}
    rows.loc[names.index, ["city", "neighborhood", "hood_key"]] = [moves[name] for name in names]
    return rows


def _moved(name: str, region_of: dict[str, str]) -> tuple[str, str | None, str]:
    """The region, the neighbourhood and its key. "Sul (Águas Claras)" is Sul, in Águas Claras."""
    name = OFFICIAL_NAMES.get(name_key(name), name)
    region = gazetteer.df_region(name.partition("(")[2]) or gazetteer.df_region(name)
    short = re.sub(r"(?i)^setor habitacional ", "", name)
    within = re.sub(rf"(?i){region}|[()]", "", short).strip() if region else short
    for spelling in (name, short, within, short.rpartition(" ")[0]):
        if (key := name_key(spelling)) in region_of:
            return region if region and spelling == within else region_of[key], spelling, key
    if region and name_key(short) == name_key(region):
        return region, None, ""
    return region or "Brasília", short, name_key(short)
