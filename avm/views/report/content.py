"""What a report says, chapter by chapter. A chapter with no data is left out."""

import datetime
from collections.abc import Iterator

from babel.dates import format_date

from avm.base.message import LOCALES, Language, money, pick, rounded, say
from avm.base.messages import MESSAGES
from avm.home.appraisal import Appraisal
from avm.home.wording import capitalized, describe_facts, describe_place
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets.closing import closing
from avm.views import cards
from avm.views.formats import about, between, shortened, signed, signed_percent
from avm.views.report import evidence, figures, market
from avm.views.report.agency import Agency
from avm.views.report.document import (
    WIDTH,
    Block,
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

BAR_SHARE = 0.24
# A warning may quote a list of the user's own names, of any length.
WARNING_CHARS = 600
# These say how the facts were used, and cast no doubt on the value. They go with the method.
OF_METHOD = ("located", "unused_facts", "unknown_street", "own_assumed_near")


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
        _standing(opinion),
        _adjustments(appraisal),
        _drivers(appraisal),
        _rent(appraisal),
        _sale(opinion),
        evidence.own_comparables(appraisal),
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
        value=_value(appraisal),
        ranges=_ranges(appraisal),
        summary=list(_summary(appraisal)),
        chapters=[chapter for chapter in chapters if chapter],
        closing=(
            _bullets(say("report_method_title", language), _method(appraisal, date)),
            _bullets(say("report_limits_title", language), _limits(appraisal)),
        ),
        signature=say("report_signature", language),
        footer=say("report_footer", language),
    )


def _value(appraisal: Appraisal) -> Tile:
    language, key = appraisal.language, "tile_rent" if appraisal.operation == "rent" else "tile_value"
    if appraisal.grounding == "reference":
        key = "tile_reference_rent" if appraisal.operation == "rent" else "tile_reference"
    note = f"{about(appraisal.price_per_m2, language)}/m²"
    if appraisal.as_of != "undated":
        note += f" · {say('tile_as_of', language, month=appraisal.as_of)}"
    return Tile(say(key, language), about(appraisal.estimate, language), note)


def _ranges(appraisal: Appraisal) -> list[Tile]:
    language = appraisal.language
    band = between(appraisal.likely_low, appraisal.likely_high, language)
    likely = Tile(say("tile_likely", language), band)
    if appraisal.level == 0.5:
        return [likely]
    return [likely, _range_tile(appraisal.low, appraisal.high, appraisal)]


def _range_tile(low: float, high: float, appraisal: Appraisal) -> Tile:
    language = appraisal.language
    return Tile(say("tile_range", language, share=100 * appraisal.level), between(low, high, language))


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
    if appraisal.closing and appraisal.closing.source == "own":
        yield Text(say("report_closes_by_own", language, **dict(appraisal.closing)))
    elif appraisal.closing:
        yield Text(cards.closing_line(appraisal))
    for warning in appraisal.warnings:
        if not _is_of_method(warning, language):
            yield Text(shortened(warning, WARNING_CHARS), "notice")


def _rests_on(appraisal: Appraisal) -> str:
    language, own = appraisal.language, appraisal.own_data
    if own and not own.starter_estimate:
        return say("report_own_data_alone", language, **dict(own))
    basis = say("report_rests_on", language, basis=cards.price_basis(appraisal))
    return f"{basis} {say('report_own_data', language, **dict(own))}" if own else basis


def _is_of_method(warning: str, language: Language) -> bool:
    """An appraisal keeps only its warnings' words, so each is known by how it starts."""
    return warning.startswith(tuple(pick(MESSAGES[key], language).partition("{")[0] for key in OF_METHOD))


def _standing(opinion: Opinion) -> Chapter:
    appraisal, price, language = opinion.appraisal, opinion.price, opinion.appraisal.language
    blocks: list[Block] = []
    if price:
        blocks.append(Text(f"{cards.grade_line(appraisal, price)}.", "strong"))
        blocks.append(Text(cards.percentile_line(appraisal, price)))
    elif opinion.no_grade:
        blocks.append(Text(opinion.no_grade, "notice"))
    blocks.append(figures.distribution(appraisal, price))
    blocks.append(Text(say("distribution_note", language), "note"))
    return Chapter(say("standing_title" if price else "distribution_title", language), blocks)


def _adjustments(appraisal: Appraisal) -> Chapter | None:
    if not (adjusted := appraisal.adjusted):
        return None
    language, rows = appraisal.language, []
    for one in appraisal.adjustments:
        reason = capitalized(one.reason) or say("adjustment_unnamed", language)
        amount = signed(rounded(one.amount or 0), language)
        rows.append(row_of(reason, signed_percent(one.percent or 0, language), amount))
    total = Cell(say("adjusted_value", language), between(adjusted.low, adjusted.high, language))
    rows.append(row_of(total, "", about(adjusted.estimate, language), strong=True))
    table = Grid([Column("", 0.7, numeric=False), Column("", 0.12), Column("", 0.18)], rows)
    note = Text(say("adjusted_note", language), "note")
    return Chapter(say("report_adjustments_title", language), [table, note])


def _drivers(appraisal: Appraisal) -> Chapter | None:
    language = appraisal.language
    (baseline, start), *steps = cards.shown_drivers(appraisal)
    if not steps:
        return None
    bars = figures.driver_bars([amount for _, amount in steps], BAR_SHARE * WIDTH - 10)
    rows = [row_of(baseline, "", money(start, language))]
    for (words, amount), bar in zip(steps, bars, strict=True):
        rows.append(row_of(words, Cell(figure=bar), signed(amount, language)))
    total = _value(appraisal)
    rows.append(row_of(total.label, "", total.value, strong=True))
    columns = [Column("", 0.83 - BAR_SHARE, numeric=False), Column("", BAR_SHARE), Column("", 0.17)]
    return Chapter(say("report_drivers_title", language), [Grid(columns, rows)])


def _rent(appraisal: Appraisal) -> Chapter | None:
    if not (rent := appraisal.rent):
        return None
    language = appraisal.language
    tiles = [
        Tile(say("tile_rent", language), about(rent.estimate, language)),
        _range_tile(rent.low, rent.high, appraisal),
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
        _range_tile(sale.low, sale.high, sale),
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
    yield cards.footer(appraisal, date)
    for warning in appraisal.warnings:
        if _is_of_method(warning, language):
            yield shortened(warning, WARNING_CHARS)


def _limits(appraisal: Appraisal) -> Iterator[str]:
    language = appraisal.language
    if appraisal.basis == "asking" and appraisal.closing and appraisal.closing.source == "survey":
        yield say("lay_discount", language, **closing(None).model_dump())
    if appraisal.operation == "rent":
        yield say("lay_rent", language)
    yield say("lay_unseen", language)
    yield say("limit_laudo", language)
