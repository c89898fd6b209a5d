"""What a fact adds to a log price, outside the trees: a curve that is stored in the model file.

Few listings state these facts, so trees would learn them from one or two cities, with those cities' prices.
A curve is learned once, from every source that states its fact. A home that is silent gets nothing.
"""

import numpy as np

from avm.base.arrays import Floats
from avm.model.homes import UNSEEN, Homes
from avm.model.manifest import Curve, Effect, Encoding


def with_implied(encoding: Encoding, homes: Homes) -> Homes:
    """A new home is about a year old, unless its age is given."""
    for rule in encoding.implied:
        rows = (homes[rule.by] == rule.code) & np.isnan(homes[rule.fact])
        if rows.any():
            homes = homes.copy()
            homes[rule.fact][rows] = rule.value
    return homes


def total_effect(effects: tuple[Effect, ...], homes: Homes) -> Floats:
    total = np.zeros(len(homes))
    for effect in effects:
        if not np.isnan(homes[effect.fact]).all():
            total += _beyond_overlap(effect, effects, homes)
    return total


def _beyond_overlap(effect: Effect, effects: tuple[Effect, ...], homes: Homes) -> Floats:
    """A home on the beachfront is not paid for twice: once as stated, and once for its distance."""
    found = np.nan_to_num(_of_one(effect, homes))
    if not effect.overlaps:
        return found
    held = sum(np.nan_to_num(_of_one(other, homes)) for other in effects if other.fact == effect.overlaps)
    return np.where(np.isnan(homes[effect.overlaps]), found, np.maximum(found - held, 0))


def usual_in_place(effects: tuple[Effect, ...], fact: str, home: Homes) -> float | None:
    """The value from which one home's fact is measured, if its place has one for its family."""
    for effect in effects:
        if effect.fact == fact and effect.usual and effect.family in (None, home["family"][0]):
            usual = float(_usual(effect, home)[0])
            return None if np.isnan(usual) else usual
    return None


def usual_figures(effects: tuple[Effect, ...], fact: str) -> set[str]:
    """The figures of a place that a fact is measured from."""
    own = [effect for effect in effects if effect.fact == fact]
    return {name for effect in own for name in (effect.usual, effect.usual_in_city) if name}


def _usual(effect: Effect, homes: Homes) -> Floats:
    in_city = homes[effect.usual_in_city] if effect.usual_in_city else np.nan
    usual = homes[str(effect.usual)]
    return np.where(np.isnan(usual) & (homes["hood"] <= UNSEEN), in_city, usual)


def _of_one(effect: Effect, homes: Homes) -> Floats:
    values = homes[effect.fact] / homes[effect.per] if effect.per else homes[effect.fact]
    found = _at(effect.curve, values)
    if effect.usual:
        elsewhere = _at(effect.without_usual, values) if effect.without_usual else 0
        usual = _usual(effect, homes)
        found = np.where(np.isnan(usual), elsewhere, found - _at(effect.curve, usual))
    if effect.family is None:
        return found
    # A home of no stated type may be of either family.
    return found * np.where(np.isnan(homes["family"]), 0.5, homes["family"] == effect.family)


def _at(curve: Curve, values: Floats) -> Floats:
    points = np.array(curve)
    return np.interp(values, points[:, 0], points[:, 1])
