"""An agency's "área construída" is a flat's own. A tax register's or a deed's includes common parts."""

import re

from avm.base.folding import words
from avm.data.headers import Layout

_REGISTER_WORD = re.compile(
    r"\b(?:itbi|itiv|venal|sql|contribuinte|transmitid[oa]|transmissao|adquirid[oa]|base (?:de )?calculo|"
    r"inscricao|indicacao fiscal|fracao|cartorio|matricula|guia|tributad[oa]|exercicio|uso iptu)\b"
)
_REGISTER_NAME = re.compile(r"\b(?:itbi|itiv|iptu)\b")
_DEED_WORD = re.compile(r"\b(?:(?:areas?|uso|partes?) comu(?:m|ns)|fracao ideal|matricula)\b")


def is_register(layout: Layout, file_name: str) -> bool:
    """An agency may also keep a home's tax number, but only an agency counts its bedrooms."""
    if "bedrooms" in layout.found:
        return False
    headings = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(layout.headings)))
    if _REGISTER_WORD.search(headings) or _REGISTER_NAME.search(words(file_name)):
        return True
    return any(contents.mostly(_is_a_purchase) for contents in layout.contents)


def _is_a_purchase(text: str) -> bool:
    return len(text) < 60 and bool(re.search(r"compra (?:e )?venda|venda e compra", words(text)))


def is_deed(text: str) -> bool:
    return bool(_DEED_WORD.search(words(text)))
