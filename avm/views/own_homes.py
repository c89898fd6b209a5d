"""The words for one of the user's homes, which cards and the report share."""

import math

from avm.base.message import Language, money, month_name, say
from avm.home.appraisal import Appraisal, Comparable, EarlierPrice, OwnComparable
from avm.home.property import Basis
from avm.views.formats import signed_percent

BASES: dict[Basis, str] = {"asking": "price_asked", "sold": "price_closed", "assessed": "price_assessed"}
# The latest ones. The JSON has them all.
EARLIER_SHOWN = 3
# A smaller step would be shown as 0.0%.
SMALLEST_PERCENT = 0.05


def record_parts(one: Comparable | OwnComparable, appraisal: Appraisal) -> list[str]:
    """Its code, and whether its price was asked or paid. A rent is never "sold"."""
    parts = [one.id] if one.id else []
    if one.basis and appraisal.operation == "sale":
        parts.append(say(BASES[one.basis], appraisal.language))
    return parts


def history_parts(one: Comparable, language: Language) -> list[str]:
    """Of a home that refines the starter: its month, its weight and its earlier prices."""
    if one.weight_percent is None:
        return []
    parts = [month_name(one.date, language)] if one.date else []
    parts.append(say("own_weight", language, weight=one.weight_percent))
    if earlier := [_earlier(price, language) for price in one.earlier_prices[-EARLIER_SHOWN:]]:
        parts.append(say("price_earlier", language, prices=", ".join(earlier)))
    return parts


def differences_text(one: OwnComparable, language: Language, most: int | None = None) -> str:
    """The `most` largest steps by name, and the others as one, so that they still add up."""
    ranked = sorted(one.differences, key=lambda step: -abs(step.percent))
    named = [step for step in ranked[:most] if abs(step.percent) >= SMALLEST_PERCENT]
    steps = [(step.label, step.percent) for step in named]
    rest = 100 * (math.prod(1 + step.percent / 100 for step in ranked[len(named) :]) - 1)
    if abs(rest) >= SMALLEST_PERCENT:
        steps.append((say("own_smaller_differences", language), rest))
    texts = [f"{label} {signed_percent(percent, language)}" for label, percent in steps]
    return say("own_differences", language, steps="; ".join(texts)) if texts else ""


def _earlier(earlier: EarlierPrice, language: Language) -> str:
    price = money(earlier.price, language)
    return f"{price} ({month_name(earlier.date, language)})" if earlier.date else price
