"""Whether the code that comes with a home is that of any of the user's rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from avm.base.arrays import Keys
from avm.home.priced import Given, PricedHome
from avm.model.homes import id_keys
from avm.model.model import Model


def is_known_code(code: str, model: Model, comparables: Sequence[Given]) -> bool:
    key = id_keys([code])[0]
    if not key:
        return False
    if key in id_keys(one.id if isinstance(one, PricedHome) else one.get("id") for one in comparables):
        return True
    return any(np.uint64(key) in keys for keys in _kept_ids(model))


def _kept_ids(model: Model) -> Iterator[Keys]:
    if model.about.shareable:
        return
    for estimator in model.estimators:
        if estimator.own_homes:
            yield estimator.own_homes.homes["id"]
            continue
        for number in {coverage.market for coverage in estimator.description.cities.values()}:
            voters = estimator.market(number).voters
            if voters and voters.listings.identities:
                yield voters.listings.identities.ids
