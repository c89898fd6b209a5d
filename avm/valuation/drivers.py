"""Why an estimate is what it is. Facts are revealed to the model in turn, and each change is a driver."""

import math

from avm.base.message import Language, say
from avm.home.appraisal import Driver
from avm.home.facts import label
from avm.home.property import Property
from avm.home.wording import describe_facts
from avm.model.homes import Homes, forget, known
from avm.valuation.pricing import Values
from avm.valuation.setting import Setting

STEPS = {
    "neighborhood": ("neighborhood",),
    "area": ("area_m2",),
    "rooms": ("bedrooms", "suites", "bathrooms"),
    "parking": ("parking",),
    "building": ("floor", "building_floors", "age"),
    "fees": ("condo_fee", "iptu"),
    "amenities": ("amenities",),
    "street": ("address", "latitude"),
}


class Steps:
    """The steps that one home has facts for. `drafts` is the home before each of them."""

    def __init__(self, record: Homes, setting: Setting) -> None:
        self.setting = setting
        stated = {name: [fact for fact in facts if known(record, fact)[0]] for name, facts in STEPS.items()}
        self.names = [name for name, facts in stated.items() if facts]
        self.drafts = record.repeat(len(self.names))
        for at, name in enumerate(self.names):
            if name == "area":
                self.drafts["area_m2"][: at + 1] = setting.support.median_area
            else:
                forget(self.drafts, stated[name], slice(at + 1))

    def baseline(self, values: Values, language: Language) -> Driver:
        setting = self.setting
        kind, area = label(setting.home_type or "home"), setting.support.median_area
        words = say("baseline", language, kind=kind, area=area, city=setting.place.city.name)
        return Driver(name="baseline", label=words, amount=values.drafts[1])

    def drivers(self, values: Values, home: Property, language: Language) -> tuple[Driver, ...]:
        """They add up from the baseline to the estimate. The largest is first."""
        whole, *before = values.drafts.tolist()
        after = [*before[1:], whole]
        found = [
            Driver(name=name, label=self._label(name, home, language), amount=new - old)
            for name, old, new in zip(self.names, before, after, strict=True)
        ]
        estimate = float(values.estimate[0])
        if not math.isclose(estimate, whole, rel_tol=1e-12):
            words = say("driver_comparables", language)
            found.append(Driver(name="comparables", label=words, amount=estimate - whole))
        return tuple(sorted(found, key=lambda driver: -abs(driver.amount)))

    def _label(self, step: str, home: Property, language: Language) -> str:
        if step == "neighborhood":
            return say("driver_neighborhood", language, name=home.neighborhood)
        if step == "area":
            return say("driver_area", language, area=home.area_m2, usual=self.setting.support.median_area)
        if step == "street":
            return say("driver_street", language)
        unused = self.setting.unused
        facts = {name: getattr(home, name) for name in STEPS[step] if name not in unused}
        if step == "amenities":
            facts[step] = [name for name in home.amenities if name not in unused]
        return ", ".join(describe_facts(facts, language))
