"""A summary's sentences, which its card and its sheet share."""

from avm.base.message import Message
from avm.valuation.portfolio import USUAL_LTV_CAP, Period, Summary
from avm.valuation.row_carrying import INDEXED


def title(summary: Summary) -> Message:
    basis = Message("asking_rents") if summary.operation == "rent" else Message(summary.basis)
    return Message("batch_summary", valued=summary.valued, rows=summary.rows, basis=basis)


def period_title(month: str, period: Period) -> Message:
    if not month:
        return Message("batch_no_period")
    return Message("batch_period", month=month, valued=period.valued, rows=period.rows)


def period_line(month: str, period: Period) -> Message:
    ltv = "–" if period.whole.ltv is None else Message("batch_ltv", ltv=period.whole.ltv)
    return Message("batch_earlier", period=period_title(month, period), total=period.whole.value, ltv=ltv)


def total_lines(summary: Summary, period: Period) -> list[Message]:
    key = "batch_total_rent" if summary.operation == "rent" else "batch_total"
    lines = [Message(key, total=period.whole.value)] if period.valued else [Message("batch_none_valued")]
    if len(months := sorted(period.months - {"undated"})) > 1:
        lines.append(Message("batch_months", first=months[0], last=months[-1]))
    elif months:
        lines.append(Message("batch_month", month=months[0]))
    counts = {
        "batch_total_homes": period.whole.homes if period.whole.homes != period.valued else 0,
        "batch_shares": period.shares,
        "batch_city_wide": period.city_wide,
        "batch_by_reference": period.groundings["reference"],
        "batch_by_comparables": period.groundings["comparables"],
        "batch_by_appraisal": period.groundings[INDEXED],
    }
    return lines + [Message(key, count=count) for key, count in counts.items() if count]


def loan_lines(summary: Summary, period: Period) -> list[Message]:
    sums, lines = period.whole, []
    if sums.rated_loans:
        lines.append(Message("batch_balance", count=sums.rated_loans, balance=sums.rated_balance))
        lines.append(Message("batch_ltv", ltv=sums.ltv))
        if sums.ltv_low is not None:
            lines.append(Message("batch_ltv_low", ltv=sums.ltv_low, share=100 * summary.level))
        if summary.stress:
            lines.append(Message("batch_ltv_stressed", ltv=summary.stressed_ltv(sums), fall=-summary.stress))
        over = {"over_cap": sums.over_cap, "over": sums.over_value, "over_low": sums.over_low}
        lines.append(Message("batch_ltv_over", cap=USUAL_LTV_CAP, **over))
    if unrated := sums.loans - sums.rated_loans:
        lines.append(Message("batch_unvalued_balance", balance=period.bands[""].balance, count=unrated))
    return lines


def refusal_lines(summary: Summary) -> list[Message]:
    return [
        Message("batch_refused", cause=Message(cause), count=rows.count, row=rows.row, reason=rows.reason)
        for cause, rows in sorted(summary.refusals.items(), key=lambda item: -item[1].count)
    ]


def trail(summary: Summary) -> Message:
    found = summary.provenance
    model, index = found.model_sha256 or "–", found.index or "–"
    return Message("trail", release=found.release, model=model, index=index, run_date=found.run_date)
