"""A report's first page: the broker's opinion beside the model's value, and the seller's strategy."""

from collections.abc import Iterator

from avm.base.message import Message, money, rounded, say
from avm.home.appraisal import Appraisal
from avm.home.strategy import standing_with_adjustments, strategy_of
from avm.home.wording import capitalized
from avm.views import cards
from avm.views.formats import about, between, signed, signed_percent
from avm.views.report import figures
from avm.views.report.document import Block, Chapter, Column, Grid, Row, Text, Tile, Tiles, row_of
from avm.views.report.gaps import value_per_m2
from avm.views.report.opinion import Opinion


def has_own_opinion(appraisal: Appraisal) -> bool:
    return bool(appraisal.adjusted or cards.used_comparables(appraisal))


def estimate_label(appraisal: Appraisal) -> str:
    """For the value before any adjustments."""
    language, is_rent = appraisal.language, appraisal.operation == "rent"
    if appraisal.adjusted:
        return say("before_adjustments", language)
    if has_own_opinion(appraisal):
        return _opinion_label(appraisal)
    if appraisal.grounding == "reference":
        return say("tile_reference_rent" if is_rent else "tile_reference", language)
    return say("tile_rent" if is_rent else "tile_value", language)


def _opinion_label(appraisal: Appraisal) -> str:
    return say("tile_rent_opinion" if appraisal.operation == "rent" else "tile_opinion", appraisal.language)


def value(appraisal: Appraisal) -> Tile:
    language = appraisal.language
    note = f"{about(value_per_m2(appraisal), language)}/m²"
    if appraisal.as_of != "undated":
        note += f" · {say('tile_as_of', language, month=appraisal.as_of)}"
    label = _opinion_label(appraisal) if appraisal.adjusted else estimate_label(appraisal)
    return Tile(label, about((appraisal.adjusted or appraisal).estimate, language), note)


def beside_the_value(appraisal: Appraisal) -> list[Tile]:
    """The ranges of the value that leads. The model's own comes last, so that they are not taken for its."""
    language, factor, tiles = appraisal.language, appraisal.adjustment_factor(), []
    band = between(factor * appraisal.likely_low, factor * appraisal.likely_high, language)
    tiles.append(Tile(say("tile_likely", language), band))
    if appraisal.level != 0.5:
        wide = appraisal.adjusted or appraisal
        tiles.append(range_tile(wide.low, wide.high, appraisal))
    if has_own_opinion(appraisal) and (models := _models_value(appraisal)):
        tiles.append(Tile(say("tile_model", language), about(models, language)))
    return tiles


def _models_value(appraisal: Appraisal) -> float | None:
    """None where the value rests on the user's comparables alone."""
    return appraisal.model_estimate if cards.used_comparables(appraisal) else appraisal.estimate


def range_tile(low: float, high: float, appraisal: Appraisal) -> Tile:
    language = appraisal.language
    return Tile(say("tile_range", language, share=100 * appraisal.level), between(low, high, language))


def strategy(opinion: Opinion) -> Chapter | None:
    """The seller's figures only: an owner's copy may reach a buyer. A rent has none."""
    appraisal, language = opinion.appraisal, opinion.appraisal.language
    if not appraisal.closing:
        return None
    plan = strategy_of(appraisal, opinion.price)
    points = {
        "tile_list": plan.list_price,
        "tile_close": plan.closing_price,
        "tile_quick": plan.quick_sale_price,
    }
    tiles = [Tile(say(key, language), about(point.price, language)) for key, point in points.items()]
    notes = []
    if plan.asking:
        tiles.append(Tile(say("tile_asked", language), money(plan.asking.price, language)))
    if plan.is_overpriced() or plan.is_underpriced():
        notes.append(say("list_under_asked" if plan.is_overpriced() else "list_over_asked", language))
    source = Message("discount_by_own" if appraisal.closing.source == "own" else "discount_by_survey")
    notes.append(say("report_strategy_note", language, percent=plan.discount_percent, source=source))
    return Chapter(say("report_strategy_title", language), [Tiles(tiles), Text(" ".join(notes), "note")])


def steps_to_opinion(appraisal: Appraisal) -> Chapter | None:
    models, language = _models_value(appraisal), appraisal.language
    if not (appraisal.adjusted or appraisal.model_estimate):
        return None
    start = models or appraisal.estimate
    rows = [row_of(say("tile_model" if models else "by_comparables", language), "", about(start, language))]
    if appraisal.model_estimate:
        percent = signed_percent(100 * (appraisal.estimate / start - 1), language)
        moved = signed(rounded(appraisal.estimate) - rounded(start), language)
        rows.append(row_of(say("report_own_title", language), percent, moved))
    rows += _adjustment_rows(appraisal)
    total = value(appraisal)
    rows.append(row_of(total.label, "", total.value, strong=True))
    blocks: list[Block] = [Grid([Column("", 0.7, numeric=False), Column("", 0.12), Column("", 0.18)], rows)]
    if appraisal.adjusted:
        blocks.append(Text(say("adjusted_note", language), "note"))
    return Chapter(say("report_steps_title", language), blocks)


def _adjustment_rows(appraisal: Appraisal) -> Iterator[Row]:
    """Each sum is the step between two rounded totals, so that the column adds up."""
    language, total = appraisal.language, appraisal.estimate
    for one in appraisal.adjustments:
        before, total = total, total + (one.amount or 0)
        reason = capitalized(one.reason) or say("adjustment_unnamed", language)
        amount = signed(rounded(total) - rounded(before), language)
        yield row_of(reason, signed_percent(one.percent or 0, language), amount)


def standing(opinion: Opinion) -> Chapter:
    appraisal, price, language = opinion.appraisal, opinion.price, opinion.appraisal.language
    blocks: list[Block] = []
    if price:
        verdict = cards.grade_line(appraisal, price)
        if appraisal.adjusted:
            verdict = say("graded_unadjusted", language, verdict=verdict)
        blocks.append(Text(f"{verdict}.", "strong"))
        blocks.append(Text(cards.percentile_line(appraisal, price)))
    elif opinion.no_grade:
        blocks.append(Text(opinion.no_grade, "notice"))
    if price and appraisal.adjusted:
        asked = standing_with_adjustments(appraisal, price)
        gap, grade = signed_percent(asked.difference_percent, language, 0), Message(cards.GRADES[asked.grade])
        blocks.append(Text(say("graded_adjusted", language, gap=gap, grade=grade)))
    blocks.append(figures.distribution(appraisal, price))
    blocks.append(Text(say("distribution_note", language), "note"))
    return Chapter(say("standing_title" if price else "distribution_title", language), blocks)
