"""Fits what is expected of a market before any of its prices is seen, and writes `avm/model/kernel.json`.

    python -m benchmarks.kernel FOLDER

FOLDER keeps the models of `benchmarks.held_out`. Half of the states are used: the others test the result.
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from avm import InputError, NotCovered
from avm.model.kernel import Kernel, Prior
from avm.model.panel import sights_of_parts, stacked_shares
from avm.model.upgrade import KERNEL
from avm.training.histories import one_row_each
from avm.training.own_trial import HeldOutHomes
from avm.training.refinement import residuals_of
from avm.valuation.rows import row_of
from avm.valuation.single import single_of
from benchmarks.comparables import markets, trials

HOMES = 500
STEPS = 40
# No part starts smaller, so that a user's rows can show it even if these sources do not state its traits.
LEAST_VARIANCE = 0.02
# A stand-in's level is unknown: in its own SDs, a city may well be five away.
UNKNOWN_LEVEL = 25.0


def panels(found):
    """By what the model's value rests on: each source's homes, and their residuals in the model's SDs."""
    by_grounding = defaultdict(list)
    for appraiser, rows in found:
        rows = one_row_each(rows.drop_duplicates("copy").sample(frac=1, random_state=0).head(HOMES), "asking")
        screened, _, residuals = residuals_of(appraiser.screen, rows, ("apartment",))
        submarket = screened.submarket(0)
        grounding = "comparables" if submarket.stand_in else submarket.grounding
        markets_, counts = np.unique(residuals.homes["market"], return_counts=True)
        own = residuals[residuals.homes["market"] == markets_[counts.argmax()]]
        level = np.median(own.values) if submarket.stand_in else 0
        by_grounding[grounding].append((own.homes, (own.values - level) / np.median(own.sd)))
    return by_grounding


def fit_variances(kernel, sources):
    stacks = [(stacked_shares(kernel, homes), residuals) for homes, residuals in sources]
    variances = np.append(0.2, np.full(len(kernel.parts), 0.05))
    for _ in range(STEPS):
        squares, sights = sum(np.array(sights_of_parts(stack, variances, own)) for stack, own in stacks)
        variances = np.maximum((squares + 1e-6 * variances) / (sights + 1e-6), LEAST_VARIANCE)
    return variances.round(3)


def fit_factors(found, kernel):
    """With a handful of comparables, for which no test of the user's own can set the range."""
    rng, by_grounding = np.random.default_rng(0), defaultdict(list)
    for appraiser, rows in found:
        vars(appraiser.screen.estimator)["kernel"] = kernel
        for trial in trials(appraiser, rows, 8, 60, rng):
            given = trial.others[: rng.choice([3, 5, 8])]
            try:
                valued = single_of(appraiser.screen, row_of(trial.home), None, given, True).valued
            except (InputError, NotCovered):
                continue
            weighing, miss = valued.weighings[0], math.log(trial.price) - valued.values.log_value[0]
            if share := weighing.weights.sum():
                left = (weighing.range_factor**2 - 1 + share) / share
                by_grounding[weighing.choice.grounding].append(
                    (0, 0, miss, share, left, valued.refined.sd[0])
                )
    return {name: HeldOutHomes(*np.array(rows).T).fitted_factor(1) for name, rows in by_grounding.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    found = list(markets(parser.parse_args().folder, True, "sale"))
    kernel, variances = Kernel.model_validate_json(KERNEL.read_bytes()), {}
    for grounding, sources in panels(found).items():
        variances[grounding] = fit_variances(kernel, sources)
        print(f"{grounding}, from {len(sources)} sources: {variances[grounding].tolist()}", flush=True)
    variances["comparables"][1 + kernel.parts.index(("family",))] = UNKNOWN_LEVEL

    def with_factors(factors):
        priors = {name: Prior(variances=own, range_factor=factors[name]) for name, own in variances.items()}
        return kernel.model_copy(update={"priors": priors})

    factors = fit_factors(found, with_factors(dict.fromkeys(variances, 1)))
    print(f"factors on the range: {factors}")
    fitted = with_factors({name: round(factor, 2) for name, factor in factors.items()})
    KERNEL.write_text(fitted.model_dump_json(indent=1, exclude_defaults=True) + "\n")


if __name__ == "__main__":
    main()
