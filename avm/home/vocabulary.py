"""How people and portals name types, amenities and operations. Patterns match `folding.words`."""

import re
from functools import lru_cache
from typing import Literal

from avm.base import amenities
from avm.base.folding import words

Operation = Literal["sale", "rent"]

# The first pattern that matches decides, so the specific come before the general.
TYPE_WORDS = {
    "commercial": r"comercia(?:l|is)|commercial|"
    r"^(?:(?:venda|aluguel)(?: de)? )?(?:salas?|salao|predio|garagem|hotel|conjunto|edificacao|instituicao|"
    r"industria|hospital|templo|clinica|building|business)|"
    r"lojas?|galpao|galpoes|armazem|escritorio|consultorio|office|shop|warehouse",
    "penthouse": r"coberturas?|penthouses?",
    "studio": r"kitnets?|kitinetes?|quitinetes?|kitchenettes?|kitnetes?|kit|studios?|"
    r"estudios?|lofts?|conjugado",
    "apartment": r"apartamentos?|aptos?|apt|aps?|ape|apart|apartments?|flats?",
    "condo_house": r"(?:casas?|sobrados?) (?:de |em )?(?:condominio|cond)(?: fechado)?(?! ?(?:r |de )?\d)|"
    r"condo house|condominium|^condominio$",
    "house": r"casas?|sobrados?|houses?|townhouses?|^home$|^residential home$|residence",
    "land": r"terrenos?|lotes?|loteamento|land|lot|plot|fazendas?|sitios?|chacaras?|rural|farm",
}

OPERATION_WORDS: dict[Operation, str] = {
    "sale": r"vendas?|vende|vendo|vender|comprar?|sale|sell|buy",
    "rent": r"aluguel|alugar|aluga|alugo|locacao|temporada|rent|rental|lease",
}


def whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


TYPES = {name: whole(pattern) for name, pattern in TYPE_WORDS.items()}
AMENITIES = {name: whole(amenity.pattern) for name, amenity in amenities.AMENITIES.items()}
OPERATIONS = {name: whole(pattern) for name, pattern in OPERATION_WORDS.items()}
NEGATION = re.compile(r"\b(?:sem|nao(?: tem| possui| e)?|without(?: an?)?|not?|nem) $")


def type_of(text: str) -> str | None:
    plain = words(text)
    return next((name for name, pattern in TYPES.items() if pattern.search(plain)), None)


def operation_of(text: str) -> Operation | None:
    plain = words(text)
    return next((name for name, pattern in OPERATIONS.items() if pattern.search(plain)), None)


def amenities_in(text: str) -> tuple[str, ...]:
    """The known amenities in a list separated by |, comma or semicolon."""
    found = {name for item in re.split(r"[|,;]", text) for name in _amenities_of(item[:300])}
    return tuple(name for name in AMENITIES if name in found)


@lru_cache(maxsize=4096)
def _amenities_of(item: str) -> tuple[str, ...]:
    plain = words(item)
    matches = {name: pattern.search(plain) for name, pattern in AMENITIES.items()}
    return tuple(name for name, m in matches.items() if m and not NEGATION.search(plain[: m.start()]))
