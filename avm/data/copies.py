"""The one rule that says when two rows are the same home.

Agents, portals and monthly exports repeat a home, often with small changes. Two rows are one home when
nothing that both state tells them apart, and something ties them together.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Columns, Flags, Ints

# What the rule looks at, as a record for each row. An unknown key is 0, and an unknown number NaN.
Marks = NDArray[np.void]
KEYS = ("city", "hood", "street", "building", "link")
NUMBERS = ("price", "area_m2", "bedrooms", "parking", "floor", "family", "condo_fee", "latitude", "longitude")
DTYPE = np.dtype([(name, np.uint64) for name in KEYS] + [(name, float) for name in NUMBERS])

# Agents round one home's area by up to this share, or to the next square metre.
SAME_AREA = 0.01
# Gaps in log price. Within the first, two prices are one. Agents pad an owner's price by up to the second,
# but a neighbour's can be as near.
ONE_PRICE = 0.005
NEAR_PRICE = 0.02
SAME_POINT_DEGREES = 0.00005  # about 5 m
# Once rows are sorted by what copies have in common, a copy is at most this many rows away.
_WINDOW = 12


def marks_of(columns: Columns, count: int) -> Marks:
    """`columns` has some of `KEYS` and `NUMBERS`. With no number, a `building` is its `street`."""
    marks = np.zeros(count, DTYPE)
    for name in NUMBERS:
        marks[name] = np.nan
    for name in set(columns) & {*KEYS, *NUMBERS}:
        marks[name] = columns[name]
    return marks


def same_home(a: Marks, b: Marks, if_in_doubt: bool = False) -> Flags:
    """Row by row, or one row against many.

    `if_in_doubt` is the answer for rows that may be one home. A test says yes, since a copy would flatter it.
    """
    gap = np.abs(np.log(a["price"] / b["price"]))
    tied = _share(a, b, "link") | (gap <= (NEAR_PRICE if if_in_doubt else ONE_PRICE))
    # A home that is being valued may have no price. Then what reveals its building has to do.
    tied |= np.isnan(gap) & _in_one_building(a, b)
    elsewhere = _at_other_addresses(a, b)
    if if_in_doubt:  # portals write one address in their own ways
        elsewhere &= ~((gap == 0) & _share(a, b, "hood"))
    return tied & ~elsewhere & ~_of_other_plans(a, b)


def number_homes(marks: Marks, if_in_doubt: bool = False) -> Ints:
    """A number for each row, which its copies share. The numbers count from 0.

    Every copy matches its home's first row, or a crowded building would be one long chain.
    """
    first = list(range(len(marks)))
    pairs = np.unique(np.hstack([np.zeros((2, 0), int), *_matches(marks, if_in_doubt)]), axis=1)
    for earlier, later in pairs.T.tolist():
        if first[earlier] == earlier and first[later] == later:
            first[later] = earlier
    return np.unique(first, return_inverse=True)[1]


def _matches(marks: Marks, if_in_doubt: bool) -> Iterator[Ints]:
    """Pairs of rows that are one home. Comparing every row with every other would take too long."""
    price, size = marks["price"], np.rint(marks["area_m2"])
    for key in ("city", "hood", "street", "link"):
        sort_keys = (size, price) if key == "city" else (price, size)
        order = np.lexsort((*sort_keys, marks[key], marks["city"]))
        order = order[marks[key][order] != 0]
        for step in range(1, _WINDOW + 1):
            one, other = order[:-step], order[step:]
            is_near = np.abs(size[one] - size[other]) <= 1 + SAME_AREA * size[one]
            one, other = one[is_near], other[is_near]
            is_same = same_home(marks[one], marks[other], if_in_doubt)
            yield np.sort([one[is_same], other[is_same]], axis=0)


def _of_other_plans(a: Marks, b: Marks) -> Flags:
    apart = np.abs(a["area_m2"] - b["area_m2"]) >= np.maximum(SAME_AREA * a["area_m2"], 1)
    for name in ("bedrooms", "parking", "floor", "family"):
        apart |= np.abs(a[name] - b[name]) > 0
    return apart


def _at_other_addresses(a: Marks, b: Marks) -> Flags:
    both_numbered = (a["building"] != a["street"]) & (b["building"] != b["street"])
    apart = _differ(a, b, "city") | _differ(a, b, "street") | (both_numbered & _differ(a, b, "building"))
    # Portals put one street in different neighbourhoods, so those tell only where no street does.
    return apart | (_differ(a, b, "hood") & ~_share(a, b, "street"))


def _in_one_building(a: Marks, b: Marks) -> Flags:
    degrees = np.hypot(a["latitude"] - b["latitude"], a["longitude"] - b["longitude"])
    return _share(a, b, "building") | (a["condo_fee"] == b["condo_fee"]) | (degrees < SAME_POINT_DEGREES)


def _share(a: Marks, b: Marks, key: str) -> Flags:
    return (a[key] == b[key]) & (a[key] != 0)


def _differ(a: Marks, b: Marks, key: str) -> Flags:
    return (a[key] != b[key]) & (a[key] != 0) & (b[key] != 0)
