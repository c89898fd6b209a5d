"""A map of neighbourhoods' prices, drawn from the shipped outlines, or from centres alone."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from avm.base.arrays import Floats
from avm.base.message import Language, number, say
from avm.places import census, outlines, tables
from avm.places.census import Municipality
from avm.places.names import name_key
from avm.places.records import KM_PER_DEGREE, Point
from avm.views.formats import about
from avm.views.report.document import (
    BLUES,
    INK,
    MUTED,
    ORANGE,
    WHITE,
    Corner,
    Dot,
    Figure,
    Label,
    Line,
    Shape,
    box,
)
from avm_models import OUTLINES

SIDE, LEGEND = 236, 28
MARGIN = 34
RADIUS = 7.5
LAND, BORDER = "#f6f4ef", "#c9c5ba"
# Closer in than this, a centre's own error would show.
LEAST_KM_ACROSS = 2.5


class Spot(NamedTuple):
    name: str
    centre: Point
    per_m2: float


class Frame:
    """Latitudes and longitudes to the figure's corners, north up, with every spot in view."""

    def __init__(self, centres: Sequence[Point]) -> None:
        self.middle = (np.min(centres, axis=0) + np.max(centres, axis=0)) / 2
        self.km_per_degree = KM_PER_DEGREE * np.array([-1, math.cos(math.radians(self.middle[0]))])
        km_across = np.abs(np.ptp(centres, axis=0) * self.km_per_degree).max()
        self.per_km = (SIDE - 2 * MARGIN) / max(float(km_across), LEAST_KM_ACROSS)

    def __call__(self, points: Floats) -> Floats:
        return ((points - self.middle) * self.km_per_degree * self.per_km)[:, ::-1] + SIDE / 2


def price_map(spots: Sequence[Spot], city: str, state: str, language: Language) -> tuple[Figure, bool]:
    """The figure, and whether it drew outlines. The first spot is the home's; spots are numbered in order."""
    frame = Frame([spot.centre for spot in spots])
    low, high = min(spot.per_m2 for spot in spots), max(spot.per_m2 for spot in spots)
    shades = [BLUES[round((len(BLUES) - 1) * (spot.per_m2 - low) / (high - low or 1))] for spot in spots]
    municipality = census.municipality(city, state)
    borders = dict(_outlines_in_view(municipality, frame)) if municipality else {}
    own = _own_outlines(spots, borders.keys(), municipality) if municipality else set()
    shapes = _land(borders, own, spots, shades)
    shapes += [*_dots(spots, shades, frame), *_scale(frame, language), *_legend(low, high, language)]
    return Figure(SIDE, SIDE + LEGEND, shapes, say("map_title", language)), bool(borders)


def _land(
    borders: Mapping[str, list[list[Corner]]], own: Set[str], spots: Sequence[Spot], shades: Sequence[str]
) -> list[Shape]:
    keys = [name_key(spot.name) for spot in spots]
    shaded = {key: shade for key, shade in zip(keys, shades, strict=True) if key in own}
    shapes: list[Shape] = [box(0, 0, SIDE, SIDE, WHITE if borders else LAND)]
    for key, rings in borders.items():
        shapes.append(Line(rings, WHITE if key in own else BORDER, 0.6, shaded.get(key, LAND)))
    if keys[0] in own:
        shapes.append(Line([[*ring, ring[0]] for ring in borders[keys[0]]], ORANGE, 1.4))
    return shapes


def _own_outlines(spots: Sequence[Spot], outlined: Set[str], city: Municipality) -> set[str]:
    """The outlines that take a spot's colour. If few would, none does: they would look like lakes."""
    holders = [(name_key(outlines.neighborhood_at(spot.centre, city) or ""), spot) for spot in spots]
    others = Counter(key for key, spot in holders if key != name_key(spot.name))
    # One that holds several other spots is a district, and its namesake's price is not all of it.
    own = {name_key(spot.name) for spot in spots} & {key for key in outlined if others[key] < 2}
    return own if 2 * len(own) >= len(spots) else set()


def _dots(spots: Sequence[Spot], shades: Sequence[str], frame: Frame) -> Iterator[Shape]:
    centres = _apart(frame(np.array([spot.centre for spot in spots])))
    for at, ((x, y), shade) in enumerate(zip(centres.tolist(), shades, strict=True)):
        is_dark = shade in BLUES[3:]
        if at == 0:  # the home's
            yield Dot((x, y), RADIUS, shade, ORANGE, 2)
        else:
            yield Dot((x, y), RADIUS, shade, WHITE if is_dark else MUTED, 0.7)
        yield Label((x, y + 2.8), str(at + 1), colour=WHITE if is_dark else INK, bold=True)


def _outlines_in_view(city: Municipality, frame: Frame) -> Iterator[tuple[str, list[list[Corner]]]]:
    stored = json.loads(tables.read(OUTLINES, city.code) or "{}")
    for name, own in reversed(stored.items()):  # largest first, so that none hides another
        rings = [frame(np.reshape(steps, (-1, 2)).cumsum(axis=0) * outlines.GRID_DEGREES) for steps in own]
        seen = [ring for ring in rings if (ring.max(axis=0) > 0).all() and (ring.min(axis=0) < SIDE).all()]
        if seen:
            yield name_key(name), [list(map(tuple, ring.tolist())) for ring in seen]


def _apart(centres: Floats) -> Floats:
    """Dots that would overlap push each other away, a little at a time."""
    centres = centres + np.linspace(0, 0.1, len(centres))[:, None]  # so that no two coincide
    for _ in range(20):
        for a, b in combinations(range(len(centres)), 2):
            gap = centres[b] - centres[a]
            distance = math.hypot(*gap)
            push = gap / distance * max(2 * RADIUS + 2 - distance, 0) / 2
            centres[a] -= push
            centres[b] += push
    return centres


def _scale(frame: Frame, language: Language) -> list[Shape]:
    km = max(km for km in (0.1, 0.5, 1, 2) if km * frame.per_km <= SIDE / 3)
    end, y = 9 + km * frame.per_km, SIDE - 9
    return [
        box(5, y - 12, max(end, 38) + 4, y + 4, WHITE),
        box(SIDE - 19, 4, SIDE - 5, 27, WHITE),
        Line([[(9, y - 3), (9, y), (end, y), (end, y - 3)]], INK, 0.8),
        Label((12, y - 4), f"{number(km, language, 1)} km", "start", 7, INK),
        Line([[(SIDE - 12, 7), (SIDE - 8.5, 16), (SIDE - 15.5, 16)]], fill=INK),
        Label((SIDE - 12, 24), "N", size=7, colour=INK),
    ]


def _legend(low: float, high: float, language: Language) -> Iterator[Shape]:
    yield box(-2, SIDE, SIDE + 2, SIDE + LEGEND + 2, WHITE)  # outlines run past the map's lower edge
    near, far = 0.4, SIDE - 0.4  # half a stroke in from the edges
    yield Line([[(near, near), (far, near), (far, SIDE), (near, SIDE), (near, near)]], BORDER, 0.8)
    step = SIDE / len(BLUES)
    for at, shade in enumerate(BLUES):
        yield box(at * step, SIDE + 7, (at + 1) * step, SIDE + 14, shade)
    yield Label((0, SIDE + 24), f"{about(low, language)}/m²", "start", 7.5)
    yield Label((SIDE, SIDE + 24), f"{about(high, language)}/m²", "end", 7.5)
