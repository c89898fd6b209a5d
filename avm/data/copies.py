"""The one rule that says when two rows are the same home.

Agents, portals and monthly exports repeat a home, often with small changes. Two rows are one home when
nothing that both state tells them apart, and something ties them together.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Columns, Flags, Floats, Ints

# What the rule looks at, as a record for each row. An unknown key is 0, and an unknown number NaN.
Marks = NDArray[np.void]
KEYS = ("city", "hood", "street", "building", "link", "id")
NUMBERS = ("price", "area_m2", "bedrooms", "parking", "floor", "family", "condo_fee", "latitude", "longitude")
DTYPE = np.dtype([(name, np.uint64) for name in KEYS] + [(name, float) for name in NUMBERS])

# Agents round one home's area by up to this share, or to the next square metre.
SAME_AREA = 0.01
# Under one id, an owner may have corrected the area by up to this share.
CORRECTED_AREA = 0.1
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
    # Agents give one home their own codes, but then at the very same price.
    most = NEAR_PRICE if if_in_doubt else np.where(_differ(a, b, "id"), 0, ONE_PRICE)
    tied = _share(a, b, "link") | (gap <= most)
    elsewhere = _at_other_addresses(a, b)
    if if_in_doubt:  # portals write one address in their own ways
        elsewhere &= ~((gap == 0) & _share(a, b, "hood"))
    # One export writes "549-B" where another has "549".
    is_coded_alike = _have_one_id(a, b) & (~elsewhere | (_share(a, b, "street") & ~_differ(a, b, "city")))
    return (~elsewhere & tied & ~_of_other_plans(a, b)) | is_coded_alike


def own_rows(homes: Marks, others: Marks) -> Flags:
    """A row for each home that is being valued: which of `others` are that very home, and so no evidence."""
    is_near = _is_one_area(homes["area_m2"][:, None], others["area_m2"])
    home, other = np.nonzero(is_near | _share(homes[:, None], others, "id"))
    a, b = homes[home], others[other]

    def count(flags: Flags) -> Ints:
        return np.bincount(home, flags, len(homes))[home]

    # Its price may have changed, or not be given. Several of one plan in its building are its neighbours,
    # unless the floor tells which is the home.
    is_twin = _in_one_building(a, b) & ~_of_other_plans(a, b) & ~_at_other_addresses(a, b)
    is_twin &= ~_differ(a, b, "id")
    is_twin &= (count(is_twin) == 1) | (a["floor"] == b["floor"])
    is_sure = same_home(a, b)
    found = np.zeros(is_near.shape, bool)
    found[home, other] = np.where(count(is_sure) > 0, is_sure, is_twin)
    return found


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
    # A home may have years of rows under one id, which no window would span.
    coded = np.flatnonzero(marks["id"])
    _, firsts, code_of = np.unique(marks["id"][coded], return_index=True, return_inverse=True)
    pairs = np.array([coded[firsts[code_of]], coded])
    yield pairs[:, same_home(marks[pairs[0]], marks[pairs[1]], if_in_doubt)]

    price, size = marks["price"], np.rint(marks["area_m2"])
    for key in ("city", "hood", "street", "link", "id"):
        sort_keys = (size, price) if key == "city" else (price, size)
        order = np.lexsort((*sort_keys, marks[key], marks["city"]))
        order = order[marks[key][order] != 0]
        for step in range(1, _WINDOW + 1):
            one, other = order[:-step], order[step:]
            is_near = np.abs(size[one] - size[other]) <= 1 + SAME_AREA * size[one]
            if key == "id":
                is_near = marks[key][one] == marks[key][other]
            one, other = one[is_near], other[is_near]
            is_same = same_home(marks[one], marks[other], if_in_doubt)
            yield np.sort([one[is_same], other[is_same]], axis=0)


def _have_one_id(a: Marks, b: Marks) -> Flags:
    """Two agencies may use one code, so the area or the building must bear it out."""
    is_like_area = np.abs(a["area_m2"] - b["area_m2"]) <= CORRECTED_AREA * a["area_m2"]
    is_one_building = _share(a, b, "building") & (a["building"] != a["street"])
    return _share(a, b, "id") & (is_like_area | is_one_building)


def _is_one_area(a: Floats, b: Floats) -> Flags:
    return np.abs(a - b) < np.maximum(SAME_AREA * a, 1)


def _of_other_plans(a: Marks, b: Marks) -> Flags:
    apart = ~_is_one_area(a["area_m2"], b["area_m2"])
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
