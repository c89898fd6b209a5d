"""The neighbourhood whose outline holds a point, in the capitals that have outlines."""

import json

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.base.once import loaded_once
from avm.places import tables
from avm.places.census import Municipality
from avm.places.records import Point
from avm_models import OUTLINES

# Corners are whole numbers of this many degrees, about 11 m, each as a step from the one before.
GRID_DEGREES = 1e-4


def neighborhood_at(point: Point, city: Municipality) -> str | None:
    names, owner, starts, ends = _edges(city.code)
    latitude, longitude = point
    # A point is inside when a line from it to the east crosses an odd number of edges.
    spans = (starts[:, 0] > latitude) != (ends[:, 0] > latitude)
    start, end = starts[spans], ends[spans]
    share = (latitude - start[:, 0]) / (end[:, 0] - start[:, 0])
    crossed = start[:, 1] + share * (end[:, 1] - start[:, 1]) > longitude
    inside = np.flatnonzero(np.bincount(owner[spans][crossed]) % 2)
    return names[inside[0]] if len(inside) else None


@loaded_once
def _edges(code: str) -> tuple[list[str], Ints, Floats, Floats]:
    """The names, smallest outline first; and each edge's owner, start and end."""
    outlines = json.loads(tables.read(OUTLINES, code) or "{}")
    edges = [np.zeros((0, 5))]
    for owner, rings in enumerate(outlines.values()):
        for steps in rings:
            corners = np.reshape(steps, (-1, 2)).cumsum(axis=0) * GRID_DEGREES
            edges.append(np.c_[np.full(len(corners), owner), corners, np.roll(corners, -1, axis=0)])
    table = np.concatenate(edges)
    return list(outlines), table[:, 0].astype(int), table[:, 1:3], table[:, 3:]
