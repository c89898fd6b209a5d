"""A summary for a program to read."""

from typing import Any

from avm.valuation.portfolio import Period, Summary


def summary_json(summary: Summary) -> dict[str, Any]:
    language = summary.language
    return {
        "rows": summary.rows,
        "valued": summary.valued,
        "operation": summary.operation,
        "basis": summary.basis,
        "level": summary.level,
        "stress_percent": summary.stress,
        "months": [_month(summary, month, period) for month, period in summary.by_month()],
        "refusals": [
            {
                "cause": cause.removeprefix("cause_"),
                "count": rows.count,
                "first": rows.row.text(language),
                "reason": rows.reason,
            }
            for cause, rows in summary.refusals.items()
        ],
        "columns": [line.text(language) for line in summary.account],
        "warnings": [note.text(language) for note in summary.notes],
        "provenance": summary.provenance.model_dump(),
    }


def _month(summary: Summary, month: str, period: Period) -> dict[str, Any]:
    whole = period.whole
    return {
        "month_asked": month or None,
        "as_of": sorted(period.months),
        "rows": period.rows,
        "valued": period.valued,
        "groundings": dict(period.groundings),
        "homes": whole.homes,
        "value": whole.value,
        "loans": whole.loans,
        "balance": whole.balance,
        "balance_without_ltv": period.bands[""].balance,
        "ltv_percent": whole.ltv,
        "ltv_low_percent": whole.ltv_low,
        "ltv_stressed_percent": summary.stressed_ltv(whole),
        "bands": _bands(period, is_stressed=False),
        "stressed_bands": _bands(period, is_stressed=True) if summary.stress else [],
        "cities": [
            {
                "city": name or None,
                "loans": sums.loans,
                "balance": sums.balance,
                "share_percent": period.share(sums),
                "homes": sums.homes,
                "value": sums.value,
            }
            for name, sums in period.by_city()
        ],
    }


def _bands(period: Period, is_stressed: bool) -> list[dict[str, Any]]:
    return [
        {
            "band": name or None,
            "loans": sums.loans,
            "balance": sums.balance,
            "share_percent": period.share(sums),
        }
        for name, sums in period.by_band(is_stressed)
    ]
