"""A building's age in the month that it is valued or priced for, from the year in which it was built."""

from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from avm.base.arrays import Columns, Floats
from avm.base.errors import AvmError, NotCovered
from avm.base.message import Message
from avm.base.months import BASE_YEAR
from avm.home.facts import BOUNDS

# Homes are sold up to this many years before their delivery.
YEARS_OFF_PLAN = 7
AGE_FACTS = {"age", "year_built"}


def says(facts: Container[str], name: str) -> bool:
    """Whether a home with these facts tells this one. A year built tells an age."""
    return name in facts or (name == "age" and "year_built" in facts)


def moved_by(facts: Mapping[str, Any], steps: Mapping[str, float]) -> dict[str, Any]:
    """Each known fact that has a step, after it. An older home was built earlier."""
    if "age" in steps:
        steps = {**steps, "year_built": -round(steps["age"])}
    return {name: facts[name] + step for name, step in steps.items() if name in facts}


def with_latest_age(facts: Mapping[str, Any], last: Mapping[str, Any]) -> dict[str, Any]:
    """An age, a year built and "new" or "off plan" say one thing, so the latest word replaces the others."""
    news = {name for name, value in facts.items() if value != last.get(name)}
    outdated: set[str] = set()
    if news & AGE_FACTS:
        outdated = AGE_FACTS | {"condition"} if facts.get("condition") == "off_plan" else AGE_FACTS
    elif "condition" in news and facts["condition"] in ("new", "off_plan"):
        outdated = AGE_FACTS
    return {name: value for name, value in facts.items() if name in news or name not in outdated}


def counted_ages(columns: Columns, month: float | None) -> dict[str, Any]:
    """The columns that change when each year built gives way to an age. Empty where no row has a year.

    `month` is for the rows that have none. A stated age stays, and a home is off plan until its year.
    """
    built = _years_built(columns)
    if np.isnan(built).all():
        return {}
    years = _years(columns, month) - built
    stated = np.asarray(columns.get("age", np.nan), float)
    condition = np.array(columns["condition"] if "condition" in columns else [None] * len(built), object)
    condition[(years > 0) & (condition == "off_plan")] = None
    condition[years < 0] = "off_plan"
    return {
        "age": np.where(np.isnan(stated), years.clip(*BOUNDS["age"]), stated),
        "condition": condition,
        "year_built": np.full(len(built), np.nan),
    }


def not_yet_built(columns: Columns, month: int | None) -> dict[int, AvmError]:
    """By row, the refusals of homes that did not exist in a past year. `month` is the present one."""
    built = _years_built(columns)
    if np.isnan(built).all():
        return {}
    years, present = _years(columns, month), _year_of(month)
    is_refused = built > np.where(years < present, years, years + YEARS_OFF_PLAN)
    return {
        row: NotCovered(Message("not_yet_built", built=int(built[row]), year=int(years[row])), "year_built")
        for row in np.flatnonzero(is_refused).tolist()
    }


def _years_built(columns: Columns) -> Floats:
    return np.asarray(columns.get("year_built", []), float)


def _years(columns: Columns, month: float | None) -> Floats:
    months = np.asarray(columns.get("month", np.nan), float)
    years = np.where(np.isfinite(months), np.floor(months / 12), _year_of(month))
    return np.broadcast_to(years, len(columns["year_built"]))


def _year_of(month: float | None) -> float:
    return month // 12 if month and np.isfinite(month) else BASE_YEAR
