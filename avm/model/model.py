"""A trained model: a description, and named files whose parts are built when first needed."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from pydantic import BaseModel, Field, ValidationError, model_validator

from avm.errors import ModelFileError
from avm.model.arrays import Part, flatten, rebuild, require
from avm.model.index import Series
from avm.model.lookups import Lookups
from avm.model.market import Market
from avm.months import Month
from avm.places.book import City
from avm.property import Basis

if TYPE_CHECKING:
    from avm.evaluation.scorecard import Scorecard


class Source(BaseModel, frozen=True):
    name: str
    credit: str = ""
    rows: int
    months: tuple[Month, Month] | None


class About(BaseModel, frozen=True):
    basis: Basis
    shareable: bool
    seed: int
    sources: tuple[Source, ...]
    cities: tuple[City, ...] = Field(min_length=1)
    # By city id. Prices are stored as of a series' last month. An undated model has none.
    series: dict[int, Series]
    index_name: str | None  # None when the series were learned from the listings
    notes: tuple[tuple[str, str], ...] = ()  # for the model card, in English and Portuguese

    @property
    def rows(self) -> int:
        return sum(city.count for city in self.cities)

    @model_validator(mode="after")
    def _dated_cities_have_series(self) -> Self:
        require(all(city.id in self.series for city in self.cities if city.months), "dates")
        return self


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError, EOFError, MemoryError, OverflowError) as error:
        cause = "its description is malformed" if isinstance(error, ValidationError) else str(error)[:100]
        raise ModelFileError(f"The model file is damaged ({cause}). Copy it again, or retrain.") from error


class Model:
    def __init__(self, members: Mapping[str, bytes]) -> None:
        self.members = members
        self._markets: dict[int, Market] = {}
        with _checked():
            self.about = About.model_validate_json(members["about.json"])

    @classmethod
    def of(cls, about: About, markets: Sequence[Market], lookups: Lookups, scorecard: "Scorecard") -> "Model":
        arrays = flatten(lookups, "lookups")
        for number, market in enumerate(markets):
            arrays |= flatten(market, f"market{number}")
        members = {"about.json": about.model_dump_json().encode()}
        members["scorecard.json"] = scorecard.model_dump_json().encode()
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            members[f"{name}.npy"] = buffer.getvalue()
        return cls(members)

    def market(self, number: int) -> Market:
        if number not in self._markets:
            self._markets[number] = self._part(Market, f"market{number}")
        return self._markets[number]

    @cached_property
    def lookups(self) -> Lookups:
        return self._part(Lookups, "lookups")

    @cached_property
    def scorecard(self) -> "Scorecard":
        from avm.evaluation.scorecard import Scorecard

        with _checked():
            return Scorecard.model_validate_json(self.members["scorecard.json"])

    def _part(self, kind: type[Part], prefix: str) -> Part:
        with _checked():
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(self.members[name]))
                for name in self.members
                if name.startswith(f"{prefix}/")
            }
            return rebuild(kind, arrays, prefix)
