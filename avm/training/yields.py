"""Fitting the yield that links a model's two pricers. It leaves each city's level of rents where it was."""

import numpy as np
import pandas as pd

from avm.home.property import FAMILIES, Family
from avm.model.homes import Homes
from avm.model.model import Estimator, Model, folder_of
from avm.model.yields import Opinion, YieldCurve, Yields

# Of each family in a city: more homes than this tell no more of a smooth curve, and fewer tell no level.
MOST_HOMES = 600
FEWEST_HOMES = 20
# With a portal held out, shares from 0.3 to 0.7 err alike. The top one best resists holiday lets.
LARGEST_SHARE = 0.7
# So where a neighbourhood has three sales to a rent, as is usual, the value has most of that share.
PRIOR_LISTINGS = 5
RENT_WEIGHT = 0.2
STEEPEST = 0.3


def with_yields(model: Model, let_homes: Homes) -> Model:
    """`let_homes` are those that the rents were learned from."""
    rent = next(one for one in model.estimators if one.operation == "rent")
    if not (sale := rent.for_sale):
        return model
    homes = let_homes[np.random.default_rng(model.about.seed).permutation(len(let_homes))]
    homes["source_effect"] = 0
    curves = {}
    for code, family in enumerate(FAMILIES):
        if tables := _both_figures(rent, sale, family, homes[homes["family"] == code]):
            curves[family] = _curve(pd.concat(tables, ignore_index=True))
    yields = Yields(
        curves=curves, largest_share=LARGEST_SHARE, prior_listings=PRIOR_LISTINGS, rent_weight=RENT_WEIGHT
    )
    description = rent.description.model_copy(update={"yields": yields})
    member = f"{folder_of(rent.operation, rent.basis)}/estimator.json"
    return Model({**model.members, member: description.model_dump_json().encode()})


def _both_figures(rent: Estimator, sale: Estimator, family: Family, homes: Homes) -> list[pd.DataFrame]:
    """A table for each city that has both."""
    tables = []
    for city, for_rent in rent.description.cities.items():
        some = homes[homes["city"] == city][:MOST_HOMES]
        coverage = sale.description.cities.get(city)
        for_sale = coverage.of_family(family) if coverage else None
        if for_sale and len(some) >= FEWEST_HOMES:
            log_rent = Opinion.of(rent.market(for_rent.market).pricer, some).plain
            log_value = Opinion.of(sale.market(for_sale.market).pricer, some).plain
            area = np.log(some["area_m2"].astype(float))
            figures = {"area": area, "unit_price": log_value - area, "log_yield": log_rent - log_value}
            tables.append(pd.DataFrame(figures).assign(city=city))
    return tables


def _curve(table: pd.DataFrame) -> YieldCurve:
    """The slopes are the country's, found within cities."""
    figures, shape = table.drop(columns="city"), ["area", "unit_price"]
    within = figures - figures.groupby(table["city"]).transform("mean")
    slopes = np.linalg.lstsq(within[shape], within["log_yield"], rcond=1e-6)[0]
    slopes = slopes.clip(-STEEPEST, STEEPEST).round(3)
    levels = (table["log_yield"] - table[shape] @ slopes).groupby(table["city"]).median().round(3)
    return YieldCurve(by_area=slopes[0], by_unit_price=slopes[1], levels=levels.to_dict())
