"""What is known of a home. A fact left out is unknown, never zero."""

import math
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from avm import limits
from avm.errors import InputError, MissingFact
from avm.language.message import Message
from avm.language.numbers import typed_number
from avm.language.vocabulary import AMENITIES, amenities_in, type_of
from avm.months import month_number, month_text

HomeType = Literal["apartment", "penthouse", "studio", "house", "condo_house"]
HOME_TYPES: tuple[HomeType, ...] = get_args(HomeType)
Family = Literal["apartment", "house"]
FAMILIES: tuple[Family, ...] = get_args(Family)
Basis = Literal["asking", "sold", "assessed"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_CHARS)]

# Outside these, a figure is a slip or a placeholder rather than a home.
BOUNDS: dict[str, tuple[float, float]] = {
    "area_m2": (10, 10_000),
    "bedrooms": (0, 20),
    "suites": (0, 20),
    "bathrooms": (0, 25),
    "parking": (0, 50),
    "floor": (0, 100),
    "building_floors": (1, 100),
    "age": (0, 300),
    "condo_fee": (0, 50_000),
    "iptu": (0, 500_000),
    "latitude": (-34, 6),
    "longitude": (-74, -28),
}
PRICE_BOUNDS = (10_000, 300_000_000)
# Listings often get these wrong, and a home is still worth valuing without them.
DISPENSABLE = ("condo_fee", "iptu", "floor", "building_floors", "age", "suites")
COUNTS = ("bedrooms", "suites", "bathrooms", "parking", "floor", "building_floors")
# Portals write R$ 0, R$ 0,01 or R$ 1 for a fee that was not given.
PLACEHOLDER_FEE = 10
# Each rule takes numbers or whole columns, with NaN for what is unknown.
CONTRADICTIONS: dict[str, tuple[str, Callable[[Mapping[str, Any]], Any]]] = {
    "suites_over_bedrooms": ("suites", lambda f: (f["suites"] > f["bedrooms"]) & (f["suites"] > 1)),
    "rooms_do_not_fit": ("bedrooms", lambda f: f["area_m2"] < 8 * f["bedrooms"]),
    "floor_over_roof": ("floor", lambda f: f["floor"] > f["building_floors"]),
}


def family_of(home_type: str) -> Family:
    return "house" if home_type in ("house", "condo_house") else "apartment"


class Facts(BaseModel):
    """Facts as they were read, which may be incomplete or describe no home at all."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    property_type: Name | None = None
    state: Name | None = None
    city: Name | None = None
    neighborhood: Name | None = None
    address: Name | None = None
    latitude: float | None = None
    longitude: float | None = None
    area_m2: float | None = None
    bedrooms: int | None = None
    suites: int | None = None
    bathrooms: int | None = None
    parking: int | None = None
    floor: int | None = None
    building_floors: int | None = None
    age: float | None = None
    condo_fee: float | None = None
    iptu: float | None = None
    amenities: tuple[str, ...] = ()
    date: str | None = None

    def __init__(self, /, **facts: Any) -> None:
        try:
            super().__init__(**facts)
        except ValidationError as error:
            problem = error.errors()[0]
            field = str(problem["loc"][0])
            if problem["type"] == "extra_forbidden":
                raise InputError(
                    Message("unknown_fact", name=field, known=list(Facts.model_fields))
                ) from None
            raise unreadable(field, problem["input"]) from None

    @field_validator(*BOUNDS, mode="before")
    @classmethod
    def _no_truth_values(cls, value: Any) -> Any:
        if isinstance(value, bool):
            raise ValueError("not a number")
        return value

    def stated(self) -> dict[str, Any]:
        """Only the facts of the home that are known."""
        facts = {name: getattr(self, name) for name in Facts.model_fields}
        return {name: value for name, value in facts.items() if value not in (None, (), "")}


class Property(Facts):
    """A home that can be valued: it has a place and an area, and could exist.

    `area_m2` is the usable area, `condo_fee` is R$ a month, `iptu` R$ a year, `age` years.
    Invalid facts raise `InputError`.
    """

    area_m2: float

    def __init__(self, /, **facts: Any) -> None:
        if facts.get("property_type") in ("land", "commercial"):
            raise not_a_home(facts["property_type"])
        if facts.get("area_m2") is None:
            raise MissingFact(Message("no_area"), "area_m2")
        super().__init__(**facts)

    @field_validator("property_type")
    @classmethod
    def _known_type(cls, value: str | None) -> str | None:
        if not value:
            return None
        if (name := type_of(value)) not in HOME_TYPES:
            raise not_a_home(name or value)
        return name

    @field_validator("amenities", mode="before")
    @classmethod
    def _known_amenities(cls, value: Any) -> Any:
        items = value.replace(",", "|").split("|") if isinstance(value, str) else value or ()
        if not isinstance(items, list | tuple | set):
            raise ValueError("not a list")
        for item in map(str, items):
            if item.strip() and not amenities_in(item):
                raise InputError(Message("unknown_amenity", name=item, known=list(AMENITIES)), "amenities")
        return amenities_in("|".join(items))

    @field_validator("date")
    @classmethod
    def _month(cls, value: str | None) -> str | None:
        return month_text(month_number(value)) if value else None

    @model_validator(mode="after")
    def _could_exist(self) -> Self:
        numbers = {name: math.nan if (v := getattr(self, name)) is None else v for name in BOUNDS}
        for name, (low, high) in BOUNDS.items():
            if numbers[name] < low or numbers[name] > high:
                raise out_of_bounds(name, numbers[name])
        for key, (field, broken) in CONTRADICTIONS.items():
            if broken(numbers):
                raise InputError(Message(key, **numbers), field)
        if (self.latitude is None) != (self.longitude is None):
            raise InputError(Message("half_coordinates"), "latitude")
        if not (self.city or self.neighborhood or self.address or self.state or self.latitude is not None):
            raise MissingFact(Message("no_place"), "place")
        return self


def typed_facts(fields: Mapping[str, str]) -> dict[str, Any]:
    """Facts from a form's fields or a command's flags, where people write "1.200" or "64,5 m²"."""
    facts: dict[str, Any] = dict(fields)
    for name in BOUNDS.keys() & fields.keys():
        facts[name] = typed_number(fields[name], grouped=name not in ("latitude", "longitude"))
        if facts[name] is None:
            raise unreadable(name, fields[name])
    return facts


def out_of_bounds(field: str, value: float) -> InputError:
    low, high = BOUNDS[field]
    return InputError(Message("out_of_bounds", fact=Message(field), value=value, low=low, high=high), field)


def unreadable(field: str, value: object) -> InputError:
    return InputError(Message("unreadable_fact", fact=Message(field), value=value), field)


def not_a_home(kind: str) -> InputError:
    if kind in ("land", "commercial"):
        return InputError(Message("not_a_home", kind=Message(kind)), "property_type")
    return InputError(Message("unknown_type", name=kind, known=HOME_TYPES), "property_type")
