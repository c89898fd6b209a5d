"""A message is a key and its values. It becomes words once the reader's language is known."""

import datetime
import math
import string
from functools import lru_cache
from typing import Any, Literal

from avm.base.messages import MESSAGES

Language = Literal["en", "pt"]
LANGUAGES: tuple[Language, ...] = ("en", "pt")
Pair = tuple[str, str]  # English, Portuguese
LOCALES = {"en": "en_US", "pt": "pt_BR"}
# Users' and pages' own words are quoted no longer than this.
QUOTE_CHARS = 80
# Every answer has numbers and a month, and loading babel for these alone would slow each start.
_SIGNS = {"en": str.maketrans("-", "−"), "pt": str.maketrans("-,.", "−.,")}
_MONTHS = (
    "January February March April May June July August September October November December",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
)
_MONTH_OF_YEAR = ("{month} {year}", "{month} de {year}")


class Message:
    """`key` is one of `MESSAGES`, or the pair of templates itself when another table holds it."""

    def __init__(self, key: str | Pair, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def text(self, language: Language) -> str:
        templates = MESSAGES[self.key] if isinstance(self.key, str) else self.key
        return fill(pick(templates, language), language, **self.values)


def say(key: str, language: Language, /, **values: Any) -> str:
    return Message(key, **values).text(language)


def pick(pair: Pair, language: Language) -> str:
    return pair[LANGUAGES.index(language)]


def fill(template: str, language: Language, /, **values: Any) -> str:
    formatter, pieces = _Formatter(language), []
    for text, name, spec, _ in _parsed(template):
        pieces.append(text)
        if name:
            value = values[name] if name in values else formatter.get_field(name, (), values)[0]
            pieces.append(formatter.format_field(value, spec or ""))
    return "".join(pieces)


@lru_cache(maxsize=2048)
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    """A table may word one message for each of its rows."""
    return tuple(string.Formatter().parse(template))


def number(value: float, language: Language, digits: int = 0) -> str:
    """With at most `digits` decimals."""
    text = f"{round(value, digits):z,.{digits}f}"
    if digits:
        text = text.rstrip("0").removesuffix(".")
    return text.translate(_SIGNS[language])


def rounded(value: float) -> float:
    """Three significant digits: no model knows a price better than that."""
    return round(value, 2 - math.floor(math.log10(abs(value)))) if value else 0.0


def money(value: float, language: Language) -> str:
    return f"{'−' if round(value) < 0 else ''}R$ {number(abs(value), language)}"


def month_name(month: str, language: Language) -> str:
    first = datetime.date.fromisoformat(f"{month}-01")
    name = pick(_MONTHS, language).split()[first.month - 1]
    return pick(_MONTH_OF_YEAR, language).format(month=name, year=first.year)


class _Formatter(string.Formatter):
    """Adds the formats {x:money}, {x:about}, {x:month}, {x:quote} and {x:n}, {x:n1}… for decimals."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.text(self.language)
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        match format_spec:
            case "money":
                return money(value, self.language)
            case "about":
                return money(rounded(value), self.language)
            case "month":
                return month_name(value, self.language)
            case "quote":
                text = " ".join(str(value).split())
                return f"“{text[:QUOTE_CHARS]}{'…' if len(text) > QUOTE_CHARS else ''}”"
            case "n" | "n1" | "n2" | "n3":
                return number(value, self.language, int(format_spec[1:] or 0))
        return format(value, format_spec)
