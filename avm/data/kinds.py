"""What a cell says of a row's kind: its type of home, and whether it is for sale or for rent."""

import re
from functools import lru_cache
from itertools import takewhile
from urllib.parse import unquote

from avm.base.folding import words
from avm.data.heading_words import read_heading
from avm.data.place_cells import cities_with
from avm.home.vocabulary import TYPES, operation_of, type_of

NOT_HOMES = ("land", "commercial")
# What tables write, and nobody types in a question.
_TABLE_TYPES = {
    "apartment": re.compile(r"area privativa|garden|duplex|triplex"),
    "house": re.compile(r"single family|unifamiliar|cs$|residencia$"),
    "commercial": re.compile(
        r"andar corrido|laje|ponto|box|vaga|deposito|pavilhao|barracao|pousada|industrial|"
        r"nao residencial|store"
    ),
    "land": re.compile(r"areas?$|gleba|haras|rancho"),
}
# Cells of a column of types that name none, and rule none out.
_NO_TYPE = re.compile(
    r"(?:imovel )?(?:residencial|residential|habitacional|urbano)|padrao|usado|novo|used|new|lancamento|unit|"
    r"nao identificado|\d\d? ?(?:quartos?|dorm\w*|qto?s?|[qds]|suites?)(?: .*)?|(?:com|sem|c|s|\d) vagas?|"
    r"(?:tipo|planta|final|finais|coluna)(?: (?:[a-z]|[a-z]?\d\d?[a-z]?))*"
)
_QUALIFIERS = {"de", "em", "fechado", "padrao", "residencial", "residential", "terrea", "geminada", "condo"}
_TITLE_ENDS = {
    "com",
    "a",
    "para",
    "no",
    "na",
    "with",
    "for",
    "in",
    "e",
    "proximo",
    "perto",
    "venda",
    "aluguel",
}
# A title names its type within its first words: "Vendo lindo apartamento…".
_TITLE_START = 4
_ALSO_PLACES = ("casa", "chacara", "sitio", "fazenda", "loteamento", "conjunto")
# After one of these come the things that a home has or is near: "com vaga", "perto de lojas".
_ASIDES = {"com", "c", "sem", "s", "with", "without", "proximo", "prox", "perto", "near", "frente", "vista"}
# A home has these, or is in them. Alone, they do not say that a row is no home.
_PARKING = re.compile(r"vagas?|box|garagem")
_PARTS = re.compile(r"salas?|salao|escritorio|office|deposito|predio|building|conjunto|laje|ponto|areas?")
# What follows such a word when it is the thing on offer: "Sala 1204", "Vaga de garagem à venda".
_OFFERED = re.compile(
    r"\w+(?: de garagem)? (?:(?:a |para |p )?(?:venda|vender|alugar|aluguel|locacao)|for (?:sale|rent)|"
    r"comercia(?:l|is)|corporativa|empresarial|inteiro|avulsa|autonoma)\b|"
    r"(?:salas?|escritorio|office) (?:(?:n |no )?\d{3}|(?:no|na|em|in) )|"
    r"(?:salas?|salao|escritorio|office|deposito|predio|conjunto|laje|ponto)(?: de| com)? [\d ]+m2?\b"
)
_DEAL = re.compile(r"(?:venda|vendo|vende se|aluguel|alugo|aluga se)(?: \w+)?")
_BUSINESS = re.compile(
    r"(?:salas?|salao|conjunto|conj|cj|ponto|predio|imovel|espaco|andar|laje) "
    r"(?:comercia(?:l|is)|corporativ[oa]|empresarial)|"
    r"loja|sobreloja|galpao|barracao|consultorio|andar corrido"
)
_DWELLING = re.compile(
    r"(?<![a-z])(?:quartos?|qtos?|qts?|dorm\w*|suites?|bedrooms?|residencia|moradia|"
    r"apartamento|apto|kitnet|studio|casa|sobrado)\b"
)
_HOME_ROOM = re.compile(
    r"\b(?:estar|jantar|ambientes|cozinha|tv|lazer|festas|servico|portaria|predio novo)\b"
)
_SPACES = re.compile(r"\b(?:com|sem|c|s|\d\d?|uma|duas) (?:vagas?|garagem|box)\b")
# How deeds open. A house is a plot or a "prédio" first, and a numbered space names the flat that it serves.
_DEED_OPENINGS = {
    "house": re.compile(
        r"(?:um |o )?(?:terreno|lote)\b.* (?:com|(?:foi|esta|se acha) (?:edificad|construid)[ao]) "
        r"(?:uma? )?(?:casa|sobrado)\b|"
        r"(?:um |o )?predio residencial\b(?!.*\b(?:ap\w*tos?|andares|unidades|kit\w+)\b).* respectivo terreno"
    ),
    "commercial": re.compile(
        r"(?:uma? |[ao] )?(?:vaga|box|garagem)(?: \w+){0,3} (?:n ?[ºo]?|numero) ?\d"
        r"(?!.* e (?:o |um )?ap\w*to\b)(?=.*\d ?m2\b).* (?:do|ao|da|a) (?:apartamento|apto|unidade)\b"
    ),
}
# Scrapers join a title and its text with no space: "Ed. AuroraSala com copa".
_CLAUSE_END = re.compile(r"[,;:|(–—]|\s-|-\s|\.\s|(?<=[a-zà-ÿ]{2})(?=[A-Z][a-z])")
_AD_WORD = re.compile(r"venda|alug|locacao|quarto|dorm|\dm2|\d{6}")
_LETTERS = {"v": "sale", "vd": "sale", "l": "rent", "a": "rent", "loc": "rent"}


@lru_cache(maxsize=4096)
def type_in_cell(text: str) -> str | None:
    """A type's name; None for a cell that says nothing; or the cell itself when it is not understood."""
    plain = words(text[:200])
    if known := type_of(plain.partition(" com ")[0]) or type_in_title(plain):
        return known
    return None if _NO_TYPE.fullmatch(plain) else text


def is_type(text: str) -> bool:
    return len(text) < 50 and type_in_cell(text) in TYPES


def is_only_type(text: str) -> bool:
    """Nothing else is in the cell: "Casa de condomínio", and not "Casa Verde"."""
    return is_type(text) and all(_type_of_start(word) or word in _QUALIFIERS for word in words(text).split())


def says_no_type(text: str) -> bool:
    return type_in_cell(text) is None


def type_in_title(text: str) -> str | None:
    """The first type that it names, so "Apartamento com escritório" is a flat."""
    tokens = words(text[:120]).split()
    for at, token in enumerate(tokens[:_TITLE_START]):
        if token in _ASIDES:
            break
        if _type_of_start(token) or _table_type(" ".join(tokens[at : at + 2])):
            qualifiers = takewhile(_may_qualify, tokens[at + 1 : at + 3])  # "casa de condomínio"
            return _type_of_start(" ".join([token, *qualifiers])) or _type_of_start(token)
        if token.isdigit():
            break
    return None


def _may_qualify(token: str) -> bool:
    return token not in _TITLE_ENDS and not token.isdigit()


@lru_cache(maxsize=4096)
def _type_of_start(plain: str) -> str | None:
    return type_of(plain) or _table_type(plain)


@lru_cache(maxsize=4096)
def _table_type(plain: str) -> str | None:
    return next((name for name, pattern in _TABLE_TYPES.items() if pattern.match(plain)), None)


def type_in_ad(text: str) -> str | None:
    """A scraper's label for all its rows, such as "House_AD", is no ad's title. Nor is "Casa Verde"."""
    tokens = words(text[:120]).split()
    if _opens_with_a_place(tokens):
        return None
    if kind := _type_in_deed(text):
        return kind
    if re.match(r"area (?:externa|gourmet|social|util|total|construida|de lazer)", " ".join(tokens)):
        return None
    kind = type_in_title(text) if " " in text.strip() or is_only_type(text) else None
    return None if kind == "commercial" and _may_tell_of_a_home(text, tokens) else kind


def _opens_with_a_place(tokens: list[str]) -> bool:
    is_also_a_place = bool(tokens) and tokens[0] in _ALSO_PLACES
    return is_also_a_place and any(cities_with(" ".join(tokens[:n])) for n in (2, 3))


def _type_in_deed(text: str) -> str | None:
    plain = words(text[:300])
    return next((kind for kind, opening in _DEED_OPENINGS.items() if opening.match(plain)), None)


def _may_tell_of_a_home(text: str, tokens: list[str]) -> bool:
    """As "Sala, cozinha e 2 quartos", "Vaga coberta" and "Ed. Sol, loja no térreo, 2 quartos" do."""
    if _part_named(tokens):
        return shows_a_dwelling(text) or not _is_offered(tokens)
    return shows_a_dwelling(text) and not type_in_title(_CLAUSE_END.split(text[:120])[0])


def _part_named(tokens: list[str]) -> str | None:
    """The first word of a type, if it is one that a home may also have."""
    first = next(filter(_type_of_start, tokens), "")
    return first if _PARKING.fullmatch(first) or _PARTS.fullmatch(first) else None


def _is_offered(tokens: list[str]) -> bool:
    at = next(at for at, token in enumerate(tokens) if _type_of_start(token))
    is_after_a_deal = bool(_DEAL.fullmatch(" ".join(tokens[:at])))
    return is_after_a_deal or bool(_OFFERED.match(" ".join(tokens[at:])))


def sign_in_ad(text: str) -> str | None:
    """What a text suggests, if its opening names no type: "commercial", "parking" or "doubtful"."""
    clauses = [words(clause).split() for clause in _CLAUSE_END.split(text[:200])]
    if any(map(_names_a_business, clauses)):
        return "commercial"
    is_premises = type_in_title(" ".join(clauses[0])) == "commercial"
    if is_premises and _PARKING.fullmatch(_part_named(clauses[0]) or ""):
        return "parking"
    later = (tokens[0] for tokens in clauses[1:] if tokens)
    is_doubtful = is_premises or {"sala", "salas", "terreno"}.intersection(later)
    return "doubtful" if is_doubtful and not _HOME_ROOM.search(words(text[:200])) else None


def _names_a_business(clause: list[str]) -> bool:
    own = " ".join(takewhile(lambda token: token not in _ASIDES, clause))
    if re.search(rf"\b(?:{_BUSINESS.pattern})\b", own):
        return True
    return bool(_part_named(clause[:1])) and _is_offered(clause)


def shows_a_dwelling(text: str) -> bool:
    return bool(_DWELLING.search(words(text[:600])))


def counts_spaces(text: str) -> bool:
    return bool(_SPACES.search(words(text[:120])))


def type_in_link(url: str) -> str | None:
    """Portals put the ad's title in its link. Its other parts are places, such as chacara-klabin."""
    slugs = [
        part for part in unquote(url[:400]).split("/")[3:] if part.count("-") > 2 and _AD_WORD.search(part)
    ]
    return type_in_ad(slugs[-1].replace("-", " ")) if slugs else None


def area_kind_in_cell(text: str) -> str | None:
    """None for a cell that names no kind of area and no unit of one."""
    heading = read_heading(text)
    named = (kind for kind in ("sqft", "usable", "built", "total", "plot", "m2") if kind in heading.ideas)
    return None if heading.is_vague else next(named, None)


def operation_in_cell(text: str) -> str | None:
    """ "sale", "rent", or "daily" for a holiday let, which is neither."""
    plain = words(text[:100])
    if re.search(r"\b(?:temporada|diaria|daily|vacation)\b", plain):
        return "daily"
    return _LETTERS.get(plain) or operation_of(plain)
