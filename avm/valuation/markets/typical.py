"""The one home by which places are compared, so that their mix of sizes does not decide the order."""

from collections.abc import Mapping
from typing import Any, Self

from avm.base.result import Result
from avm.home.property import AreaKind, Facts, Family, Property, family_of

# Round figures near the median area of Brazil's listings with 0, 1, 2, 3, 4, and 5 or more bedrooms.
USUAL_AREA_M2: dict[Family, tuple[float, ...]] = {
    "apartment": (30, 40, 65, 95, 170, 250),
    "house": (50, 50, 90, 150, 260, 380),
}
# The commonest count of bedrooms, and the area that goes with it.
USUAL_HOME: dict[str, tuple[int, float]] = {
    "apartment": (2, 65),
    "studio": (1, 30),
    "penthouse": (3, 160),
    "house": (3, 150),
    "condo_house": (3, 180),
}


class TypicalHome(Result):
    """What is left out is filled in: by default, an apartment of 65 m² with two bedrooms."""

    property_type: str | None = None
    area_m2: float | None = None
    area_kind: AreaKind | None = None
    bedrooms: int | None = None
    suites: int | None = None
    bathrooms: int | None = None
    parking: int | None = None
    age: float | None = None
    amenities: tuple[str, ...] = ()
    date: str | None = None  # YYYY-MM. Default: the model's latest month

    def __init__(self, /, **facts: Any) -> None:
        """Invalid facts raise `InputError`, as a `Property`'s do."""
        given = {name: value for name, value in facts.items() if value is not None}
        bedrooms = Facts(bedrooms=given.get("bedrooms")).bedrooms or 0
        stand_in = {"city": "anywhere", "area_m2": 60 * max(bedrooms, 2)}
        checked = Property(**stand_in | given)
        super().__init__(**{name: getattr(checked, name) for name in given})

    @classmethod
    def like(cls, home: Facts | Mapping[str, Any]) -> Self:
        """The facts of a home that can go with it to another place."""
        facts = home.stated() if isinstance(home, Facts) else home
        return cls(**{name: facts.get(name) for name in cls.model_fields})

    def stated(self) -> dict[str, Any]:
        return {name: value for name, value in self if value not in (None, ())}

    def completed(self, usual_type: Family) -> Self:
        kind = self.property_type or usual_type
        bedrooms, area = self.bedrooms, self.area_m2
        if bedrooms is None and not area:
            bedrooms = self.suites
        if not area:
            usual_bedrooms, area = USUAL_HOME[kind]
            if bedrooms is None:
                bedrooms = usual_bedrooms
            elif bedrooms != usual_bedrooms:
                areas = USUAL_AREA_M2[family_of(kind)]
                area = areas[min(bedrooms, len(areas) - 1)]
        return self.model_copy(update={"property_type": kind, "bedrooms": bedrooms, "area_m2": float(area)})
