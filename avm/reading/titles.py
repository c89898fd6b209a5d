"""Whether a text says that the home is sold with no registered title."""

import re

from avm.home.vocabulary import whole

# Alone, "posse" is also the day of the keys, a town and a neighbourhood.
_NO_TITLE = whole(
    r"(?:escritura|documento|documentacao|doc|contrato|termo|direitos?|cessao|imovel|casa|terreno|area|e)"
    r"(?: publica)?(?: de|:) posse(?! imediata)|(?:so|somente|apenas|(?:imovel|casa|terreno) e) posse|"
    r"posse mansa|possessori[oa]s?|posse\W{1,3}(?:e )?nao (?:aceita )?financia\w*|nao financia\W{1,3}posse|"
    r"(?:so|somente|apenas)(?: tem| com)? (?:contrato|recibo)(?: particular)? de compra e venda|"
    r"(?:contrato|compra|venda) de gaveta|cessao d[eo]s? direitos?|"
    r"(?:sem|nao (?:tem|possui)) (?:escritura|matricula(?! d[ea] (?:academia|escola))|"
    r"rgi|registro de imoveis)|nao (?:e )?escriturad[oa]|"
    r"no (?:clear )?title|without (?:a )?(?:title|deed)"
)
_NOT_THE_HOMES = re.compile(r"\b(?:nao(?: e)?|nem|nada de|sem|vagas?|garagem|box|terraco) $")


def lacks_title(folded: str) -> bool:
    starts = (match.start() for match in _NO_TITLE.finditer(folded))
    return any(not _NOT_THE_HOMES.search(folded, max(start - 12, 0), start) for start in starts)
