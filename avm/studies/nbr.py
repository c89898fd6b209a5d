"""The rules of NBR 14653-2 that a table can show. Every limit here is from secondary sources."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from avm.base.result import Result
from avm.studies.sample import Sample

GRADES = ("III", "II", "I")
# The most that each grade allows, in percent.
LIMITS = {"coefficient_p": (10, 20, 30), "f_test_p": (1, 2, 5), "interval_width": (30, 40, 50)}
ROWS_PER_TERM = (6, 4, 3)
# A subject may lie this many times beyond the sample's edge, and differ this much % from the value there.
EXTRAPOLATED_TIMES = 2
EXTRAPOLATED_PERCENT = {"II": 15, "I": 20}
DISCRETION_PERCENT = 15
POINTS = {"III": 3, "II": 2, "I": 1, None: 0}
# For each grade of grounding: the points needed in all, and in each of the six items.
GROUNDING = {
    "III": (16, (2, 3, 2, 3, 3, 3)),
    "II": (10, (1, 2, 1, 2, 2, 2)),
    "I": (6, (1, 1, 1, 1, 1, 1)),
}


@dataclass(frozen=True)
class Statement:
    """The grades of items 1 and 3, which no table can show."""

    subject_described: str | None = None
    data_identified: str | None = None


class Grounding(Result):
    """The grau de fundamentação. It has no grade until the appraiser has stated items 1 and 3."""

    items: tuple[str | None, ...]  # the grades of items 1 to 6
    is_stated: bool
    points: int
    grade: str | None
    at_best: str | None  # were each item that is not stated at grade III


class Grade(Result):
    value: float
    grade: str | None


class SparseCategory(Result):
    predictor: str
    category: str
    rows: int
    needed: int


class Beyond(Result):
    """A fact of the subject that is outside the sample."""

    predictor: str
    value: float
    lowest: float
    highest: float
    is_allowed: bool


class Extrapolation(Result):
    grade: str | None
    beyond: tuple[Beyond, ...]
    effect_percent: float | None  # the most that the value differs from the one at the sample's edge


def grade_within(value: float, limits: Sequence[float]) -> Grade:
    reached = [grade for grade, most in zip(GRADES, limits, strict=True) if value <= most]
    return Grade(value=value, grade=reached[0] if reached else None)


def size_grade(n: int, k: int, sparse: Sequence[SparseCategory]) -> Grade:
    """A sample with too few homes in a category is too small for any grade, however many it has in all."""
    reached = [grade for grade, rows in zip(GRADES, ROWS_PER_TERM, strict=True) if n >= rows * (k + 1)]
    return Grade(value=n, grade=reached[0] if reached and not sparse else None)


def grounding(grades: Mapping[str, Grade], extrapolation: str | None, statement: Statement) -> Grounding:
    described, identified = statement.subject_described, statement.data_identified
    size, tests = grades["sample_size"].grade, (grades["coefficient_p"].grade, grades["f_test_p"].grade)
    items = (described, size, identified, extrapolation, *tests)
    return Grounding(
        items=items,
        is_stated=bool(described and identified),
        points=sum(POINTS[item] for item in items),
        grade=_overall(items),
        at_best=_overall((described or "III", size, identified or "III", extrapolation, *tests)),
    )


def _overall(items: Sequence[str | None]) -> str | None:
    points = [POINTS[item] for item in items]
    for grade, (total, each) in GROUNDING.items():
        if sum(points) >= total and all(has >= needs for has, needs in zip(points, each, strict=True)):
            return grade
    return None


def rows_per_category(n: int) -> int:
    """Annex A.2: 3 up to 30 homes, a tenth of them up to 100, and 10 beyond."""
    return min(max(3, math.ceil(n / 10)), 10)


def sparse_categories(sample: Sample) -> Iterator[SparseCategory]:
    homes = sample.facts.drop(list(sample.alike()))
    needed = rows_per_category(len(homes))
    for heading in sample.categorical:
        for level, rows in homes[heading].value_counts().sort_index().items():
            if rows < needed:
                name = level if isinstance(level, str) else f"{level:g}"
                yield SparseCategory(predictor=heading, category=name, rows=rows, needed=needed)


def extrapolation(
    sample: Sample, home: pd.DataFrame, value_of: Callable[[pd.DataFrame], float]
) -> Extrapolation:
    """`home` is one row. Grade III allows none, II one variable, and I several, alone and together."""
    beyond = tuple(_beyond(sample, home))
    if not beyond:
        return Extrapolation(grade="III", beyond=(), effect_percent=None)
    edges = {one.predictor: min(max(one.value, one.lowest), one.highest) for one in beyond}
    moves = [edges, *({name: edge} for name, edge in edges.items())]
    at_edges = [value_of(home.assign(**move)) for move in moves]
    if min(at_edges) <= 0:
        return Extrapolation(grade=None, beyond=beyond, effect_percent=None)
    effect = max(100 * abs(value_of(home) / at_edge - 1) for at_edge in at_edges)
    return Extrapolation(grade=_extrapolation_grade(beyond, effect), beyond=beyond, effect_percent=effect)


def _extrapolation_grade(beyond: Sequence[Beyond], effect_percent: float) -> str | None:
    if not all(one.is_allowed for one in beyond):
        return None
    if len(beyond) == 1 and effect_percent <= EXTRAPOLATED_PERCENT["II"]:
        return "II"
    return "I" if effect_percent <= EXTRAPOLATED_PERCENT["I"] else None


def _beyond(sample: Sample, home: pd.DataFrame) -> Iterator[Beyond]:
    for heading in dict.fromkeys(term.heading for term in sample.terms if term.heading in sample.numbers):
        value = home[heading].iloc[0]
        lowest, highest = sample.facts[heading].min(), sample.facts[heading].max()
        if not lowest <= value <= highest:
            is_near = lowest / EXTRAPOLATED_TIMES <= value <= highest * EXTRAPOLATED_TIMES
            # A dummy or a code has no meaning beyond the sample's own.
            is_allowed = bool(is_near) and heading not in sample.categorical
            yield Beyond(
                predictor=heading, value=value, lowest=lowest, highest=highest, is_allowed=is_allowed
            )
