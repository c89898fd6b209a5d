"""Where the starter puts real addresses and real listings.

    uv run python -m benchmarks.places            # the counts
    uv run python -m benchmarks.places --working  # another sample, listing each miss

Fix the resolver on the working sample only. An address's truth is the post's neighbourhood, and a listing's
is its own cells. Portals and the post draw other borders, so some "other neighbourhoods" are right.
"""

import sys
from collections import Counter

import pandas as pd

from avm import Appraiser, AvmError, Doubt
from avm.base.folding import words
from avm.places.names import name_key
from benchmarks.common import show
from tests.helpers import ROOT

DATA = ROOT.parent / "shared/data"
SAMPLE = 700
LISTINGS_A_FILE = 12
HOME = "apto 2 quartos 70 m²"
PARTS = ["state", "city", "neighborhood", "address"]
OUTCOMES = ("Right", "Other neighbourhood", "Whole city", "Other city", "Asked", "Refused")


def outcome(appraiser, true, text, facts):
    try:
        label = appraiser.appraise(text, **facts).place
    except AvmError as error:
        return "Asked" if isinstance(error, Doubt) else "Refused", error
    hood, _, city = label.rpartition(", ")
    if not is_same_city(city, true):
        return "Other city", label
    # Portals list a municipality's regions as cities, and the post as neighbourhoods.
    region = "" if words(true.city) in words(city) else city.rpartition(" - ")[0]
    if is_same_name(hood, true.neighborhood) or is_same_name(region, true.neighborhood):
        return "Right", label
    return "Other neighbourhood" if hood else "Whole city", label


def is_same_city(label, true):
    name, _, state = label.rpartition(" - ")
    return words(name) == words(true.city) or (state == true.state and "Brasília" in (name, true.city))


def is_same_name(read, true):
    """One may be short for the other: "Sulacap" and "Jardim Sulacap"."""
    read, true = (set(name_key(name).split()) for name in (read, true))
    return bool(read) and (read <= true or true <= read)


def trials(appraiser, seed):
    """By name: the true rows, and a function from each to its text and its facts."""
    posted = pd.read_parquet(DATA / "places/ceps.parquet").rename(columns={"street": "address"})
    posted = (
        posted.dropna().query("address != '' and neighborhood != ''").sample(20 * SAMPLE, random_state=seed)
    )
    is_covered = (posted["city"] + " - " + posted["state"]).isin(
        [city.label for city in appraiser.places.cities]
    )
    covered, others = posted[is_covered].head(SAMPLE), posted[~is_covered].head(SAMPLE)
    files = (pd.read_parquet(path).reindex(columns=PARTS) for path in sorted(DATA.glob("listings/sale/*")))
    named = (rows.dropna(subset=PARTS[:3]) for rows in files)
    listings = pd.concat(rows.sample(min(len(rows), LISTINGS_A_FILE), random_state=seed) for rows in named)

    def as_text(row):
        return f"{HOME}, {row.address}, 120, {row.neighborhood}, {row.city} - {row.state}", {}

    def as_fields(row):
        return HOME, {part: getattr(row, part) for part in PARTS if pd.notna(getattr(row, part))}

    return {
        "A postal address, as text": (covered, as_text),
        "The same, as fields": (covered, as_fields),
        "A postal address in a city that is not covered, as text": (others, as_text),
        "A listing's cells, as fields": (listings, as_fields),
    }


def main(working):
    appraiser, table = Appraiser(), []
    for name, (rows, form) in trials(appraiser, seed=1 if working else 0).items():
        counts = Counter()
        for row in rows.itertuples():
            kind, answer = outcome(appraiser, row, *form(row))
            counts[kind] += 1
            if working and kind != "Right":
                print(name, kind, as_line(row), str(answer)[:150], sep=" | ")
        table.append([name, len(rows), *(counts[kind] for kind in OUTCOMES)])
    show("|".join(("Given", "Of", *OUTCOMES)), table)


def as_line(row):
    return f"{row.address}, {row.neighborhood}, {row.city} - {row.state}"


if __name__ == "__main__":
    main("--working" in sys.argv)
