"""Starters built without some portals or cities, and the listings that each never saw."""

import math
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from avm import Appraiser
from avm.base.months import month_text
from avm.home.facts import FACTS
from avm.model import file
from avm.model.model import Model
from avm.places.regions import municipality_of
from avm.training.fit import plan_for
from avm.training.holdouts import city_rounds, portal_rounds
from avm.training.plan import build
from avm_models.recipe import ingredients
from tests.helpers import ROOT

DATA = ROOT.parent / "shared/data"


@dataclass(frozen=True)
class Round:
    what: str  # "portals" or "cities"
    model: Model
    rows: pd.DataFrame  # of both operations, each with its asking price at its own month

    @cached_property
    def appraiser(self):
        return Appraiser(self.model)

    def without(self, municipality):
        """An appraiser that has no value in one city. Its trees still saw that city's other portals."""
        appraiser = Appraiser(Model(self.model.members))
        own = self.rows[self.rows["municipality"] == municipality]
        state = own["state"].iloc[0]
        names = {municipality_of(city, state) for city in own["city"].unique()}
        for city in self.model.about.cities:
            if city.state == state and city.municipality in names:
                for estimator in appraiser.model.estimators:
                    estimator.description.cities.pop(city.id, None)
        return appraiser


def rounds(folder):
    """A model takes minutes to build, so `folder` keeps them for the next run."""
    if not (folder / "done").exists():
        save_rounds(plan_for(*ingredients(DATA)), folder)
        (folder / "done").touch()
    for path in sorted(folder.glob("*.parquet")):
        rows = pd.read_parquet(path)
        rows["amenities"] = rows["amenities"].map(tuple)
        yield Round(path.stem.partition("-")[0], file.load(path.with_suffix(".avm")), rows)


def save_rounds(plan, folder):
    folder.mkdir(exist_ok=True)
    for number, (trial, asked) in enumerate([*portal_rounds(plan), *city_rounds(plan)], 1):
        path = folder / f"{trial.trial}-{number}.avm"
        if not path.exists():
            file.save(build(trial, lambda step: None), path)
        save_rows(asked, path.with_suffix(".parquet"))


def save_rows(asked, path):
    rows = pd.concat(own.assign(operation=operation) for operation, own in asked.items())
    kept = ["operation", "municipality", "portal", "family", "hood_key", "copy", "month", "listed"]
    kept += ["source", "street", "building", "url"]
    rows = rows[[*kept, *(name for name in FACTS if name in rows)]].rename(columns={"listed": "price"})
    rows.reset_index(drop=True).to_parquet(path)


def facts_of(row):
    facts = {name: row[name] for name in FACTS if name in row and name != "date"}
    facts = {name: value for name, value in facts.items() if value is not None and value == value}
    return facts | ({} if math.isnan(row["month"]) else {"date": month_text(row["month"])})
