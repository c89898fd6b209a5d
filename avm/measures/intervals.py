"""How far a measure could move with another sample of homes."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from avm.measures.functions import Outcomes, Undefined
from avm.measures.metrics import FUNCTIONS

Interval = tuple[float, float]
# Resamples: 1,000, or fewer for a large file, whose intervals are narrow anyway.
RESAMPLED_ROWS = 20_000_000


def intervals_of(outcomes: Outcomes, keys: Sequence[str]) -> dict[str, Interval]:
    """95%, by bootstrap."""
    rng, n = np.random.default_rng(0), len(outcomes)
    outcomes = outcomes[np.lexsort((outcomes.estimate, outcomes.price))]  # the rows' order must not matter
    values: dict[str, list[float]] = {key: [] for key in keys}
    for _ in range(int(np.clip(RESAMPLED_ROWS / n, 100, 1000))):
        sample = outcomes[rng.integers(n, size=n)]
        for key in keys:
            with suppress(Undefined):
                values[key].append(FUNCTIONS[key](sample))
    return {key: tuple(np.percentile(found, [2.5, 97.5])) for key, found in values.items() if found}
