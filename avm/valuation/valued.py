"""Homes valued by the model, and then by what the user knows. One home and a table take the same steps.

The user's homes in a refined model speak first. Comparables that come with the question then move that value.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from avm.base.arrays import Columns, Flags, Ints
from avm.base.errors import AvmError, NotCovered
from avm.base.message import Message
from avm.home.closing import Gap
from avm.home.plausible import is_plausible_rent
from avm.home.property import Grounding
from avm.model.homes import Homes
from avm.model.model import Estimator
from avm.valuation import upscale
from avm.valuation.pricing import Values, price
from avm.valuation.recognising import own_listings
from avm.valuation.rows import as_columns, as_rows
from avm.valuation.screening import Screen, Screened
from avm.valuation.stand_in import ENOUGH
from avm.valuation.submarket import Submarket

if TYPE_CHECKING:  # most answers have none of the user's evidence, so those modules load on first use
    from avm.valuation.comparables.pool import Pool
    from avm.valuation.comparables.weighing import Weighing
    from avm.valuation.refining import Refinement

# With this many of the user's homes in it, a neighbourhood is known, whatever the starter makes of its name.
KNOWN_NEIGHBORHOOD = 3


@dataclass(frozen=True)
class Valued:
    """An entry for each screened home."""

    screened: Screened
    model: Values  # before any of the user's evidence
    refined: Values  # with the homes that the user trained on
    values: Values  # with the comparables too
    gaps: list[Gap]
    is_learned: Flags  # the model was trained on this very home, which was left out of its value
    refinement: "Refinement | None" = None
    weighings: "list[Weighing]" = field(default_factory=list)

    def own_homes_near(self) -> tuple[Ints, Ints]:
        """How many of the user's trained homes each has in its market, and in its neighbourhood."""
        if self.refinement:
            return self.refinement.in_market, self.refinement.in_neighborhood
        return (np.zeros(len(self.gaps), int),) * 2

    def comparables_used(self) -> list[int]:
        return [len(weighing.used) for weighing in self.weighings] or [0] * len(self.gaps)


def screen_for_evidence(screen: Screen, columns: Columns, pool: "Pool | None", city_wide: bool) -> Screened:
    """With any evidence of the user's, a home is let through until it is known whether that speaks for it."""
    own = screen.estimator.own_homes
    if pool:
        return screen(columns, stand_ins=pool.families)
    return screen(columns, stand_ins=own.manifest.families) if own else screen(columns, city_wide)


def value(screen: Screen, screened: Screened, columns: Columns, drafts: Homes | None = None) -> Valued:
    """`drafts` are as for `price`. A home in a stand-in has no sound value until it is `settled`."""
    own, itself = screen.estimator.own_homes, own_listings(screened, columns)
    model, gaps = price(screened, drafts, itself), [gap_of(screen.estimator)] * len(itself)
    if not own:
        return Valued(screened, model, model, model, gaps, itself >= 0)
    from avm.valuation.refining import count_like, refinement_of, unstated_shift
    from avm.valuation.traits import traits_of

    in_stand_in = np.array([bool(one.stand_in) for one in screened.submarkets], bool)[screened.submarket_of]
    traits = traits_of(screened, columns, model.log_value)
    found = refinement_of(own, traits, in_stand_in)
    for home in np.flatnonzero(in_stand_in).tolist():
        if upscale.needs_like_homes(screened.submarket(home)):
            found.in_market[home] = count_like(own, traits[home : home + 1])
    found = replace(found, shift=found.shift + unstated_shift(screen, screened, columns, model, found))
    refined = found.applied_to(model, own.manifest.range_factor)
    return Valued(screened, model, refined, refined, gaps, found.is_learned, found)


def gap_of(estimator: Estimator) -> Gap:
    """A model of closed deals or of tax values has nothing to take off, and no survey speaks of rents."""
    if estimator.own_homes:
        return estimator.own_homes.manifest.gap
    return Gap() if (estimator.operation, estimator.basis) == ("sale", "asking") else Gap(discount_percent=0)


def settled(screen: Screen, valued: Valued, columns: Columns, city_wide: bool) -> Valued:
    """Without the homes that too little speaks for, and with notes that tell what the others rest on."""
    if not (valued.refinement or valued.weighings):
        return _without_absurd_rents(valued)
    screened, errors = valued.screened, {}
    counts = list(zip(*valued.own_homes_near(), valued.comparables_used(), strict=True))
    for home, (in_market, in_neighborhood, used) in enumerate(counts):
        submarket = screened.submarket(home)
        if error := _objection(submarket, max(in_market, used), max(in_neighborhood, used), city_wide):
            errors[int(screened.rows[home])] = error
    errors |= _refusals_of_the_model(screen, valued, columns)

    kept = ~np.isin(screened.rows, list(errors))
    keys = [
        (number, _grounding(in_market, used), in_neighborhood >= KNOWN_NEIGHBORHOOD)
        for number, (in_market, in_neighborhood, used) in zip(screened.submarket_of, counts, strict=True)
    ]
    numbers = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    retold = replace(
        screened,
        submarkets=[
            _retold(screened.submarkets[number], rests_on, known) for number, rests_on, known in numbers
        ],
        submarket_of=np.array([numbers[key] for key in keys], int),
        errors=screened.errors | errors,
    )
    valued = replace(valued, screened=retold)
    return valued if kept.all() else _only(valued, kept)


def _refusals_of_the_model(screen: Screen, valued: Valued, columns: Columns) -> dict[int, AvmError]:
    """By row. Where the user has nothing at all, the refusal is the model's own."""
    screened, (in_market, _) = valued.screened, valued.own_homes_near()
    unheard = [
        row
        for home, row in enumerate(screened.rows.tolist())
        if screened.submarket(home).stand_in and not in_market[home]
    ]
    if valued.weighings or not unheard:
        return {}
    refused = screen(as_columns(as_rows(columns, np.array(unheard, int)))).errors
    return {unheard[at]: error for at, error in refused.items()}


def _without_absurd_rents(valued: Valued) -> Valued:
    """A place's typical home was checked when the model was built. An odd home may still be far off."""
    screened, sale_values = valued.screened, valued.model.sale_values
    if sale_values is None:
        return valued
    kept = np.isnan(sale_values) | np.array(
        list(map(is_plausible_rent, valued.model.estimate, sale_values)), bool
    )
    if kept.all():
        return valued
    errors = {row: NotCovered(Message("absurd_yield"), "operation") for row in screened.rows[~kept].tolist()}
    return _only(replace(valued, screened=replace(screened, errors=screened.errors | errors)), kept)


def _objection(
    submarket: Submarket, in_market: int, in_neighborhood: int, city_wide: bool
) -> AvmError | None:
    place = submarket.place
    if submarket.stand_in:
        key = "own_too_few_alike" if upscale.needs_like_homes(submarket) else "own_too_few"
        too_few = Message(key, place=place.label, enough=ENOUGH, count=in_market)
        return NotCovered(too_few, "comparables") if in_market < ENOUGH else None
    return None if city_wide or in_neighborhood >= KNOWN_NEIGHBORHOOD else place.doubt


def _grounding(own_homes: int, comparables: int) -> Grounding | None:
    if comparables >= ENOUGH:
        return "comparables"
    return "listings" if own_homes >= ENOUGH else None


def _retold(submarket: Submarket, grounding: Grounding | None, is_known: bool) -> Submarket:
    if grounding and grounding != submarket.grounding:
        submarket = replace(
            submarket, coverage=submarket.coverage.model_copy(update={"grounding": grounding})
        )
    if is_known:
        return replace(
            submarket, notes=tuple(note for note in submarket.notes if note not in submarket.wants)
        )
    return submarket


def _only(valued: Valued, kept: Flags) -> Valued:
    """For a table, which needs no account of each home's evidence."""
    old, at = valued.screened, np.flatnonzero(kept).tolist()
    screened = replace(
        old,
        rows=old.rows[kept],
        homes=old.homes[kept],
        submarket_of=old.submarket_of[kept],
        addresses=[old.addresses[home] for home in at],
    )
    model, refined, values = (one.only(kept) for one in (valued.model, valued.refined, valued.values))
    gaps, weighings = (
        [valued.gaps[home] for home in at],
        [valued.weighings[home] for home in at if valued.weighings],
    )
    return Valued(screened, model, refined, values, gaps, valued.is_learned[kept], weighings=weighings)
