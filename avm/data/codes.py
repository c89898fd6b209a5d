"""Whether a column of codes tells which home a row is. It may only count the rows, or name a branch."""

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.data.cells import Objects
from avm.data.copies import CORRECTED_AREA

# Fewer repeats than this may be slips.
_ENOUGH_REPEATS = 3
_AGREEING_SHARE = 0.8


def counts_rows(codes: Objects) -> bool:
    """From 0 or 1, with no gap and no repeat."""
    given = codes[pd.notna(codes)]
    if len(given) < 2 or not all(code.isdecimal() and len(code) < 10 for code in given):
        return False
    numbers = np.sort(given.astype(int))
    return bool(numbers[0] <= 1 and (np.diff(numbers) == 1).all())


def names_several_homes(codes: Objects, areas: Floats) -> bool:
    """Its repeats are common, and are not of one area."""
    agreeing = _repeats_agree(codes, areas)
    is_common = len(agreeing) >= max(_ENOUGH_REPEATS, 0.2 * len(codes))
    return is_common and agreeing.mean() < _AGREEING_SHARE


def is_borne_out(codes: Objects, areas: Floats) -> bool:
    """Numbers from 1 are an agency's codes after all, if each is the same home in every export."""
    agreeing = _repeats_agree(codes, areas)
    return len(agreeing) >= _ENOUGH_REPEATS and agreeing.mean() >= _AGREEING_SHARE


def _repeats_agree(codes: Objects, areas: Floats) -> np.ndarray:
    """For each row whose code came before: whether it has the first one's area."""
    numbers, _ = pd.factorize(codes)
    is_known = (numbers >= 0) & np.isfinite(areas)
    numbers, areas = numbers[is_known], areas[is_known]
    _, firsts, code_of = np.unique(numbers, return_index=True, return_inverse=True)
    is_repeat = firsts[code_of] != np.arange(len(numbers))
    return (np.abs(areas - areas[firsts[code_of]]) <= CORRECTED_AREA * areas)[is_repeat]
