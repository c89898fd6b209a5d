"""A smooth yield, by which a home's sale value speaks for its rent.

Sales outnumber rents, and hold no holiday lets. So a rent is a blend of the rent pricer's figure and the sale
pricer's times the yield, each by its listings in the neighbourhood.
"""

from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field

from avm.base.arrays import Floats, Ints
from avm.base.result import Result
from avm.home.property import Family
from avm.model.homes import Homes
from avm.model.pricer import Pricer

# These bounds keep a rent rising with the area and with the value.
Slope = Annotated[float, Field(ge=-0.5, le=0.5)]


class Opinion(NamedTuple):
    """One pricer's, of each home."""

    plain: Floats  # the log price less its effects, which differ by operation: furniture is one
    effects: Floats
    listings: Floats  # of its family in its neighbourhood

    @classmethod
    def of(cls, pricer: Pricer, homes: Homes) -> Self:
        table = pricer.table(homes)
        effects = table[:, pricer.manifest.column("effects", "")].astype(float)
        listings = np.nan_to_num(table[:, pricer.manifest.column("place_mean", "hood", "count")])
        return cls(pricer.log_price(table) - effects, effects, listings)


class YieldCurve(Result):
    """Of one family: the log of a month's rent over the value."""

    by_area: Slope
    by_unit_price: Slope
    levels: dict[int, Annotated[float, Field(ge=-20, le=20)]]  # by city id

    def log_rent(self, cities: Ints, log_value: Floats, area: Floats) -> Floats:
        log_area = np.log(area.astype(float))
        shape = self.by_area * log_area + self.by_unit_price * (log_value - log_area)
        return log_value + np.array([self.levels[city] for city in cities.tolist()]) + shape


class Yields(Result):
    curves: dict[Family, YieldCurve]
    largest_share: float = Field(ge=0, le=1)  # of a rent that the sale value decides
    prior_listings: float = Field(gt=0, lt=1e6)  # what the sale side counts for where it has no listings
    rent_weight: float = Field(ge=0, lt=1e6)  # a rent listing, in sale listings

    def share(self, sales: Floats, rents: Floats) -> Floats:
        evidence = sales + self.prior_listings
        return self.largest_share * evidence / (evidence + self.rent_weight * rents)
