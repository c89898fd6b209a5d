"""A `Property`'s rules, on whole columns of a table."""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Message
from avm.data.table import Table
from avm.home import validity
from avm.home.facts import BOUNDS
from avm.home.property import HOME_TYPES, AreaKind, not_a_home


class RowChecks:
    """`errors` and `notes` are by position. Dispensable facts that break a rule are blanked in `rows`."""

    def __init__(self, rows: pd.DataFrame, table: Table, area_kind: AreaKind) -> None:
        """`area_kind` is the one that the model learned from."""
        self.rows, self.table = rows, table
        self.errors: dict[int, InputError] = {}
        self.notes: dict[int, list[Message]] = {}
        kinds, problems, about = rows["property_type"], rows["problem"], rows["problem_about"]
        ragged, summary = InputError(Message("ragged_row"), "row"), InputError(Message("summary_row"), "row")
        no_area, several = (
            InputError(Message("no_area"), "area_m2"),
            InputError(Message("area_range"), "area_m2"),
        )
        self._refuse(rows["ragged"], lambda row: ragged)
        self._refuse(rows["summary"], lambda row: summary)
        self._refuse(kinds.notna() & ~kinds.isin(HOME_TYPES), lambda row: not_a_home(kinds.iloc[row]))
        self._refuse(problems.notna(), lambda row: InputError(problems.iloc[row], about.iloc[row]))
        self._refuse(rows["area_m2"].isna(), lambda row: no_area)
        if area_kind == "usable":
            too_large = InputError(Message("area_with_common_parts"), "area_m2")
            self._refuse(rows["has_common_parts"], lambda row: too_large)
        self._refuse(rows["from_price"], lambda row: several)
        self._refuse(np.isinf(rows["month"]), lambda row: self._unreadable("date", row))
        for rule in validity.RULES:
            self._apply(rule)
        self._note(np.isinf(rows["loan"]), Message("loan_unreadable"))
        self._note(np.isfinite(rows["loan"]) & (rows["loan"] < 0), Message("loan_negative"))
        self._note(rows["is_share"], Message("share_valued_whole"))

    def _apply(self, rule: validity.Rule) -> None:
        broken = rule.is_broken(self.rows)
        if not rule.is_dispensable:
            self._refuse(broken, lambda row: self._error(rule, row))
        elif broken.any():
            self._note(broken, validity.ignored(rule))
            self.rows.loc[broken, rule.blanks] = np.nan

    def _note(self, rows: pd.Series, note: Message) -> None:
        for row in np.flatnonzero(rows).tolist():
            self.notes.setdefault(row, []).append(note)

    def _refuse(self, bad: pd.Series, why: Callable[[int], InputError]) -> None:
        for row in np.flatnonzero(bad).tolist():
            if row not in self.errors:
                self.errors[row] = why(row)

    def _error(self, rule: validity.Rule, row: int) -> InputError:
        numbers = {name: self.rows[name].iloc[row] for name in BOUNDS}
        return self._unreadable(rule.fact, row) if math.isinf(numbers[rule.fact]) else rule.error(numbers)

    def _unreadable(self, name: str, row: int) -> InputError:
        return validity.unreadable(name, self.table.cell(self.rows.index[row], name))
