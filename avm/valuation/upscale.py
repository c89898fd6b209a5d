"""Large, gated and beachfront homes get no value where no listings of such homes show their level.

With their city held out, gated houses from 250 m² and other houses from 400 m² were asked 20% to 45% above
their value, and half were off by a factor of 1.5. Smaller homes had no such bias.
"""

from typing import NamedTuple

from avm.base.arrays import Flags
from avm.base.errors import NotCovered
from avm.base.message import Message
from avm.home.facts import label
from avm.home.property import family_of
from avm.model.traits import Traits
from avm.valuation.submarket import Submarket

# In m², the area from which a home is upscale: by its size alone, and when it is of a prized kind.
LARGE = {"apartment": 300, "house": 400}
PRIZED = {"apartment": 150, "house": 250}
# A beachfront flat's level differs from its place's at a smaller size.
BEACHFRONT_FLAT = 100
BEACHFRONT_KM = 0.15
# A home speaks for an upscale one from this share of its area on.
LIKE_AREA = 0.6


class Prestige(NamedTuple):
    area_m2: float
    is_gated: bool
    is_high_standard: bool
    is_beachfront: bool


def needs_like_homes(submarket: Submarket) -> bool:
    return bool(submarket.stand_in and submarket.stand_in.is_upscale)


def is_like(home: Traits, others: Traits) -> Flags:
    """Which may set an upscale home's level: large ones of its family, in its neighbourhood if it has one."""
    is_near = (others["city"] == home["city"]) & ((others["hood"] == home["hood"]) | (home["hood"] == 0))
    is_other_family = abs(others["family"] - home["family"]) > 0
    return is_near & ~is_other_family & (others["area_m2"] >= LIKE_AREA * home["area_m2"])


def lacks_upscale_listings(submarket: Submarket, area: float) -> bool:
    """Whether a home of this area may be refused. Most are not, and need no closer look."""
    places, hood = submarket.support.upscale, submarket.place.neighborhood
    if places is None or area < BEACHFRONT_FLAT:
        return False
    return hood.id not in places if hood else not places


def refusal_of(submarket: Submarket, home: Prestige) -> NotCovered | None:
    """For a home in a place that lacks upscale listings. One of no stated type is taken for a house."""
    family = family_of(submarket.home_type or "house")
    is_prized = home.is_high_standard or home.is_beachfront or (home.is_gated and family == "house")
    least = (PRIZED if is_prized else LARGE)[family]
    if home.is_beachfront and family == "apartment":
        least = BEACHFRONT_FLAT
    if home.area_m2 < least:
        return None
    values = {"kind": label(submarket.home_type or "home"), "place": submarket.place.label}
    return NotCovered(Message("upscale_unsupported", area=home.area_m2, **values))
