"""What the user's own homes, in a model that refines the starter, say of each home that is valued."""

from dataclasses import dataclass

import numpy as np

from avm.base.arrays import Columns, Flags, Floats, Ints
from avm.data.copies import own_rows
from avm.home.facts import BUILDING_FACTS, GRADES, NUMERIC, POINT
from avm.model.own_homes import OwnHomes
from avm.model.traits import Traits, is_shared
from avm.valuation import upscale
from avm.valuation.pricing import Values, price
from avm.valuation.rows import Row, as_columns, as_rows, is_stated
from avm.valuation.screening import Screen, Screened

# Homes at a time, each against a whole panel.
CHUNK = 500
# An answer shows this many of the user's homes.
SHOWN = 5
_UNIT_FACTS = tuple(name for name in NUMERIC if name not in (*BUILDING_FACTS, *POINT))


@dataclass(frozen=True)
class Refinement:
    """An entry for each screened home."""

    panel: Ints  # −1 where the user has no homes in its market
    shift: Floats  # in log price
    share: Floats  # of the value, from 0 to 1. The rest is the starter's
    variance_left: Floats  # as a share of the starter's
    in_market: Ints  # the user's homes there, besides itself
    in_neighborhood: Ints
    is_learned: Flags  # it is one of the user's homes
    neighbour: Ints  # the heaviest row in its own building, or −1
    building_share: Floats
    weights: dict[int, float]  # for one home: by row

    @classmethod
    def to_fill(cls, panel: Ints) -> "Refinement":
        count = len(panel)
        shift, share, variance, building_share = np.zeros((4, count))
        in_market, in_neighborhood = np.zeros((2, count), int)
        is_learned, neighbour = np.zeros(count, bool), np.full(count, -1)
        return cls(
            panel,
            shift,
            share,
            variance,
            in_market,
            in_neighborhood,
            is_learned,
            neighbour,
            building_share,
            {},
        )

    def applied_to(self, values: Values, range_factor: float) -> Values:
        """As far as the user's homes have no say, the range stays the starter's."""
        factor = np.sqrt(1 - self.share + self.share * self.variance_left * range_factor**2)
        return values.moved(self.shift, factor)


def refinement_of(own: OwnHomes, homes: Traits, in_stand_in: Flags) -> Refinement:
    found = Refinement.to_fill(own.panel_of(homes))
    for number in set(found.panel.tolist()) - {-1}:
        members = np.flatnonzero(found.panel == number)
        for start in range(0, len(members), CHUNK):
            at = members[start : start + CHUNK]
            _krige(own, number, homes[at], in_stand_in[at[0]], found, at)
    return found


def count_like(own: OwnHomes, home: Traits) -> int:
    """How many of the user's homes, besides itself, may set one upscale home's level."""
    alike = np.flatnonzero(upscale.is_like(home, own.homes) & (own.homes["market"] == home["market"]))
    return int(own.counts[alike][~own_rows(home, own.homes[alike])[0]].sum())


def _krige(own: OwnHomes, number: int, homes: Traits, is_whole: bool, found: Refinement, at: Ints) -> None:
    """Fills in `found` at these homes. With `is_whole`, the starter has no level there, so no weight."""
    panel, rows = own.panel(number), own.rows_of(number)
    shared, itself = panel.shared_with(homes), own_rows(homes, panel.homes)
    weights = panel.weights(shared)
    found.is_learned[at] = itself.any(axis=1)
    for home in np.flatnonzero(found.is_learned[at]):
        weights[home] = panel.without(weights[home], np.flatnonzero(itself[home])) * ~itself[home]
    found.variance_left[at] = panel.variance_left(weights, shared)
    if is_whole:
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    found.shift[at] = weights @ own.residuals[rows]
    found.share[at] = weights.sum(axis=1).clip(0, 1)

    counts = own.counts[rows] * ~itself
    in_other_panels = own.counts[own.homes["market"] == homes["market"][0]].sum() - own.counts[rows].sum()
    found.in_market[at] = counts.sum(axis=1) + in_other_panels
    found.in_neighborhood[at] = (counts * is_shared(homes, panel.homes, "hood")).sum(axis=1)
    in_building = weights.clip(0) * is_shared(homes, panel.homes, "address")
    found.building_share[at] = in_building.sum(axis=1).clip(0, 1)
    found.neighbour[at] = np.where(in_building.any(axis=1), rows.start + in_building.argmax(axis=1), -1)
    if len(found.shift) == 1:
        heaviest = np.argsort(-weights[0], kind="stable")[:SHOWN]
        found.weights.update({rows.start + row: weights[0, row] for row in heaviest if weights[0, row] > 0})


def unstated_shift(
    screen: Screen, screened: Screened, columns: Columns, model: Values, found: Refinement
) -> Floats:
    """In log price: what takes back the starter's premium for facts that are no difference from a neighbour.

    A neighbour's price already holds its building's age and pool, whether or not its row says so.
    """
    own, shift = screen.estimator.own_homes, np.zeros(len(found.shift))
    homes = np.flatnonzero(found.neighbour >= 0)
    if not (own and len(homes)):
        return shift
    changed: dict[int, Row] = {}
    for home, row in zip(homes.tolist(), as_rows(screened.aged(columns), screened.rows[homes]), strict=True):
        if facts := _neighbours_facts(
            row, own.homes[found.neighbour[home]], screen.manifest.encoding.amenities
        ):
            changed[home] = {**row, **facts}
    if changed:
        again = screen(as_columns(list(changed.values())), stand_ins=own.manifest.families)
        at = np.array(list(changed))[again.rows]
        shift[at] = found.building_share[at] * (price(again).log_value - model.log_value[at])
    return shift


def _neighbours_facts(row: Row, neighbour: np.void, by_bit: tuple[str, ...]) -> Row:
    """Those that the home takes from it: its building's, and any that only one of the two states."""
    theirs: dict[str, object] = {name: float(neighbour[name]) for name in NUMERIC}
    for name, codes in GRADES.items():
        theirs[name] = next((value for value, code in codes.items() if code == neighbour[name]), None)
    theirs["amenities"] = tuple(
        name for bit, name in enumerate(by_bit) if int(neighbour["amenities"]) >> bit & 1
    )
    one_sided = [name for name in _UNIT_FACTS if is_stated(row.get(name)) != is_stated(theirs[name])]
    stated = [name for name in BUILDING_FACTS if is_stated(row.get(name)) or is_stated(theirs[name])]
    return {name: theirs[name] for name in (*one_sided, *stated) if theirs[name] != row.get(name)}
