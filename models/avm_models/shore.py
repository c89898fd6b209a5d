"""Fits what nearness to the sea adds to a price: `python -m avm_models.shore DATA`."""

import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from avm.model.manifest import SEA_KM, Effect
from avm.places.shore import REACH_KM
from avm.training.like_for_like import is_house, like_for_like
from avm.training.shore import listed_km
from avm_models import EFFECTS
from avm_models.recipe import ingredients

KNOTS_KM = (0.05, 0.15, 0.3, 0.6, 1.2, REACH_KM)
# The usual distance of a home by the coast, for one whose neighbourhood is not known.
USUAL_KM = 0.6
# So that one large neighbourhood does not set the curve.
NEIGHBORHOOD_ROWS = 300
HOOD = ["state", "city", "hood_key"]
SOURCE = (
    "Listings near the coast, against others of their own neighbourhood",
    "Anúncios perto do litoral, comparados aos do mesmo bairro",
)


def by_the_sea(listings: pd.DataFrame) -> pd.DataFrame:
    """A sample, with each home's distance and its like-for-like log price."""
    rows = listings[listings["hood_key"] != ""].dropna(subset=["address", "cep", "latitude"], how="all")
    rows = rows.sample(frac=1, random_state=0).groupby(HOOD).head(NEIGHBORHOOD_ROWS).reset_index(drop=True)
    rows["km"] = pd.concat(pd.Series(listed_km(own), own.index) for _, own in rows.groupby(HOOD))
    rows = rows[rows.groupby(HOOD)["km"].transform("median") < REACH_KM].dropna(subset="km")
    return rows.assign(unit=like_for_like(rows))


def premiums(rows: pd.DataFrame) -> Any:
    """At each knot. They never rise with the distance, and are 0 at the last."""
    steps = [np.interp(rows["km"], pair, (1, 0)) for pair in pairwise(KNOTS_KM)]
    table = pd.DataFrame(np.column_stack([*steps, rows["unit"]]), rows.index)
    table -= table.groupby([*(rows[name] for name in (*HOOD, "source")), is_house(rows)]).transform("mean")
    rises, _ = nnls(table.to_numpy()[:, :-1], table.to_numpy()[:, -1])
    return np.append(rises[::-1].cumsum()[::-1], 0)


def effect_of(rows: pd.DataFrame) -> Effect:
    values = premiums(rows)
    from_usual = values - np.interp(USUAL_KM, KNOTS_KM, values)
    return Effect(
        fact=SEA_KM,
        curve=tuple(zip(KNOTS_KM, values.round(3).tolist(), strict=True)),
        usual="hood_sea_km",
        without_usual=tuple(zip(KNOTS_KM, from_usual.clip(0).round(3).tolist(), strict=True)),
        overlaps="sea",
        counts={SEA_KM: len(rows)},
        source=SOURCE,
    )


def write(samples: dict[Any, pd.DataFrame]) -> None:
    curves = {name: [effect_of(rows).model_dump(exclude_none=True)] for name, rows in samples.items()}
    (EFFECTS / "shore.json").write_text(json.dumps(curves, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    listings, _ = ingredients(Path(sys.argv[1]))
    write({operation: by_the_sea(rows) for operation, rows in listings.items()})
