"""An office's review as a card and as a workbook, the digest of an update, and the office's status."""

import io
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.measures.scorecard import SEGMENT_ROWS
from avm.views.cards import GRADES, Card, Section
from avm.views.formats import printable, shortened, signed_percent

if TYPE_CHECKING:
    from avm.office.changes import HomeChange, Update
    from avm.office.listing_review import Review, ReviewedListing
    from avm.office.office_status import SourceStatus, Status

# Of each section. The workbook and the JSON have every listing.
SHOWN = 10
DIGEST_SHOWN = 5
_NAME_CHARS = 70
_VALUE = {"estimate", "low", "high"}


def review_card(review: "Review", language: Language, most: int = SHOWN) -> Card:
    if not review.listings:
        return Card(say("review_empty", language))
    ungraded = review.graded(None)
    groups = {
        say("review_above", language): review.graded("above", "well_above"),
        say("review_below", language): review.graded("below", "well_below")[::-1],
        say("review_ungraded", language, count=len(ungraded)): ungraded,
    }
    if len(review.listings) <= most:  # a small stock is shown whole
        groups[say("review_fair", language)] = review.graded("fair")
    sections = [Section(title, _lines(some, language, most)) for title, some in groups.items() if some]
    footer = say("review_footer", language, day=_day(review.made_on, language))
    return Card(_counts(review, language), sections=tuple(sections), footer=footer)


def review_page_card(
    review: "Review", page: Sequence["ReviewedListing"], skipped: int, language: Language
) -> Card:
    """The listings of `page`, in the order given."""
    rows = page_section([_line(one, language) for one in page], skipped, len(review.listings), language)
    whole = review_card(review, language)
    return replace(whole, sections=(rows,)) if review.listings else whole


def page_section(lines: Sequence[str], skipped: int, total: int, language: Language) -> Section:
    key = "rows_shown" if lines else "rows_ended"
    title = say(key, language, first=skipped + 1, last=skipped + len(lines), total=total)
    return Section(title, tuple(f"{number}. {line}" for number, line in enumerate(lines, skipped + 1)))


def review_workbook(review: "Review", language: Language) -> bytes:
    from avm.data.writing import write_xlsx

    file, header = io.BytesIO(), say("review_columns", language).split("|")
    write_xlsx(
        file, header, [_cells(one, language) for one in review.listings], filtered_rows=len(review.listings)
    )
    return file.getvalue()


def digest_card(update: "Update", review: "Review", language: Language = "pt") -> Card:
    """For the whole team, so it names a source that failed and leaves the cause to the status."""
    counts = {kind: len(getattr(update, kind)) for kind in ("new", "repriced", "withdrawn")}
    groups = {
        "digest_repriced": _changes(update.repriced, language),
        "digest_withdrawn": _changes(update.withdrawn, language),
        "review_above": _lines(review.graded("above", "well_above"), language, DIGEST_SHOWN),
    }
    failed = [printable(source.name) for source in update.sources if source.problem]
    return Card(
        title=say("digest_title", language, **counts),
        lines=(_counts(review, language),),
        sections=tuple(Section(say(key, language), lines) for key, lines in groups.items() if lines),
        warnings=tuple(say("digest_problem", language, name=name) for name in failed),
    )


def status_card(status: "Status", language: Language) -> Card:
    if not status.updated_at:
        title = say("status_never", language)
    else:
        title = say("status_title", language, day=_day(status.updated_at.date(), language))
    scores = [
        Message(
            "status_score",
            **dict(score, operation=Message(f"review_operation_{score.operation}")),
            day=_day(score.since, language),
        )
        for score in status.arrivals
    ]
    if any(score.homes < SEGMENT_ROWS for score in status.arrivals):
        scores.append(Message("status_few_arrivals", least=SEGMENT_ROWS))
    arrivals = tuple(line.text(language) for line in scores or [Message("status_no_arrivals")])
    sections = (
        Section(
            say("status_sources", language), tuple(_source_line(one, language) for one in status.sources)
        ),
        Section(say("status_arrivals", language), arrivals),
    )
    problems = tuple(printable(f"{one.name}: {one.problem}") for one in status.sources if one.problem)
    return Card(title, sections=tuple(one for one in sections if one.lines), warnings=problems)


def _counts(review: "Review", language: Language) -> str:
    above, below = review.graded("above", "well_above"), review.graded("below", "well_below")
    return say("review_title", language, count=len(review.listings), above=len(above), below=len(below))


def _lines(listings: Sequence["ReviewedListing"], language: Language, most: int) -> tuple[str, ...]:
    return _with_the_rest([_line(one, language) for one in listings[:most]], len(listings), language)


def _changes(homes: Sequence["HomeChange"], language: Language) -> tuple[str, ...]:
    return _with_the_rest([_change(home, language) for home in homes[:DIGEST_SHOWN]], len(homes), language)


def _with_the_rest(lines: list[str], total: int, language: Language) -> tuple[str, ...]:
    if total > len(lines):
        lines.append(say("review_more", language, count=total - len(lines)))
    return tuple(lines)


def _change(home: "HomeChange", language: Language) -> str:
    told = Message(f"review_{home.operation}", name=shortened(home.id, _NAME_CHARS), price=home.price)
    if home.old_price not in (None, home.price):
        told = Message("digest_was", listing=told, price=home.old_price)
    return printable(told.text(language))


def _line(listing: "ReviewedListing", language: Language) -> str:
    name = ", ".join(filter(None, (listing.id, listing.neighborhood or listing.city)))
    told = Message(f"review_{listing.operation}", name=shortened(name, _NAME_CHARS), price=listing.price)
    if listing.difference_percent is not None:
        gap = signed_percent(listing.difference_percent, language, 0)
        told = Message("review_gap", listing=told, gap=gap, **listing.model_dump(include=_VALUE))
    if listing.grade:
        told = Message("review_grade", listing=told, grade=Message(GRADES[listing.grade]))
    if listing.suggested_price:
        told = Message("review_advice", listing=told, price=listing.suggested_price)
    history = say("review_days", language, days=listing.days_listed)
    if listing.cuts:
        history += say("review_cuts", language, count=len(listing.cuts), price=listing.cuts[0].old_price)
    return printable(f"{told.text(language)}. {history}. {_note(listing, language)}")


def _note(listing: "ReviewedListing", language: Language) -> str:
    notes = [listing.reason[language]] if listing.reason else []
    for name, price in listing.other_prices.items():
        notes.append(say("review_other_price", language, name=name, price=price))
    return " ".join(notes)


def _cells(listing: "ReviewedListing", language: Language) -> list[object]:
    from avm.data.writing import Whole

    def figures(*numbers: float | None) -> list[object]:
        return ["" if number is None else Whole(round(number)) for number in numbers]

    cuts = listing.cuts
    return [
        *(listing.id, listing.source, say(f"review_operation_{listing.operation}", language)),
        *figures(listing.price, listing.estimate, listing.difference_percent),
        say(GRADES[listing.grade], language) if listing.grade else "",
        *figures(listing.suggested_price, listing.low, listing.high),
        *(listing.days_listed, len(cuts)),
        *((*figures(cuts[0].old_price), cuts[-1].on) if cuts else ("", "")),
        *("" if number is None else number for number in (listing.area_m2, listing.bedrooms)),
        *(fact or "" for fact in (listing.address, listing.neighborhood, listing.city)),
        _note(listing, language),
    ]


def _source_line(source: "SourceStatus", language: Language) -> str:
    line = Message("status_source", **dict(source))
    if source.file not in (None, source.name):
        line = Message("status_file", source=line, name=source.file)
    if source.read_on:
        line = Message("status_read", source=line, day=_day(source.read_on, language), days=source.age_days)
    return printable(line.text(language))


def _day(day: date | None, language: Language) -> str:
    return f"{day:%d/%m/%Y}" if language == "pt" else str(day)
