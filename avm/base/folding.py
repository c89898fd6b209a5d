"""Text without accents or case, so that "Águas" and "AGUAS" compare equal."""

import re
import unicodedata
from functools import lru_cache


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKD", chr(code))[0].lower()[0]
        self[code] = plain
        return plain


_FOLDS = _Folds({ord("º"): "º", ord("°"): "º", ord("ª"): "º", ord("–"): "-", ord("—"): "-", ord("’"): "'"})
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """One character out for each one in, so positions in the result hold in the original."""
    return text.translate(_FOLDS)


def words(text: str) -> str:
    """Folded letters and digits, separated by single spaces."""
    return _cached_words(text) if len(text) < 60 else _words(text)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(fold(unicodedata.normalize("NFC", text))))


# A table repeats its cities and states on every row.
_cached_words = lru_cache(maxsize=1024)(_words)


def code_key(code: str) -> str:
    """What is left of a home's code however it is typed: "AP100", "ap-100" and "Ap. 100" are one."""
    return "".join(filter(str.isalnum, fold(code)))
