"""Fitting the vote's weights by gradient descent on held-out homes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Floats
from avm.model.vote import AREA_GAP, Ballot, Tally, Weights
from avm.training.design import LIKENESS

# The likenesses, the distance, the log of each one-sided discount, and the logit of the "wrong way" slope.
START = np.array([*LIKENESS.values(), -0.7, -1, 0, 0, 0, 0, 0, -1])
# Chosen by cross-validation on the benchmarks' training rows.
STEPS = 160
RATE = 0.07
ERROR_SCALE = 0.04  # the loss is a log past this error, so that wrong listings do not lead it
DIP_SCALE = 0.03  # a larger home that comes out this much cheaper takes most of the penalty
STAY = 0.002  # the pull back to START


class Round(NamedTuple):
    homes: Ballot
    larger: Ballot  # the same homes, a little larger
    log_price: Floats


def fit_weights(rounds: Sequence[Round]) -> Floats:
    """By Adam, with its usual constants and a rate that falls in the second half."""
    weights, mean, square = START.copy(), np.zeros(len(START)), np.zeros(len(START))
    stay = max(STAY, 10 / sum(len(one.log_price) for one in rounds))
    for step in range(1, STEPS + 1):
        slope = _loss_gradient(rounds[step % len(rounds)], weights) + 2 * stay * (weights - START)
        mean = 0.9 * mean + 0.1 * slope
        square = 0.99 * square + 0.01 * slope**2
        rate = RATE * min(1, 2 * (1.02 - step / STEPS))
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def _loss_gradient(one: Round, stored: Floats) -> Floats:
    weights = Weights.of(one.homes.rules, stored)
    now, grown = Tally(one.homes, weights), Tally(one.larger, weights)
    error = now.log_price - one.log_price
    error_slope = 2 * error / (ERROR_SCALE**2 + error**2)
    dip = (now.log_price - grown.log_price + 0.01) / DIP_SCALE
    dip_slope = (dip > 0) * (1 - np.tanh(dip) ** 2) / DIP_SCALE
    return (_gradient(now, error_slope + dip_slope) - _gradient(grown, dip_slope)) / len(error)


def _gradient(tally: Tally, loss_slope: Floats) -> Floats:
    """Of a loss with this slope in each home's result, by implicit differentiation of the balance."""
    ballot, rules, weights = tally.ballot, tally.ballot.rules, tally.weights
    up, down, prior = tally.pulls(tally.log_price)
    softness = np.float32(rules.softness)
    up_moves = tally.up * ((up > 0) & (up < softness)) / softness
    down_moves = tally.down * ((down > 0) & (down < softness)) / softness
    stiffness = ballot.total(up_moves + down_moves) + (1.2 - prior**2) / rules.pricer_softness
    # Without this damping, homes balanced between two clusters of listings swamp the gradient.
    stiffness += ballot.total(tally.up * up + tally.down * down) / softness

    each = (loss_slope / stiffness).astype(np.float32).take(ballot.home)
    rise, fall = each * tally.up * up / softness, each * tally.down * down / softness
    wrong_way = (each * (up_moves * tally.more[AREA_GAP] - down_moves * tally.less[AREA_GAP])).sum()
    return np.r_[
        (ballot.likeness * (rise - fall)).sum(axis=1),
        (tally.more * fall - tally.less * rise).sum(axis=1) * weights.discounts,
        wrong_way * weights.wrong_way * (1 - weights.wrong_way / rules.slope),
    ]
