"""What a priced home is compared by: a record with all that the user stated, whatever the model can use."""

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Flags
from avm.data import copies
from avm.home.facts import NUMERIC

Traits = NDArray[np.void]
# Hashes, with 0 for unknown. Only homes of one `market` speak for each other. `address` is a building's,
# where it has a number.
KEYS = (*copies.KEYS, "market", "address", "amenities")
# NaN is unknown. `level` is the model's own log R$/m² for the home. Its spot is its own point, or else its
# CEP's or street's, which tells how near two homes are and never that they are the same.
NUMBERS = (
    *NUMERIC,
    "price",
    "family",
    "kind",
    "month",
    "level",
    "fee_per_m2",
    "hood_latitude",
    "hood_longitude",
    "spot_latitude",
    "spot_longitude",
)
DTYPE = np.dtype([(name, "<u8") for name in KEYS] + [(name, "<f4") for name in NUMBERS])


def blank_traits(count: int) -> Traits:
    traits = np.zeros(count, DTYPE)
    for name in NUMBERS:
        traits[name] = np.nan
    return traits


def as_todays_traits(stored: Traits) -> Traits:
    """A trait that is newer than a file is unknown in it."""
    traits = blank_traits(len(stored))
    for name in set(stored.dtype.names or ()) & {*KEYS, *NUMBERS}:
        traits[name] = stored[name]
    return traits


def is_shared(a: Traits, b: Traits, key: str) -> Flags:
    """A row for each of `a`, and a column for each of `b`."""
    return (a[key][:, None] == b[key]) & (b[key] != 0)
