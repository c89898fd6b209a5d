"""How much the user's own comparables help, on listings that the model never saw.

    python -m benchmarks.comparables FOLDER

FOLDER keeps the models of `benchmarks.held_out`. `benchmarks.kernel` takes half the states; this, the rest.
"""

import argparse
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from avm import Appraiser, InputError, NotCovered, PricedHome, Property
from avm.places import census
from benchmarks.common import show
from benchmarks.held_out import facts_of, rounds

# A listing this near to the subject in both area and price may be its copy, and would flatter.
COPY = 0.03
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


def trials(appraiser, rows, count, each, rng):
    """Random homes, each with random others of its type and neighbourhood."""
    rows = rows.drop_duplicates("copy")
    subjects = rows[rows.groupby(["hood_key", "family"])["price"].transform("size") > count]
    for subject in subjects.sample(min(each, len(subjects)), random_state=rng).to_dict("records"):
        gaps = np.abs(np.log(rows[["price", "area_m2"]] / [subject["price"], subject["area_m2"]]))
        peers = rows[(rows["family"] == subject["family"]) & (gaps.max(axis=1) > COPY)]
        near = peers[peers["hood_key"] == subject["hood_key"]]
        if len(near) >= count:
            chosen = near.sample(count, random_state=rng).to_dict("records")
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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--operation", choices=("sale", "rent"), default="sale")
    parser.add_argument("--homes", type=int, default=100, help="from each city and portal")
    parser.add_argument("--counts", type=int, nargs="+", default=[1, 3, 5, 8])
    options, rng, found = parser.parse_args(), np.random.default_rng(0), []
    for appraiser, rows in markets(options.folder, False, options.operation):
        found += trials(appraiser, rows, max(options.counts), options.homes, rng)
    report(found, options.counts)


if __name__ == "__main__":
    main()
