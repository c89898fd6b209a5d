"""Listings with facts left out, as people leave them out, so that the model learns what "unknown" means."""

import numpy as np

from avm.base.arrays import Ints
from avm.home.facts import NUMERIC, POINT
from avm.model.homes import UNSEEN, Homes, forget, known

DETAILS = ["address", "latitude"]
DETAILS += [name for name in NUMERIC if name not in ("area_m2", "bedrooms", *POINT)]
DETAILS += ["amenities"]
# Shares of the masked rows. Each leaves its case a few hundred examples in a file of a few thousand rows.
BARE = 0.3  # only place, area and perhaps type and bedrooms
NO_NEIGHBORHOOD = 0.15
NO_TYPE = 0.3
NO_BEDROOMS = 0.12
# An unknown neighbourhood is most like a small one, so each lends about this many rows to that case.
UNSEEN_ROWS = 3
UNLISTED = 2**31  # no neighbourhood has this id


def bare(homes: Homes, rng: np.random.Generator) -> Homes:
    """As most people ask: place, area, bedrooms and perhaps the type."""
    homes = homes.copy()
    forget(homes, DETAILS)
    forget(homes, ["property_type"], rng.random(len(homes)) < 0.5)
    return homes


def masked(homes: Homes, rng: np.random.Generator, bare_share: float = BARE) -> Homes:
    homes, n = homes.copy(), len(homes)
    chance = np.where(rng.random(n) < bare_share, 1, rng.uniform(0.1, 0.8, n))
    for fact in DETAILS:
        forget(homes, [fact], rng.random(n) < chance)
    forget(homes, ["property_type"], rng.random(n) < NO_TYPE)
    forget(homes, ["bedrooms"], rng.random(n) < NO_BEDROOMS)
    some = rng.random(n) < chance
    homes["amenities"][some] &= rng.integers(0, 1 << 32, some.sum(), np.uint64)
    street_only = rng.random(n) < chance / 2
    homes["building"][street_only] = homes["street"][street_only]

    _, member, size = np.unique(homes["hood"], return_inverse=True, return_counts=True)
    unseen = rng.random(n) < np.minimum(UNSEEN_ROWS / size[member], 0.3)
    # The address stays: that a street is one the model lacks says something of its prices.
    forget(homes, ["neighborhood", "latitude"], unseen | (rng.random(n) < NO_NEIGHBORHOOD))
    homes["hood"][unseen] = UNSEEN
    # Other small neighbourhoods keep their figures and lose their listings, like the census's own.
    unlisted = (homes["hood"] > UNSEEN) & (rng.random(n) < np.minimum(UNSEEN_ROWS / size[member], 0.3))
    forget(homes, ["address", "latitude"], unlisted)
    homes["hood"][unlisted] = UNLISTED
    return homes


def with_any_family(homes: Homes) -> tuple[Homes, Ints]:
    """Typed homes a second time without their type, so that aggregates also answer for "any type".

    With them comes each one's row in `homes`.
    """
    rows = np.r_[np.arange(len(homes)), np.flatnonzero(known(homes, "property_type"))]
    doubled = homes[rows].copy()  # from a read-only memory map, numpy 2.0 selects read-only rows
    forget(doubled, ["property_type"], slice(len(homes), None))
    return doubled, rows
