"""Figures and users' text, as cards and reports show them."""

import re
import unicodedata

from avm.base.message import Language, money, number, rounded, say

# Control characters, halves of a surrogate pair, and the marks that turn the direction of what follows.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def about(amount: float, language: Language) -> str:
    return money(rounded(amount), language)


def signed(amount: float, language: Language) -> str:
    return ("+" if amount >= 0 else "") + money(amount, language)


def percentage(percent: float, language: Language, digits: int = 1) -> str:
    return f"{number(percent, language, digits)}%"


def signed_percent(percent: float, language: Language, digits: int = 1) -> str:
    return ("+" if round(percent, digits) > 0 else "") + percentage(percent, language, digits)


def between(low: float, high: float, language: Language) -> str:
    return say("report_between", language, low=low, high=high)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def printable(text: str) -> str:
    """On one line, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", " ".join(text.split())))
