"""Cards for a valued table."""

from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.views.cards import Card, Section

if TYPE_CHECKING:
    from avm.valuation.portfolio import Loans, Summary


def summary_card(summary: "Summary") -> Card:
    language = summary.language
    sections = (
        Section(say("batch_loans_title", language), _loan_lines(summary.loans, summary.level, language)),
        Section(say("batch_refused_title", language), _refusal_lines(summary)),
        Section(say("batch_columns_title", language), tuple(line.text(language) for line in summary.account)),
    )
    basis = Message("asking_rents") if summary.operation == "rent" else Message(summary.basis)
    return Card(
        title=say("batch_summary", language, valued=summary.valued, rows=summary.rows, basis=basis),
        lines=_total_lines(summary),
        sections=tuple(section for section in sections if section.lines),
        warnings=tuple(note.text(language) for note in summary.notes),
    )


def _total_lines(summary: "Summary") -> tuple[str, ...]:
    key = "batch_total_rent" if summary.operation == "rent" else "batch_total"
    lines = [Message(key, total=summary.total)]
    if len(summary.months) == 1 and (month := min(summary.months)) != "undated":
        lines.append(Message("batch_month", month=month))
    if summary.shares:
        lines.append(Message("batch_shares", count=summary.shares))
    if summary.city_wide:
        lines.append(Message("batch_city_wide", count=summary.city_wide))
    if count := summary.groundings["reference"]:
        lines.append(Message("batch_by_reference", count=count))
    if count := summary.groundings["comparables"]:
        lines.append(Message("batch_by_comparables", count=count))
    return tuple(line.text(summary.language) for line in lines)


def _refusal_lines(summary: "Summary") -> tuple[str, ...]:
    largest_first = sorted(summary.refusals.items(), key=lambda item: -item[1].count)
    lines = []
    for cause, rows in largest_first:
        example = {"row": rows.row, "reason": rows.reason}
        lines.append(Message("batch_refused", cause=Message(cause), count=rows.count, **example))
    return tuple(line.text(summary.language) for line in lines)


def _loan_lines(loans: "Loans", level: float, language: Language) -> tuple[str, ...]:
    from avm.valuation.portfolio import USUAL_LTV_CAP

    if not loans.count:
        return ()
    ltv, ltv_low = 100 * loans.balance / loans.value, 100 * loans.balance / loans.low
    lines = [
        Message("batch_balance", count=loans.count, balance=loans.balance),
        Message("batch_ltv", ltv=ltv, low=ltv_low, share=100 * level),
        Message(
            "batch_ltv_over",
            cap=USUAL_LTV_CAP,
            over_cap=loans.over_cap,
            over=loans.over_value,
            over_low=loans.over_low,
        ),
    ]
    if loans.unvalued_balance:
        lines.append(Message("batch_unvalued_balance", balance=loans.unvalued_balance))
    return tuple(line.text(language) for line in lines)
