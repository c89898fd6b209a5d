"""A home and a comparable, described alike, and the steps from one to the other.

Unstated is not different: a fact that only one of the two states is left out of both.
"""

import math
from collections.abc import Iterator
from typing import Any

from avm.base.arrays import Columns
from avm.home.facts import BOUNDS, BUILDING_FACTS, GRADES, POINT
from avm.valuation.drivers import STEPS
from avm.valuation.rows import Row, as_rows, is_stated
from avm.valuation.screening import Screened

_BLANKS: dict[str, Any] = {
    **dict.fromkeys(BOUNDS, math.nan),
    **dict.fromkeys(GRADES),
    "address": None,
    "amenities": (),
}
_PLACE = ("state", "city", "neighborhood", "address", *POINT)
# The facts that change together, in the order in which a comparable is turned into the home.
DIFFERENCES = {
    "date": ("month",),
    "place": _PLACE,
    "type": ("property_type",),
    **{step: tuple(facts) for step, facts in STEPS.items() if not set(facts) & set(_PLACE)},
}


def placed_rows(screened: Screened, columns: Columns) -> list[Row]:
    """Each home's row with its place and type written out, so that they stay when its address is left out."""
    rows: list[Row] = []
    for home, row in enumerate(as_rows(screened.aged(columns), screened.rows)):
        submarket = screened.submarket(home)
        kind = row["property_type"] or submarket.home_type
        found = {"address": screened.addresses[home], "cep": None, "property_type": kind}
        rows.append({**row, **submarket.place.facts, **found})
    return rows


def stated_in(row: Row) -> frozenset[str]:
    """An amenity that is not named is unknown and not absent, so none is ever a difference."""
    return frozenset(name for name in _BLANKS if name != "amenities" and is_stated(row.get(name)))


def in_common(one: frozenset[str], other: frozenset[str], same_building: bool) -> frozenset[str]:
    if same_building:
        return (one & other) - {*BUILDING_FACTS, *POINT}
    return one & other


def with_only(facts: frozenset[str], row: Row) -> Row:
    return {**row, **{name: blank for name, blank in _BLANKS.items() if name not in facts}}


def steps_between(comparable: Row, home: Row) -> Iterator[tuple[str, Row]]:
    """The comparable as it stands after each of `DIFFERENCES` that there is. The last is the home."""
    row = comparable
    for step, facts in DIFFERENCES.items():
        if any(_differ(row[name], home[name]) for name in facts):
            row = {**row, **{name: home[name] for name in facts}}
            yield step, row


def _differ(one: Any, other: Any) -> bool:
    return one != other and (is_stated(one) or is_stated(other))
