"""One key for the many spellings of a neighbourhood or a street."""

import re
from functools import lru_cache
from typing import NamedTuple

from avm.language.folding import fold, words

SHORT_FORMS = {
    "jd": "jardim", "jdm": "jardim", "vl": "vila", "pq": "parque", "pque": "parque", "res": "residencial",
    "sta": "santa", "sto": "santo", "st": "setor", "cond": "condominio", "conj": "conjunto", "cj": "conjunto",
    "dr": "doutor", "prof": "professor", "cel": "coronel", "gal": "general", "eng": "engenheiro",
    "pres": "presidente", "sra": "senhora", "qd": "quadra", "bl": "bloco", "lt": "lote",
    "ii": "2", "iii": "3", "iv": "4", "i": "1",
}  # fmt: skip
FILLERS = {"de", "da", "do", "das", "dos", "setor", "bairro"}
WAYS = {
    "r": "rua", "rua": "rua", "av": "avenida", "ave": "avenida", "avenida": "avenida", "al": "alameda",
    "alameda": "alameda", "tv": "travessa", "trav": "travessa", "travessa": "travessa", "rod": "rodovia",
    "rodovia": "rodovia", "est": "estrada", "estr": "estrada", "estrada": "estrada", "pc": "praca",
    "praca": "praca", "servidao": "servidao", "largo": "largo", "viela": "viela", "quadra": "quadra",
    "qd": "quadra",
}  # fmt: skip
# Brasília's addresses start with a sector's initials and a block: SQN 308, CCSW 3, QNL 12, SHIS QI 5.
SECTOR = (
    r"(?:s[qhc][a-z]{1,3}|s[gme][a-z]{1,2}|q[a-z]{1,3}|c[nslrc][a-z]{1,2}|aos|ca|eq[a-z]{1,2}|sres|ade)"
    r"(?: (?:q[il]|ca|quadra|lote|trecho))? ?\d{1,4}(?:/\d{1,4})?"
)
_STREET_START = re.compile(rf"(?:(?:{'|'.join(WAYS)}) |{SECTOR})")
_WITHIN_STREET = re.compile(r" (?:bloco|conjunto|lote|casa|n|numero|edificio|ed|torre|ate|lado) ")
_STREET_NUMBER = re.compile(r" ?(?:n[oº.]{0,2} ?)?\d{1,5} ?(?:$|,|- )")
_UNIT = re.compile(r"\b(?:apto?|apartamento|unidade) \d+\w?")


class Address(NamedTuple):
    """Keys from wide to narrow. `building` is the street's key when nothing narrower is given."""

    sector: str
    street: str
    building: str


def _tokens(text: str) -> list[str]:
    plain = re.sub(r"(?<=[a-z])(?=\d)", " ", words(text))
    return [SHORT_FORMS.get(token, token.lstrip("0") or "0") for token in plain.split()]


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    return " ".join(token for token in _tokens(name) if token not in FILLERS)


def looks_like_street(text: str) -> bool:
    return bool(_STREET_START.match(words(text)))


def address_keys(address: str) -> Address:
    head, _, tail = fold(address).partition(",")
    tokens = [token for token in _tokens(head) if token not in FILLERS]
    if not tokens:
        return Address("", "", "")
    tokens[0] = WAYS.get(tokens[0], tokens[0])
    plain = " ".join(tokens)
    street = _WITHIN_STREET.split(plain)[0]
    # "Rua Augusta 1200" ends in a street number; "Rua 24", "Rua T 30" and "Rua Projetada 3, 120" do not.
    if tokens[0] in WAYS and tokens[0] != "quadra" and not _STREET_NUMBER.match(tail):
        street = re.sub(r"(?<=. [a-z]{3})([a-z ]*) \d+$", r"\1", street)
    building = _UNIT.sub("", f"{plain} {name_key(tail)}")
    return Address(re.sub(r" \d.*", "", street), street, " ".join(building.split()))


def written(name: str) -> str:
    """A name as people write it, when a portal gave it in capitals or in title case."""
    small = {"De", "Da", "Do", "Das", "Dos", "E"}
    name = " ".join(name.split())
    parts = (name.title() if name.isupper() or name.islower() else name).split()
    roman = {"Ii", "Iii", "Iv"}
    return " ".join(
        p.lower() if i and p in small else p.upper() if p in roman else p for i, p in enumerate(parts)
    )
