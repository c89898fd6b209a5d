"""Names for the kinds of numpy array that pass between parts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]
# A field's name → its values: a DataFrame, or a dict of lists.
Columns = Mapping[str, Any]
