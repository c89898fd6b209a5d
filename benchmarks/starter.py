"""How a starter did with portals and whole cities held out: python -m benchmarks.starter [MODEL]

The trials ran when it was built, so this reads its scorecard and builds nothing. Then it sets the model
beside FipeZap's prices of neighbourhoods.
"""

import sys
from pathlib import Path

import pandas as pd

from avm import Appraiser
from avm.base.errors import AvmError
from avm.home.property import FAMILIES, Property
from avm.measures.scorecard import segment_key
from avm.views.model_document import held_out_table
from avm_models import STARTER
from benchmarks.common import BENCH, show

NEIGHBORHOODS = BENCH.parent / "index/fipezap_neighborhoods.csv"
# With this many held-out homes, a place's claimed error should be within a quarter of the measured one.
JUDGED_ROWS = 300
# FipeZap's figure is for the mix on offer. A middling flat stands for that.
FLAT = {"property_type": "apartment", "area_m2": 80, "bedrooms": 2}


def show_claims(title, cities, measured, claimed):
    rows, verdicts = [], []
    for city in cities:
        for family in FAMILIES:
            key = segment_key(city.id, 0, family)
            found, claim = measured.get(key), claimed.get(key)
            if not found or found.n < JUDGED_ROWS:
                continue
            figures = (found.median_ape, claim, found.coverage, found.interval_score)
            rows.append([city.label, family, found.n, *("" if x is None else x for x in figures)])
            if claim:
                verdicts.append(abs(claim / found.median_ape - 1) <= 0.25)
    show(f"{title}|Type|Homes|Median error|Claimed|80% range held|Interval score", rows)
    if verdicts:
        print(f"The claim is within a quarter of the error in {sum(verdicts)} of {len(verdicts)}.\n")


def show_trials(model):
    for estimator in model.estimators:
        name, card, cities = estimator.operation, estimator.scorecard, model.about.cities
        header, *rows = held_out_table(card.held_out, "en")
        show("|".join([f"{name}: {header[0]}", *header[1:]]), rows)
        show_claims(f"{name}, portal held out", cities, card.other_source, card.claimed_other_source)
        show_claims(f"{name}, own sources", cities, card.segments, card.claimed)


def gap_to_fipezap(appraiser, row):
    """In %. NaN where the model gives no value for that neighbourhood."""
    place = {"state": row.state, "city": row.city, "neighborhood": row.neighborhood}
    try:
        value = appraiser.appraise(Property(**place, **FLAT, date=row.month)).estimate
    except AvmError:
        return float("nan")
    return 100 * (value / FLAT["area_m2"] / row.sale_price_m2 - 1)


def show_neighborhoods(appraiser):
    table = pd.read_csv(NEIGHBORHOODS)
    table = table[table["month"] == table.groupby("city")["month"].transform("max")]
    table = table.assign(gap=[gap_to_fipezap(appraiser, row) for row in table.itertuples()])
    is_near = table["gap"].abs() <= 20
    far = table[~is_near][["city", "neighborhood", "gap"]]
    show("Far from FipeZap|Neighbourhood|Gap, %", far.to_numpy().tolist())
    print(f"Within 20% of FipeZap in {is_near.sum()} of {len(table)} neighbourhoods.")


if __name__ == "__main__":
    starter = Appraiser(Path(sys.argv[1]) if sys.argv[1:] else STARTER)
    show_trials(starter.model)
    show_neighborhoods(starter)
