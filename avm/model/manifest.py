"""What an estimator's arrays mean, as data in its file.

The code that serves a model takes every feature, salt, code and constant from here. So a new fact, place
level or setting changes new files only, and needs no new format.
"""

from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from avm.base.message import Pair
from avm.base.result import Result
from avm.model.checks import require
from avm.places.spelling import Spelling

# In these fields of a home's record, 0 means unknown. In the others NaN does.
IDS = ("city", "hood", "sector", "street", "building", "amenities")
# Worked out from a record: whether its neighbourhood is one that the model lacks, and its building is told.
FLAGS = ("unknown_neighborhood", "street_number")
# The field for the distance to the sea, which is worked out from a home's street or point.
SEA_KM = "sea_km"
Positive = Annotated[float, Field(gt=0, lt=1e6)]
Fields = Annotated[tuple[str, ...], Field(max_length=8)]


Curve = Annotated[
    tuple[tuple[float, Annotated[float, Field(ge=-5, le=5)]], ...], Field(min_length=1, max_length=64)
]


class Implied(Result):
    """A home whose grade `by` has this code is taken to have this value of a fact that it does not state."""

    by: str
    code: int
    fact: str
    value: float


class Effect(Result):
    """What one fact adds to the log price. `avm.model.effects` applies it."""

    fact: str
    curve: Curve  # each point is a value, or a grade's code, and what that adds. Values rise
    family: int | None = None  # the code of the only one that it holds for
    per: str | None = None  # a field that the fact is divided by
    usual: str | None = None  # a figure of the place: the usual value there, at which the fact adds nothing
    usual_in_city: str | None = None  # the same, for a home in none of the model's neighbourhoods
    without_usual: Curve | None = None  # where that figure is unknown. With none, it adds nothing there
    overlaps: str | None = None  # a fact that says the same. Where it is stated, the larger effect counts
    # For the model card: how many listings stated each grade, or the fact, and where the curve is from.
    counts: dict[str, int] = Field(default_factory=dict)
    source: Pair | None = None


class Encoding(Result):
    """How a home becomes a record of numbers."""

    facts: tuple[str, ...]  # those that are numbers or grades
    implied: tuple[Implied, ...] = Field((), max_length=64)
    amenities: tuple[str, ...] = Field(max_length=64)  # by bit
    types: dict[str, tuple[int, int]]  # each type's code, and its family's
    families: tuple[str, ...]  # by code
    city_figures: tuple[str, ...] = ()  # the names of `City.figures`
    hood_figures: tuple[str, ...] = ()  # the names of `Neighborhood.figures`; each starts with hood_
    has_source_effect: bool = False
    has_position: bool = False  # whether a CEP or a street gives a home a point, and `SEA_KM`
    spelling: Spelling
    cells: dict[str, Positive]  # the side of each kind of map cell, in degrees
    size_band: Positive  # the width of a "size", in log area
    placeholder_fee: float  # a fee up to this was not given

    @property
    def has_census(self) -> bool:
        """Whether the model's places include the census's, so that outlines and CEPs' streets name them."""
        return bool(self.hood_figures)

    @cached_property
    def place_fields(self) -> tuple[str, ...]:
        return ("hood_latitude", "hood_longitude", *self.hood_figures, *self.city_figures)

    @cached_property
    def dtype(self) -> np.dtype[np.void]:
        numbers = [*self.facts, "kind", "family", "month", *self.place_fields]
        if self.has_source_effect:
            numbers.append("source_effect")
        if self.has_position:
            numbers.append(SEA_KM)
        return np.dtype([(name, "<u8") for name in IDS] + [(name, "<f4") for name in numbers])

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(self.dtype.names or ())

    def can_group_by(self, fields: tuple[str, ...]) -> bool:
        return set(fields) <= {*self.fields, *self.cells, "size"}


class Group(Result):
    """The homes of one city that agree on these fields share a key."""

    salt: int = Field(ge=0, lt=2**31)
    fields: Fields


class Level(Group):
    """A kind of place whose mean price is kept, as a difference from its parent's."""

    name: str
    parent: str | None
    prior: str | None = None  # a figure of the place: the difference that is expected before any listing


class Feature(Result):
    """One column of the trees' table.

    fact           a field of the record, or else its `fallback`; or one of `FLAGS`
    amenity        1 if the home has it
    place_mean     a `measure` of the home's group at the level `name`
    outside        a figure of its city or neighbourhood, such as income
    effects        the sum of the manifest's effects
    source_effect  how far a listing's source stands from its market; 0 for a home that is appraised
    """

    kind: Literal["fact", "amenity", "place_mean", "outside", "effects", "source_effect"]
    name: str = ""
    fallback: str | None = None
    # price: with its parents'. premium: the same, less the city's. spread: how far prices are from it.
    measure: Literal["price", "premium", "count", "size", "spread"] | None = None
    offset: float = Field(0, ge=-10, le=10)  # this much of it is added to what the trees give
    trend: Literal["rising", "falling", "free", "unseen"] = "free"  # what fitting allowed the trees


class Likeness(Result):
    """One way in which a listing is like a home. `avm.model.vote` has the measures."""

    field: str
    measure: Literal["equal", "same", "differ", "steps", "ratio", "close", "both", "log_gap"]
    width: Positive = 1


class Vote(Result):
    # A home looks in each search, taking the first of its groups that the home has the facts for.
    searches: tuple[Annotated[tuple[Group, ...], Field(min_length=1, max_length=8)], ...] = Field(
        min_length=1, max_length=16
    )
    window: int = Field(ge=1, le=64)  # listings taken from each group: the nearest in area
    voting_facts: tuple[str, ...]  # with none of these, no listing votes
    likeness: tuple[Likeness, ...] = Field(max_length=64)
    distance_scale: Positive  # by degree
    area_scales: tuple[Positive, Positive]  # in log area: a gap that starts to count, and a large one
    counts: Fields  # of which having more is never worse
    falling: Fields = ()  # of which having more is never better; they are compared in logs
    slope: Positive  # of log price on log area
    softness: Positive  # a listing this near the result pulls at less than its full weight
    pricer_softness: Positive
    tick: Positive  # results lie on a fixed grid of log prices, so rounding cannot break their order
    halvings: int = Field(ge=1, le=30)
    agreement: Positive  # a listing this near the result agrees with it
    largest_scatter: Positive


class Serving(Result):
    drift: float = Field(ge=0, le=1)  # SD of log error after a year; it grows with the root of the time
    blind_drift: float = Field(ge=0, le=1)  # the same, for each year that the index does not cover
    # The same, after a year on another place's series. `benchmarks/borrowed_index.py` measures it.
    borrowed_drift: float = Field(0.04, ge=0, le=1)
    largest_drift: float = Field(ge=0, le=2)
    months_before_start: int = Field(ge=0)  # how long before its series a value is still given
    city_km: Positive  # a point further from the city's centre is a slip
    nearest_km: Positive  # a point further from every neighbourhood's centre is outside the model
    spread_rows: int  # with fewer listings, a place takes its city's spread
    type_gap: Positive | None = None  # in log price: flat and house this far apart, and the user is asked
    ignores_unknown_streets: bool = True  # else, that a street is unknown says something of its prices


class Manifest(Result):
    encoding: Encoding
    levels: tuple[Level, ...] = Field(min_length=1, max_length=64)  # the city first; parents before children
    features: tuple[Feature, ...] = Field(min_length=1, max_length=120)
    groups: tuple[Group, ...] = Field(max_length=32)  # of like homes, narrowest first
    effects: tuple[Effect, ...] = Field((), max_length=64)
    vote: Vote
    serving: Serving

    @cached_property
    def level_names(self) -> list[str]:
        return [level.name for level in self.levels]

    def has_effect(self, fact: str) -> bool:
        return any(effect.fact == fact for effect in self.effects)

    def column(self, kind: str, name: str, measure: str | None = None) -> int:
        """Where a feature is in the trees' table."""
        return self._columns[kind, name, measure]

    @cached_property
    def _columns(self) -> dict[tuple[str, str, str | None], int]:
        return {(f.kind, f.name, f.measure): at for at, f in enumerate(self.features)}

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        encoding, vote = self.encoding, self.vote
        require(("fact", "area_m2", None) in self._columns, "features")
        require(all(map(self._is_known, self.features)), "features")
        require(self._fields_of_effects() <= {None, *encoding.fields}, "effects")
        for at, level in enumerate(self.levels):
            require(level.parent in (None, *self.level_names[:at]), "place levels")
            require(level.prior in (None, *encoding.place_fields), "place levels")
        groups = [*self.levels, *self.groups, *(group for search in vote.searches for group in search)]
        require(all(encoding.can_group_by(group.fields) for group in groups), "groups")
        compared = {*vote.counts, *vote.falling, *vote.voting_facts, *(way.field for way in vote.likeness)}
        require(compared | {"latitude", "longitude"} <= encoding.fields, "weights")
        return self

    def _fields_of_effects(self) -> set[str | None]:
        named: set[str | None] = set()
        for effect in self.effects:
            named |= {effect.fact, effect.per, effect.overlaps, effect.usual, effect.usual_in_city}
        for rule in self.encoding.implied:
            named |= {rule.by, rule.fact}
        return named

    def _is_known(self, feature: Feature) -> bool:
        fields = self.encoding.fields
        match feature.kind:
            case "place_mean":
                return feature.name in self.level_names and feature.measure is not None
            case "source_effect":
                return self.encoding.has_source_effect
            case "amenity" | "effects":  # an amenity that the encoding lacks is always 0
                return True
        return feature.name in (*fields, *FLAGS) and feature.fallback in (None, *fields)
