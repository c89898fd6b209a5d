"""What is asked of a table of homes, and whether it can be done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.base.months import month_number, month_text
from avm.data.cells import is_given
from avm.data.table import Table
from avm.data.unsettled import Unsettled
from avm.home.facts import PLACE_FACTS
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.model.ranges import DEFAULT_LEVEL
from avm.valuation.pricing import check_level
from avm.valuation.verdict import Standing

Balances = Literal["sum", "largest"]
RESULTS = (
    "estimate",
    "low",
    "high",
    "confidence_score",
    "warnings",
    "error",
    "as_of",
    "place",
    "grounding",
    "fsd",
)
LOAN_RESULTS = ("ltv_percent", "ltv_low_percent")
# What it takes to get the same values again. These close every row of a written table.
TRAIL = ("release", "model_sha256", "index_used", "run_date")
# Fields of a table that a valuation must not read. A date of posting or entry is `listed`. A price
# is read aside, since it tells which of the user's rows is the home itself.
UNREAD = (
    "price",
    "assessed",
    "rent",
    "sold_price",
    "estimate",
    "low",
    "high",
    "closing",
    "operation",
    "listed",
)
PIECE_ROWS = 5_000
# One piece of an upload holds a few MB, so that a server's memory stays level.
UPLOAD_PIECE_ROWS = 2_000


@dataclass(frozen=True)
class Job:
    table: Table
    level: float = DEFAULT_LEVEL
    as_of: str | Sequence[str] | None = None  # with several months, every row is valued at each
    language: Language = "en"
    operation: Operation | None = None  # default: the model's main one
    comparables: Sequence[PricedHome] = ()
    city_wide: bool = False  # a row whose neighbourhood is unknown gets its city's figure
    is_shared: bool = False  # it runs in a server, so it takes one thread and small pieces
    judge: bool = False  # each row's price is graded
    carry: bool = False  # a home that the model does not cover gets its own appraisal, moved by the index
    with_loans: bool = True  # a column of balances gives LTVs
    balances: Balances | None = None  # what a contract owes where its rows differ. With none, it is asked
    stress: float | None = None  # a fall in prices, in %: −20 is a fifth

    @cached_property
    def months(self) -> tuple[str, ...]:
        """Those asked for, in order, and each once."""
        asked = [self.as_of] if isinstance(self.as_of, str) else self.as_of or ()
        return tuple(sorted({month_text(month_number(month)) for month in asked if month}))

    @property
    def has_loans(self) -> bool:
        return self.with_loans and self.operation != "rent" and self.table.has("loan")

    @cached_property
    def doubt_about_appraisals(self) -> Message | None:
        """Why none is carried forward. It concerns few rows, so it does not stop the rest."""
        try:
            self.table.settle("appraised")
        except InputError as error:
            plain = error.without_options if self.is_shared and isinstance(error, Unsettled) else error
            return Message("appraisal_in_doubt", doubt=plain.message)
        return None

    @property
    def results(self) -> tuple[str, ...]:
        return (
            *RESULTS,
            *(LOAN_RESULTS if self.has_loans else ()),
            *(("closing",) if self.operation != "rent" else ()),
            *(Standing._fields if self.judge else ()),
            *(("ltv_stressed_percent",) if self.stress else ()),
            *(("month_asked",) if len(self.months) > 1 else ()),
        )

    @cached_property
    def second_offers(self) -> pd.Index:
        """The rows of the other operation whose home has a row of this one, so that no home counts twice."""
        operation = self.operation or "sale"
        other = "rent" if operation == "sale" else "sale"
        if not any((part.fields["operation"] == other).any() for part in self.table.parts):
            return pd.Index([])
        offers = pd.concat(
            rows[["id", "url", "area_m2", "operation"]] for rows in self.table.pieces(PIECE_ROWS)
        )
        offers = offers.assign(home=offers["id"].combine_first(offers["url"])).dropna(subset="home")
        homes = pd.MultiIndex.from_frame(offers[["home", "area_m2"]])
        is_other = (offers["operation"] == other).to_numpy()
        return offers.index[is_other & homes.isin(homes[~is_other])]


def check_job(job: Job) -> None:
    check_level(job.level)
    table = job.table
    table.require("area_m2")
    if job.judge:
        table.require("price")
    if job.judge and job.operation == "sale":
        table.settle("operation")
    if job.with_loans and job.operation != "rent":
        table.settle("loan")
    if job.stress is not None and not -100 < job.stress < 0:
        raise InputError(Message("bad_stress", text=f"{job.stress:g}"), "stress")
    if job.stress and not job.has_loans:
        raise InputError(Message("stress_needs_loans"), "stress")
    is_placed = any(is_given(part.fields[name]).any() for part in table.parts for name in PLACE_FACTS)
    if not (is_placed or (table.sheet.is_partition and any(map(table.has, (*PLACE_FACTS, "location"))))):
        cause = Message("no_place_column", name=table.name)
        raise Unsettled(
            cause,
            ["--city NAME", "--neighborhood NAME", "--column neighborhood=HEADER"],
            Message("add_city_column"),
        )


def parse_stress(text: str) -> float:
    """A fall in prices, in %. "20" and "-0.2" may each mean two things, and so get a question."""
    typed = re.fullmatch(r"([-−]?)(\d*[.,]?\d+) ?(%?)", text.strip())
    size = float(typed[2].replace(",", ".")) if typed else 0
    if not (typed and 0 < size < 100):
        raise InputError(Message("bad_stress", text=text), "stress")
    if size < 1 and not typed[3]:
        raise InputError(Message("stress_fraction", text=text, small=size, large=100 * size), "stress")
    if not typed[1]:
        raise InputError(Message("stress_unsigned", size=size), "stress")
    return -size
