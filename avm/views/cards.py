"""An answer as plain text in parts, which each door lays out in its own way."""

import datetime
from dataclasses import dataclass, replace

from avm.base.message import Language, Message, money, month_name, number, rounded, say
from avm.base.months import month_number
from avm.home.appraisal import (
    Appraisal,
    Comparable,
    ComparableGroup,
    Grade,
    OwnComparable,
    Provenance,
    grade_of,
)
from avm.home.facts import FACTS
from avm.home.percentiles import shown_percentile as shown_percentile
from avm.home.strategy import standing_with_adjustments
from avm.home.transfers import transfer_lines, transfers_title
from avm.home.wording import capitalized, describe_facts, describe_home
from avm.views import strategy_cards
from avm.views.formats import about, signed
from avm.views.own_homes import differences_text, history_parts, record_parts

# The JSON names every one.
SET_ASIDE_SHOWN = 10
DIFFERENCES_SHOWN = 3
# A gap of this much between two figures on a card makes a reader ask why.
STRIKING_PERCENT = 20
GRADES: dict[Grade, str] = {
    "well_below": "is_well_below",
    "below": "is_below",
    "fair": "is_fair",
    "above": "is_above",
    "well_above": "is_well_above",
}


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class CardTable:
    """The rows of the card's section of the same title, in cells. None of it is markup."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Card:
    """None of this is markup: it may hold users' and pages' words, so a door must escape all of it."""

    title: str
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    warnings: tuple[str, ...] = ()
    footer: str = ""
    lead: str = ""  # before the title: what the user's message changed

    def led_by(self, warning: str) -> "Card":
        """With that warning first of all."""
        return replace(self, lead=warning, warnings=tuple(one for one in self.warnings if one != warning))

    def text(self) -> str:
        blocks = [
            (self.lead,),
            (self.title, *self.lines),
            *((section.title, *(f"  {line}" for line in section.lines)) for section in self.sections),
            (*(f"! {warning}" for warning in self.warnings), self.footer),
        ]
        return "\n\n".join(filter(None, ("\n".join(filter(None, block)) for block in blocks)))


def appraisal_card(appraisal: Appraisal) -> Card:
    language, registered = appraisal.language, appraisal.registered
    transfers = transfer_lines(registered, language, appraisal.price_per_m2)
    sections = (
        Section(say("adjustments_title", language), adjustment_lines(appraisal)),
        Section(say("drivers_title", language), driver_lines(appraisal)),
        Section(say("own_title", language), own_comparable_lines(appraisal)),
        comparables_section(appraisal),
        Section(transfers_title(registered, language), transfers),
    )
    lines = (
        *headline_lines(appraisal),
        closing_line(appraisal),
        strategy_cards.strategy_line(appraisal, appraisal.strategy),
        rent_line(appraisal),
        describe_home(appraisal.property.stated(), language),
        next_facts_line(appraisal),
    )
    return Card(
        title=value_title(appraisal),
        lines=tuple(filter(None, lines)),
        sections=tuple(section for section in sections if section.lines),
        warnings=appraisal.warnings,
        footer=footer_with_trail(appraisal),
    )


def value_title(appraisal: Appraisal) -> str:
    key, language = "rent_title" if appraisal.operation == "rent" else "value_title", appraisal.language
    unit_price = say("unit_price_line", language, price=appraisal.price_per_m2)
    title = f"{say(key, language, estimate=appraisal.estimate)} ({unit_price})"
    if appraisal.data_to and appraisal.as_of < appraisal.data_to:
        return say("back_then", language, title=title, month=appraisal.as_of)
    return title


def headline_lines(appraisal: Appraisal) -> tuple[str, ...]:
    """What the value rests on if not on listings, the likely band, the range, and the typical error."""
    language, lines = appraisal.language, []
    if appraisal.grounding == "reference":
        lines.append(say("reference_line", language, city=appraisal.property.city))
    if appraisal.level != 0.5:
        lines.append(say("likely_line", language, low=appraisal.likely_low, high=appraisal.likely_high))
    key = "rent_range_line" if appraisal.operation == "rent" else "range_line"
    lines.append(say(key, language, share=100 * appraisal.level, low=appraisal.low, high=appraisal.high))
    lines.append(error_line(appraisal))
    if appraisal.grounding == "comparables":
        lines.append(say("own_rests_line", language, count=len(used_comparables(appraisal))))
    if appraisal.own_data:
        lines.append(own_data_line(appraisal))
    return tuple(lines)


def own_data_line(appraisal: Appraisal) -> str:
    """Empty where the user's trained homes had no say."""
    if not (own := appraisal.own_data):
        return ""
    return say(
        "own_data_line" if own.starter_estimate else "own_data_alone_line", appraisal.language, **dict(own)
    )


def closing_line(appraisal: Appraisal) -> str:
    """Empty for a rent."""
    return strategy_cards.closing_line(appraisal, appraisal.strategy)


def rests_on_deals(appraisal: Appraisal) -> bool:
    """Whether any of the homes that are shown as its evidence was sold."""
    trained = [one.basis for one in appraisal.comparables if isinstance(one, Comparable)]
    return "sold" in (*trained, *(one.basis for one in used_comparables(appraisal)))


def shows_own_homes(appraisal: Appraisal) -> bool:
    """A shareable model keeps none, and shows the starter's group."""
    return bool(appraisal.own_data) and any(isinstance(one, Comparable) for one in appraisal.comparables)


def comparables_section(appraisal: Appraisal) -> Section:
    key = "comparables_title"
    if shows_own_homes(appraisal):
        key = "own_homes_title"
    elif appraisal.own_comparables or appraisal.own_data:
        key = "models_comparables_title"
    return Section(say(key, appraisal.language), (*comparable_lines(appraisal), *_gap_from_group(appraisal)))


def error_line(appraisal: Appraisal) -> str:
    return say("error_line", appraisal.language, error=100 - round(appraisal.confidence_score))


def rent_line(appraisal: Appraisal) -> str:
    """Empty where there is no rent."""
    if not appraisal.rent:
        return ""
    rent, percent = appraisal.rent.model_dump(), appraisal.gross_yield_percent
    return say("rent_and_yield_line", appraisal.language, **rent, percent=percent)


def next_facts_line(appraisal: Appraisal) -> str:
    """Empty when nothing more would help."""
    facts = [FACTS[name].request for name in appraisal.next_facts]
    if len(facts) == 2:
        facts = [Message("next_both", first=facts[0], second=facts[1])]
    return say("next_line", appraisal.language, facts=facts) if facts else ""


def grade_line(appraisal: Appraisal, price: float) -> str:
    grade = Message(GRADES[grade_of(appraisal.percentile_of(price))])
    key = "graded_rent" if appraisal.operation == "rent" else "graded_price"
    return say(key, appraisal.language, price=price, grade=grade)


def percentile_line(appraisal: Appraisal, price: float) -> str:
    under = shown_percentile(appraisal.percentile_of(price))
    return say("percentile_line", appraisal.language, under=under, over=100 - under)


def against_adjusted_line(appraisal: Appraisal, price: float) -> str:
    """Empty with no adjustments. The verdict is the model's; this is the user's own."""
    if not appraisal.adjusted:
        return ""
    standing = standing_with_adjustments(appraisal, price)
    return say(
        "against_adjusted",
        appraisal.language,
        value=appraisal.adjusted.estimate,
        price=price,
        grade=Message(GRADES[standing.grade]),
        percent=_signed_percent(standing.difference_percent, appraisal.language),
        percentile=shown_percentile(standing.percentile),
    )


def adjustment_lines(appraisal: Appraisal) -> tuple[str, ...]:
    if not appraisal.adjusted:
        return ()
    language, lines = appraisal.language, []
    for one in appraisal.adjustments:
        reason = capitalized(one.reason) or say("adjustment_unnamed", language)
        amount = signed(rounded(one.amount or 0), language)
        lines.append(f"{reason}: {_signed_percent(one.percent or 0, language)}% ({amount})")
    return *lines, say("adjusted_line", language, **appraisal.adjusted.model_dump())


def own_comparable_lines(appraisal: Appraisal) -> tuple[str, ...]:
    """Those used, heaviest first; the model's share; then those set aside."""
    language = appraisal.language
    lines = [_own_line(one, appraisal) for one in used_comparables(appraisal)]
    if appraisal.model_estimate:
        weight = model_weight_percent(appraisal)
        lines.append(say("own_model_line", language, estimate=appraisal.model_estimate, weight=weight))
    aside = set_aside_comparables(appraisal)
    for one in aside[:SET_ASIDE_SHOWN]:
        name = f"{one.name} ({money(one.price, language)})" if one.price else one.name
        lines.append(say("own_set_aside", language, name=capitalized(name), reason=one.reason))
    if len(aside) > SET_ASIDE_SHOWN:
        lines.append(say("own_more_set_aside", language, count=len(aside) - SET_ASIDE_SHOWN))
    return tuple(lines)


def shown_drivers(appraisal: Appraisal) -> list[tuple[str, float]]:
    """The baseline and the drivers, rounded so that they add up to the rounded estimate."""
    total = rounded(appraisal.estimate)
    step = 10.0 ** (len(str(int(total))) - 3)
    shown = [(driver.label, round(driver.amount / step) * step) for driver in appraisal.drivers]
    shown = [(capitalized(label), amount) for label, amount in shown if amount]
    return [(appraisal.baseline.label, total - sum(amount for _, amount in shown)), *shown]


def driver_lines(appraisal: Appraisal) -> tuple[str, ...]:
    (label, amount), *drivers = shown_drivers(appraisal)
    language = appraisal.language
    steps = (f"{name}: {signed(step, language)}" for name, step in drivers)
    return f"{label}: {money(amount, language)}", *steps


def comparable_lines(appraisal: Appraisal) -> tuple[str, ...]:
    return tuple(_comparable_line(comparable, appraisal) for comparable in appraisal.comparables)


def change_line(before: float, after: float, language: Language) -> str:
    percent = _signed_percent(100 * (rounded(after) / rounded(before) - 1), language)
    change = signed(rounded(after) - rounded(before), language)
    return say("change_line", language, before=before, change=change, percent=percent)


def span(first: str | None = None, last: str | None = None) -> Message:
    if not first:
        return Message("undated")
    return Message("one_month" if first == last else "span", first=first, last=last)


def footer(appraisal: Appraisal, today: datetime.date | None = None) -> str:
    return " ".join(footer_sentences(appraisal, today))


def footer_sentences(appraisal: Appraisal, today: datetime.date | None = None) -> list[str]:
    """What the value rests on, its month, and how old the data is today."""
    language, basis = appraisal.language, _basis(appraisal)
    if appraisal.as_of == "undated":
        return [say("undated_footer", language, basis=basis)]
    valued = say("valued_on", language, basis=basis, as_of=appraisal.as_of)
    if not appraisal.data_to or appraisal.grounding == "reference":
        return [valued]
    age = _age(appraisal.data_to, today or datetime.date.today())
    dates = say("data_span", language, span=span(appraisal.data_from, appraisal.data_to), age=age)
    return [valued, dates]


def footer_with_trail(appraisal: Appraisal) -> str:
    return f"{footer(appraisal)}\n{trail_line(appraisal.provenance, appraisal.language)}"


def trail_line(provenance: Provenance, language: Language) -> str:
    """What it takes to get the same number again. Twelve digits of its hash tell a model from any other."""
    name, _, month = (provenance.index or "").rpartition(", ")
    index = Message("models_index", month=month) if name == "model" else provenance.index or "–"
    model = (provenance.model_sha256 or "–")[:12]
    return say("trail", language, **dict(provenance) | {"model": model, "index": index})


def _gap_from_group(appraisal: Appraisal) -> list[str]:
    """A line for an estimate that the evidence shown beside it seems to contradict."""
    group, own = next(iter(appraisal.comparables), None), appraisal.price_per_m2
    if not isinstance(group, ComparableGroup) or appraisal.model_estimate or appraisal.own_data:
        return []
    gap = 100 * (own / group.median_price_per_m2 - 1)
    if group.q1_price_per_m2 <= own <= group.q3_price_per_m2 or abs(gap) < STRIKING_PERCENT:
        return []
    side = Message("below" if gap < 0 else "above")
    return [say("far_from_group", appraisal.language, percent=abs(gap), side=side)]


def _age(month: str, today: datetime.date) -> Message | str:
    months = month_number(today.isoformat()) - month_number(month)
    if months >= 24:
        return Message("data_years_old", count=months // 12)
    return Message("data_months_old", count=months) if months > 1 else ""


def price_basis(appraisal: Appraisal) -> Message:
    if appraisal.operation == "rent":
        return Message("asking_rents" if appraisal.basis == "asking" else "agreed_rents")
    return Message(appraisal.basis)


def _basis(appraisal: Appraisal) -> Message:
    basis = price_basis(appraisal)
    if own := appraisal.own_data:
        if used_comparables(appraisal):
            return Message("basis_and_own_both" if own.starter_estimate else "basis_own_both", basis=basis)
        return Message("basis_and_own_data" if own.starter_estimate else "basis_own_data", basis=basis)
    if not used_comparables(appraisal):
        return basis
    return Message("basis_and_own", basis=basis) if appraisal.model_estimate else Message("basis_own")


def used_comparables(appraisal: Appraisal) -> list[OwnComparable]:
    """The user's comparables that count, heaviest first."""
    used = [one for one in appraisal.own_comparables if not one.set_aside]
    return sorted(used, key=lambda one: -one.weight_percent)


def set_aside_comparables(appraisal: Appraisal) -> list[OwnComparable]:
    """Those with a fault come before those that are only unlike the home."""
    aside = [one for one in appraisal.own_comparables if one.set_aside]
    return sorted(aside, key=lambda one: one.set_aside in ("less_alike", "other_city"))


def model_weight_percent(appraisal: Appraisal) -> float:
    return max(100 - sum(one.weight_percent for one in used_comparables(appraisal)), 0)


def _signed_percent(percent: float, language: Language) -> str:
    return ("+" if percent >= 0 else "") + number(percent, language, 1)


def _own_line(one: OwnComparable, appraisal: Appraisal) -> str:
    language = appraisal.language
    figures = {"price": one.price, "adjusted": one.adjusted_price, "weight": one.weight_percent}
    parts = (
        say("own_line", language, name=capitalized(one.name), **figures),
        *record_parts(one, appraisal),
        ", ".join(describe_facts(one.model_dump(), language)),
        (one.address or one.neighborhood or "")[:80],
        one.date and month_name(one.date, language),
        differences_text(one, language, DIFFERENCES_SHOWN),
        one.url,
    )
    return " · ".join(filter(None, parts))


def _comparable_line(comparable: Comparable | ComparableGroup, appraisal: Appraisal) -> str:
    language = appraisal.language
    if isinstance(comparable, ComparableGroup):
        return say("group_line", language, **comparable.model_dump())
    facts = ", ".join(describe_facts(comparable.model_dump(), language))
    where = (comparable.address or comparable.neighborhood or "")[:80]
    parts = (about(comparable.price, language), *record_parts(comparable, appraisal), facts, where)
    return " · ".join(filter(None, (*parts, *history_parts(comparable, language), comparable.url)))
