"""A street as the post spells it, from a name as a user wrote it."""

import re
from functools import lru_cache

from avm.base.folding import fold, words
from avm.places import postal
from avm.places.census import Municipality
from avm.places.names import SHORT_FORMS
from avm.places.street_names import Street

_LETTER_THEN_DIGIT = re.compile(r"(?<=[^\W\d])(?=\d)")
_LEADING_ZEROS = re.compile(r"\b0+(?=\d)")
_SHORT_FORMS = SHORT_FORMS | {"brig": "brigadeiro", "q": "quadra"}
_TOKEN = re.compile(r"[a-z]+|\d")
_NUMBER_WORDS = ("um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze").split()
_LAST_DIGITS = {word: str(number % 10) for number, word in enumerate(_NUMBER_WORDS, 1)}


@lru_cache(maxsize=1 << 16)
def posted_street(name: str, city: Municipality) -> str | None:
    """None unless the whole of `name` is one street of the city. Its titles may be left out."""
    wanted = _street(name)
    found = _streets_on(city, _shelf_of(name)).get((wanted.way, wanted.key), {})
    if wanted.titles in found:
        return found[wanted.titles]
    return next(iter(found.values())) if len(found) == 1 else None


def _street(name: str) -> Street:
    """The post writes "Rua C32" for "Rua C-032"."""
    tokens = words(_LEADING_ZEROS.sub("", _LETTER_THEN_DIGIT.sub(" ", name.replace("'", "")))).split()
    if tokens[1:] == ["i"]:  # "Rua I" may follow "Rua H", so it is not "Rua Um"
        return Street.named(" ".join(tokens))
    return Street.named(" ".join(_SHORT_FORMS.get(token, token) for token in tokens))


@lru_cache(maxsize=8192)
def _streets_on(city: Municipality, shelf: str) -> dict[tuple[str, str], dict[str, str]]:
    """By way and key, and then by titles."""
    streets: dict[tuple[str, str], dict[str, str]] = {}
    for name in _shelves(city).get(shelf, ()):
        street = _street(name)
        streets.setdefault((street.way, street.key), {}).setdefault(street.titles, name)
    return streets


@lru_cache(maxsize=64)
def _shelves(city: Municipality) -> dict[str, list[str]]:
    """Making a key for every street of São Paulo would take a second, so they are first sorted roughly."""
    by_last_word: dict[str, list[str]] = {}
    for name in postal.streets_in(city):
        by_last_word.setdefault(name.rpartition(" ")[2], []).append(name)
    shelves: dict[str, list[str]] = {}
    for word, names in by_last_word.items():
        shelves.setdefault(_shelf_of(word), []).extend(names)
    return shelves


def _shelf_of(name: str) -> str:
    """The start of its last word, or its last digit."""
    last = ["", *_TOKEN.findall(fold(name))][-1]
    last = _SHORT_FORMS.get(last, last)
    return _LAST_DIGITS.get(last, last[:3])
