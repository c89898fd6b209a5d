"""Where a cell's place ends, and a remark on a flat, an owner or a phone begins.

This only helps to read places and to make their keys. What may be kept or shown is for `privacy` to say.
"""

import re

from avm.base import limits
from avm.base.folding import fold, words
from avm.places.names import WAYS, looks_like_street

_PHONE_OR_MAIL = re.compile(r"\+?\(?\b\d\d\)?[ .-]?9?[ .]?\d{4}[ .-]?\d{4}|\b9?\d{4}[ .-]?\d{4}\b|\S*@")
# Words that bring in a person or a flat.
_PERSON = (
    r"sra?|srta|senhora?|dona|prop|propr|proprietari[oa]s?|dono|falar|tratar|contato|chaves? (?:com|na|no)|"
    r"(?:casa|imovel|apto|apartamento|loja) d[oa]|vizinh[oa]|"
    r"(?:perto|proximo|ao lado|em frente) (?:d[oae]|ao?)|"
    r"tel|telefone|fone|celular|whats(?:app)?|zap|cpf|inquilin[oa]|zelador|corretora?|cliente|senha|owner|mrs?"
)
_UNIT = (
    r"(?:ap|apt|apto|apart|apartamento|unidade|unid|un|sala|cobertura|cob|flat|unit)(?=\.? ?(?:n[oº.]* ?)?\d)"
)
_REMARK = re.compile(rf"\b(?:(?:{_PERSON})\b|{_UNIT}|[ac]/c?\s)|#")
# After these, "Senhora" and "Dona" belong to a street's or a neighbourhood's name.
_BEFORE_A_TITLE = {
    *WAYS,
    *"nossa n nsa vila vl jardim jd parque bairro residencial conjunto habitacional loteamento".split(),
    *"chacara condominio setor nucleo".split(),
}
_PART_START = re.compile(r"^|[,;|:]\s*|\s-\s")
_STREET_AND_NUMBER = re.compile(
    r"(.+?)(?:\s*[,;]|\s-\s)\s*(?:n(?:umero|[oº.]{0,2}) ?)?(\d{1,2}\.\d{3}|\d{1,5}[a-z]?)\b(?!º)"
)


def without_contacts(line: str) -> str:
    """Each phone or mail address gives way to a separator."""
    return _PHONE_OR_MAIL.sub(", #", line)


def remark_from(text: str) -> int:
    """Where a flat's number, a person or a contact starts in a line; its length if there is none."""
    plain = fold(text)
    contact = _PHONE_OR_MAIL.search(plain)
    end = contact.start() if contact else len(plain)
    for match in _REMARK.finditer(plain, 0, end):
        before = words(plain[: match.start()]).rpartition(" ")[2]
        if before not in _BEFORE_A_TITLE:
            return match.start()
    return end


def up_to_building(address: str) -> str | None:
    """The street and number; or, where a building has no number, what comes before any remark."""
    address = address[: limits.NAME_CHARS]
    starts = (match.end() for match in _PART_START.finditer(fold(address)))
    street_from = next((at for at in starts if looks_like_street(address[at:])), None)
    address = address[street_from:]
    address = address[: remark_from(address)]
    found = _STREET_AND_NUMBER.match(fold(address))
    if found and street_from is not None and "," not in found[1]:
        return f"{address[: found.end(1)]}, {address[found.start(2) : found.end(2)]}"
    return address.strip(" ,;-–(/") or None
