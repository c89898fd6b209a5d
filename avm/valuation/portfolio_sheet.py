"""A summary as a workbook's sheet, with its tables in numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from avm.base.message import Language, Message, say
from avm.data.writing import Figure, Heading
from avm.valuation import portfolio_words as words
from avm.valuation.portfolio import Period, Summary

Rows = Iterator[Sequence[Any]]


def summary_rows(summary: Summary) -> Rows:
    language = summary.language
    yield [Heading(words.title(summary).text(language))]
    yield from _lines([words.trail(summary), *summary.notes], language)
    for month, period in summary.by_month():
        yield []
        if len(summary.periods) > 1:
            yield [Heading(words.period_title(month, period).text(language))]
        yield from _lines(words.total_lines(summary, period) + words.loan_lines(summary, period), language)
        if period.whole.loans:
            yield from _bands(period, language)
        if period.whole.loans and summary.stress:
            yield from _bands(period, language, summary.stress)
        yield from _cities(period, language)
    for key, lines in (
        ("batch_refused_title", words.refusal_lines(summary)),
        ("batch_columns_title", summary.account),
    ):
        if lines:
            yield from ([], [Heading(say(key, language))], *_lines(lines, language))


def _lines(lines: Iterable[Message], language: Language) -> Rows:
    return ([line.text(language)] for line in lines)


def _header(key: str, language: Language) -> list[Heading]:
    return [Heading(heading) for heading in say(key, language).split("|")]


def _bands(period: Period, language: Language, stress: float | None = None) -> Rows:
    yield []
    if stress:
        yield [Heading(say("batch_stressed_title", language, fall=-stress))]
    yield _header("batch_band_columns", language)
    for name, sums in period.by_band(is_stressed=bool(stress)):
        yield (
            name or say("batch_no_ltv", language),
            sums.loans,
            Figure(sums.balance),
            Figure(period.share(sums)),
        )


def _cities(period: Period, language: Language) -> Rows:
    yield []
    yield _header("batch_city_loan_columns" if period.whole.loans else "batch_city_columns", language)
    for name, sums in period.by_city():
        city, share = name or say("batch_no_city", language), Figure(period.share(sums))
        homes = sums.homes, Figure(sums.value)
        if period.whole.loans:
            yield city, sums.loans, Figure(sums.balance), share, *homes
        else:
            yield city, *homes, share
