"""Cards for a valued table."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from avm.base.message import Message
from avm.views.cards import Card, Section

if TYPE_CHECKING:
    from avm.valuation.portfolio import Period, Summary, Sums

# A workbook's sheet and the JSON have every city, and every month in full.
CITIES_SHOWN, MONTHS_SHOWN = 8, 3
Block = tuple[Message, Sequence[Message]]  # a title, and its lines


def summary_card(summary: "Summary") -> Card:
    from avm.valuation import portfolio_words as words

    language, totals = summary.language, []
    months = summary.by_month()
    earlier = [words.period_line(month, period) for month, period in months[:-MONTHS_SHOWN]]
    blocks: list[Block] = [(Message("batch_earlier_title"), earlier)]
    for month, period in months[-MONTHS_SHOWN:]:
        if len(summary.periods) > 1:
            blocks.append((words.period_title(month, period), words.total_lines(summary, period)))
        else:
            totals = words.total_lines(summary, period)
        blocks += [
            (Message("batch_loans_title"), words.loan_lines(summary, period)),
            *_parts(summary, period),
        ]
    blocks.append((Message("batch_refused_title"), words.refusal_lines(summary)))
    blocks.append((Message("batch_columns_title"), summary.account))
    return Card(
        title=words.title(summary).text(language),
        lines=tuple(line.text(language) for line in totals),
        sections=tuple(
            Section(title.text(language), tuple(line.text(language) for line in lines))
            for title, lines in blocks
            if lines
        ),
        warnings=tuple(note.text(language) for note in summary.notes),
        footer=words.trail(summary).text(language),
    )


def _parts(summary: "Summary", period: "Period") -> Iterator[Block]:
    yield Message("batch_bands_title"), _band_lines(period, is_stressed=False)
    if summary.stress:
        yield Message("batch_stressed_title", fall=-summary.stress), _band_lines(period, is_stressed=True)
    yield (
        Message("batch_cities_title" if period.whole.loans else "batch_city_values_title"),
        _city_lines(period),
    )


def _band_lines(period: "Period", is_stressed: bool) -> list[Message]:
    bands = period.by_band(is_stressed)
    return [_line(name or Message("batch_no_ltv"), sums, period) for name, sums in bands if sums.loans]


def _city_lines(period: "Period") -> list[Message]:
    from avm.valuation.portfolio import Sums

    cities = period.by_city()
    lines = [_line(name or Message("batch_no_city"), sums, period) for name, sums in cities[:CITIES_SHOWN]]
    if others := cities[CITIES_SHOWN:]:
        rest = Sums()
        for _, sums in others:
            rest.add(asdict(sums))
        lines.append(_line(Message("batch_other_cities", count=len(others)), rest, period))
    return lines


def _line(name: str | Message, sums: "Sums", period: "Period") -> Message:
    count, amount = (sums.loans, sums.balance) if period.whole.loans else (sums.homes, sums.value)
    return Message("batch_part", name=name, count=count, amount=amount, share=period.share(sums))
