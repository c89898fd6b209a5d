"""One home that an office holds more than once: in its CRM and in a feed, or relisted under a new code.

Codes and prices differ between sources, so the model would count such a home twice and value it by itself.
Each copy therefore goes by its original's code, which makes the two one home with one history.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from avm.base.arrays import Ints
from avm.base.folding import code_key, words
from avm.data import exports, privacy, remarks
from avm.data.cells import each
from avm.data.cleaning import copies_of
from avm.home.property import family_of
from avm.office.records import OfficeHome
from avm.places.names import address_keys, name_key

_PLAN = ["area_m2", "bedrooms", "parking", "floor"]


def originals_of(homes: Sequence[OfficeHome]) -> list[OfficeHome]:
    """For each home, the one of its copies that came first, which is most often itself."""
    originals = list(homes)
    for operation in ("sale", "rent"):
        # A deal of a listing's plan may as well be its neighbour's, so deals keep the usual rule.
        listed = [
            at for at, home in enumerate(homes) if (home.operation, home.basis) == (operation, "asking")
        ]
        if not listed:
            continue
        groups = defaultdict(list)
        for at, number in zip(listed, _lookalikes([homes[at] for at in listed]), strict=True):
            groups[number].append(at)
        for group in groups.values():
            for copy, original in _paired(homes, group).items():
                originals[copy] = homes[original]
    return originals


def _lookalikes(homes: Sequence[OfficeHome]) -> Ints:
    """A number that homes share if a test would keep them together, or they are of one plan and address."""
    facts = pd.DataFrame([home.facts for home in homes])
    texts = facts.reindex(columns=["city", "neighborhood", "address", "url", "property_type"]).astype(object)
    texts = texts.where(texts.notna(), "")
    keys = each(texts["address"], lambda address: address_keys(remarks.up_to_building(address) or ""))
    rows = facts.reindex(columns=_PLAN).astype(float)
    rows = rows.assign(
        state="",  # one source may leave it out
        city=each(texts["city"], words),
        hood_key=each(texts["neighborhood"], name_key),
        street=[key.street for key in keys],
        building=[key.building for key in keys],
        url=each(texts["url"], privacy.link_key),
        family=each(texts["property_type"], lambda kind: kind and family_of(kind)),
    )
    by_price = copies_of(rows.assign(id=[home.id for home in homes], price=[home.price for home in homes]))
    # With one price for all, only the plan and the address tell them apart. NaN ties a row to no other.
    one_price = np.where(rows["street"] != "", 1.0, np.nan)
    return exports.joined(by_price, copies_of(rows.assign(price=one_price), if_in_doubt=False))


def _paired(homes: Sequence[OfficeHome], group: list[int]) -> dict[int, int]:
    """Copy → original. Lookalikes that one source offered at one time are neighbours, and never copies."""
    pairs: dict[int, int] = {}
    last_offered: dict[int, dict[str, date]] = {}  # by original, and then by source
    for at in sorted(group, key=lambda at: homes[at].first_seen):
        home = homes[at]
        free = [
            one for one, days in last_offered.items() if days.get(home.source, date.min) < home.first_seen
        ]
        if free:
            pairs[at] = min(free, key=lambda original: _unlikeness(home, homes[original]))
        until = date.max if home.status == "active" else home.last_seen
        last_offered.setdefault(pairs.get(at, at), {})[home.source] = until
    return pairs


def _unlikeness(home: OfficeHome, other: OfficeHome) -> tuple[bool, float]:
    return code_key(home.id) != code_key(other.id), abs(home.price - other.price)
