"""An appraisal or a verdict as JSON for a page that only draws. None of it is markup."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from avm.base.message import Language, money, number, pick, say
from avm.home.appraisal import Appraisal
from avm.home.facts import FACTS, PLACE_FACTS, POINT
from avm.home.property import HOME_TYPES
from avm.home.wording import capitalized, describe_home
from avm.listings.judge import Judgement, is_whole_price
from avm.views import cards
from avm.views.bell import CUTS, REACH, ZONES, across
from avm.views.formats import about, signed
from avm.views.listing_cards import judgement_card

Json = dict[str, Any]
# The form also has any other number or grade that was stated.
USUAL_FACTS = ("area_m2", "bedrooms", "suites", "bathrooms", "parking", "age", "condo_fee", "condition")
# Those of the page itself, which it needs before any answer.
WORDS = (
    "panel_working", "panel_cancelled", "panel_refused", "panel_question", "panel_unchanged", "panel_failed",
    "panel_change", "panel_again", "panel_unknown", "panel_more", "panel_link", "panel_advice",
    "panel_report", "panel_writing", "panel_number", "panel_whole", "panel_changed",
)  # fmt: skip


def panel_words(language: Language) -> dict[str, str]:
    return {key.removeprefix("panel_"): say(key, language) for key in WORDS}


def home_panel(subject: Appraisal | Judgement, price: float | None = None) -> Json:
    """`price` is the asking price that the user may change. A listing with no value has only the words."""
    language = subject.language
    if isinstance(subject, Appraisal):
        card, panel = cards.appraisal_card(subject), Json()
        appraisal: Appraisal | None = subject
    else:
        card, appraisal = judgement_card(subject), subject.judged()
        panel = {"verdict": {"text": card.title, "grade": subject.grade}}
    panel |= {"language": language, "lines": card.lines, "warnings": card.warnings, "footer": card.footer}
    if not appraisal:
        return panel
    home = describe_home(appraisal.property.stated(), language)
    drawn = (
        home,
        cards.next_facts_line(appraisal),
        say("read_line", language, home=home),
        cards.value_title(appraisal),
    )
    lines = [line for line in card.lines if line not in drawn]
    headline_end = lines.index(cards.headline_lines(appraisal)[-1]) + 1
    is_graded = isinstance(subject, Judgement) and subject.grade
    return panel | {
        "home": home,
        "value": _value(appraisal),
        "bell": _bell(appraisal, price if is_graded else None),
        "lines": [*cards.adjustment_lines(appraisal)[-1:], *lines[:headline_end]],
        "more": lines[headline_end:],
        "hint": _hint(appraisal),
        "drivers": {"title": say("drivers_title", language), "rows": _drivers(appraisal)},
        "sections": _sections(card.sections, appraisal),
        "fields": _fields(appraisal) + ([_price_field(appraisal, price)] if price else []),
    }


def price_to_keep(judgement: Judgement) -> float | None:
    """The price, if other facts could give it a verdict. An auction's opening bid never gets one."""
    listing, judged = judgement.listing, judgement.judged()
    if not (judged and listing.price) or listing.obstacle:
        return None
    return listing.price if judgement.verdict or not is_whole_price(listing.price, judged) else None


def _value(appraisal: Appraisal) -> Json:
    language = appraisal.language
    return {
        "label": say("panel_rent" if appraisal.operation == "rent" else "panel_value", language),
        "text": about(appraisal.estimate, language),
        "unit_price": say("unit_price_line", language, price=appraisal.price_per_m2),
        "as_before": say("panel_before", language, estimate=appraisal.estimate),
    }


def _bell(appraisal: Appraisal, price: float | None) -> Json:
    """`at` is a percentage of its width."""
    language, estimate = appraisal.language, appraisal.estimate
    marks = [("estimate", estimate, capitalized(say("estimate", language)))]
    if price:
        marks.append(("asking", price, say("mark_asking", language, price=price)))
    return {
        "title": say("distribution_title", language),
        "reach": REACH,
        "zones": [say(zone, language) for zone in ZONES],
        "cuts": [{"at": _across(cut), "text": about(appraisal.price_at(cut), language)} for cut in CUTS],
        "marks": [
            {"kind": kind, "at": _across(appraisal.percentile_of(amount)), "text": text}
            for kind, amount, text in marks
        ],
    }


def _across(percentile: float) -> float:
    return round(100 * across(percentile), 1)


def _drivers(appraisal: Appraisal) -> list[Json]:
    """A waterfall. Each bar's ends are percentages of the widest total."""
    steps, language = cards.shown_drivers(appraisal), appraisal.language
    totals = list(accumulate((amount for _, amount in steps), initial=0.0))
    ends = [round(100 * max(total, 0) / max(totals), 1) for total in totals]
    return [
        {"text": text, "amount": (signed if row else money)(amount, language), "ends": ends[row : row + 2]}
        for row, (text, amount) in enumerate(steps)
    ]


def _sections(sections: Sequence[cards.Section], appraisal: Appraisal) -> list[Json]:
    """All but the drivers. A comparable's link is taken off the end of its line."""
    urls = [getattr(one, "url", None) or "" for one in (*appraisal.comparables, *appraisal.own_comparables)]
    links = [url for url in urls if url.lower().startswith(("http://", "https://"))]

    def row(line: str) -> Json:
        link = next((url for url in links if line.endswith(f" · {url}")), None)
        return {"text": line.removesuffix(f" · {link}"), "link": link} if link else {"text": line}

    drivers = say("drivers_title", appraisal.language)
    return [{"title": s.title, "rows": list(map(row, s.lines))} for s in sections if s.title != drivers]


def _hint(appraisal: Appraisal) -> str:
    """The form keeps the place, so it asks for no part of one."""
    wanted = tuple(name for name in appraisal.next_facts if name not in PLACE_FACTS)
    return cards.next_facts_line(appraisal.model_copy(update={"next_facts": wanted}))


def _fields(appraisal: Appraisal) -> list[Json]:
    facts, language = appraisal.property.stated(), appraisal.language
    is_house = facts.get("property_type") in ("house", "condo_house")
    wanted = {*USUAL_FACTS, *facts, *appraisal.next_facts, "lot_m2" if is_house else "floor"}
    wanted -= set(POINT)
    if "year_built" in facts and "age" not in facts:  # the age follows from it
        wanted.remove("age")
    kinds = [(kind, capitalized(say(kind, language))) for kind in HOME_TYPES]
    fields = [_field("property_type", language) | {"choices": kinds}]
    for name, fact in FACTS.items():
        if name in wanted and fact.grades:
            grades = [(grade, capitalized(pick(words, language))) for grade, words in fact.grades.items()]
            fields.append(_field(name, language) | {"choices": grades})
        elif name in wanted and fact.bounds:
            fields.append(_field(name, language) | {"text": _as_typed(name, facts.get(name), language)})
    return fields


def _field(name: str, language: Language) -> Json:
    fact = FACTS[name]
    return {
        "name": name,
        "label": capitalized(fact.label.text(language)),
        "required": name == "area_m2",
        "whole": fact.whole,
    }


def _price_field(appraisal: Appraisal, price: float) -> Json:
    language = appraisal.language
    label = say("panel_asked_rent" if appraisal.operation == "rent" else "panel_price", language)
    return {"name": "asking_price", "label": capitalized(label), "text": number(price, language, 2)}


def _as_typed(name: str, value: float | None, language: Language) -> str:
    if value is None:
        return ""
    return str(value) if name == "year_built" else number(value, language, 2)
