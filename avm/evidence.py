"""Why an estimate is what it is: its drivers, and comparable homes."""

import math

import numpy as np

from avm.appraisal import Comparable, ComparableGroup, Driver
from avm.language.homes import describe_facts
from avm.language.message import Language, Message, say
from avm.model.homes import FIELDS, Floats, Homes, forget, known
from avm.model.lookups import Lookups
from avm.model.market import Voters
from avm.model.vote import Count
from avm.months import month_text
from avm.places.book import PlaceBook
from avm.property import Property
from avm.screening import Setting

SHOWN = 5
# Facts are revealed to the model in this order, and each step's change in value is a driver.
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


def revealed(home: Homes, setting: Setting) -> tuple[list[str], Homes]:
    """The steps that this home has facts for, and the home before the first and after each."""
    has = {fact for fact in FIELDS if known(home, fact)[0]} | {"area_m2"}
    steps = [name for name, facts in STEPS.items() if has.intersection(facts)]
    stages = home.repeat(len(steps) + 1)
    for number, name in enumerate(steps, 1):
        forget(stages, has.intersection(STEPS[name], FIELDS), slice(number))
    stages["area_m2"][: steps.index("area") + 1] = setting.support.median_area
    return steps, stages


def drivers(
    steps: list[str],
    values: list[float],
    estimate: float,
    home: Property,
    setting: Setting,
    language: Language,
) -> tuple[Driver, tuple[Driver, ...]]:
    """The baseline, and drivers that add up from it to the estimate, largest first."""
    area, place = setting.support.median_area, setting.place
    kind = Message(setting.home_type or "home")
    label = say("baseline", language, kind=kind, area=area, city=place.city.name)
    used = {name: value for name, value in home.stated().items() if name not in setting.unused}
    used["amenities"] = tuple(name for name in home.amenities if name not in setting.unused)
    named = {
        "neighborhood": say("driver_neighborhood", language, name=home.neighborhood),
        "area": say("driver_area", language, area=home.area_m2, usual=area),
        "street": say("driver_street", language),
    }
    found = [
        Driver(
            name=name,
            label=named.get(name)
            or ", ".join(describe_facts({k: used.get(k) for k in STEPS[name]}, language)),
            amount=after - before,
        )
        for name, before, after in zip(steps, values, values[1:], strict=False)
    ]
    if not math.isclose(estimate, values[-1], rel_tol=1e-12):
        found.append(
            Driver(
                name="comparables", label=say("driver_comparables", language), amount=estimate - values[-1]
            )
        )
    found.sort(key=lambda driver: -abs(driver.amount))
    return Driver(name="baseline", label=label, amount=values[0]), tuple(found)


def nearest_listings(voters: Voters, count: Count, book: PlaceBook, growth: float) -> tuple[Comparable, ...]:
    listings, shown = voters.listings, []
    for row in count.ballot.listing[np.argsort(-count.closeness, kind="stable")[:SHOWN]]:
        facts = dict(zip(listings.homes.dtype.names or (), listings.homes[row].item(), strict=True))
        price, (address, url) = math.exp(listings.log_price[row] + growth), listings.labels(row)
        place = book.by_id.get(facts["hood"])
        shown.append(
            Comparable(
                price=price,
                price_per_m2=price / facts["area_m2"],
                area_m2=round(facts["area_m2"], 2),
                bedrooms=_whole(facts["bedrooms"]),
                parking=_whole(facts["parking"]),
                neighborhood=place.neighborhood.name if place and place.neighborhood else None,
                address=address,
                date=None if math.isnan(facts["month"]) else month_text(facts["month"]),
                url=url,
            )
        )
    return tuple(shown)


def _whole(value: float) -> int | None:
    return None if math.isnan(value) else int(value)


def comparable_group(
    lookups: Lookups, encoded: Homes, home: Property, setting: Setting, language: Language
) -> tuple[ComparableGroup, ...]:
    if not (found := lookups.group(encoded)):
        return ()
    fields, (count, *quartiles) = found
    family: Floats = encoded["family"]
    parts = [
        say(
            "group_homes" if np.isnan(family[0]) else ("group_apartments", "group_houses")[int(family[0])],
            language,
        )
    ]
    parts += describe_facts({"bedrooms": home.bedrooms} if "bedrooms" in fields else {}, language)
    parts += [say(f"group_{name}", language) for name in ("size", "street") if name in fields]
    place = setting.place.neighborhood if "hood" in fields else None
    q1, median, q3 = (value * math.exp(setting.moment.growth) for value in quartiles)
    label = f"{', '.join(parts)} · {(place or setting.place.city).name}"
    return (
        ComparableGroup(
            label=label, count=int(count), q1_price_per_m2=q1, median_price_per_m2=median, q3_price_per_m2=q3
        ),
    )
