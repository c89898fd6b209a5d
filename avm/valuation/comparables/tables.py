"""A table of listings or deals as comparables. A row that cannot be one says why."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from warnings import warn

from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.base.months import month_text
from avm.data.privacy import public_message
from avm.data.table import Hints, Table, parse_table, read_table
from avm.data.unsettled import Unsettled
from avm.home.facts import BOUNDS, FACTS, label
from avm.home.priced import PricedHome
from avm.home.validity import without_slips
from avm.valuation.comparables.pool import check_count


def read_comparables(
    path: Path | str, language: Language = "en", tell: Callable[[str], object] = warn
) -> tuple[PricedHome, ...]:
    """`tell` hears of what in the file is missing or was not read."""
    table = read_table(Path(path), Hints())
    for notice in table.notices:
        tell(notice.text(language))
    return comparables_in_table(table, language)


def comparables_in_file(
    data: bytes, name: str, language: Language = "en", tell: Callable[[str], object] = warn
) -> tuple[PricedHome, ...]:
    """For an upload, whose sender has no options with which to settle a doubt."""
    try:
        table = parse_table(data, name, Hints())
        for notice in table.notices:
            tell(notice.text(language))
        return comparables_in_table(table, language)
    except Unsettled as doubt:
        raise doubt.without_options from None


def comparables_in_table(table: Table, language: Language = "en") -> tuple[PricedHome, ...]:
    table.require("area_m2", "rent" if table.has("rent") and not table.has("price") else "price")
    check_count(len(table))
    rows = table.deals[~table.deals["summary"]].sort_index(kind="stable")
    if rows.empty:
        raise InputError(Message("no_comparables_in", name=table.name), "comparables")
    names = [table.row_name(number).text(language) for number in rows.index]
    return tuple(
        _priced(name, row, language) for name, row in zip(names, rows.to_dict("records"), strict=True)
    )


def _priced(row_name: str, row: Mapping[str, Any], language: Language) -> PricedHome:
    stated = {name: value for name, value in row.items() if value is not None and value == value}
    facts, _ = without_slips({name: stated[name] for name in FACTS if name in stated})
    deal = {"name": row_name, **{name: stated.get(name) for name in ("operation", "url", "id", "basis")}}
    deal["same_building"] = bool(row["same_building"])
    if math.isfinite(row["price"]):
        deal["price"] = row["price"]
    if math.isfinite(row["month"]):
        facts["date"] = month_text(row["month"])
    if problem := _problem(row, facts):
        return PricedHome(**deal, problem=public_message(problem).text(language))
    try:
        return PricedHome(**facts, **deal)
    except InputError as error:
        return PricedHome(**deal, problem=error.text(language))


def _problem(row: Mapping[str, Any], facts: Mapping[str, Any]) -> Message | None:
    if problem := row["problem"] or row["price_problem"]:
        return problem
    if row["has_common_parts"]:
        return Message("area_with_common_parts")
    if row["ragged"]:
        return Message("ragged_row")
    if row["from_price"]:
        return Message("from_price")
    unreadable = [name for name in BOUNDS if math.isinf(facts.get(name, 0))]
    if math.isinf(row["month"]):
        unreadable.append("date")
    return Message("own_unreadable", facts=list(map(label, unreadable))) if unreadable else None
