"""What a text was understood to say, and how it changes the home that came before."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from avm.base.errors import AvmError
from avm.base.message import Language, Message
from avm.home.facts import FLAT_FACTS, HOUSE_FACTS, PLACE_FACTS, POINT
from avm.home.property import family_of
from avm.home.vocabulary import AMENITIES
from avm.reading.claims import Deal
from avm.reading.fees import Period
from avm.reading.figures import Number

_NAMES = ("state", "city", "neighborhood")
_SPOTS = ("address", "cep", *POINT)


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

    def applied_to(self, last: Mapping[str, Any]) -> dict[str, Any]:
        """The last home with what this text names changed, and nothing else."""
        facts = {
            name: value for name, value in last.items() if name not in (*self.removed, *self._outdated(last))
        }
        facts |= self.facts
        for name, change in self.changes.items():
            if name in facts:  # a change to an unknown fact is among the doubts
                facts[name] += change
        if "suites" in self.changes and {"bedrooms", "suites"} <= set(facts):
            facts["bedrooms"] = max(facts["bedrooms"], facts["suites"])
        amenities = {*last.get("amenities", ()), *self.facts.get("amenities", ())} - set(self.without)
        facts["amenities"] = tuple(name for name in AMENITIES if name in amenities)
        return {name: value for name, value in facts.items() if value not in (None, ())}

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

    def _outdated(self, last: Mapping[str, Any]) -> tuple[str, ...]:
        """What no longer holds of the last home once this text is applied."""
        outdated: tuple[str, ...] = ()
        if set(self.facts) & {*_NAMES, "cep", "latitude"}:
            outdated = PLACE_FACTS
        elif "address" in self.facts:
            outdated = _SPOTS
        if "area_m2" in self.facts:
            outdated += ("area_kind",)
        if family_of(self.facts.get("property_type", "")) == "house":
            outdated += FLAT_FACTS
        elif "property_type" in self.facts:
            outdated += HOUSE_FACTS
        return outdated
