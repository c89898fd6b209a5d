"""What a report says, chapter by chapter. A chapter with no data is left out."""

import datetime
from collections.abc import Iterator

from babel.dates import format_date

from avm.base.message import LOCALES, money, say
from avm.home.appraisal import Appraisal
from avm.home.wording import capitalized, describe_facts, describe_place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.closing import closing
from avm.views import cards
from avm.views.formats import about, signed
from avm.views.report import evidence, figures, lead, market
from avm.views.report.agency import Agency
from avm.views.report.document import (
    WIDTH,
    Cell,
    Chapter,
    Column,
    Document,
    Grid,
    Text,
    Tile,
    Tiles,
    row_of,
)
from avm.views.report.images import Photo
from avm.views.report.opinion import Opinion
from avm.views.report.owner_wording import doubts, for_the_owner, notes_on_method

BAR_SHARE = 0.24


def document_for(
    appraiser: Appraiser,
    opinion: Opinion,
    agency: Agency,
    client: str,
    photo: Photo | None,
    date: datetime.date,
) -> Document:
    appraisal, language = opinion.appraisal, opinion.appraisal.language
    facts, is_rent = appraisal.property.stated(), appraisal.operation == "rent"
    chapters = (
        lead.strategy(opinion),
        lead.steps_to_opinion(appraisal),
        lead.standing(opinion),
        evidence.own_comparables(appraisal),
        _drivers(appraisal),
        _rent(appraisal),
        _sale(opinion),
        evidence.comparables(appraisal),
        evidence.registered(opinion.sale or appraisal),
        market.trend(appraiser, appraisal),
        market.nearby(appraiser, appraisal),
    )
    return Document(
        language=language,
        agency=agency,
        date=format_date(date, "long", LOCALES[language]),
        title=say("rent_report_title" if is_rent else "home_report_title", language),
        place=describe_place(facts),
        home=capitalized(" · ".join(describe_facts(facts, language))),
        client=say("report_client", language, name=client) if client else "",
        photo=photo,
        value=lead.value(appraisal),
        ranges=lead.beside_the_value(appraisal),
        summary=list(_summary(appraisal)),
        chapters=[chapter for chapter in chapters if chapter],
        closing=(
            _bullets(say("report_method_title", language), _method(appraisal, date)),
            _bullets(say("report_limits_title", language), _limits(appraisal)),
        ),
        signature=say("report_signature", language),
        footer=say("report_footer", language),
    )


def _summary(appraisal: Appraisal) -> Iterator[Text]:
    """Whatever qualifies the value stands right under it."""
    language = appraisal.language
    error = cards.error_line(appraisal)
    if appraisal.grounding == "reference":
        yield Text(error)
        yield Text(say("reference_line", language, city=appraisal.property.city), "notice")
    elif appraisal.grounding == "comparables":
        count = len(cards.used_comparables(appraisal))
        yield Text(f"{say('report_rests_on_own', language, count=count)} {error}")
    else:
        yield Text(f"{_rests_on(appraisal)} {error}")
    for warning in doubts(appraisal):
        yield Text(warning, "notice")


def _rests_on(appraisal: Appraisal) -> str:
    language, own = appraisal.language, appraisal.own_data
    if own and not own.starter_estimate:
        return say("report_own_data_alone", language, **dict(own))
    basis = say("report_rests_on", language, basis=cards.price_basis(appraisal))
    return f"{basis} {say('report_own_data', language, **dict(own))}" if own else basis


def _drivers(appraisal: Appraisal) -> Chapter | None:
    language = appraisal.language
    (baseline, start), *steps = cards.shown_drivers(appraisal)
    if not steps:
        return None
    bars = figures.driver_bars([amount for _, amount in steps], BAR_SHARE * WIDTH - 10)
    rows = [row_of(for_the_owner(baseline, language), "", money(start, language))]
    for (words, amount), bar in zip(steps, bars, strict=True):
        rows.append(row_of(for_the_owner(words, language), Cell(figure=bar), signed(amount, language)))
    rows.append(row_of(lead.estimate_label(appraisal), "", about(appraisal.estimate, language), strong=True))
    columns = [Column("", 0.83 - BAR_SHARE, numeric=False), Column("", BAR_SHARE), Column("", 0.17)]
    return Chapter(say("report_drivers_title", language), [Grid(columns, rows)])


def _rent(appraisal: Appraisal) -> Chapter | None:
    if not (rent := appraisal.rent):
        return None
    language = appraisal.language
    tiles = [
        Tile(say("tile_rent", language), about(rent.estimate, language)),
        lead.range_tile(rent.low, rent.high, appraisal),
        *_yield_tiles(appraisal.gross_yield_percent, "tile_yield", appraisal),
    ]
    note = Text(say("yield_note", language), "note")
    return Chapter(say("report_rent_title", language), [Tiles(tiles), note])


def _sale(opinion: Opinion) -> Chapter | None:
    """What a home that is listed for rent would sell for."""
    if not (sale := opinion.sale):
        return None
    language = sale.language
    tiles = [
        Tile(say("tile_value", language), about(sale.estimate, language)),
        lead.range_tile(sale.low, sale.high, sale),
        *_yield_tiles(opinion.listed_yield_percent, "tile_listed_yield", sale),
    ]
    note = Text(say("yield_note", language), "note")
    return Chapter(say("report_sale_title", language), [Tiles(tiles), note])


def _yield_tiles(percent: float | None, key: str, appraisal: Appraisal) -> list[Tile]:
    """Brazilians quote a yield by the month too."""
    if not percent:
        return []
    language = appraisal.language
    monthly = say("yield_monthly", language, percent=percent / 12)
    return [Tile(say(key, language), say("yield_yearly", language, percent=percent), monthly)]


def _bullets(title: str, lines: Iterator[str]) -> Chapter:
    return Chapter(title, [Text(line, "bullet") for line in lines])


def _method(appraisal: Appraisal, date: datetime.date) -> Iterator[str]:
    language = appraisal.language
    yield say("lay_model", language, basis=cards.price_basis(appraisal))
    if cards.used_comparables(appraisal):
        yield say("lay_own", language)
    yield say("lay_range", language, share=100 * appraisal.level, rest=100 - 100 * appraisal.level)
    yield for_the_owner(cards.footer(appraisal, date), language)
    yield from notes_on_method(appraisal)
    yield cards.trail_line(appraisal.provenance, language)


def _limits(appraisal: Appraisal) -> Iterator[str]:
    language = appraisal.language
    if appraisal.basis == "asking" and appraisal.closing and appraisal.closing.source == "survey":
        yield say("lay_discount", language, **closing(None).model_dump())
    if appraisal.operation == "rent":
        yield say("lay_rent", language)
    yield say("lay_unseen", language)
    yield say("limit_laudo", language)
