"""The places of a model. Its estimators share them, and each says apart what it knows there."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import Field

from avm.base.errors import Doubt
from avm.base.message import Message
from avm.base.result import Result
from avm.places import regions

KM_PER_DEGREE = 111
# The id of a real city or neighbourhood that the model lacks.
NO_ID = 0
Id = Annotated[int, Field(ge=0, lt=2**31)]
Point = tuple[float, float]  # latitude, longitude


class Neighborhood(NamedTuple):
    id: Id
    name: str
    listings: int
    centre: Point | None = None
    figures: tuple[float | None, ...] = ()  # from outside the listings; the model's encoding names them


class City(Result):
    id: Id
    name: str
    state: str
    listings: int
    centre: Point | None = None
    figures: tuple[float | None, ...] = ()
    neighborhoods: tuple[Neighborhood, ...]

    @property
    def label(self) -> str:
        return f"{self.name} - {self.state}" if self.state else self.name

    @property
    def is_covered(self) -> bool:
        return self.id != NO_ID

    @property
    def municipality(self) -> str:
        """Its own name, unless it is a region of a larger one."""
        return regions.municipality_of(self.name, self.state)

    @property
    def is_region(self) -> bool:
        return regions.is_region(self.name, self.state)


@dataclass(frozen=True, eq=False)
class Place:
    city: City
    neighborhood: Neighborhood | None = None
    unknown_name: str | None = None  # a neighbourhood that was given, and that the model lacks
    notes: tuple[Message, ...] = ()
    doubt: Doubt | None = None  # to be asked before a home here gets a value
    is_located: bool = False  # by its street or its point
    local_name: str | None = None  # given for a part of this neighbourhood, and in no table: a loteamento's

    @property
    def name(self) -> str:
        return (self.neighborhood or self.city).name

    @property
    def label(self) -> str:
        return f"{self.neighborhood.name}, {self.city.label}" if self.neighborhood else self.city.label

    @property
    def listings(self) -> int:
        return (self.neighborhood or self.city).listings

    @property
    def centre(self) -> Point | None:
        """Of its neighbourhood."""
        return self.neighborhood.centre if self.neighborhood else None

    @property
    def is_one_neighborhood(self) -> bool:
        return self.neighborhood is not None

    @property
    def is_unlisted(self) -> bool:
        """A real neighbourhood that the model lacks."""
        return self.neighborhood is not None and self.neighborhood.id == NO_ID

    @property
    def facts(self) -> dict[str, str | None]:
        """As a home's facts."""
        name = self.neighborhood.name if self.neighborhood else self.unknown_name
        return {"state": self.city.state or None, "city": self.city.name, "neighborhood": name}

    def noting(self, *notes: Message) -> "Place":
        return replace(self, notes=(*self.notes, *notes))


def is_a_citys_label(label: str) -> bool:
    """A narrower place's label has a comma before its city."""
    return "," not in label


def km_between(a: Point, b: Point) -> float:
    return KM_PER_DEGREE * math.hypot(a[0] - b[0], (a[1] - b[1]) * math.cos(math.radians(a[0])))
