"""How people and portals name types, amenities and operations. Patterns match `folding.words`."""

import re
from functools import lru_cache
from typing import Literal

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

AMENITY_WORDS = {
    "barbecue": r"churrasqueiras?|churras|barbecue(?: grill)?|bbq|grill",
    "pool": r"piscinas?|(?:swimming )?pool",
    "playground": r"playground|parquinho|parque infantil",
    "sauna": r"saunas?",
    "gym": r"academia|gym|fitness|(?:sala de )?ginastica",
    "doorman": r"(?:portaria|porteiro|concierge)(?: 24(?: ?h(?:oras|rs?|s)?| 7)?)?|"
    r"(?:24 ?h(?:ours?)? )?doorman",
    "security": r"(?:sistema de )?seguranca(?: 24 ?h(?:oras)?)?|security(?: system)?|"
    r"circuito de tv|cftv|cctv|^tv$",
    "party_room": r"(?:salao de )?festas?|party (?:room|hall)",
    "game_room": r"(?:sala[o]? de )?jogos|games? room",
    "elevator": r"elevador(?:es)?|elevators?|lift",
    "furnished": r"mobiliad[oa]|furnished",
    "gated": r"condominio fechado|gated(?: community)?",
    "balcony": r"varandas?(?: gourmet)?|sacadas?|balcony",
    "pets": r"animais permitidos|permitido animais|aceita (?:pets?|animais)|pets(?: allowed)?",
    "electric_gate": r"portao eletronico|electr(?:on)?ic gate",
    "sports_court": r"quadra (?:poliesportiva|de esportes?|esportiva)|sports court",
    "playroom": r"brinquedoteca|playroom",
}

OPERATION_WORDS: dict[Operation, str] = {
    "sale": r"vendas?|vende|vendo|vender|comprar?|sale|sell|buy",
    "rent": r"aluguel|alugar|aluga|alugo|locacao|temporada|rent|rental|lease",
}


def whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


TYPES = {name: whole(pattern) for name, pattern in TYPE_WORDS.items()}
AMENITIES = {name: whole(pattern) for name, pattern in AMENITY_WORDS.items()}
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
