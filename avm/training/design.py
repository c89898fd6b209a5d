"""The manifest that new models get: their features, place levels and constants.

A change here changes new files only. Unless a comment says otherwise, a constant was chosen by
cross-validation on the benchmarks' training rows.
"""

import json
from collections.abc import Iterator
from functools import cache

from avm.home.facts import BOUNDS, FACTS, GRADES, NUMERIC, PLACEHOLDER_FEE, POINT
from avm.home.property import FAMILIES, HOME_TYPES, family_of
from avm.home.vocabulary import AMENITIES, Operation
from avm.model.manifest import (
    FLAGS,
    Effect,
    Encoding,
    Feature,
    Group,
    Implied,
    Level,
    Likeness,
    Manifest,
    Serving,
    Vote,
)
from avm.model.streets import StreetKeys
from avm.places.names import SPELLING
from avm_models import EFFECTS

# The fewest listings behind any figure in a shareable model.
SMALLEST_AGGREGATE = 5
RISING = sorted(name for name, fact in FACTS.items() if fact.trend == "rising")
# Of the street's mean that is given. The trees, which may only rise with it, add the rest.
STREET_SHARE = 0.3
# Each place level's parent, and the fields that its homes share besides city and family.
LEVELS: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "whole_city": (None, ()),
    "city": ("whole_city", ()),
    "whole_hood": ("city", ("hood",)),
    "hood": ("whole_hood", ("hood",)),
    "sector": ("hood", ("hood", "sector")),
    "street": ("sector", ("hood", "street")),
    "building": ("street", ("hood", "building")),
    "whole_street": ("hood", ("street",)),
    "hood_rooms": ("hood", ("hood", "bedrooms")),
    "street_rooms": ("street", ("hood", "street", "bedrooms")),
    "km": ("hood", ("km",)),
    "block": ("km", ("block",)),
    "fee": ("street", ("hood", "condo_fee")),
}
# These levels pool flats and houses, so that one family speaks for the other. Each starts from a figure.
POOLED_LEVELS = {"whole_city": "{operation}_level", "whole_hood": "hood_{operation}_standing"}
OPERATIONS: tuple[Operation, ...] = ("sale", "rent")
# The usual age of each family's buildings in a place. They are the last of its figures.
CITY_AGES = tuple(f"{family}_age" for family in FAMILIES)
HOOD_AGES = tuple(f"hood_{name}" for name in CITY_AGES)
CITY_FIGURES = ("sale_level", "rent_level")
HOOD_FIGURES = ("hood_income", "hood_sea_km", "hood_sale_standing", "hood_rent_standing")
# What a group of like homes shares besides city and family, narrowest first.
GROUPS = (
    ("hood", "street", "bedrooms", "size"),
    ("hood", "bedrooms", "size"),
    ("hood", "size"),
    ("hood", "bedrooms"),
    ("hood",),
    ("bedrooms", "size"),
    ("size",),
    (),
)
SEARCHES = (
    (("hood", "building"),),
    (("hood", "street", "bedrooms"), ("hood", "street")),
    (("hood", "bedrooms"), ("hood",), ("bedrooms",), ()),
    (("hood", "condo_fee"),),
    (("hood", "iptu"),),
    (("block",),),
)
# Each way in which two homes are alike, and where its weight starts.
LIKENESS = {
    Likeness(field="city", measure="equal"): -1.0,
    Likeness(field="hood", measure="same"): 0.0,
    Likeness(field="street", measure="same"): 1.0,
    Likeness(field="street", measure="differ"): -0.5,
    Likeness(field="building", measure="same"): 0.5,
    Likeness(field="building", measure="differ"): -0.3,
    Likeness(field="amenities", measure="same"): 0.7,
    Likeness(field="family", measure="steps"): -3.0,
    Likeness(field="kind", measure="steps"): -1.0,
    Likeness(field="area_m2", measure="close", width=0.15): 1.0,
    Likeness(field="area_m2", measure="close", width=0.03): 0.3,
    **{
        Likeness(field=name, measure="steps"): fact.step_weight
        for name, fact in FACTS.items()
        if fact.step_weight
    },
    Likeness(field="condo_fee", measure="both"): 0.5,
    Likeness(field="condo_fee", measure="equal"): 0.6,
    Likeness(field="condo_fee", measure="ratio", width=0.15): -1.8,
    Likeness(field="iptu", measure="both"): 0.3,
    Likeness(field="iptu", measure="equal"): 0.8,
    Likeness(field="iptu", measure="ratio", width=0.15): -1.2,
    Likeness(field="month", measure="log_gap", width=3): -0.8,
    Likeness(field="latitude", measure="both"): 0.7,
}
SERVING = Serving(
    # Since 2019, FipeZap's series for one bedroom count drift from their city's total by 2.6% in a year,
    # and by 6.7% in five.
    drift=0.03,
    # With no index, the market's whole movement is error: FipeZap's cities move about this much in a year.
    blind_drift=0.08,
    largest_drift=0.5,  # past this a range says nothing, however much wider
    months_before_start=12,
    city_km=70,  # the longest municipalities, such as Rio and São Paulo, span about this
    nearest_km=3,  # the radius of a large neighbourhood
    spread_rows=15,
    type_gap=0.22,  # a quarter apart: about the typical error of either value
)
CELLS = {"km": 0.01, "block": 0.003}  # in degrees: about 1 km and 300 m
IMPLIED = (
    Implied(by="condition", code=GRADES["condition"]["off_plan"], fact="age", value=0),
    Implied(by="condition", code=GRADES["condition"]["new"], fact="age", value=1),
)


@cache
def effects(operation: Operation) -> tuple[Effect, ...]:
    """Each file of the folder has some facts' curves by operation. A recipe of its name fits them."""
    files = (json.loads(path.read_bytes()) for path in sorted(EFFECTS.glob("*.json")))
    return tuple(Effect(**effect) for file in files for effect in file[operation])


def encoding() -> Encoding:
    return Encoding(
        facts=NUMERIC,
        implied=IMPLIED,
        amenities=tuple(AMENITIES),
        types={kind: (code, FAMILIES.index(family_of(kind))) for code, kind in enumerate(HOME_TYPES)},
        families=FAMILIES,
        city_figures=(*CITY_FIGURES, *CITY_AGES),
        hood_figures=(*HOOD_FIGURES, *HOOD_AGES),
        has_source_effect=True,
        has_position=True,
        spelling=SPELLING,
        cells=CELLS,
        size_band=0.4,  # homes of one size are within about 20% of its middle
        placeholder_fee=PLACEHOLDER_FEE,
    )


def manifest(operation: Operation = "sale", trees_learn_age: bool = True) -> Manifest:
    """A building's age is for the trees or for its curve, and never for both."""
    features, curves = (*_home_features(), *_market_features()), effects(operation)
    if trees_learn_age:
        curves = tuple(effect for effect in curves if effect.fact != "age")
    else:
        features = tuple(feature for feature in features if feature.name != "age")
    levels = []
    for salt, (name, (parent, fields)) in enumerate(LEVELS.items()):
        if name in POOLED_LEVELS:
            prior = POOLED_LEVELS[name].format(operation=operation)
            levels.append(Level(name=name, parent=parent, salt=salt, fields=fields, prior=prior))
        else:
            levels.append(Level(name=name, parent=parent, salt=salt, fields=("family", *fields)))
    groups = [Group(salt=salt, fields=("family", *fields)) for salt, fields in enumerate(GROUPS)]
    return Manifest(
        encoding=encoding(),
        levels=tuple(levels),
        features=features,
        groups=tuple(groups),
        effects=curves,
        vote=_vote(),
        serving=SERVING,
    )


def street_keys() -> StreetKeys:
    street, sector = Group(salt=0, fields=("street",)), Group(salt=1, fields=("sector",))
    return StreetKeys(encoding=encoding(), street=street, sector=sector)


def _home_features() -> Iterator[Feature]:
    for name in RISING:
        yield Feature(kind="fact", name=name, trend="rising")
    for name in AMENITIES:
        yield Feature(kind="amenity", name=name, trend="rising")
    for name in BOUNDS:
        if name not in (*RISING, *POINT) and FACTS[name].trend != "unseen":
            yield Feature(kind="fact", name=name, trend=FACTS[name].trend)
    yield Feature(kind="effects", trend="unseen", offset=1)
    for name in ("kind", "family"):
        yield Feature(kind="fact", name=name)
    for name in POINT:
        yield Feature(kind="fact", name=name, fallback=f"hood_{name}")
    for name in FLAGS:
        yield Feature(kind="fact", name=name)


def _market_features() -> Iterator[Feature]:
    yield Feature(kind="outside", name="hood_income", trend="rising")
    yield Feature(kind="source_effect")
    city, *within = LEVELS
    yield Feature(kind="place_mean", name=city, measure="price", offset=1)
    for name in within:
        offset = STREET_SHARE if name == "street" else 0
        yield Feature(kind="place_mean", name=name, measure="premium", trend="rising", offset=offset)
    for name in LEVELS:
        yield Feature(kind="place_mean", name=name, measure="count")
    for name in within:
        yield Feature(kind="place_mean", name=name, measure="size")
    yield Feature(kind="place_mean", name="hood", measure="spread")


def _vote() -> Vote:
    searches, salt = [], 0
    for search in SEARCHES:
        searches.append(tuple(Group(salt=salt + at, fields=fields) for at, fields in enumerate(search)))
        salt += len(search)
    return Vote(
        searches=tuple(searches),
        window=16,
        voting_facts=("street", "latitude", "condo_fee", "iptu"),
        likeness=tuple(LIKENESS),
        distance_scale=2000,  # one unit is about 55 m, a building's frontage
        area_scales=(0.03, 0.15),
        counts=("parking", "suites"),
        falling=("age",),
        slope=0.85,
        softness=0.04,
        pricer_softness=0.35,
        tick=0.0002,
        halvings=13,  # so the vote can move a value by 2¹² ticks, a factor of 2.3
        agreement=0.06,
        largest_scatter=0.5,
    )
