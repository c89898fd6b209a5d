"""What a valued table comes to: its rows by outcome, its total value, and its loans against that value."""

from collections import Counter
from dataclasses import dataclass, field

import pandas as pd

from avm.base.errors import AvmError, NotCovered
from avm.base.message import Language, Message
from avm.data.table import Table
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.places.candidates import WhichNeighborhood
from avm.places.records import is_a_citys_label

# Brazilian lenders seldom lend more than this share of a home's value.
USUAL_LTV_CAP = 80
# The cause of a row of totals, which counts for nothing in a summary.
NO_HOME = "total"
_CAUSES = {
    "row": "cause_row",
    "property_type": "cause_type",
    "area_m2": "cause_area",
    "area_kind": "cause_area",
    "deal": "cause_deal",
    "description": "cause_description",
    "date": "cause_date",
    "place": "cause_place",
    "second_offer": "cause_second_offer",
    "cep": "cause_place",
}


def cause_of(error: AvmError) -> str:
    """The key of a few words for why a row has no value."""
    if isinstance(error, WhichNeighborhood):
        return "cause_neighborhood"
    about = getattr(error, "field", None) or ""
    if isinstance(error, NotCovered) and about in ("place", "property_type", "comparables", "operation"):
        return "cause_not_covered"
    return _CAUSES.get(about, "cause_fact")


@dataclass
class Refusal:
    """The rows refused for one cause, and the first of them."""

    row: Message
    reason: str
    count: int = 0


@dataclass
class Loans:
    """Of the valued rows that have a balance."""

    count: int = 0
    balance: float = 0.0
    value: float = 0.0
    low: float = 0.0
    over_cap: int = 0
    over_value: int = 0
    over_low: int = 0
    unvalued_balance: float = 0.0  # of the rows that were refused


@dataclass
class Summary:
    language: Language
    operation: Operation
    basis: Basis
    level: float
    account: list[Message]  # how the columns were read
    notes: list[Message] = field(default_factory=list)
    rows: int = 0
    valued: int = 0
    total: float = 0.0
    city_wide: int = 0  # of the valued rows, those placed in no neighbourhood
    shares: int = 0  # of the valued rows, those that are a part share of their home
    months: set[str] = field(default_factory=set)
    groundings: Counter[str] = field(default_factory=Counter)
    refusals: dict[str, Refusal] = field(default_factory=dict)  # by `cause_of`
    loans: Loans = field(default_factory=Loans)

    def add(self, piece: pd.DataFrame, table: Table) -> None:
        piece = piece[piece["cause"] != NO_HOME]
        valued, refused = piece[piece["estimate"].notna()], piece[piece["estimate"].isna()]
        self.rows += len(piece)
        self.valued += len(valued)
        self.total += float(valued["estimate"].sum())
        self.city_wide += sum(is_a_citys_label(label) for label in valued["place"])
        self.shares += int(valued["is_share"].sum())
        self.months.update(valued["as_of"].unique())
        self.groundings.update(valued["grounding"].tolist())
        for cause, rows in refused.groupby("cause", sort=False):
            first = Refusal(table.row_name(rows.index[0]), rows["error"].iloc[0])
            self.refusals.setdefault(cause, first).count += len(rows)
        if "ltv_percent" in piece:
            self._add_loans(valued[valued["loan"].notna()])
            self.loans.unvalued_balance += float(refused["loan"].sum())

    def _add_loans(self, rows: pd.DataFrame) -> None:
        loans = self.loans
        loans.count += len(rows)
        loans.balance += float(rows["loan"].sum())
        loans.value += float(rows["estimate"].sum())
        loans.low += float(rows["low"].sum())
        loans.over_cap += int((rows["ltv_percent"] > USUAL_LTV_CAP).sum())
        loans.over_value += int((rows["ltv_percent"] > 100).sum())
        loans.over_low += int((rows["ltv_low_percent"] > 100).sum())
