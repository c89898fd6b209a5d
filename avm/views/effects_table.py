"""What each stated fact does to a value, and how many listings that was learned from."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from avm.base.message import Language, Message, number, say
from avm.home.facts import FACTS, GRADES, label
from avm.model.manifest import SEA_KM, Effect, Manifest
from avm.views.formats import percentage


class EffectRow(NamedTuple):
    fact: str
    family: str  # empty for all
    change: str
    stated_by: int
    source: str


def effect_rows(manifest: Manifest, language: Language) -> Iterator[EffectRow]:
    for effect in manifest.effects:
        family = "" if effect.family is None else manifest.encoding.families[effect.family]
        source = Message(effect.source).text(language) if effect.source else ""
        lines = _grades(effect, language) if effect.fact in GRADES else [_curve(effect, language)]
        for fact, change, count in lines:
            yield EffectRow(fact, family, change, count, source)
            source = ""  # once for all of a fact's grades


def effects_table(manifest: Manifest, language: Language) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = [say("effects_header", language).split("|")]
    for row in effect_rows(manifest, language):
        counted = number(row.stated_by, language) if row.stated_by else ""
        rows.append((row.fact, say(row.family or "any_type", language), row.change, counted, row.source))
    return rows


def _grades(effect: Effect, language: Language) -> Iterator[tuple[str, str, int]]:
    by_code, counts = dict(effect.curve), {name.lower(): n for name, n in effect.counts.items()}
    for grade, code in GRADES[effect.fact].items():
        if code in by_code:
            words = Message(FACTS[effect.fact].grades[grade]).text(language)
            yield words, _change(by_code[code], language), counts.get(str(grade).lower(), 0)


def _curve(effect: Effect, language: Language) -> tuple[str, str, int]:
    """From its first point to its last."""
    (first, at_first), (last, at_last) = effect.curve[0], effect.curve[-1]
    fact = " ÷ ".join(label(name).text(language) for name in (effect.fact, effect.per) if name in FACTS)
    if effect.fact == SEA_KM:
        fact = say("km_from_sea", language)
    change = say("effect_span", language, change=_change(at_last - at_first, language), low=first, high=last)
    return fact, change, sum(effect.counts.values())


def _change(in_log: float, language: Language) -> str:
    sign = "−" if in_log < 0 else "+"
    return sign + percentage(100 * abs(math.expm1(in_log)), language)
