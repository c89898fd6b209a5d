"""Sets valued homes against a pool of comparables: which speak for each, and at what adjusted price."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from avm.base.arrays import Columns, Flags, Floats
from avm.data.copies import own_rows
from avm.home.property import Grounding
from avm.model.traits import Traits
from avm.valuation import upscale
from avm.valuation.comparables import pairs
from avm.valuation.comparables.pool import Pool
from avm.valuation.comparables.weighing import MOST_USED, Choice, weigh
from avm.valuation.rows import Row
from avm.valuation.stand_in import ENOUGH
from avm.valuation.submarket import Submarket
from avm.valuation.traits import traits_of
from avm.valuation.valued import Valued, value

# The key of a building that a comparable is said to share with a home that has no address.
UNNAMED_BUILDING = 1


def with_comparables(valued: Valued, columns: Columns, pool: Pool) -> Valued:
    screened, before = valued.screened, valued.refined
    traits, in_market = traits_of(screened, columns, valued.model.log_value), valued.own_homes_near()[0]
    chooser, choices = _Chooser(pool), []
    for home, row in enumerate(pairs.placed_rows(screened, columns)):
        submarket = screened.submarket(home)
        grounding: Grounding = "listings" if in_market[home] >= ENOUGH else submarket.strength
        choices.append(chooser.choose(row, traits[home : home + 1], submarket, grounding))

    rows = {id(row): row for choice in choices for pair in choice.pairs.values() for row in pair}
    value_of = dict(zip(rows, log_values(pool, list(rows.values())).tolist(), strict=True))
    weighings, kernel = [], screened.estimator.kernel
    for choice, log_value, gap, sd in zip(choices, before.log_value, valued.gaps, before.sd, strict=True):
        theirs, ours = (
            np.array([[value_of[id(row)] for row in pair] for pair in choice.pairs.values()]).reshape(-1, 2).T
        )
        adjusted = np.array([pool.log_price(at) for at in choice.pairs]) + ours - theirs
        alike = _at_levels(choice, theirs, ours)
        weighings.append(weigh(kernel, alike, adjusted - log_value, pool.is_deal[choice.chosen], gap, sd))
    shift, factor, drift = np.array([(w.shift, w.range_factor, w.drift) for w in weighings]).reshape(-1, 3).T
    gaps = [weighing.gap for weighing in weighings]
    return replace(valued, values=before.moved(shift, factor, drift), gaps=gaps, weighings=weighings)


def _at_levels(choice: Choice, theirs: Floats, ours: Floats) -> Choice:
    """With each one's level of prices taken from what both state, as its adjusted price is."""
    if np.isnan(ours).all():
        return choice
    home, others = choice.home.copy(), choice.traits.copy()
    home["level"] = np.nanmean(ours) - np.log(home["area_m2"])
    others["level"] = theirs - np.log(others["area_m2"])
    return replace(choice, home=home, traits=others)


def log_values(pool: Pool, rows: Sequence[Row]) -> Floats:
    """By all that the model knows. NaN where it has no value."""
    screened, columns = pool.screened(rows)
    found = np.full(len(rows), np.nan)
    found[screened.rows] = value(pool.screen, screened, columns).refined.log_value
    return found


def is_other_type(home: Traits, others: Traits) -> Flags:
    return np.abs(others["family"] - home["family"]) > 0


class _Chooser:
    """A table's homes mostly state the same facts, so each comparable is described for them only once."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.kernel = pool, pool.screen.estimator.kernel
        self.others = pool.traits[pool.sound]
        self.is_next_door = np.array([pool.homes[at].same_building for at in pool.sound], bool)
        self.is_unplaced = np.array([_is_unplaced(pool.submarkets[at]) for at in pool.sound], bool)
        self._described: dict[tuple[int, frozenset[str]], Row] = {}

    def choose(self, row: Row, home: Traits, submarket: Submarket, grounding: Grounding) -> Choice:
        is_local = (self.others["market"] == home["market"]) & ~is_other_type(home, self.others)
        # The model takes a name that it lacks for an outlying place, and would adjust such a price amiss.
        if submarket.place.neighborhood:
            is_local &= ~self.is_unplaced
        if upscale.needs_like_homes(submarket):
            is_local = upscale.is_like(home, self.others)
        local = np.flatnonzero(is_local)
        is_itself = own_rows(home, self.others[local])[0] & ~self.is_next_door[local]
        itself, local = self.pool.sound[local[is_itself]], local[~is_itself]

        home, others = _with_building(home, self.others[local], self.is_next_door[local])
        likeness = self.kernel.covariance(np.array(self.kernel.priors[grounding].variances), home, others)[0]
        nearest = np.argsort(-likeness, kind="stable")[:MOST_USED]
        chosen, others = self.pool.sound[local[nearest]], others[nearest]
        same_building = (others["address"] == home["address"]) & (others["address"] != 0)
        return Choice(
            home, grounding, itself, chosen, others, self._pairs(row, chosen.tolist(), same_building)
        )

    def _pairs(self, row: Row, chosen: list[int], same_building: Flags) -> dict[int, tuple[Row, Row]]:
        stated, found = pairs.stated_in(row), {}
        homes: dict[frozenset[str], Row] = {}
        for at, is_neighbour in zip(chosen, same_building, strict=True):
            facts = pairs.in_common(stated, self.pool.stated[at], is_neighbour)
            if facts not in homes:
                homes[facts] = pairs.with_only(facts, row)
            if (at, facts) not in self._described:
                self._described[at, facts] = pairs.with_only(facts, self.pool.rows[at])
            found[at] = self._described[at, facts], homes[facts]
        return found


def _is_unplaced(submarket: Submarket) -> bool:
    return bool(submarket.place.unknown_name) and not submarket.stand_in


def _with_building(home: Traits, others: Traits, is_next_door: Flags) -> tuple[Traits, Traits]:
    """Those that are said to be in the home's building get its keys and its point."""
    if not is_next_door.any():
        return home, others
    home = home.copy()
    for key in ("hood", "street", "address"):
        home[key] = home[key][0] or UNNAMED_BUILDING
    for name in ("hood", "street", "address", "latitude", "longitude", "spot_latitude", "spot_longitude"):
        others[name][is_next_door] = home[name]
    return home, others
