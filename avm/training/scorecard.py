"""From the test rows' outcomes to a scorecard."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.home.facts import BOUNDS, POINT
from avm.home.property import FAMILIES
from avm.measures import functions
from avm.measures.functions import Outcomes
from avm.measures.metrics import Metrics, measure
from avm.measures.scorecard import SEGMENT_ROWS, WITHIN_STEPS, Band, Scorecard, segment_key
from avm.model.homes import UNSEEN
from avm.model.ranges import DEFAULT_LEVEL
from avm.training.trials import Trials, claimed_error, outcomes_of

POINTS = 300
LEVELS = (0.5, 0.6, 0.7, DEFAULT_LEVEL, 0.9, 0.95)


def score(
    rows: pd.DataFrame,
    by_level: Mapping[float, Outcomes],
    trials: Trials,
    city_ids: Mapping[tuple[str, str], int],
    smallest: int,
) -> Scorecard:
    """`rows` are the test's, with `city_id` and `hood_id`. `city_ids` are by state and name."""
    outcomes = by_level[DEFAULT_LEVEL]
    percents = np.arange(100 * WITHIN_STEPS + 1) / WITHIN_STEPS
    counts, edges = np.histogram(outcomes.percent_error.clip(-62, 62), np.arange(-62.5, 63, 5))
    features = {"estimate": outcomes.estimate} | {
        name: rows[name].to_numpy() for name in BOUNDS if name not in (*POINT, "year_built")
    }
    return Scorecard(
        counts={key: len(members) for key, members in _segments(rows)},
        segments=_measured(rows, outcomes) | {segment_key(): measure(outcomes)},
        other_source=_of_trials(trials.portals_with_allowance, city_ids),
        reference={
            key: found
            for key, found in _of_trials(trials.cities, city_ids).items()
            if key.startswith(segment_key())
        },
        claimed=_claimed(rows),
        claimed_other_source=_claimed(_with_ids(trials.portals_with_allowance, city_ids)),
        held_out=trials.summary,
        within=[round(functions.within(outcomes, percent), 3) for percent in percents],
        points=_points(outcomes, smallest),
        histogram=list(zip((edges[:-1] + 2.5).tolist(), counts.tolist(), strict=True)),
        bands={name: bands for name, x in features.items() if len(bands := _bands(x, outcomes)) > 1},
        levels=[(100 * level, functions.coverage(some)) for level, some in by_level.items()],
    )


def _of_trials(rows: pd.DataFrame, city_ids: Mapping[tuple[str, str], int]) -> dict[str, Metrics]:
    rows, found = outcomes_of(rows)
    return _measured(_with_ids(rows, city_ids), found) if len(rows) else {}


def _with_ids(rows: pd.DataFrame, city_ids: Mapping[tuple[str, str], int]) -> pd.DataFrame:
    """Of the homes that were valued."""
    rows = rows.dropna(subset="estimate")
    ids = [city_ids[name] for name in zip(rows["state"], rows["city"], strict=True)]
    return rows.assign(city_id=ids, hood_id=0)


def _claimed(rows: pd.DataFrame) -> dict[str, float | None]:
    """By city and type, where the rows have the `typical` log error that was claimed for each."""
    if rows.empty or "typical" not in rows:
        return {}
    return {
        key: claimed_error(rows["typical"].iloc[members])
        for key, members in _segments(rows.assign(hood_id=0))
        if len(members) >= SEGMENT_ROWS
    }


def _segments(rows: pd.DataFrame) -> Iterator[tuple[str, NDArray[Any]]]:
    rows = rows.reset_index(drop=True).assign(none=0, any="")
    rows["kind"] = rows["property_type"].where(~rows["property_type"].isin(FAMILIES))
    rows["family"] = rows["family"].where(rows["family"] != "")
    rows["hood_id"] = rows["hood_id"].where(rows["hood_id"] > UNSEEN)
    places = [("none", "none"), ("city_id", "none"), ("city_id", "hood_id")]
    for place in places:
        for kind in ("any", "family", "kind"):
            groups = rows.groupby([rows[name].rename(None) for name in (*place, kind)])
            for (city, hood, home_type), members in groups.indices.items():
                if not (pd.isna(hood) or pd.isna(home_type)):
                    yield segment_key(int(city), int(hood), home_type), members


def _measured(rows: pd.DataFrame, outcomes: Outcomes) -> dict[str, Metrics]:
    segments = _segments(rows)
    return {key: measure(outcomes[members]) for key, members in segments if len(members) >= SEGMENT_ROWS}


def _points(outcomes: Outcomes, smallest: int) -> list[Any]:
    """Spread evenly over the estimates. Each point is the mean of `smallest` neighbouring homes."""
    table = np.array([outcomes.price, outcomes.estimate, outcomes.low, outcomes.high]).T
    table = table[np.argsort(outcomes.estimate)][: len(table) // smallest * smallest]
    means = table.reshape(-1, smallest, 4).mean(axis=1).round()
    return list(map(tuple, means[:: -(-len(means) // POINTS)].tolist()))


def _bands(values: NDArray[Any], outcomes: Outcomes) -> list[Band]:
    known = ~np.isnan(values)
    if not known.any():
        return []
    edges = np.unique(
        np.quantile(values[known], np.linspace(0, 1, min(known.sum() // 15, 10) + 1)[1:-1], method="nearest")
    )
    band = np.where(known, edges.searchsorted(values), -1)
    return [
        Band(
            value=round(float(values[members].mean()), 1),
            n=int(members.sum()),
            median_ape=functions.median_ape(outcomes[members]),
            median_error=float(np.median(outcomes[members].percent_error)),
        )
        for members in (band == k for k in range(len(edges) + 1))
        if members.sum() >= 10
    ]
