"""Finding a glossary term in a question, and explaining it with the model's own value."""

import re
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import LANGUAGES, Language, Message, fill, number, pick, say
from avm.base.result import Result
from avm.measures import functions
from avm.measures.glossary import TERMS, Definition
from avm.measures.metrics import WITHIN
from avm.measures.scorecard import WITHIN_STEPS, Scorecard, segment_key
from avm.model.model import Model
from avm.places.typos import typo_of
from avm.reading.free_text import check_length
from avm.reading.stop_words import STOP_WORDS

_PRICES, _ESTIMATES = np.array([400e3, 500e3, 800e3]), np.array([420e3, 440e3, 880e3])
EXAMPLE = functions.Outcomes(_PRICES, _ESTIMATES, _ESTIMATES * 0.9, _ESTIMATES * 1.1)
UNITS = {"percent": "{v:n1}%", "money": "{v:money}", "ratio": "{v:n3}", "score": "{v:n1}"}
# What surrounds a term in a question.
ASKING = STOP_WORDS | set(
    """mean means meaning explain define definition term vs versus difference between compare stand
    stands model s exactly read interpret calculated computed used significa significado
    quer dizer explique explica explicar defina definicao termo diferenca entre modelo
    calcula calculado medida metrica measure metric sao serve good bad ruim""".split()
)
# Beside a term, each of these names another measure, which the glossary lacks.
_MODIFIERS = set(
    """adjusted weighted symmetric squared square log logarithmic normalized normalised relative geometric
    mean scaled pseudo maximum max minimum total standard ajustado ponderado ponderada simetrico quadratico
    normalizado relativo geometrico geometrica maximo minimo medio media""".split()
)
# These terms' short names are everyday words, so only a question with nothing else asks for them.
_EVERYDAY = (
    "confidence|confianca|range|faixa|coverage|cobertura|within|dentro de|cv|cod|comparable|comparavei|"
    "comparavel|comp|avm|yield|"
    "rental yield|gross yield|rentabilidade|rentabilidade do aluguel|rentabilidade bruta"
).split("|")
_WITHIN = re.compile(
    r"(?:within|ppe|dentro d[eo]s?) ?(?:[±+/-]{1,3} ?)?(\d{1,3}(?:[.,]\d)?)(?!\d) ?(?:%|percent|por cento)?"
)
_LEVEL = re.compile(r"(?<=faixa) de \d\d ?%|\d\d ?% (?=range)")


class Wanted(NamedTuple):
    key: str
    percent: float = 10  # for "within X%"

    def name(self, language: Language) -> str:
        return fill(pick(TERMS[self.key].name, language), language, x=number(self.percent, language, 1))

    def meaning(self, language: Language) -> str:
        return fill(pick(TERMS[self.key].meaning, language), language, x=number(self.percent, language, 1))


class Explanation(Result):
    term: str
    name: str
    meaning: str
    formula: str
    example: str
    model_value: str


def _tokens(text: str) -> str:
    plain = words(text.replace("%", " pct ").replace("R^2", "R2").replace("r^2", "r2"))
    return re.sub(r"(?<=[a-z]{3})s\b", "", plain)


@cache
def _aliases() -> dict[str, str]:
    """Longest first, so that "median MAPE" is not taken for "MAPE"."""
    names = {
        _tokens(alias.replace("{x}", "x")): key
        for key, term in TERMS.items()
        for alias in (key, *term.name, *"|".join(term.aliases).split("|"))
    }
    return dict(sorted(names.items(), key=lambda item: -len(item[0])))


def find_terms(text: str) -> tuple[list[Wanted], list[str]]:
    """The terms in a question, and its other telling words."""
    check_length(text)
    text = text.lower().replace("within_", "within ")
    if "erro" not in text:  # a verdict's "percentil 41"
        text = re.sub(r"\bpercentile? \d\d?\b", "price percentile", text)
    percents = (float(match[1].replace(",", ".")) for match in _WITHIN.finditer(text))
    named, rest = _take_names(_tokens(_LEVEL.sub("", _WITHIN.sub(" ", text))))
    found = [Wanted("within", percent) for percent in percents if percent <= 100] + named
    asking = {_tokens(word) for word in ASKING}
    # Before a term, "mean" is part of a name that the glossary lacks: "mean ratio".
    others = [w for w in rest.split() if w.strip("_") and w not in asking] + re.findall(r"\b(mean) _", rest)
    if not found and (meant := typo_of(" ".join(others), (alias for alias in _aliases() if len(alias) > 8))):
        return [Wanted(_aliases()[meant])], []
    return list(dict.fromkeys(found)), others


def _take_names(text: str) -> tuple[list[Wanted], str]:
    """The terms that a text names, in its order; and the text with underscores in their place."""
    rest, by_position = f" {text} ", {}
    for alias, key in _aliases().items():
        if (at := rest.find(f" {alias} ")) >= 0:
            by_position[at] = Wanted(key)
            rest = rest.replace(f" {alias} ", f" {'_' * len(alias)} ")
    return [by_position[at] for at in sorted(by_position)], rest


def asked_terms(text: str, beside_a_place: bool = False) -> list[Wanted]:
    """The terms that a question or a whole sentence is about: "is a higher R2 better?"."""
    found, others = find_terms(text)
    if not others:
        return found
    plain = _tokens(text)
    names = [
        alias for alias, key in _aliases().items() if Wanted(key) in found and f" {alias} " in f" {plain} "
    ]
    if _is_another_name(plain, names, others, beside_a_place):
        return []
    technical = {_aliases()[name] for name in names if name not in _EVERYDAY}
    if re.search(r"\bCOD\b(?![ .:]*\d)", text):
        technical.add("cod")
    return [wanted for wanted in found if wanted.key in technical or (wanted.key == "within" and "%" in text)]


def _is_another_name(plain: str, names: list[str], others: list[str], beside_a_place: bool) -> bool:
    """Whether the other words make a term into one that the glossary lacks: "adjusted R²"."""
    for word in _MODIFIERS & set(others):
        if any(re.search(rf"\b(?:{word} {name}|{name} {word})\b", plain) for name in names):
            return True
    is_bare = re.match(r"(?:what i?s|define|explain|o que e) ", plain)
    return bool(is_bare) and len(others) < 3 and not beside_a_place


def terms_in(text: str, language: Language) -> list[Wanted]:
    """A name that the glossary lacks ("mean squared error") gets near matches instead."""
    if asked := asked_terms(text):
        return asked
    found, others = find_terms(text)
    from rapidfuzz import fuzz, process

    near = process.extract(" ".join(others) or _tokens(text), list(_aliases()), scorer=fuzz.WRatio, limit=12)
    names = [w.name(language) for w in (*found, *(Wanted(_aliases()[alias]) for alias, _, _ in near))]
    raise InputError(Message("unknown_term", name=text, near=list(dict.fromkeys(names))[:4]), "term")


def language_of_term(text: str) -> Language | None:
    """The language in which this is a term's name, if only one."""
    named = set()
    for language in LANGUAGES:
        for term in TERMS.values():
            names = (pick(term.name, language), *pick(term.aliases, language).split("|"))
            if _tokens(text) in map(_tokens, names):
                named.add(language)
    return named.pop() if len(named) == 1 else None


def show_value(term: Definition, value: Any, language: Language) -> str:
    if isinstance(value, dict):
        return " · ".join(f"P{key} {show_value(term, x, language)}" for key, x in value.items())
    return fill(UNITS[term.unit], language, v=value)


def share_within(scorecard: Scorecard, percent: float) -> float:
    return float(np.interp(percent * WITHIN_STEPS, range(len(scorecard.within)), scorecard.within))


def explain(wanted: Wanted, model: Model, language: Language) -> Explanation:
    term, x = TERMS[wanted.key], number(wanted.percent, language, 1)
    meaning = wanted.meaning(language)
    if term.better:
        meaning += " " + pick(term.better, language)
    if model.main.basis != "sold":
        meaning += " " + say("price_means", language, basis=Message(model.main.basis))
    return Explanation(
        term=wanted.key,
        name=wanted.name(language),
        meaning=meaning,
        formula=term.formula.replace("{x}", x),
        example=pick(term.example, language) if term.example else _worked(wanted, language),
        model_value=_read_out(wanted, model, language),
    )


def _worked(wanted: Wanted, language: Language) -> str:
    term = TERMS[wanted.key]
    assert term.function
    value = functions.within(EXAMPLE, wanted.percent) if wanted.key == "within" else term.function(EXAMPLE)
    return say(
        "worked_example",
        language,
        prices=(_PRICES / 1e3).tolist(),
        estimates=(_ESTIMATES / 1e3).tolist(),
        ranges=Message("worked_ranges") if wanted.key == "coverage" else "",
        value=show_value(term, value, language),
    )


def _read_out(wanted: Wanted, model: Model, language: Language) -> str:
    term, metrics = TERMS[wanted.key], model.main.scorecard.segments[segment_key()]
    template = pick(term.reading, language)
    if not term.function:
        reading = fill(template, language, rows=model.main.description.rows, n=metrics.n)
        return say("own_fact", language, reading=reading)
    if wanted.key != "within":
        value = getattr(metrics, wanted.key)
    elif wanted.percent in WITHIN:
        value = getattr(metrics, f"within_{wanted.percent:g}")
    else:
        value = share_within(model.main.scorecard, wanted.percent)
    if value is None:
        reading = say("not_defined", language, reason=metrics.why_undefined(wanted.key))
    elif isinstance(value, dict):
        reading = fill(template, language, v={int(key): x for key, x in value.items()})
    else:
        side = Message("below" if value < 0 else "above")
        x = number(wanted.percent, language, 1)
        reading = fill(template, language, v=value, size=abs(value), side=side, x=x)
    name = wanted.name(language)
    name = name[0].lower() + name[1:] if name[1:2].islower() else name
    return say("own_value", language, name=name, reading=reading)
