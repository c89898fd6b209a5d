"""How much of the model's error two homes have in common.

A home's residual is its log price less the model's value for it. It is a sum of parts: one that a whole
market shares, one that a street shares, one that like sizes in a neighbourhood share, and so on. The parts
and their variances are data in the model file.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from avm.base.arrays import Floats
from avm.base.result import Result
from avm.home.property import Grounding
from avm.model.checks import require
from avm.model.manifest import Positive
from avm.model.traits import KEYS, NUMBERS, Traits, is_shared
from avm.places.records import KM_PER_DEGREE


class Nearness(Result):
    """From 1 for homes that agree on a trait, to 0 for those that are far apart or do not both state it.

    At a distance of `width` it has fallen to about a third. `km` is from the point whose latitude is `trait`.
    """

    trait: str
    measure: Literal["same", "difference", "ratio", "km"]
    width: Positive = 1
    unknown: float | None = None  # what a home that does not state it is taken to have
    fallback: str | None = None  # a key: two homes that have no point are at one if they share it

    def between(self, a: Traits, b: Traits) -> Any:
        """A row for each of `a`, and a column for each of `b`."""
        if self.measure == "same":
            return is_shared(a, b, self.trait)
        if self.measure != "km":
            return self._fading(_differences(self._values(a), self._values(b)))
        near = self._fading(self._km(a, b))
        if self.fallback:
            near += (
                is_shared(a, b, self.fallback) & np.isnan(a[self.trait])[:, None] & np.isnan(b[self.trait])
            )
        return near

    def _fading(self, distance: Floats) -> Floats:
        return np.fmax(np.exp(distance / np.float32(-self.width)), 0)  # fmax turns an unknown into 0

    def _values(self, homes: Traits) -> Floats:
        values = homes[self.trait]
        if self.unknown is not None:
            values = np.where(np.isnan(values), np.float32(self.unknown), values)
        return np.log(values) if self.measure == "ratio" else values

    def _km(self, a: Traits, b: Traits) -> Floats:
        longitude = self.trait.replace("latitude", "longitude")
        north, east = (_differences(a[name], b[name]) for name in (self.trait, longitude))
        east *= np.cos(np.radians(a[self.trait]))[:, None]
        return KM_PER_DEGREE * np.sqrt(north * north + east * east)


class Prior(Result):
    """What is expected of a market before any of its prices is seen, in units of the model's own variance."""

    variances: tuple[Positive, ...]  # first what no other home shares, and then each part's
    range_factor: Positive  # at which the default range held its share of held-out prices


class Kernel(Result):
    nearnesses: dict[str, Nearness] = Field(max_length=64)
    # Two homes share a part by the product of its nearnesses.
    parts: tuple[tuple[str, ...], ...] = Field(min_length=1, max_length=64)
    priors: dict[Grounding, Prior] = Field(min_length=3)  # by what the model's own value rests on

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for one in self.nearnesses.values():
            require(one.trait in (KEYS if one.measure == "same" else NUMBERS), "kernels")
            require(one.fallback in (None, *KEYS), "kernels")
        require(all(part and set(part) <= self.nearnesses.keys() for part in self.parts), "kernels")
        require(all(len(prior.variances) == len(self.parts) + 1 for prior in self.priors.values()), "kernels")
        return self

    def with_km_from(self, trait: str) -> Self:
        """The same, with the distance between homes measured from another point."""
        if "km" not in self.nearnesses:
            return self
        km = self.nearnesses["km"].model_copy(update={"trait": trait})
        return self.model_copy(update={"nearnesses": self.nearnesses | {"km": km}})

    def shares(self, a: Traits, b: Traits) -> Iterator[Floats]:
        """For each part, how much of it each of `a` shares with each of `b`."""
        near = {name: nearness.between(a, b) for name, nearness in self.nearnesses.items()}
        for part in self.parts:
            yield reduce(np.multiply, (near[name] for name in part))

    def covariance(self, variances: Floats, a: Traits, b: Traits) -> Floats:
        """Between homes that are not the same one."""
        total = np.zeros((len(a), len(b)), np.float32)
        for variance, share in zip(variances[1:].astype(np.float32), self.shares(a, b), strict=True):
            total += variance * share
        return total.astype(float)


def _differences(a: Floats, b: Floats) -> Floats:
    return np.abs(a[:, None] - b)
