"""What a text was understood to say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from avm.base.errors import AvmError
from avm.base.message import Language, Message
from avm.home.facts import PLACE_FACTS, PRICE_BOUNDS, RENT_BOUNDS
from avm.home.vocabulary import Operation
from avm.reading.claims import Deal
from avm.reading.fees import Period
from avm.reading.figures import Number


@dataclass(frozen=True)
class Reading:
    facts: dict[str, Any]  # for `Property`; only those that are sure
    language: Language | None
    notes: tuple[Message, ...] = ()
    price: float | None = None  # the asking price, which the appraisal never sees
    rent: float | None = None  # a month's
    without: tuple[str, ...] = ()  # amenities that the home is said to lack
    money: dict[str, float] = field(default_factory=dict)  # every sum, by one of `money.ROLES`
    operation: Deal | None = None
    doubts: tuple[AvmError, ...] = ()  # while there is one, the home gets no number
    unseen: tuple[Message, ...] = ()  # features that no model sees, such as a renovation
    changes: dict[str, float] = field(default_factory=dict)  # to the last home: "mais uma vaga"
    removed: tuple[str, ...] = ()  # facts denied with no new value: "não é casa"
    total_area_m2: float | None = None
    iptu_period: Period | None = None  # as the text gave it. `facts` has it yearly
    since: str | None = None  # a month that the text looks back to: "desde 2020", "comprei em 2019"
    rent_includes_fees: bool = False
    unread: tuple[str, ...] = ()  # folded words that mean nothing to the reader
    text: str = ""  # without its markup, links and phones
    numbers: tuple[Number, ...] = ()  # in order

    def checked(self) -> "Reading":
        if self.doubts:
            raise self.doubts[0]
        return self

    def unclaimed_price(self, operation: Operation) -> float | None:
        """The one sum that could be a known home's price, though no word says so: "por 900 mil"."""
        least, most = RENT_BOUNDS if operation == "rent" else PRICE_BOUNDS
        sums = [one.value for one in self.numbers if one.role in (None, "price", "offer") and not one.per]
        return sums[0] if len(sums) == 1 and least <= sums[0] <= most else None

    def starts_anew(self, last: Mapping[str, Any]) -> bool:
        """Whether this describes another home. A place alone, or facts alone, change the last one."""
        if self.changes or not set(PLACE_FACTS) & set(self.facts):
            return False
        if "area_m2" not in last or not set(PLACE_FACTS) & set(last):  # it is still being described
            return "area_m2" in self.facts and ("area_m2" in last or bool(set(PLACE_FACTS) & set(last)))
        is_other_type = self.facts.get("property_type", last.get("property_type")) != last.get(
            "property_type"
        )
        return is_other_type or bool({"area_m2", "bedrooms", "suites"} & set(self.facts))
