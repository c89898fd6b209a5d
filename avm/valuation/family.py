"""Flat or house, when the user has not said."""

import math

import numpy as np

from avm.base.errors import Doubt
from avm.base.message import Message
from avm.home.facts import BOUNDS, label
from avm.model.homes import encode
from avm.model.model import Estimator
from avm.places.records import Place

# A home is taken as the family that has this share of the listings of its size.
USUAL_SHARE = 0.8
# Where the two would be valued far apart, a mistake costs more, and so it takes this share.
SURE_SHARE = 0.87
# With no listings to count, a family is plausible within this factor of its median area.
PLAUSIBLE_SIZE = 2.2


class TypeQuestion(Doubt):
    def __init__(self, place: Place) -> None:
        super().__init__(Message("flat_or_house", place=place.name), "property_type", ("apartamento", "casa"))


def usual_type(estimator: Estimator, place: Place, area_m2: float) -> tuple[str | None, Place] | TypeQuestion:
    """The family, or None for either; and the place, with a note of that. Or the question to ask."""
    manifest = estimator.description.manifest
    shares, gap = _shares(estimator, place, area_m2), manifest.serving.type_gap
    if max(shares) < SURE_SHARE and gap and _gap(estimator, place, area_m2) > gap:
        return TypeQuestion(place)
    if max(shares) < USUAL_SHARE:
        return None, place.noting(Message("either_type"))
    family = manifest.encoding.families[shares.index(max(shares))]
    return family, place.noting(Message("usual_type", kind=label(family)))


def _shares(estimator: Estimator, place: Place, area_m2: float) -> list[float]:
    description, hood = estimator.description, place.neighborhood.id if place.neighborhood else 0
    counts = estimator.groups.counts_by_family(place.city.id, hood, area_m2)
    coverage = description.cities[place.city.id]
    if counts is None and coverage.grounding == "reference":
        sizes = np.array([support.median_area for support in coverage.families.values()])
        counts = 1.0 * (np.abs(np.log(area_m2 / sizes)) < math.log(PLAUSIBLE_SIZE))
    return (counts / counts.sum()).tolist() if counts is not None and counts.any() else [0.5, 0.5]


def _gap(estimator: Estimator, place: Place, area_m2: float) -> float:
    """In log price, between a flat and a house of which nothing else is known."""
    description = estimator.description
    encoding = description.manifest.encoding
    columns: dict[str, object] = {name: [math.nan] * 2 for name in (*BOUNDS, "month")}
    columns |= {"area_m2": [area_m2] * 2, "property_type": encoding.families}
    columns |= {"address": [None] * 2, "amenities": [()] * 2}
    pricer = estimator.market(description.cities[place.city.id].market).pricer
    return float(np.ptp(pricer.log_price(pricer.table(encode(encoding, columns, [place], np.zeros(2, int))))))
