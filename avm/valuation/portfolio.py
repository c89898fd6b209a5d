"""What a valued table comes to: its rows by outcome, its total value, and its loans against that value."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from avm.base.errors import AvmError, NotCovered
from avm.base.message import Language, Message
from avm.data.table import Table
from avm.home.appraisal import Provenance
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.places.candidates import WhichNeighborhood
from avm.places.records import is_a_citys_label
from avm.valuation.row_carrying import INDEXED

# Brazilian lenders seldom lend more than this share of a home's value.
USUAL_LTV_CAP = 80
# Each band holds the LTVs above the band before it, and up to its own top.
BAND_TOPS = (50, 60, 70, USUAL_LTV_CAP, 90, 100)
BANDS = ("≤ 50%", "50–60%", "60–70%", "70–80%", "80–90%", "90–100%", "> 100%")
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
    if isinstance(error, NotCovered) and about == "year_built":
        return "cause_unbuilt"
    return _CAUSES.get(about, "cause_fact")


@dataclass
class Refusal:
    """The rows refused for one cause, and the first of them."""

    row: Message
    reason: str
    rows: set[int] = field(default_factory=set)  # of the table, however many months are asked for

    @property
    def count(self) -> int:
        return len(self.rows)


@dataclass
class Sums:
    """Of a part of the book. Each home and each loan is in it once."""

    homes: int = 0  # that have a value
    value: float = 0.0
    loans: int = 0
    balance: float = 0.0
    rated_loans: int = 0  # that have an LTV
    rated_balance: float = 0.0
    rated_value: float = 0.0  # of those loans' homes
    ranged_balance: float = 0.0  # of the loans whose homes all have a range
    ranged_low: float = 0.0
    over_cap: int = 0
    over_value: int = 0
    over_low: int = 0

    def add(self, terms: dict[str, Any]) -> None:
        for name, term in terms.items():
            setattr(self, name, getattr(self, name) + term)

    @property
    def ltv(self) -> float | None:
        return _percent(self.rated_balance, self.rated_value)

    @property
    def ltv_low(self) -> float | None:
        return _percent(self.ranged_balance, self.ranged_low)


@dataclass
class Period:
    """The book in one month."""

    rows: int = 0
    valued: int = 0
    city_wide: int = 0  # of the valued rows, those placed in no neighbourhood
    shares: int = 0  # of the valued rows, those that are a part share of their home
    months: set[str] = field(default_factory=set)  # that the values are of
    groundings: Counter[str] = field(default_factory=Counter)
    whole: Sums = field(default_factory=Sums)
    # The key "" is for rows with no known city, and for loans with no LTV.
    cities: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    bands: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    stressed_bands: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))

    def add(self, rows: pd.DataFrame) -> None:
        valued = rows[rows["estimate"].notna()]
        self.rows += len(rows)
        self.valued += len(valued)
        self.city_wide += sum(
            is_a_citys_label(label) for label in valued["place"][valued["grounding"] != INDEXED].tolist()
        )
        self.shares += int(valued["is_share"].sum())
        self.months.update(valued["as_of"].unique())
        self.groundings.update(valued["grounding"].tolist())
        terms = _terms(rows)
        _add_by(terms, np.full(len(rows), ""), defaultdict(Sums, {"": self.whole}))
        _add_by(terms, rows["city"].to_numpy(), self.cities)
        _add_by(terms, _bands_of(rows["ltv_percent"]), self.bands)
        _add_by(terms, _bands_of(rows["ltv_stressed_percent"]), self.stressed_bands)

    def by_city(self) -> list[tuple[str, Sums]]:
        """The largest first."""
        found = [(name, sums) for name, sums in self.cities.items() if sums.homes or sums.loans]
        return sorted(found, key=lambda city: (-city[1].balance, -city[1].value))

    def by_band(self, is_stressed: bool = False) -> list[tuple[str, Sums]]:
        bands = self.stressed_bands if is_stressed else self.bands
        return [(name, bands[name]) for name in (*BANDS, "")] if self.whole.loans else []

    def share(self, part: Sums) -> float:
        """In %, of the balance. Where nothing is owed, of the value."""
        if self.whole.balance:
            return 100 * part.balance / self.whole.balance
        return _percent(part.value, self.whole.value) or 0.0


@dataclass
class Summary:
    language: Language
    operation: Operation
    basis: Basis
    level: float
    stress: float | None
    provenance: Provenance
    account: list[Message]  # how the columns were read
    notes: list[Message] = field(default_factory=list)
    # By the month asked for. The key is "" where none was, and the table holds each contract at one date.
    periods: defaultdict[str, Period] = field(default_factory=lambda: defaultdict(Period))
    refusals: dict[str, Refusal] = field(default_factory=dict)  # by `cause_of`

    @property
    def rows(self) -> int:
        """Of the output, which has one for each row and month."""
        return sum(period.rows for period in self.periods.values())

    @property
    def valued(self) -> int:
        return sum(period.valued for period in self.periods.values())

    def by_month(self) -> list[tuple[str, Period]]:
        return sorted(self.periods.items())

    def stressed_ltv(self, sums: Sums) -> float | None:
        return (
            _percent(sums.rated_balance, sums.rated_value * (1 + self.stress / 100)) if self.stress else None
        )

    def add(self, piece: pd.DataFrame, table: Table) -> None:
        piece = piece[piece["cause"] != NO_HOME]
        for month, rows in piece.groupby("period"):
            self.periods[month].add(rows)
        for cause, rows in piece[piece["estimate"].isna()].groupby("cause", sort=False):
            first = Refusal(table.row_name(rows.index[0]), rows["error"].iloc[0])
            self.refusals.setdefault(cause, first).rows.update(rows.index)


def _terms(rows: pd.DataFrame) -> pd.DataFrame:
    """What each row adds to each field of `Sums`."""
    balance, value = rows["counted_balance"], rows["counted_value"]
    ltv, ltv_low = rows["ltv_percent"].round(2), rows["ltv_low_percent"].round(2)
    is_loan, is_pledged = balance > 0, rows["ltv_percent"] > 0  # a paid-off loan's home backs nothing
    return pd.DataFrame(
        {
            "homes": value.notna(),
            "value": value,
            "loans": is_loan,
            "balance": balance,
            "rated_loans": is_loan & ltv.notna(),
            "rated_balance": balance.where(ltv.notna()),
            "rated_value": value.where(is_pledged),
            "ranged_balance": balance.where(ltv_low.notna()),
            "ranged_low": rows["counted_low"].where(is_pledged & ltv_low.notna()),
            "over_cap": is_loan & (ltv > USUAL_LTV_CAP),
            "over_value": is_loan & (ltv > 100),
            "over_low": is_loan & (ltv_low.fillna(ltv) > 100),
        }
    )


def _add_by(terms: pd.DataFrame, keys: np.ndarray, parts: defaultdict[str, Sums]) -> None:
    for key, sums in terms.groupby(keys).sum().to_dict("index").items():
        parts[key].add(sums)


def _bands_of(ltv: pd.Series) -> np.ndarray:
    """By the LTV as it is written, with two decimals."""
    return np.where(ltv.isna(), "", np.take(BANDS, np.searchsorted(BAND_TOPS, ltv.round(2))))


def _percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None
