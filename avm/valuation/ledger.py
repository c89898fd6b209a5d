"""Which rows of a table are one loan, which are one home, and which of those stand or fall together."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from avm.base.arrays import Columns, Floats, Ints
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.data.unsettled import Unsettled
from avm.home.facts import PLACE_FACTS, POINT
from avm.places.resolver import PlaceResolver
from avm.valuation.batch_job import Job
from avm.valuation.row_places import city_label, place_of

# With no deed, a contract's rows that agree in these are one home.
_HOME_FACTS = (*PLACE_FACTS, *POINT, "property_type", "unit", "area_m2", "bedrooms", "parking")
# What tells the homes on one deed apart.
_UNIT_FACTS = ["unit", "area_m2", "bedrooms", "floor"]


class Ledger:
    """Each array has an entry for each row of the table. A loan or a home is known by its first row.

    A `group` is the loans and homes that are joined, however long the chain. `balance` is what a loan owes,
    on its first row alone. `period` is NaN, unless the table gives the same loans at several dates.
    """

    def __init__(self, job: Job, places: PlaceResolver) -> None:
        self._job, self._places = job, places
        self.rows = np.arange(len(job.table))
        self.summary_notes: list[Message] = []
        self.row_notes: dict[int, Message] = {}
        self.is_annex = self._column("is_annex")
        self._is_total = self._column("summary")
        owed = self._column("loan") if job.has_loans else np.full(len(self.rows), np.nan)
        self._owed = np.where((owed >= 0) & (owed < np.inf) & ~self._is_total, owed, np.nan)
        self._every_deed = self._numbers("deed")
        self._contracts, self._deeds = self._shared(self._numbers("contract")), self._shared(self._every_deed)
        self.period = self._periods()
        self.loan, self.home = self.rows.copy(), self.rows.copy()
        self._join(self.loan, ((row, self._dated(row, number)) for row, number in self._contracts.items()))
        self._join_by_deed()
        self._join_by_facts()
        self._join_copies()
        self.group = self._groups()
        self.balance = self._balances()
        self._tell("ledger_paid_off", int((self.balance == 0).sum()))

    @property
    def has_groups(self) -> bool:
        return bool((self.group != self.rows).any())

    def _column(self, name: str) -> np.ndarray:
        return np.concatenate([part.fields[name] for part in self._job.table.parts])

    @cached_property
    def _facts(self) -> Columns:
        return {name: self._column(name) for name in _HOME_FACTS}

    @staticmethod
    def _shared(numbers: dict[int, str]) -> dict[int, str]:
        counts = Counter(numbers.values())
        return {row: number for row, number in numbers.items() if counts[number] > 1}

    def _numbers(self, field: str) -> dict[int, str]:
        """By row. A deed comes with its city as it was typed, for which `_where` has the real one."""
        if not self._job.table.has(field):
            return {}
        texts, cities = self._column(field), self._column("city")
        return {
            row: _plain(texts[row].removesuffix(f", {words(cities[row] or '')}"))
            for row in np.flatnonzero(pd.notna(texts) & ~self._is_total).tolist()
        }

    def _periods(self) -> Floats:
        """A contract's homes may each have a date of their own. One loan and home at two is a history."""
        if not self._job.months and (self._contracts or self._deeds):
            months = self._column("month")
            months = np.where(np.isfinite(months), months, np.nan)
            same = ["contract", "deed", "unit", "neighborhood", "area_m2"]
            rows = pd.DataFrame({name: self._column(name) for name in same})
            rows = rows.assign(month=months).loc[list(self._contracts | self._deeds)]
            if (rows.groupby(same, dropna=False)["month"].nunique() > 1).any():
                return months
        return np.full(len(self.rows), np.nan)

    def _dated(self, row: int, *key: Hashable) -> Hashable:
        return str(self.period[row]), *key

    @staticmethod
    def _join(firsts: Ints, keys: Iterable[tuple[int, Hashable]]) -> None:
        """Rows with the same key become one."""
        seen: dict[Hashable, int] = {}
        for row, key in keys:
            firsts[row] = firsts[seen.setdefault(key, row)]

    def _join_by_deed(self) -> None:
        """Each registry numbers its own deeds, so one number in two places is two homes."""
        keys = {row: (self._dated(row, deed), *self._where(row)) for row, deed in self._deeds.items()}
        fullest: dict[Hashable, Hashable] = {}  # a row that says less of its place joins one that says more
        for key in sorted(keys.values(), key=len, reverse=True):
            for length in range(1, len(key) + 1):
                fullest.setdefault(key[:length], key)
        self._join(self.home, ((row, fullest[key]) for row, key in keys.items()))
        self._part_units()
        elsewhere = [row for row, key in keys.items() if fullest[key] != fullest[key[:2]]]
        self.row_notes |= dict.fromkeys(elsewhere, Message("row_other_registry"))
        self._tell("ledger_same_deed", len(set(self.home[self.home != self.rows])))
        self._tell("ledger_other_registry", len(elsewhere))

    def _part_units(self) -> None:
        """A developer's units share their plot's deed.

        Behind a loan, two areas alone may be one home that was measured twice, and so do not part it.
        """
        chosen = [row for row in self._deeds if not self.is_annex[row]]
        names = (*_UNIT_FACTS, "condition")
        rows = pd.DataFrame({name: self._column(name)[chosen] for name in names}, chosen)
        deeds = self.home[chosen]
        kinds = rows.groupby(deeds)[_UNIT_FACTS].transform("nunique")
        is_off_plan = (rows["condition"] == "off_plan").groupby(deeds).transform("any")
        is_borne_out = is_off_plan | (kinds["bedrooms"] > 1) | (kinds["floor"] > 1) | (kinds["area_m2"] > 2)
        by_facts = (kinds["area_m2"] > 1) & (is_borne_out | (not self._job.has_loans))
        by_facts |= is_off_plan & (kinds["floor"] > 1)
        # "101" and "B 101" may be one unit, so only those with as many parts are compared.
        parts = [len(unit.split()) if isinstance(unit, str) else 0 for unit in rows["unit"]]
        alike = rows.assign(deed=deeds, parts=parts).groupby(["deed", "parts"])["unit"].transform("nunique")
        by_unit = (alike > 1).groupby(deeds).transform("any")
        units = rows.loc[by_unit | (by_facts & (kinds["unit"] == 0)), _UNIT_FACTS]
        keys = [
            (row, (self.home[row], unit if isinstance(unit, str) else str(facts)))
            for row, unit, *facts in units.itertuples()
        ]
        unlike = rows.index[kinds["area_m2"] > 1].difference(units.index)
        self.row_notes |= dict.fromkeys(unlike, Message("row_deed_disagrees"))
        self.home[units.index] = units.index
        self._join(self.home, keys)
        self.row_notes |= dict.fromkeys(units.index, Message("row_parent_deed"))
        self._tell("ledger_parent_deed", len(units))

    def _where(self, row: int) -> tuple[str, ...]:
        place = place_of(self._places, self._facts, row)
        if not place:
            return ()
        return city_label(place.city), *([place.neighborhood.name] if place.neighborhood else [])

    def _join_by_facts(self) -> None:
        seen: dict[Hashable, int] = {}
        for row in sorted(self._contracts, key=lambda row: row not in self._every_deed):
            key = self.loan[row], *(fold(str(column[row])) for column in self._facts.values())
            first = seen.setdefault(key, row)
            if row not in self._every_deed:
                self.home[row] = self.home[first]

    def _join_copies(self) -> None:
        """With no contract's number, rows that are the same in every cell, balance and all, are one loan."""
        owed = pd.Series(self._owed)
        suspects = ((owed > 0) & owed.duplicated(keep=False)).to_numpy(copy=True)
        suspects[list(self._contracts)] = False
        copies = list(self._cells(suspects))
        self._join(self.loan, copies)
        self._join(self.home, copies)

    def _cells(self, chosen: np.ndarray) -> Iterator[tuple[int, Hashable]]:
        start = 0
        for part in self._job.table.parts:
            cells = part.sheet.cells.to_numpy()
            for row in np.flatnonzero(chosen[start : start + len(cells)]).tolist():
                yield start + row, tuple(cells[row])
            start += len(cells)

    def _groups(self) -> Ints:
        """Each by its first row."""
        count = len(self.rows)
        links = np.tile(self.rows, 2), np.concatenate([self.loan, self.home])
        graph = coo_array((np.ones(2 * count, bool), links), shape=(count, count))
        labels = connected_components(graph, directed=False)[1]
        return np.unique(labels, return_index=True)[1][labels]

    def _balances(self) -> Floats:
        """Beside a balance, a blank or a zero on another of the contract's rows says nothing."""
        rows = pd.DataFrame({"loan": self.loan, "home": self.home, "owed": self._owed})
        repeats = np.flatnonzero(rows.duplicated() & self._job.has_loans).tolist()
        self.row_notes |= dict.fromkeys(repeats, Message("row_repeats"))
        self._tell("ledger_repeats", len(repeats))
        rows = rows.drop(repeats)
        stated = rows[(rows["owed"] > 0) & rows["loan"].duplicated(keep=False)].groupby("loan")["owed"]
        found = stated.agg(["min", "max", "count"])
        differing, several = found[found["max"] - found["min"] >= 1], int((found["count"] > 1).sum())
        if self._job.balances == "sum":
            self._tell("ledger_sum", several)
            return rows.groupby("loan")["owed"].sum(min_count=1).reindex(self.rows).to_numpy()
        if len(differing) and not self._job.balances:
            raise self._question(differing)
        self._tell("ledger_largest", len(differing))
        self._tell("ledger_once", several - len(differing))
        return rows.groupby("loan")["owed"].max().reindex(self.rows).to_numpy()

    def _question(self, differing: pd.DataFrame) -> Unsettled:
        first, contract = differing.iloc[0], self._column("contract")[differing.index[0]]
        cause = Message(
            "balances_differ", contract=contract, one=first["min"], other=first["max"], count=len(differing)
        )
        return Unsettled(cause, ["--balances sum", "--balances largest"], Message("write_whole_balance"))

    def _tell(self, key: str, count: int) -> None:
        if count:
            self.summary_notes.append(Message(key, count=count))


def _plain(number: str) -> str:
    """However it is typed: "012.345" and "12345" are one number, but "1/23" and "12/3" are two."""
    joined = re.sub(r"\.(?=\d{3})", "", fold(number))
    return " ".join(run.lstrip("0") for run in re.findall(r"[a-z]+|\d+", joined))
