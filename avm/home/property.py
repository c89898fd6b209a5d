"""What is known of a home. A fact left out is unknown, never zero."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    ConfigDict,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)

from avm.base import limits
from avm.base.errors import InputError, MissingFact
from avm.base.message import Message
from avm.base.months import month_number, month_text
from avm.base.numbers import cep_digits
from avm.base.plain import plain
from avm.home import validity
from avm.home.facts import BOUNDS, FACTS, GRADES, PLACE_FACTS
from avm.home.given import given, given_fields, number_in
from avm.home.grades import Grade, checked_grade, with_furniture
from avm.home.validity import unreadable
from avm.home.vocabulary import AMENITIES, amenities_in, type_of

HomeType = Literal["apartment", "penthouse", "studio", "house", "condo_house"]
HOME_TYPES: tuple[HomeType, ...] = get_args(HomeType)
Family = Literal["apartment", "house"]
FAMILIES: tuple[Family, ...] = get_args(Family)
Basis = Literal["asking", "sold", "assessed"]
# What a value rests on: listings of its city, the city's level in an index, or the user's own comparables.
Grounding = Literal["listings", "reference", "comparables"]
# A built area also counts walls and a share of the common parts. Only a tax register's model takes one.
AreaKind = Literal["usable", "built"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_CHARS)]


def family_of(home_type: str) -> Family:
    return "house" if home_type in ("house", "condo_house") else "apartment"


def _fields() -> dict[str, Any]:
    names = dict.fromkeys(("property_type", *PLACE_FACTS, *FACTS))  # a home is written out place first
    return {name: (FACTS[name].value_type | None, None) for name in names}


_EveryFact = create_model("_EveryFact", __config__=ConfigDict(defer_build=True), **_fields())


class Facts(_EveryFact):
    """Facts as they were read, which may be incomplete or describe no home at all.

    Every fact in the table is a field. Those below are narrower than their entry, or code reads them by name.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=False)

    property_type: Name | None = None
    state: Name | None = None
    city: Name | None = None
    neighborhood: Name | None = None
    address: Name | None = None
    cep: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    area_m2: float | None = None
    area_kind: AreaKind | None = None
    bedrooms: int | None = None
    parking: int | None = None
    year_built: int | None = None
    condo_fee: float | None = None
    iptu: float | None = None
    furnished: bool | None = None
    amenities: tuple[str, ...] = ()
    date: str | None = None

    def __init__(self, /, **facts: Any) -> None:
        try:
            super().__init__(**given_fields(type(self), facts))
        except ValidationError as error:
            problem = error.errors()[0]
            field = str(problem["loc"][0])
            if problem["type"] == "extra_forbidden":
                raise InputError(
                    Message("unknown_fact", name=field, known=list(Facts.model_fields))
                ) from None
            raise unreadable(field, problem["input"]) from None

    @field_validator("cep", mode="before")
    @classmethod
    def _eight_digits(cls, value: Any) -> str | None:
        if value is None or value == "":
            return None
        if not (digits := cep_digits(value)):
            raise InputError(Message("bad_cep", text=value), "cep")
        return f"{digits[:5]}-{digits[5:]}"

    @field_validator(*GRADES, mode="before")
    @classmethod
    def _in_either_language(cls, value: Any, info: ValidationInfo) -> Grade | None:
        return checked_grade(str(info.field_name), value)

    def stated(self) -> dict[str, Any]:
        """Only the facts of the home that are known."""
        facts = {name: getattr(self, name) for name in Facts.model_fields}
        return {name: value for name, value in facts.items() if value not in (None, (), "")}


class Property(Facts):
    """A home that can be valued: it has a place and an area, and could exist.

    `area_m2` is the usable area, `condo_fee` is R$ a month, `iptu` R$ a year, `age` years.
    NaN is unknown, and text such as "3.200" is read as Brazilians write it. Invalid facts raise `InputError`.
    """

    area_m2: float
    _counted_age: float | None = None

    def __init__(self, /, **facts: Any) -> None:
        if plain(facts.get("property_type")) in ("land", "commercial"):
            raise not_a_home(facts["property_type"])
        if given("area_m2", facts.get("area_m2")) is None:
            raise MissingFact(Message("no_area"), "area_m2")
        super().__init__(**facts)

    def with_counted_age(self, age: float) -> Self:
        """It shows the age that its year built gave, but does not state it: another month counts it again."""
        home = self.model_copy(update={"age": age})
        home._counted_age = age
        return home

    def stated(self) -> dict[str, Any]:
        facts = super().stated()
        if facts.get("age") == self._counted_age:
            facts.pop("age", None)
        return facts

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
    def _one_furniture(self) -> Self:
        if self.furnished is None and "furnished" in self.amenities:
            vars(self)["furnished"] = True
        vars(self)["amenities"] = with_furniture(self.amenities, self.furnished)
        return self

    @model_validator(mode="after")
    def _could_exist(self) -> Self:
        validity.check(vars(self))
        if not any(getattr(self, name) not in (None, "") for name in PLACE_FACTS):
            raise MissingFact(Message("no_place"), "place")
        return self


def typed_facts(fields: Mapping[str, str | None]) -> dict[str, Any]:
    """Facts from a form's fields or a command's flags, where people write "1.200" or "64,5 m²"."""
    facts: dict[str, Any] = {name: text for name, text in fields.items() if text is not None}
    for name in BOUNDS.keys() & facts.keys():
        facts[name] = number_in(name, facts[name])
    return facts


def not_a_home(kind: str) -> InputError:
    if kind in ("land", "commercial"):
        return InputError(Message("not_a_home", kind=Message(kind)), "property_type")
    return InputError(Message("unknown_type", name=kind), "property_type")
