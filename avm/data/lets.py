"""Ads among rents that are no home's monthly rent: offices, daily rates and bait."""

import numpy as np
import pandas as pd

# No studio is larger than this, nor one that states no bedroom larger than that.
LARGEST_STUDIO = 150
LARGEST_BARE_STUDIO = 60
# Where this share of a source's studios state a bedroom, one that does not is a room for business.
STATING_SHARE = 0.75
# Rents rise by about this power of the area.
AREA_POWER = 0.7
# A day's rate is a fifth of a month's rent or less. A modest home's rent is seldom under a third of the rest.
CHEAP_FACTOR = 3.5
PEERS = 10


def is_office(rows: pd.DataFrame) -> pd.Series:
    """Portals file offices and shops under studios."""
    is_studio, has_bedroom = rows["property_type"] == "studio", rows["bedrooms"] > 0
    stating = has_bedroom.astype(float).where(is_studio).groupby(rows["source"]).transform("mean")
    is_unlike_a_home = (stating >= STATING_SHARE) | (rows["area_m2"] > LARGEST_BARE_STUDIO)
    return is_studio & ((~has_bedroom & is_unlike_a_home) | (rows["area_m2"] > LARGEST_STUDIO))


def is_daily_rate_or_bait(rows: pd.DataFrame) -> pd.Series:
    """Against the upper quartile of like homes: by the beach, daily rates may hold the median."""
    level = np.log(rows["price"]) - AREA_POWER * np.log(rows["area_m2"])
    peers = level.groupby([rows[name] for name in ("state", "city", "hood_key", "family")])
    has_peers = (peers.transform("size") >= PEERS) & (rows["hood_key"] != "")
    return has_peers & (level < peers.transform("quantile", 0.75) - np.log(CHEAP_FACTOR))
