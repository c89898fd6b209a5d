"""A street's name as a tax register, the post and a user each write it: "R Gen Lima E Silva, 24".

The shipped registers are keyed by `Street.key`, so build them again after a change here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from avm.base.folding import fold, words


def _by_form(table: str) -> dict[str, str]:
    """From groups of "full short short", separated by commas."""
    return {form: group.split()[0] for group in table.split(",") for form in group.split()}


_WAYS = _by_form(
    "rua r, avenida av ave avda, alameda al, travessa tv trav trv, estrada est estr, praca pc pca prc, "
    "beco, acesso ac, largo lg, rodovia rod, cais"
)
# People leave these out: "Rua General Lima e Silva" is "a Lima e Silva".
_TITLES = _by_form(
    "doutor dr doutora dra, professor prof professora profa, engenheiro eng engenheira, general gen gal, "
    "coronel cel, tenente ten, capitao cap, major maj, marechal mal, almirante alm, sargento sgt, "
    "desembargador des desemb, senador sen, deputado dep, governador gov, prefeito pref, presidente pres, "
    "vereador ver, conselheiro cons, comendador com comda, ministro min, embaixador emb, padre pe, "
    "monsenhor mons, reverendo rev, arquiteto arq, maestro maest, economista econ, jornalista jorn"
)
_SHORT_FORMS = _by_form("santa sta, santo sto, senhora sra, nossa nsa, visconde visc, barao br")
_FILLERS = {"de", "da", "do", "das", "dos", "e"}
_UNITS = (
    "um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze dezesseis dezessete "
    "dezoito dezenove vinte"
)
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {
    "primeiro": 1,
    "catorze": 14,
    "trinta": 30,
}
# Old and new spellings of one name: Luiz and Luís, Mello and Melo, Arthur and Artur.
_SAME_LETTERS = str.maketrans("zyw", "siv", "h")
_FLAT = r"\b(?:ap|apt|apto|apartamento|unidade|bloco|bl|torre|casa|lote|andar)\b\.? ?(?:\d+\w?|[a-z]\b)"
_NUMBER = r"(?:(?:numero|n[oº.]{0,2}) ?)?(\d{1,2}\.\d{3}|\d{1,5})(?![\dº]|-\d{3}\b)"


class Street(NamedTuple):
    way: str  # "" where it was not written
    titles: str
    key: str  # the rest of the name

    @classmethod
    def named(cls, name: str) -> "Street":
        tokens = words(re.sub(r"\(.*", "", name).replace("'", "").replace("’", "")).split()
        way = _WAYS.get(tokens[0], "") if len(tokens) > 1 else ""
        tokens = [token for token in tokens[bool(way) :] if token not in _FILLERS]
        titles = []
        while len(tokens) > 1 and tokens[0] in _TITLES:
            titles.append(_TITLES[tokens.pop(0)])
        return cls(way, " ".join(titles), " ".join(map(_plain, _with_digits(tokens))))


def street_and_number(address: str) -> tuple[Street, int | None]:
    """A flat's number is never taken for the building's, nor is the 24 of "Rua 24"."""
    text = re.sub(_FLAT + ".*", "", fold(" ".join(address.split()))).strip(" ,-")
    name, tail = re.split(r"$|,| - ", text, maxsplit=1)
    if number := re.match(r"[ ,-]*" + _NUMBER, tail):
        return Street.named(name), int(number[1].replace(".", ""))
    if number := re.search(rf" {_NUMBER}(?:/\d+)?$", name):
        street = Street.named(name[: number.start()])
        if street.key and street.key not in map(_plain, _WAYS):
            return street, int(number[1].replace(".", ""))
    return Street.named(name), None


def _with_digits(tokens: Sequence[str]) -> list[str]:
    """ "vinte quatro outubro" is "24 outubro"."""
    written: list[str] = []
    for token in tokens:
        number = _NUMBERS.get(token)
        if number and number < 10 and written[-1:] in (["20"], ["30"]):
            number += int(written.pop())
        written.append(str(number) if number else token.removesuffix("º"))
    return written


def _plain(token: str) -> str:
    token = _SHORT_FORMS.get(token, token).replace("ph", "f")
    # "ch", "lh" and "nh" are sounds of their own, so they keep their h.
    token = re.sub(r"(?<=[cln])h", "H", token).translate(_SAME_LETTERS).lower() or token
    return re.sub(r"([a-z])\1", r"\1", token)
