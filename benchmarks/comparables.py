"""How much the user's own comparables help, on listings that the model never saw.

    python -m benchmarks.comparables FOLDER         the errors, beside two baselines
    python -m benchmarks.comparables FOLDER --fit   the constants of `comparables/weighing.py`

FOLDER keeps the models of `benchmarks.held_out`. The fit takes half of the states, and the report the rest.
"""

import argparse
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from avm import Appraiser, InputError, NotCovered, PricedHome, Property
from avm.places import census
from avm.valuation.comparables import likeness, weighing
from avm.valuation.comparables.compared import by_comparables
from avm.valuation.rows import row_of
from benchmarks.common import show
from benchmarks.held_out import facts_of, rounds

# A listing this near to the subject in both area and price may be its copy, and would flatter.
COPY = 0.03
# Few cities have two portals, and their fit sees only well-listed neighbourhoods, so it understates what a
# user's comparables share. The city's floor is the starter's allowance for another portal, an SD of 0.11.
LEAST_VARIANCES = (0.3, 0, 0.1, 0, 0, 0.1)
KINDS = {"listings": "A portal", "reference": "A city, as reference", "comparables": "A city, with no value"}


@dataclass(frozen=True)
class Trial:
    appraiser: Appraiser
    operation: str
    city: str
    home: Property
    price: float
    others: list[PricedHome]


def is_for_fitting(municipality):
    """The states with an even code at IBGE: every region has some on each side."""
    return int(municipality[:2]) % 2 == 0


def markets(folder, fitting, operation):
    """An appraiser, and the listings of one city and portal that it never saw."""
    for held in rounds(folder):
        rows = held.rows[(held.rows["operation"] == operation) & (held.rows["hood_key"] != "")]
        for (municipality, _), own in rows.groupby(["municipality", "portal"]):
            if is_for_fitting(municipality) == fitting:
                yield held.appraiser, own
                if held.what == "portals":
                    yield held.without(municipality), own


def trials(appraiser, rows, count, each, rng, far):
    """Random homes, each with random others of its type and neighbourhood, or for a share `far`, its city."""
    rows = rows.drop_duplicates("copy")
    subjects = rows[rows.groupby(["hood_key", "family"])["price"].transform("size") > count]
    for subject in subjects.sample(min(each, len(subjects)), random_state=rng).to_dict("records"):
        gaps = np.abs(np.log(rows[["price", "area_m2"]] / [subject["price"], subject["area_m2"]]))
        peers = rows[(rows["family"] == subject["family"]) & (gaps.max(axis=1) > COPY)]
        near = peers[peers["hood_key"] == subject["hood_key"]]
        distant = rng.integers(count + 1) if rng.random() < far else 0
        if len(near) >= count:
            parts = near.sample(count - distant, random_state=rng), peers.sample(distant, random_state=rng)
            chosen = pd.concat(parts).sample(frac=1, random_state=rng).to_dict("records")
            others = [PricedHome(**facts_of(row), price=row["price"]) for row in chosen]
            city, home = census.by_code(subject["municipality"]).name, Property(**facts_of(subject))
            yield Trial(appraiser, subject["operation"], city, home, subject["price"], others)


def appraised(trial, others):
    try:
        return trial.appraiser.appraise(trial.home, operation=trial.operation, comparables=others)
    except (InputError, NotCovered):
        return None


def outcome(trial, count, alone):
    """A refused home has an infinite error, and is in no range."""
    others, price = trial.others[:count], trial.price
    moved = appraised(trial, others)
    mean = np.mean([other.price / other.area_m2 for other in others]) * trial.home.area_m2
    return {
        "city": trial.city,
        "count": count,
        "grounding": alone.grounding if alone else "comparables",
        "alone": 100 * abs(alone.estimate / price - 1) if alone else math.nan,
        "mean": 100 * abs(mean / price - 1),
        "moved": 100 * abs(moved.estimate / price - 1) if moved else math.inf,
        "held": 100.0 * bool(moved and moved.low <= price <= moved.high),
        "likely": 100.0 * bool(moved and moved.likely_low <= price <= moved.likely_high),
        "ratio": moved.high / moved.low if moved else math.nan,
    }


def summary(rows):
    errors, shares = rows[["alone", "mean", "moved"]].median(), rows[["held", "likely"]].mean()
    return len(rows), *errors, *shares, f"{rows['ratio'].median():.2f}"


def report(found, counts):
    outcomes = []
    for trial in found:
        alone = appraised(trial, ())
        outcomes += [outcome(trial, count, alone) for count in counts]
    rows = pd.DataFrame(outcomes)
    rows = rows[(rows["grounding"] != "comparables") | (rows["count"] >= 5)]
    rows["grounding"] = rows["grounding"].map(KINDS)
    header = "Homes|Model alone|Mean R$/m²|With comparables|80% range held|Likely band held|High ÷ low"
    for keys, part in ((["grounding", "city"], rows[rows["count"] == 8]), (["grounding", "count"], rows)):
        table = [[*key, *summary(own)] for key, own in part.groupby(keys) if len(own) >= 30]
        show(f"Held out|{keys[1].capitalize()}|{header}", table)


def compared(trial, count):
    """The grounding, the valued home, and its own residual; None where it is refused."""
    screen, book = trial.appraiser.screen_for(trial.operation), trial.appraiser.places
    try:
        home = by_comparables(screen, book, row_of(trial.home), None, trial.others[:count], None)
    except (InputError, NotCovered):
        return None
    return home.found.grounding, home, math.log(trial.price) - home.before.log_value[0] - home.found.standing


def fit_variances(homes):
    """The variances under which the residuals of each trial's homes are likeliest, with heavy tails."""
    by_size = defaultdict(list)
    for home, residual in homes:
        used = np.flatnonzero(~np.isnan(home.found.residuals.values))
        traits = np.append(home.pool.traits[used], home.found.traits)
        parts = likeness.shared(traits[:, None], traits[None, :])
        parts[np.diag_indices(len(traits))] = 1
        by_size[len(traits)].append((parts, np.append(home.found.residuals.values[used], residual)))
    batches = [tuple(map(np.array, zip(*group, strict=True))) for group in by_size.values()]

    def loss(logs):
        total, freedom = 0.0, weighing.MODEL_VOTES
        for parts, residuals in batches:
            size = residuals.shape[1]
            covariance = (parts @ np.exp(logs[1:]) + np.eye(size)) * np.exp(logs[0])
            squares = (residuals * np.linalg.solve(covariance, residuals[..., None])[..., 0]).sum(axis=1)
            total += (np.linalg.slogdet(covariance)[1] + (freedom + size) * np.log1p(squares / freedom)).sum()
        return total / len(homes)

    start = np.log([0.01, *[0.5] * len(likeness.PARTS)])
    fitted = np.exp(minimize(loss, start, method="L-BFGS-B", tol=1e-5).x[1:])
    return tuple(np.maximum(fitted, LEAST_VARIANCES).round(2).tolist())


def by_grounding(found, count):
    groups = defaultdict(list)
    for grounding, home, residual in filter(None, (compared(trial, count) for trial in found)):
        groups[grounding].append((home, residual))
    return {grounding: homes for grounding, homes in groups.items() if len(homes) >= 100}


def fit(found):
    for grounding, homes in by_grounding(found, 8).items():
        weighing.VARIANCES[grounding] = fit_variances(homes)
        weighing.RANGE_FACTORS[grounding] = (1.0,) * len(weighing.COUNTS)
        print(f"VARIANCES[{grounding}], of {len(homes)} homes: {weighing.VARIANCES[grounding]}", flush=True)
    for count in weighing.COUNTS:
        for grounding, homes in by_grounding(found, count).items():
            misses = [
                abs(r - home.found.weighing.shift) / home.values.spread.width(0.8)[0] for home, r in homes
            ]
            print(f"RANGE_FACTORS[{grounding}] at {count}: {np.quantile(misses, 0.8):.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--operation", choices=("sale", "rent"), default="sale")
    parser.add_argument("--homes", type=int, default=100, help="from each city and portal")
    parser.add_argument("--counts", type=int, nargs="+", default=[1, 3, 5, 8])
    options, rng, found = parser.parse_args(), np.random.default_rng(0), []
    # In a fit, some comparables are from other neighbourhoods, so that distance gets its weight.
    count, far = (weighing.MOST_USED, 0.3) if options.fit else (max(options.counts), 0.0)
    for appraiser, rows in markets(options.folder, options.fit, options.operation):
        found += trials(appraiser, rows, count, options.homes, rng, far)
    if options.fit:
        fit(found)
    else:
        report(found, options.counts)


if __name__ == "__main__":
    main()
