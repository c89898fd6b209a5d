"""Valuing a typical home of every type in every place, so that no absurd figure is shipped."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.home.plausible import UNIT_PRICE_BOUNDS, YIELD_BOUNDS, gross_yield
from avm.home.property import HOME_TYPES, family_of
from avm.home.vocabulary import Operation
from avm.model.about import WHOLE_CITY
from avm.model.model import Model, folder_of
from avm.places.records import Place
from avm.training.recipe import Progress
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.quoting import screen
from avm.valuation.markets.typical import TypicalHome

# Of an operation's figures. To withhold more would hide a fault of the whole model.
MOST_WITHHELD = 0.03
KEY = ["city", "hood", "type"]


def sweep(model: Model) -> pd.DataFrame:
    """A row for each figure that the model gives, with `is_absurd`. A yield counts against the rent."""
    appraiser = Appraiser(model)
    tables = [table for operation in appraiser.operations for table in _figures(appraiser, operation)]
    figures = pd.concat(tables, ignore_index=True).drop_duplicates(["operation", *KEY])
    values = figures[figures["operation"] == "sale"].set_index(KEY)["per_m2"].rename("value_per_m2")
    figures = figures.join(values, on=KEY)
    yields = gross_yield(figures["per_m2"], figures["value_per_m2"])
    figures["yield_percent"] = pd.Series(yields).where(figures["operation"] == "rent")
    low, high = np.array([UNIT_PRICE_BOUNDS[operation] for operation in figures["operation"]]).T
    has_odd_yield = figures["yield_percent"].notna() & ~figures["yield_percent"].between(*YIELD_BOUNDS)
    return figures.assign(is_absurd=has_odd_yield | ~figures["per_m2"].between(low, high))


def without_absurd_figures(model: Model, progress: Progress) -> Model:
    """Sales go first, since a rent leans on its sale value. Raises if too much must go, or any is left."""
    figures = sweep(model)
    for operation in sorted(set(figures["operation"]), reverse=True):
        given = figures[figures["operation"] == operation]
        absurd = given[given["is_absurd"]]
        if len(absurd):
            progress(describe(absurd))
            model = _withholding(model, operation, absurd)
            figures = sweep(model)
        withheld = len(given) - (figures["operation"] == operation).sum()
        progress(f"withheld {withheld:,} of {len(given):,} figures for {operation}")
        if withheld > MOST_WITHHELD * len(given):
            raise InputError(f"Over {MOST_WITHHELD:.0%} of the figures for {operation} are absurd.")
    if figures["is_absurd"].any():
        raise InputError(f"Absurd figures are left:\n{describe(figures[figures['is_absurd']])}")
    return model


def describe(figures: pd.DataFrame) -> str:
    shown = figures[["operation", "place", "type", "per_m2", "yield_percent"]]
    return shown.sort_values(["operation", "place"]).round(1).to_string(index=False, na_rep="")


def _figures(appraiser: Appraiser, operation: Operation) -> Iterator[pd.DataFrame]:
    covered = appraiser.screen_for(operation).estimator.description.cities
    cities = [city for city in appraiser.model.about.cities if city.id in covered]
    places = [Place(city, hood) for city in cities for hood in (None, *city.neighborhoods)]
    for kind in HOME_TYPES:
        home = TypicalHome(property_type=kind).completed(family_of(kind))
        screened = screen(appraiser, operation, places, home)
        found = [screened.submarket(at).place for at in range(len(screened.rows))]
        columns = {
            "place": [place.label for place in found],
            "city": [place.city.id for place in found],
            "hood": [place.neighborhood.id if place.neighborhood else WHOLE_CITY for place in found],
            "per_m2": appraiser.value(screened).estimate / screened.homes["area_m2"],
        }
        yield pd.DataFrame(columns).assign(operation=operation, type=kind)


def _withholding(model: Model, operation: Operation, absurd: pd.DataFrame) -> Model:
    estimator = next(one for one in model.estimators if one.operation == operation)
    cities = dict(estimator.description.cities)
    for city, rows in absurd.groupby("city"):
        withheld = defaultdict(frozenset, cities[city].withheld)
        for kind, hoods in rows.groupby("type")["hood"]:
            withheld[kind] |= frozenset(map(int, hoods))
        cities[int(city)] = cities[city].model_copy(update={"withheld": dict(withheld)})
    description = estimator.description.model_copy(update={"cities": cities})
    member = f"{folder_of(operation, estimator.basis)}/estimator.json"
    return Model({**model.members, member: description.model_dump_json().encode()})
