"""The agency's code for a home, in a description, an ad or a request."""

import re
from collections.abc import Callable
from typing import NamedTuple

from avm.base.folding import fold

# A "data de referência" is a date, and a "ponto de referência" a landmark.
_LABELLED_CODE = re.compile(
    r"(?<!\bde )\b(?:ref|referencia|reference|cod|codigo|code)\b\.?(?: do (?:imovel|anuncio))?[\s:#]{0,5}"
    r"(?:n[oº.]{1,2} ?)?([a-z]{0,4}[-_. ]?\d{1,12}(?:[-_./]?[a-z]{1,2}|[-_./]\d{1,3})?)\b"
)
# Letters and digits, such as "AP0003", "ap-3", "ap 0003", "1234" or "CA12-B".
_TOKEN = re.compile(r"[^\W_]+(?:[-_./][^\W_]+)*")
# A number before one of these is a size, a count or a sum.
_UNIT = re.compile(
    r"\s*(?:%|(?:m2?|mts?|metros|sqm|mil|mi|k|milh\w+|reais|quartos?|qts?|dorm\w*|suites?|vagas?|anos?|"
    r"banheiros?|andar|bed\w*|thousand|million)\b)"
)
_ASKS = r"avali\w+|vale|aluga|precifi\w+|value|appraise|fechamos|fechei|vendemos|vendi|alugamos|closed|sold"
_LABELS = r"(?:valor|preco) do|imovel|codigo|cod|ref|referencia|listing|code"
_LEADS = re.compile(rf"\b(?:(?:{_ASKS})(?: (?:o|a|the))?|{_LABELS})[\s.:#]*$")
_LETTERED = re.compile(r"(?!cep|apto|casa|sala|lote|rua|br|sp)[a-z]{1,4}[-_.]?\d{3,}[a-z]?")
# After "fechamos", a bare number may be a sum. After "avalia o", and alone, it can only be a code.
_ONLY_A_CODE = re.compile(r"\W*(?:avali\w+|value|appraise) (?:(?:o|a|imovel|codigo|listing) )+#?\d{3,7}\W*")


class Mention(NamedTuple):
    code: str  # as the office writes it; or, if it has none such, as typed
    start: int
    end: int


def code_in(text: str) -> str | None:
    found = _LABELLED_CODE.search(fold(text))
    return found[1] if found else None


def mentions_in(text: str, find: Callable[[str], str | None]) -> list[Mention]:
    """The codes that `find` knows. If there is none, what is surely meant as one."""
    return _known(text, find) or _apparent(text)


def _known(text: str, find: Callable[[str], str | None]) -> list[Mention]:
    tokens, found = list(_TOKEN.finditer(text)), []
    end = 0
    for at, first in enumerate(tokens):
        # "AP 0003" is two tokens, and the longer reading comes first.
        for last in reversed(tokens[at : at + 2]):
            typed = text[first.start() : last.end()]
            if first.start() < end or not _may_be_a_code(text, first.start(), last.end()):
                continue
            if code := find(typed):
                found.append(Mention(code, first.start(), end := last.end()))
    return found


def _apparent(text: str) -> list[Mention]:
    for token in _TOKEN.finditer(text):
        typed, before = fold(token[0]), fold(text[: token.start()])
        is_lettered = _LETTERED.fullmatch(typed) and (_LEADS.search(before) or token[0] == text.strip())
        if is_lettered or (typed.isdigit() and _ONLY_A_CODE.fullmatch(fold(text))):
            return [Mention(token[0], *token.span())]
    return []


def without(text: str, mentions: list[Mention]) -> str:
    """So that no reader takes a code's digits for an area or a price."""
    for mention in reversed(mentions):
        text = f"{text[: mention.start]}imóvel{text[mention.end :]}"
    return text


def _may_be_a_code(text: str, start: int, end: int) -> bool:
    typed = fold(text[start:end])
    if not re.search(r"\d", typed) or _UNIT.match(fold(text[end:])):
        return False
    is_led = bool(_LEADS.search(fold(text[:start])))
    if not re.search(r"[a-z]", typed):
        return is_led and " " not in typed
    if " " in typed:  # "Rua Pascal, 100, ap 12" is an address
        return is_led or bool(re.search(r"\b0\d", typed)) or text[start:end] == text.strip()
    return True
