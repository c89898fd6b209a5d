"""Why an estimate is what it is. Facts are revealed to the model in turn, and each change is a driver.

Before its turn a fact has the value that is usual for the home's size, or is unknown if the model has none.
An unknown age is worth as much as the usual age of the home's place.
"""

import math
from typing import Any

from avm.base.message import Language, say
from avm.home.appraisal import Driver
from avm.home.facts import FACTS, GRADES, NUMERIC, label
from avm.home.property import Property
from avm.home.wording import describe_facts
from avm.model.effects import usual_in_place
from avm.model.homes import Homes, forget, known
from avm.model.manifest import SEA_KM, Effect
from avm.valuation.pricing import Values
from avm.valuation.submarket import Submarket


def _facts_by_driver() -> dict[str, list[str]]:
    drivers: dict[str, list[str]] = {}
    for name, fact in FACTS.items():
        if fact.driver or name in NUMERIC:
            drivers.setdefault(fact.driver or name, []).append(name)
    # Listings on the street pull by how like the home they are, so the rest of the home is known by then.
    drivers["street"] = drivers.pop("street")
    return drivers


STEPS = _facts_by_driver()
# What a reader expects to come with size. The usual age changes with it too, but naming that only puzzles.
ROOMS = ("bedrooms", "suites", "bathrooms", "parking")


class Steps:
    """The steps that one home has facts for. `drafts` is the home before each of them.

    A home that is valued `in_stand_in` has that place's neighbourhood, which is no step of its own.
    """

    def __init__(
        self, record: Homes, submarket: Submarket, effects: tuple[Effect, ...], in_stand_in: bool = False
    ) -> None:
        self.submarket, self.in_stand_in = submarket, in_stand_in
        self.usual = submarket.support.usual
        self.usual_age = usual_in_place(effects, "age", record)
        stated = {name: [fact for fact in facts if known(record, fact)[0]] for name, facts in STEPS.items()}
        if known(record, SEA_KM)[0]:
            self.sea_km = float(record[SEA_KM][0])
            stated["coast"] = [SEA_KM]
            stated["street"] = stated.pop("street")
        if in_stand_in:
            del stated["neighborhood"]
        self.stated = {name: facts for name, facts in stated.items() if facts}
        self.drafts = record.repeat(len(self.stated))
        for at, facts in enumerate(self.stated.values()):
            for fact in facts:
                self._undo(fact, slice(at + 1))

    def _undo(self, fact: str, rows: slice) -> None:
        if fact == "area_m2":
            self.drafts[fact][rows] = self.submarket.support.median_area
        elif fact in self.usual:
            self.drafts[fact][rows] = [self._usual(fact, area) for area in self.drafts["area_m2"][rows]]
        else:
            forget(self.drafts, [fact], rows)

    def _usual(self, fact: str, area: float) -> float:
        steps = self.usual[fact]
        return next((value for start, value in reversed(steps) if start <= area), steps[0][1])

    def baseline(self, values: Values, language: Language) -> Driver:
        submarket = self.submarket
        kind, area = label(submarket.home_type or "home"), submarket.support.median_area
        key = "baseline_by_comparables" if self.in_stand_in else "baseline"
        words = say(key, language, kind=kind, area=area, city=submarket.place.city.name)
        return Driver(name="baseline", label=words, amount=values.drafts[1])

    def drivers(self, values: Values, home: Property, language: Language) -> list[Driver]:
        """They add up from the baseline to the estimate of `values`."""
        whole, *before = values.drafts.tolist()
        after = [*before[1:], whole]
        found = [
            Driver(name=name, label=self._label(name, home, language), amount=new - old)
            for name, old, new in zip(self.stated, before, after, strict=True)
        ]
        estimate = float(values.estimate[0])
        if not math.isclose(estimate, whole, rel_tol=1e-12):
            words = say("driver_comparables", language)
            found.append(Driver(name="comparables", label=words, amount=estimate - whole))
        return found

    def _label(self, step: str, home: Property, language: Language) -> str:
        if step == "neighborhood":
            key = (
                "driver_neighborhood" if self.submarket.place.neighborhood else "driver_unknown_neighborhood"
            )
            return say(key, language, name=home.neighborhood)
        if step == "area":
            return self._area_label(home.area_m2, language)
        if step == "coast":
            return say("driver_coast", language, metres=max(50, 50 * round(self.sea_km * 20)))
        if step == "street":
            return say("driver_street", language)
        if step in GRADES:
            return say("driver_grade", language, facts=describe_facts({step: getattr(home, step)}, language))
        if step == "amenities":
            used = [name for name in home.amenities if name not in (*self.submarket.unused, *self.stated)]
            return say("driver_amenities", language, facts=describe_facts({step: used}, language))
        return self._facts_label(step, home, language)

    def _facts_label(self, step: str, home: Property, language: Language) -> str:
        facts = {name: getattr(home, name) for name in self.stated[step]}
        if "age" in facts and self.usual_age is not None:
            stated, place = describe_facts(facts, language), self.submarket.place.name
            return say("driver_age", language, facts=stated, usual=self.usual_age, place=place)
        return self._against_usual(facts, home, language)

    def _area_label(self, area: float, language: Language) -> str:
        """What is usual changes with the size, and that change is part of this step."""
        typical = self.submarket.support.median_area
        rooms = [fact for facts in self.stated.values() for fact in facts if fact in ROOMS]
        now = {fact: self._usual(fact, area) for fact in rooms if fact in self.usual}
        changed = {fact: count for fact, count in now.items() if count != self._usual(fact, typical)}
        if not changed:
            return say("driver_area", language, area=area, usual=typical)
        words = describe_facts(changed, language)
        return say("driver_area_and_rooms", language, area=area, now=words, usual=typical)

    def _against_usual(self, facts: dict[str, Any], home: Property, language: Language) -> str:
        if not facts.keys() <= self.usual.keys():
            return say("driver_unlike_usual", language, facts=describe_facts(facts, language))
        usual = {name: self._usual(name, home.area_m2) for name in facts}
        differing = [name for name in facts if facts[name] != usual[name]]
        if not differing:
            return say("driver_as_usual", language, facts=describe_facts(facts, language))
        own, others = (describe_facts({n: side[n] for n in differing}, language) for side in (facts, usual))
        if differing == ["parking"] and usual["parking"] > 1:
            return say("driver_parking", language, facts=own, usual=usual["parking"])
        return say("driver_instead", language, facts=own, usual=others)
