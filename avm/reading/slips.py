"""Misspelt words of the home's own, such as "3 qaurtos" and "apartamneto"."""

from avm.places.typos import typo_of
from avm.reading import lexicon
from avm.reading.terms import Term

# Only long words: a short one is a slip away from too many others.
_COUNTED = ("quartos", "dormitorios", "banheiros", "suites", "metros", "bedrooms", "bathrooms")
_OTHERS = ("apartamento", "apartment", "condominio", "privativa", "aluguel")
# Real words that are a slip away from those.
_NO_SLIPS = ("quantos", "quartas", "quadros", "condominios")


def _is_metres_in_the_singular(term: Term) -> bool:
    """ "Setenta metro", and not the station."""
    return term.written == "metro" and term.before.tag == "number" and not term.before.meaning


def mended(terms: list[Term]) -> list[Term]:
    for term in terms:
        if _is_metres_in_the_singular(term):
            term.tag, term.meaning = "unit", "m"
        if term.tag != "word" or term.plain in _NO_SLIPS:
            continue
        words = _COUNTED + _OTHERS if term.before.tag == "number" else _OTHERS
        near = [word for word in words if word[0] == term.plain[0] and abs(len(word) - len(term.plain)) < 2]
        if near and (meant := typo_of(term.plain, near)):
            term.plain = meant
            term.tag, term.meaning = lexicon.phrases()[meant]
    return terms
