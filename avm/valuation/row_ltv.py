"""Each row's LTV: the balances of its group of loans and homes, over that group's values."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from avm.base.message import Language, Message
from avm.base.months import month_text
from avm.valuation.batch_job import Job
from avm.valuation.ledger import Ledger


def with_ltv(pieces: Iterable[pd.DataFrame], ledger: Ledger, job: Job) -> Iterator[pd.DataFrame]:
    """`pieces` are the whole table, in order. A group may span them, so where there is one they wait.

    Each also gains its `period`, and `counted_balance`, `counted_value` and `counted_low`, which hold each
    loan's or home's figure on just one of its rows.
    """
    start = 0
    for together in [list(pieces)] if ledger.has_groups else ([piece] for piece in pieces):
        rows = pd.concat(together)
        rows = _counted(rows, slice(start, start + len(rows)), ledger, job)
        start += len(rows)
        for piece in together:
            yield rows.loc[piece.index]


def _counted(rows: pd.DataFrame, span: slice, ledger: Ledger, job: Job) -> pd.DataFrame:
    is_home, is_loan = ledger.home[span] == ledger.rows[span], ledger.loan[span] == ledger.rows[span]
    lowest = rows[["estimate", "low"]].groupby(ledger.home[span]).transform("min")
    value, low = lowest["estimate"], np.minimum(lowest["low"], lowest["estimate"])
    once = pd.DataFrame(
        {"balance": ledger.balance[span], "value": value.where(is_home), "low": low.where(is_home)}
    )
    is_annex = is_home & value.isna() & ledger.is_annex[span]
    is_home = is_home & ~is_annex
    terms = once.assign(
        loans=is_loan,
        homes=is_home,
        annexes=is_annex,
        no_balance=is_loan & once["balance"].isna(),
        no_value=is_home & value.isna(),
        no_low=is_home & low.isna(),
    )
    group = terms.groupby(ledger.group[span]).transform("sum")
    balance = group["balance"].mask((group["no_balance"] > 0) | (group["homes"] == 0))
    ltv = 100 * balance / group["value"].mask(group["no_value"] > 0)
    months = pd.Series(ledger.period[span], rows.index).map(month_text, na_action="ignore")
    return rows.assign(
        ltv_percent=ltv,
        ltv_low_percent=100 * balance / group["low"].mask(group["no_low"] > 0),
        ltv_stressed_percent=ltv / (1 + job.stress / 100) if job.stress else np.nan,
        warnings=_warnings(rows, group, span, ledger, job),
        period=np.where(months.notna(), months, rows["month_asked"]),
        **once.add_prefix("counted_"),
    )


def _warnings(rows: pd.DataFrame, group: pd.DataFrame, span: slice, ledger: Ledger, job: Job) -> list[str]:
    warnings = rows["warnings"].tolist()
    is_joined = (
        (group["loans"] + group["homes"] + group["annexes"] > 2) & (group["value"] > 0) & job.has_loans
    )
    for at, sums in zip(np.flatnonzero(is_joined).tolist(), group[is_joined].to_dict("records"), strict=True):
        warnings[at] = _before(warnings[at], _group_note(sums), job.language)
    for at, row in enumerate(range(span.start, span.stop) if ledger.row_notes else ()):
        if note := ledger.row_notes.get(row):
            warnings[at] = _before(warnings[at], note, job.language)
    return warnings


def _group_note(sums: dict[str, float]) -> Message:
    if sums["no_balance"]:
        return Message("group_lacks_balance")
    if sums["no_value"]:
        return Message("group_lacks_value", ltv=100 * sums["balance"] / sums["value"])
    return Message("group_with_annex" if sums["annexes"] else "group_ltv", **sums)


def _before(warnings: str, note: Message, language: Language) -> str:
    return f"{note.text(language)} {warnings}".strip()
