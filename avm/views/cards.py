"""An answer as plain text in parts, which each door lays out in its own way."""

from dataclasses import dataclass

from avm.base.message import Language, Message, money, number, rounded, say
from avm.home.appraisal import Appraisal, Comparable, ComparableGroup
from avm.home.wording import describe_facts, describe_home


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    """None of this is markup: it may hold users' and pages' words, so a door must escape all of it."""

    title: str
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    warnings: tuple[str, ...] = ()
    footer: str = ""

    def text(self) -> str:
        blocks = [
            (self.title, *self.lines),
            *((section.title, *(f"  {line}" for line in section.lines)) for section in self.sections),
            (*(f"! {warning}" for warning in self.warnings), self.footer),
        ]
        return "\n\n".join(filter(None, ("\n".join(filter(None, block)) for block in blocks)))


def appraisal_card(appraisal: Appraisal) -> Card:
    language = appraisal.language
    sections = (
        Section(say("drivers_title", language), driver_lines(appraisal)),
        Section(say("comparables_title", language), comparable_lines(appraisal)),
    )
    unit_price = say("unit_price_line", language, price=appraisal.price_per_m2)
    return Card(
        title=f"{say('value_title', language, estimate=appraisal.estimate)} ({unit_price})",
        lines=(
            say("range_line", language, share=100 * appraisal.level, low=appraisal.low, high=appraisal.high),
            _confidence_line(appraisal),
            describe_home(appraisal.property.stated(), language),
        ),
        sections=tuple(section for section in sections if section.lines),
        warnings=appraisal.warnings,
        footer=_footer(appraisal),
    )


def shown_drivers(appraisal: Appraisal) -> list[tuple[str, float]]:
    """The baseline and the drivers, rounded so that they add up to the rounded estimate."""
    total = rounded(appraisal.estimate)
    step = 10.0 ** (len(str(int(total))) - 3)
    shown = [(driver.label, round(driver.amount / step) * step) for driver in appraisal.drivers]
    shown = [(label[:1].upper() + label[1:], amount) for label, amount in shown if amount]
    return [(appraisal.baseline.label, total - sum(amount for _, amount in shown)), *shown]


def driver_lines(appraisal: Appraisal) -> tuple[str, ...]:
    (label, amount), *drivers = shown_drivers(appraisal)
    language = appraisal.language
    return f"{label}: {money(amount, language)}", *(f"{name}: {signed(x, language)}" for name, x in drivers)


def comparable_lines(appraisal: Appraisal) -> tuple[str, ...]:
    return tuple(_comparable_line(comparable, appraisal.language) for comparable in appraisal.comparables)


def signed(amount: float, language: Language) -> str:
    return "+" * (amount >= 0) + money(amount, language)


def change_line(before: float, after: float, language: Language) -> str:
    percent = 100 * (rounded(after) / rounded(before) - 1)
    change = signed(rounded(after) - rounded(before), language)
    return say(
        "change_line",
        language,
        before=before,
        change=change,
        percent="+" * (percent >= 0) + number(percent, language, 1),
    )


def span(first: str | None = None, last: str | None = None) -> Message:
    return Message(
        "undated" if not first else "one_month" if first == last else "span", first=first, last=last
    )


def _confidence_line(appraisal: Appraisal) -> str:
    score, own = round(appraisal.confidence_score), round(appraisal.same_source_confidence_score)
    key = "confidence_line" if score == own else "confidence_two_line"
    return say(key, appraisal.language, score=score, error=100 - score, own=100 - own)


def _comparable_line(comparable: Comparable | ComparableGroup, language: Language) -> str:
    if isinstance(comparable, ComparableGroup):
        return say("group_line", language, **comparable.model_dump())
    facts = ", ".join(describe_facts(comparable.model_dump(), language))
    where = (comparable.address or comparable.neighborhood or "")[:80]
    return " · ".join(
        filter(None, (money(rounded(comparable.price), language), facts, where, comparable.url))
    )


def _footer(appraisal: Appraisal) -> str:
    basis = Message(appraisal.basis)
    if not appraisal.data_to:
        return say("undated_footer", appraisal.language, basis=basis)
    age = Message("data_age", months=appraisal.data_age_months) if appraisal.data_age_months else ""
    dates = span(appraisal.data_from, appraisal.data_to)
    return say("dated_footer", appraisal.language, basis=basis, as_of=appraisal.as_of, span=dates, age=age)
