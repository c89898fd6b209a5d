"""For a home that the model does not cover: its own earlier appraisal, moved by a price index."""

import math
from typing import NamedTuple

from avm.base.arrays import Columns
from avm.base.errors import AvmError, NotCovered
from avm.base.message import Message
from avm.base.months import month_text
from avm.home.facts import PRICE_BOUNDS
from avm.places.candidates import WhichNeighborhood
from avm.places.records import Place
from avm.valuation.timing import Calendar

# The grounding of such a value.
INDEXED = "indexed_appraisal"
# What the model may lack listings for. A wrong fact or date stays refused.
_UNCOVERED = ("place", "property_type", "area_m2", "comparables", "operation")
# An appraisal dated further than this past the index is more likely mistyped.
_LATEST_MONTHS = 24


class Carried(NamedTuple):
    value: float
    month: int
    note: Message


def is_uncovered(refusal: AvmError) -> bool:
    """An index needs only the city, so a neighbourhood that the model does not know is no obstacle."""
    return isinstance(refusal, WhichNeighborhood) or (
        isinstance(refusal, NotCovered) and refusal.field in _UNCOVERED
    )


def carried(calendar: Calendar, facts: Columns, row: int, place: Place) -> Carried | Message | None:
    """A message says why the row's appraisal is of no use.

    Only forward: a value for a month must not rest on an appraisal that was made after it.
    """
    appraised, since, asked = (float(facts[name][row]) for name in ("appraised", "appraised_month", "month"))
    if not calendar.last or math.isnan(appraised):
        return None
    if not PRICE_BOUNDS[0] <= appraised <= PRICE_BOUNDS[1]:
        return Message("appraisal_unusable")
    if not math.isfinite(since):
        return Message("appraisal_undated")
    if since > asked or since > calendar.last + _LATEST_MONTHS:
        return Message("appraisal_too_late", month=month_text(since))
    end = max(calendar.last, since) if math.isnan(asked) else asked
    try:
        moved = calendar.movement(place.city, int(since), int(end))
    except NotCovered:
        return Message("appraisal_beyond_index", month=month_text(since), to=month_text(end))
    month = max(moved.month or 0, int(since))
    note = Message(
        "appraisal_carried",
        month=month_text(since),
        to=month_text(month),
        appraised=appraised,
        change=100 * math.expm1(moved.growth),
        index=moved.lender or place.city.municipality,
    )
    return Carried(appraised * math.exp(moved.growth), month, note)
