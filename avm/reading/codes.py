"""The agency's code for a home, in a description or an ad."""

import re

from avm.base.folding import fold

# A "data de referência" is a date, and a "ponto de referência" a landmark.
_LABELLED_CODE = re.compile(
    r"(?<!\bde )\b(?:ref|referencia|reference|cod|codigo|code)\b\.?(?: do (?:imovel|anuncio))?[\s:#]{0,5}"
    r"(?:n[oº.]{1,2} ?)?([a-z]{0,4}[-_. ]?\d{1,12}(?:[-_./]?[a-z]{1,2}|[-_./]\d{1,3})?)\b"
)


def code_in(text: str) -> str | None:
    found = _LABELLED_CODE.search(fold(text))
    return found[1] if found else None
