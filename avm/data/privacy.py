"""What may be kept of a listing's address and link. An agency's export also holds owners and their phones.

These run when a model is trained, and again whenever one is shown, since older models kept everything.
"""

import re
from urllib.parse import parse_qsl, urlsplit

from avm.base import limits
from avm.base.folding import fold, words
from avm.places.names import WAYS, looks_like_street

_SEPARATOR = re.compile(r"[,;|()\[\]\n:]|\s[-.]\s|\s/|/\s")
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
_PRIVATE = re.compile(rf"\b(?:(?:{_PERSON})\b|{_UNIT}|[ac]/c?\s)|#")
# After these, "Senhora" and "Dona" belong to a street's or a neighbourhood's name.
_BEFORE_A_TITLE = {
    *WAYS,
    *"nossa n nsa vila vl jardim jd parque bairro residencial conjunto habitacional loteamento".split(),
    *"chacara condominio setor nucleo".split(),
}
_OTHER_WAYS = re.compile(r"(?:via|ladeira|beco|viaduto|passagem|praia|caminho|acesso|setor|area especial) ")
_BUILDING_NUMBER = re.compile(r"\s*(?:n(?:umero|[oº.]{0,2}) ?)?(\d{1,2}\.\d{3}|\d{1,5}[a-z]?)\b(?!º)")
_CODE = r"(?:[a-z]{1,2}|[a-z]?-?\d{1,4}[a-z]?)\b"
# What may follow the first number in a street's name: "25 de Março", "37 Sul", "308 Bloco A", "5 Casa 12".
_REST_OF_NAME = re.compile(
    r"(?:[\s.-]+(?:de (?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)[a-z]*(?: \d{1,5}\b)?|"
    r"(?:norte|sul|leste|oeste|[a-z])\b(?![./])|"
    rf"(?:bloco|bl|conjunto|conj|cj|lote|lt|quadra|qd|chacara|rua|q[il]|trecho)[. ]*{_CODE}))*"
)
_NUMBERED_NAMES = {
    "projetada",
    "nova",
    "radial",
    "local",
    "interna",
    "coletora",
    "marginal",
    "especial",
    *WAYS,
}
# In a name written with capitals, a word in lower case that is no particle starts a remark.
_REMARK = re.compile(r"(?<=[a-zà-ÿ]) (?!d[aeo]s? |e |d')[a-zà-ÿ]\w+ .*[A-Z]")
_BLOCK = re.compile(rf"\s*(?:bloco|bl|conjunto|conj|lote|lt|quadra|qd)[. ]+{_CODE}")

_PRIVATE_HOST = re.compile(
    r"(?:^|\.)(?:local|localhost|localdomain|internal|intranet|lan|corp|home|arpa|test|invalid)$|"
    r"(?:^|[.-])(?:\w*crm\w*|erp|admin|intranet|intern[oa]|internal|painel|sistema|backoffice|vpn)[.-]|"
    r"(?:^|\.)(?:wa\.me|t\.me|whatsapp\.com|(?:drive|docs)\.google\.com|dropbox\.com|sharepoint\.com|1drv\.ms)$"
)
_PRIVATE_PATH = re.compile(
    r"(?i:/(?:crm|admin|intranet|interno|painel|login|auth|token|share|proprietarios?|clientes?)(?:/|$))|"
    r"(?i:token|sessionid|senha|password)|[@=]|[0-9a-f]{32}|(?=\w*[A-Z])(?=\w*[a-z])\b[A-Za-z0-9]{20}"
)
_SECRET = re.compile(r"(?i)token|key|chave|secret|senha|pass|pwd|auth|sig|sess|hash|jwt|access|code|^[tk]$")


def without_contacts(line: str) -> str:
    """Each phone or mail address gives way to a separator."""
    return _PHONE_OR_MAIL.sub(", #", line)


def private_from(text: str) -> int:
    """Where a flat's number, a person or a contact starts in a line; its length if there is none."""
    plain = fold(text)
    contact = _PHONE_OR_MAIL.search(plain)
    end = contact.start() if contact else len(plain)
    for match in _PRIVATE.finditer(plain, 0, end):
        before = words(plain[: match.start()]).rpartition(" ")[2]
        if before not in _BEFORE_A_TITLE:
            return match.start()
    return end


def up_to_building(address: str) -> str | None:
    """The street and number; or, where a building has no number, what comes before anything private."""
    if (public := public_address(address)) and re.search(r", \d", public):
        return public
    address = address[: limits.NAME_CHARS]
    return address[: private_from(address)].strip(" ,;-–(/") or None


def public_address(address: str | None) -> str | None:
    """ "Rua Quatá, 76" of "Rua Quatá, 76 apto 11 - Sr. Lima". None where no street can be told."""
    address = (address or "")[: limits.NAME_CHARS]
    parts = _parts(without_contacts(address))
    at = next((i for i, part in enumerate(parts) if _is_street(part)), None)
    if at is None:
        return None
    part, following = parts[at], [*parts, ""][at + 1]
    street = _street_in(part[: private_from(part)])
    if street != part:  # something else came before the next separator, so what follows is not the building
        return street or None
    if block := _BLOCK.match(fold(following)):
        return f"{street}, {following[: block.end()]}"
    number = _BUILDING_NUMBER.match(fold(following[: private_from(following)]))
    if number and not _ends_in_building_number(street):
        return f"{street}, {following[number.start(1) : number.end(1)]}"
    return street


def _parts(address: str) -> list[str]:
    cuts = list(_SEPARATOR.finditer(fold(address)))
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(address)]
    parts = (" ".join(address[start:end].split()) for start, end in zip(starts, ends, strict=True))
    return [part for part in parts if part]


def _is_street(part: str) -> bool:
    return looks_like_street(part) or bool(_OTHER_WAYS.match(fold(part)))


def _street_in(part: str) -> str:
    """A name ends at its first number, or at what is known to follow one."""
    plain = fold(part)
    number = re.search(r"\d+(?:\.\d{3})?[a-zº]?\b", plain)
    if not number:
        remark = _REMARK.search(part, _second_capital(part))
        return part[: remark.start() if remark else None].partition("/")[0].strip(" -–")
    is_first_word = len(plain[: number.start()].split()) == 1 and plain.startswith(tuple(WAYS))
    if is_first_word and number[0].endswith("º"):  # "Avenida 1º de Maio", "Rua 2ª Radial"
        name = re.compile(r"(?: de)? [a-z]+(?: \d{1,5}\b)?").match(plain, number.end())
        return part[: (name or number).end()]
    rest = _REST_OF_NAME.match(plain, number.end())
    return part[: (rest or number).end()]


def _second_capital(part: str) -> int:
    """Where a street's own name starts, after "Rua"; its length if it is written with no capitals."""
    match = re.search(r" [A-ZÀ-Þ]", part)
    return match.start() if match else len(part)


def _ends_in_building_number(street: str) -> bool:
    """In "Rua Augusta 120, 52" the second number is a flat's. In "Rua Projetada 3, 120" it is not."""
    match = re.search(r" ([a-z]{3,}) (?:n[oº.]* ?)?[1-9]\d+$", fold(street))
    return bool(match and match[1] not in _NUMBERED_NAMES)


def public_link(url: str | None) -> str | None:
    """A link that anyone may open, less its query. None for one that needs or carries a secret."""
    try:
        link = urlsplit((url or "").strip())
        host, port = link.hostname or "", link.port
    except ValueError:
        return None
    if link.scheme not in ("http", "https") or "@" in link.netloc or port not in (None, 80, 443):
        return None
    is_named = re.fullmatch(r"(?:[\w-]+\.)+[a-z]{2,}", host)  # an address in digits is no public site
    if not is_named or _PRIVATE_HOST.search(host) or _PRIVATE_PATH.search(link.path[:1000]):
        return None
    if any(_SECRET.search(name) for name, _ in parse_qsl(f"{link.query}&{link.fragment}")):
        return None
    if link.query and not re.search(r"\d", link.path):  # only the query told which listing it is
        return None
    return None if re.search(r"\s", link.path) else f"{link.scheme}://{link.netloc}{link.path}"


def public_source(text: str) -> str | None:
    """A portal's or an agency's name, or a link's site. None for a contact."""
    if "://" in text:
        return urlsplit(link).hostname if (link := public_link(text.partition("?")[0])) else None
    return text if private_from(text) == len(text) or fold(text).startswith("zap") else None
