"""How places' names and addresses are written today. New models take their keys from these tables."""

import re
from functools import lru_cache

from avm.base.folding import words
from avm.places.spelling import Spelling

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
# These start a street too. They have no short forms, so the keys need not know them.
RARE_WAYS = ("beco", "ladeira", "escadaria", "acesso", "viaduto")
_STREET_START = re.compile(rf"(?:(?:{'|'.join((*WAYS, *RARE_WAYS))}) |{SECTOR})")
SPELLING = Spelling(
    short_forms=SHORT_FORMS,
    fillers=tuple(sorted(FILLERS)),
    ways=WAYS,
    numbered_ways=("quadra",),
    within_street=tuple("bloco conjunto lote casa n numero edificio ed torre ate lado".split()),
    units=("apto", "apt", "apartamento", "unidade"),
)
name_key = lru_cache(maxsize=8192)(SPELLING.name_key)
address_keys = SPELLING.address_keys


def looks_like_street(text: str) -> bool:
    return bool(_STREET_START.match(words(text)))


def is_sector(address: str) -> bool:
    return bool(re.match(SECTOR, words(address))) and not is_numbered_way(address)


def is_numbered_way(address: str) -> bool:
    """ "Rua 24" or "Quadra 204", which any city may have."""
    return address_keys(address).sector in WAYS


def written(name: str) -> str:
    """A name as people write it, when a portal gave it in capitals or in title case."""
    small = {"De", "Da", "Do", "Das", "Dos", "E"}
    name = " ".join(name.split())
    parts = (name.title() if name.isupper() or name.islower() else name).split()
    roman = {"Ii", "Iii", "Iv"}
    return " ".join(
        p.lower() if i and p in small else p.upper() if p in roman else p for i, p in enumerate(parts)
    )
