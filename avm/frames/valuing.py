"""`avm batch` for a DataFrame."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, get_args

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Language, say
from avm.base.plain import plain_month
from avm.data.meanings import meanings_of
from avm.data.table import Hints, Table, interpret
from avm.frames.reading import check_options, checked, questions_in_python, sheet_of_frame, table_of
from avm.home.priced import Given, PricedHome
from avm.home.vocabulary import Operation
from avm.model.ranges import DEFAULT_LEVEL
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch import value_table
from avm.valuation.batch_job import TRAIL, UNREAD, Balances, Job

_TEXT = pd.StringDtype("pyarrow")


def value_frame(
    frame: pd.DataFrame,
    appraiser: Appraiser | None = None,
    *,
    hints: Hints | None = None,
    level: float = DEFAULT_LEVEL,
    as_of: str | date | None = None,
    operation: Operation | None = None,
    language: Language = "en",
    comparables: Sequence[Given] = (),
    city_wide: bool = False,
    judge: bool = False,
    balances: Balances | None = None,
    stress: float | None = None,
) -> pd.DataFrame:
    """The results of `avm batch`, as a new frame with the same index.

    The options are the command's; `stress` is in %, such as -20.
    A row that cannot be valued has its reason in `error`. A doubt about a whole column raises an
    `InputError`, which names the `hints` that settle it. The result's columns follow from the headings
    alone, so a frame with no rows gives the same columns and dtypes.
    """
    check_options(appraiser, language, operation)
    if balances not in (None, *get_args(Balances)):
        raise InputError(f"Give balances as one of {', '.join(get_args(Balances))}.", "balances")
    appraiser, hints, month = appraiser or Appraiser(), checked(hints), plain_month(as_of)
    sheet = sheet_of_frame(frame)
    own = [one if isinstance(one, PricedHome) else PricedHome(**one) for one in comparables]
    operation = appraiser.screen_for(operation).estimator.operation
    job = Job(_example(frame, hints), level, month, language, operation, own, city_wide, judge=judge)
    job = replace(job, carry=True, balances=balances, stress=stress)
    with questions_in_python():
        if sheet:
            unread = (*UNREAD, "date") if month else UNREAD
            table = interpret(replace(sheet, is_partition=True), hints, unread, appraiser.places)
            values = pd.concat(value_table(appraiser, replace(job, table=table)))
            job = replace(job, table=table) if table.has("loan") else job
        else:
            values = next(value_table(appraiser, job)).head(0)
    values = values.reindex(range(1, len(frame) + 1), columns=list(job.results))
    trail = appraiser.provenance(operation).model_dump().values()
    values = values.assign(**dict(zip(TRAIL, trail, strict=True)))
    values = values.astype({name: _dtype(column) for name, column in values.items()})
    values["error"] = values["error"].fillna(say("no_area", language))  # the blank rows
    return values.replace("", pd.NA).set_axis(frame.index)


def _example(frame: pd.DataFrame, hints: Hints) -> Table:
    """One home with every kind of column that these headings could have results for."""
    home: dict[str, Any] = {"city": "São Paulo", "area_m2": 80, "price": 800_000}
    if "loan" in hints.columns or any("loan" in meanings_of(str(heading)) for heading in frame.columns):
        home["loan"] = 400_000
    return table_of(pd.DataFrame([home]), Hints())


def _dtype(column: pd.Series) -> Any:
    return float if column.dtype.kind in "fi" else _TEXT
