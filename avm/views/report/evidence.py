"""The report's tables of other homes: the user's comparables, the model's, and registered transfers."""

from statistics import median

from avm.base.message import Language, Message, money, month_name, number, say
from avm.home.appraisal import Appraisal, Comparable, ComparableGroup, OwnComparable, SetAside
from avm.home.property import family_of
from avm.home.transfers import transfers_note, transfers_title
from avm.home.wording import capitalized, describe_facts
from avm.valuation.submarket import FEW_LISTINGS
from avm.views.cards import (
    SET_ASIDE_SHOWN,
    model_weight_percent,
    set_aside_comparables,
    shows_own_homes,
    used_comparables,
)
from avm.views.formats import about, between, percentage, shortened
from avm.views.own_homes import BASES, differences_text, history_parts, record_parts
from avm.views.report import gaps
from avm.views.report.document import Block, Cell, Chapter, Column, Grid, Row, Text, row_of
from avm.views.report.owner_wording import ROW, numbered

# A row must fit on a page, whatever a user or a portal wrote.
NAME_CHARS, LINK_CHARS = 120, 200
# An appraisal's own reasons tell the user what to do next, which is not for the owner.
SET_ASIDE: dict[SetAside, str] = {
    "unusable": "aside_unusable",
    "duplicate": "aside_duplicate",
    "other_city": "aside_other_city",
    "other_type": "aside_other_type",
    "subject": "aside_subject",
    "outlier": "aside_outlier",
    "less_alike": "aside_less_alike",
}


def own_comparables(appraisal: Appraisal) -> Chapter | None:
    if not appraisal.own_comparables:
        return None
    language = appraisal.language
    counted = used_comparables(appraisal)
    *weights, models = whole_shares(
        [*(one.weight_percent for one in counted), model_weight_percent(appraisal)]
    )
    rows = [_own_row(one, weight, appraisal) for one, weight in zip(counted, weights, strict=True)]
    if appraisal.model_estimate:
        estimate = about(appraisal.model_estimate, language)
        weight = percentage(models, language, 0)
        rows.append(row_of(say("own_model_row", language), "", "", estimate, weight))
    blocks: list[Block] = []
    if counted:
        blocks += [Grid(_columns("own_columns", (0.47, 0.16, 0.15, 0.15, 0.07), language), rows)]
        blocks += [Text(say("own_note", language), "note")]
    return Chapter(say("report_own_title", language), blocks + _set_aside(appraisal))


def whole_shares(percents: list[float]) -> list[int]:
    """Rounded so that they keep their sum: those nearest to the next whole number go up."""
    shares = [int(percent) for percent in percents]
    nearest = sorted(range(len(shares)), key=lambda at: shares[at] - percents[at])
    for at in nearest[: round(sum(percents)) - sum(shares)]:
        shares[at] += 1
    return shares


def _own_row(one: OwnComparable, weight: int, appraisal: Appraisal) -> Row:
    language, price, adjusted = appraisal.language, one.price or 0, one.adjusted_price or 0
    is_a_lease = one.basis == "sold" and appraisal.operation == "rent"
    basis = capitalized(say("price_let" if is_a_lease else BASES[one.basis], language))
    return row_of(
        _own_home_cell(one, appraisal),
        Cell(basis, _month(one, language) or say("date_unstated", language)),
        Cell(money(price, language), _per_m2(price, one.area_m2, language)),
        Cell(about(adjusted, language), _per_m2(adjusted, appraisal.property.area_m2, language)),
        percentage(weight, language, 0),
    )


def _own_home_cell(one: OwnComparable, appraisal: Appraisal) -> Cell:
    language = appraisal.language
    details = [", ".join(describe_facts(one.model_dump(), language))]
    if one.floor is None and family_of(appraisal.property.property_type or "house") == "apartment":
        details.append(say("floor_unstated", language))
    details = [shortened(one.id or "", NAME_CHARS), *details, shortened(one.url or "", LINK_CHARS)]
    return Cell(
        capitalized(_heading(one, _name(one, appraisal))),
        " · ".join(filter(None, details)),
        second_note=capitalized(differences_text(one, language)),
    )


def _per_m2(price: float, area_m2: float | None, language: Language) -> str:
    return f"{about(price / area_m2, language)}/m²" if area_m2 else ""


def _set_aside(appraisal: Appraisal) -> list[Block]:
    language, aside = appraisal.language, set_aside_comparables(appraisal)
    lines = []
    for one in aside[:SET_ASIDE_SHOWN]:
        name = _heading(one, _name(one, appraisal))
        name += f" ({money(one.price, language)})" if one.price else ""
        why = Message(SET_ASIDE[one.set_aside or "unusable"])
        lines.append(say("report_set_aside", language, name=name, why=why))
    if len(aside) > SET_ASIDE_SHOWN:
        lines.append(say("own_more_set_aside", language, count=len(aside) - SET_ASIDE_SHOWN))
    return [Text(line, "note") for line in lines]


def comparables(appraisal: Appraisal) -> Chapter | None:
    """A shareable model has groups of listings, and any other the listings themselves."""
    language = appraisal.language
    groups = [_group_row(one, language) for one in appraisal.comparables if isinstance(one, ComparableGroup)]
    listings = [_listing_row(one, appraisal) for one in appraisal.comparables if isinstance(one, Comparable)]
    if groups:
        table = Grid(_columns("group_columns", (0.47, 0.11, 0.16, 0.26), language), groups)
    elif listings:
        table = Grid(_columns("listing_columns", (0.64, 0.18, 0.18), language), listings)
    else:
        return None
    key = "report_own_homes_title" if shows_own_homes(appraisal) else "report_comparables_title"
    return Chapter(say(key, language), [table, *_gap_from_comparables(appraisal)])


def _gap_from_comparables(appraisal: Appraisal) -> list[Text]:
    first = appraisal.comparables[0]
    if isinstance(first, ComparableGroup):
        typical, count = first.median_price_per_m2, first.count
    else:
        prices = [one.price_per_m2 for one in appraisal.comparables if isinstance(one, Comparable)]
        typical, count = median(prices), len(prices)
    cause = Message("gap_few_listings" if count < FEW_LISTINGS else "gap_listings", count=count)
    return gaps.explained(appraisal, typical, Message("gap_from_listings", price=typical), cause)


def _group_row(group: ComparableGroup, language: Language) -> Row:
    return row_of(
        group.label,
        number(group.count, language),
        about(group.median_price_per_m2, language),
        between(group.q1_price_per_m2, group.q3_price_per_m2, language),
    )


def _listing_row(one: Comparable, appraisal: Appraisal) -> Row:
    language = appraisal.language
    home = _home_cell(one, history_parts(one, language) or [_month(one, language)], appraisal)
    return row_of(home, about(one.price, language), about(one.price_per_m2, language))


def _name(one: OwnComparable, appraisal: Appraisal) -> str:
    row = ROW.match(one.name)
    return numbered(row[0], appraisal) if row else one.name


def _heading(one: Comparable | OwnComparable, name: str) -> str:
    where = ", ".join(filter(None, (one.address, one.neighborhood)))
    return " · ".join(shortened(part, NAME_CHARS) for part in (name, where) if part)


def _month(one: Comparable | OwnComparable, language: Language) -> str:
    return month_name(one.date, language) if one.date else ""


def _home_cell(one: Comparable, more: list[str], appraisal: Appraisal) -> Cell:
    """Where it is, and under that its code, its facts, `more` and its link."""
    heading = _heading(one, "")
    details = (
        *(shortened(part, NAME_CHARS) for part in record_parts(one, appraisal)),
        ", ".join(describe_facts(one.model_dump(), appraisal.language)),
        *more,
        shortened(one.url or "", LINK_CHARS),
    )
    note = " · ".join(filter(None, details))
    return Cell(capitalized(heading), note) if heading else Cell(note)


def registered(appraisal: Appraisal) -> Chapter | None:
    if not (transfers := appraisal.registered):
        return None
    language, rows = appraisal.language, []
    for one in transfers:
        row = row_of(
            f"{one.address} · {say(one.property_type, language)}",
            capitalized(month_name(one.date, language)),
            f"{number(one.area_m2, language)} m²",
            money(one.price, language),
            about(one.price_per_m2, language),
        )
        rows.append(row)
    key = "transfer_built_columns" if transfers[0].area_kind == "built" else "transfer_columns"
    table = Grid(_columns(key, (0.39, 0.19, 0.15, 0.15, 0.12), language), rows)
    blocks: list[Block] = [table, Text(transfers_note(transfers, language), "note")]
    taxed = median(one.price_per_m2 for one in transfers)
    cause = Message("gap_built_area" if transfers[0].area_kind == "built" else "gap_tax_values")
    blocks += gaps.explained(appraisal, taxed, Message("gap_from_transfers", price=taxed), cause)
    return Chapter(transfers_title(transfers, language), blocks)


def _columns(key: str, shares: tuple[float, ...], language: Language) -> list[Column]:
    """The message has the headings, parted by "|". All but the first are figures."""
    headings = say(key, language).split("|")
    pairs = zip(headings, shares, strict=True)
    return [Column(heading, share, numeric=at > 0) for at, (heading, share) in enumerate(pairs)]
