"""From the office's homes to its model: the starter, refined as `avm train` would refine it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from avm.base.message import Message
from avm.base.months import month_number
from avm.base.result import Result
from avm.home.facts import BOUNDS, FACTS
from avm.home.property import FAMILIES
from avm.home.vocabulary import Operation
from avm.model import file
from avm.model.model import Model
from avm.office.copies import originals_of
from avm.office.records import RECORDED_DEALS, OfficeHome
from avm.training.pipeline import Training, train_model
from avm.training.recipe import Recipe
from avm.training.refinement import OwnOutcome
from avm.valuation.appraiser import Appraiser
from avm.valuation.rows import Row, as_columns
from avm_models import STARTER

# Cleaning asks these of a table's row. An office's homes passed them when they were read.
_SOUND = {
    **dict.fromkeys(("ragged", "summary", "from_price"), False),
    **dict.fromkeys(("problem", "price_problem", "code")),
    "area_kind": "usable",
}


class TestedError(Result):
    """On homes that were held out, with their copies."""

    homes: int
    median_ape: float
    starter_median_ape: float | None  # on those of them that it can value


@dataclass(frozen=True)
class Fitted:
    model: Model
    tested: dict[Operation, TestedError]  # none for an operation with too few homes to test
    notes: list[Message]  # what came of each operation's homes
    originals: list[OfficeHome]  # for each home, the copy of it that the model knows it as

    @property
    def error(self) -> float | None:
        """The tested median, in %: of sales, or else of rents."""
        return next((tested.median_ape for tested in self.tested.values()), None)


def fit(homes: Sequence[OfficeHome], index: Path | None = None) -> Fitted:
    """Any number of homes give a model, and the same homes the same one."""
    originals = originals_of(homes)
    rows = [row for pair in zip(homes, originals, strict=True) for row in _priced_rows(*pair)]
    sources = [_table_of(rows)] if rows else []
    trained = train_model(sources, Training(Recipe(fewest_homes=0, main_operation="sale"), index=index))
    outcomes = trained.outcomes
    tested = {operation: error for operation, one in outcomes.items() if (error := _tested_error(one))}
    return Fitted(trained.model, tested, [one.note for one in outcomes.values() if one.homes], originals)


def row_of(home: OfficeHome, original: OfficeHome) -> Row:
    """As a `Screen` takes it, for today, and under the code by which the model leaves it out."""
    row = {name: home.facts.get(name) for name in (*FACTS, "url")}
    row["address"] = original.facts.get("address") or row["address"]  # sources write one address in two ways
    row |= {name: math.nan for name in BOUNDS if row[name] is None}
    row["amenities"] = tuple(row["amenities"] or ())
    own = {"price": home.price, "operation": home.operation, "basis": home.basis, "source": home.source}
    return row | own | {"id": original.id, "month": math.nan}


def _priced_rows(home: OfficeHome, original: OfficeHome) -> Iterator[Row]:
    """One for each price that it has had, in that price's month. A withdrawn listing is evidence too."""
    row = {**row_of(home, original), **_SOUND, "is_vouched": home.source == RECORDED_DEALS}
    *earlier, latest = home.prices
    month = _month_of(latest.seen_on)
    if stated := home.facts.get("date"):
        # A source may change a price and not its date. A deal's new price is only a correction.
        was_repriced = bool(earlier) and home.basis == "asking"
        month = max(month, month_number(stated)) if was_repriced else month_number(stated)
    for seen in earlier if home.basis == "asking" else ():
        yield row | {"price": seen.price, "month": float(min(_month_of(seen.seen_on), month))}
    yield row | {"month": float(month)}


def _month_of(day: date) -> int:
    return month_number(day.isoformat())


def _table_of(rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame(_with_cities(rows), dtype=object).assign(table="", row=0)
    kinds: dict[str, Any] = dict.fromkeys((*BOUNDS, "price", "month"), float)
    return table.astype(kinds | dict.fromkeys(("ragged", "summary", "from_price", "is_vouched"), bool))


def _with_cities(rows: list[Row]) -> list[Row]:
    """A deal told in chat may name only its neighbourhood, and cleaning drops a row with no city."""
    cityless = [at for at, row in enumerate(rows) if not row["city"]]
    if not cityless:
        return rows
    screen = Appraiser(file.load(STARTER)).screen
    screened, placed = screen(as_columns([rows[at] for at in cityless]), stand_ins=FAMILIES), list(rows)
    for home, number in enumerate(screened.rows.tolist()):
        at, place = cityless[number], screened.submarket(home).place
        hood = place.neighborhood.name if place.neighborhood else rows[at]["neighborhood"]
        placed[at] = {**rows[at], "city": place.city.name, "state": place.city.state, "neighborhood": hood}
    return placed


def _tested_error(outcome: OwnOutcome) -> TestedError | None:
    """Of the model as it is: where the homes did not help, that is the starter's error."""
    metrics = outcome.overall if outcome.verdict == "helps" else outcome.starter
    if not metrics:
        return None
    starter = outcome.starter.median_ape if outcome.starter else None
    return TestedError(homes=metrics.n, median_ape=metrics.median_ape, starter_median_ape=starter)
