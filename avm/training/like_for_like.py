"""Listings' prices with the home itself taken out, so that places and sources can be compared."""

import numpy as np
import pandas as pd

# Counts past these add little to a price.
CAPS = {"parking": 4, "bathrooms": 5, "bedrooms": 5}


def is_house(rows: pd.DataFrame) -> pd.Series:
    """Listings that state no type are mostly flats."""
    return rows["family"] == "house"


def like_for_like(rows: pd.DataFrame) -> pd.Series:
    """Log R$/m², as if each home had the average size and rooms of its family.

    The line is fitted within each source's neighbourhoods, so that it takes neither for a fact's effect.
    """
    unit = np.log(rows["price"] / rows["area_m2"])
    for _, homes in rows.groupby(is_house(rows)):
        facts = homes[list(CAPS)].clip(upper=pd.Series(CAPS), axis=1).assign(area=np.log(homes["area_m2"]))
        facts = (facts - facts.mean()).fillna(0)
        table = facts.assign(unit=unit)
        table -= table.groupby([homes[name] for name in ("state", "city", "hood_key", "source")]).transform(
            "mean"
        )
        slopes = np.linalg.lstsq(table[facts.columns], table["unit"], rcond=1e-6)[0]
        unit[homes.index] -= facts.to_numpy() @ slopes
    return unit
