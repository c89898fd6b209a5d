"""What a row says of its price: whether it was asked or paid, and whether for a whole home on the market."""

import re

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.base.numbers import parse_number
from avm.data.cells import Objects, each, each_text, filled, only, read_flags, same, text_of
from avm.data.headers import Layout
from avm.data.heading_words import read_heading
from avm.home.property import Basis

# A status, by what it says. Only a sale is "sold" and only a rent is "let", but either may be "closed".
_STATUSES = {
    "sold": re.compile(
        r"(?:imovel )?(?:vendid[oa]s?|escriturad[oa]s?|sold)(?: .*)?|"
        r"venda (?:realizada|concluida|fechada|efetivada)"
    ),
    "let": re.compile(r"(?:imovel )?(?:alugad[oa]s?|locad[oa]s?|rented|leased|let)(?: .*)?"),
    "closed": re.compile(
        r"(?:negocios? |contrato )?(?:fechad[oa]s?|closed)(?: (?:em|por|com|on|deal|won)\b.*)?|"
        r"fechamento|closing|transacao|transacionad[oa]|transaction|negociad[oa]"
    ),
    "open": re.compile(
        r"disponive(?:l|is)|ativ[oa]s?|a venda|anunciad[oa]|anuncio|ofertas?|pedido|reservad[oa]|"
        r"em (?:negociacao|oferta|aberto)|(?:com |em )?proposta|nao (?:vendid|alugad)[oa]|"
        r"asking|available|active|listed|listing|for (?:sale|rent)|unsold|not sold"
    ),
}
_STATUS_HEADING = re.compile(r"\b(?:status|situacao|fase|etapa|estagio|disponibilidade|stage)\b")
_BASIS_HEADING = re.compile(
    r"basis|price (?:basis|type)|(?:base|tipo|natureza)(?: d[eo])? (?:preco|valor|dado)"
)
_ASKING_HEADING = re.compile(r"anunci|pedid|ofert|ask|list|offer")

_NATURE_HEADING = re.compile(
    r"\b(?:natureza|transacao|transmissao|negocio|operacao|ato|modalidade|aquisicao|status|situacao|"
    r"nature|transaction|transfer|deal)\b|^tipo d[ea] venda$"
)
_REMARKS_HEADING = re.compile(r"\b(?:obs|observac\w+|notas?|comentarios?|notes?|remarks?|comments?)\b")
_PART = (
    r"\b(?:meacao|nua.propriedade|quinhao|parte ideal)\b|"
    r"(?:(?<![\d,.])\d\d?(?:[.,]\d+)? ?%|\bmetade|\b[1-3]/[2-8]|\bhalf)"
    r" (?:ideal )?(?:d[oa]|of the) (?:imovel|apartamento|apto|casa|propriedade|property|home)\b"
)
# A description speaks of shares of the plot and of "metade da casa reformada". Its opening is what is sold.
_OPENS_WITH_PART = re.compile(
    r"\W*(?:(?:lote|item) \d+\W+)?(?:(?:[ao]s?|uma|vendo|venda de|direitos?|sobre|de) )*"
    r"(?:(?:meacao|nua.propriedade|quinhao|usufruto|parte ideal)\b|"
    r"(?:(?:fracao(?: ideal)?|parte|cota) (?:de|\w+ente a) )?"
    r"(?:\d\d?(?:[.,]\d+)? ?%|metade|[1-9]/\d\d?|half)(?: \([^)]*\))?(?: ideal| avos)?"
    r"(?: d[ao]s? (?:direitos|parte ideal|fracao ideal))? "
    r"(?:d[oa]|de uma?|sobre (?:[oa]|uma?)|of (?:the|an?)) "
    r"(?:imovel|apartamento|apto|casa|sobrado|cobertura|unidade|predio|propriedade|property|home|flat|house)\b)"
)
PART_SHARE = Message("part_share")
_FAMILY = (
    r"\b(?:doacao|partilha|entre (?:parentes|familiares|irmaos|conjuges)|"
    r"(?:pai|mae) para (?:[oa] )?filh[oa]|between relatives)\b"
)
# A remark must say more than a column of natures: "aceita permuta" and "motivo: divórcio" are plain offers.
_OFF_MARKET = Message("not_on_the_market")
_IN_REMARKS = {PART_SHARE: re.compile(_PART), _OFF_MARKET: re.compile(_FAMILY)}
_IN_NATURES = {
    PART_SHARE: re.compile(rf"{_PART}|\bfracao\b|\busufruto\b|(?<![\d,.])\d\d?(?:[.,]\d+)? ?%"),
    _OFF_MARKET: re.compile(
        rf"{_FAMILY}|\b(?:heranca|divorcio|separacao|dacao|integralizacao|adjudicacao|arrematacao|"
        r"causa mortis|gift|inheritance|divorce)\b|^(?:\W|\d)*(?:permuta|inventario)\W*(?:com torna)?$"
    ),
}
# What a feed's rows and a collected table say under "status". Each is a message's key.
_FEED_STATUSES = (
    "withdrawn", "key_money", "auction", "share", "no_title", "from_price", "placeholder_price", "daily_let",
    "room_only", "rent_with_fees",
)  # fmt: skip
_NOT_SO = re.compile(r"\b(?:aceit\w+|estuda\w*|sem|nao|apos|comissao|financ\w+|desconto|entrada)\b")
_SHARE_HEADING = re.compile(
    r"(?:(?:proporcao|percentual|porcentagem|parte|fracao|quota|cota|share)(?: ideal| do imovel)?)? ?"
    r"(?:transmitid[oa]|transferid[oa]|vendid[oa]|negociad[oa]|adquirid[oa]|sold|transferred|do imovel)?"
)
# "Mesmo prédio do AP2" speaks of another row.
_SAME_BUILDING = re.compile(
    r"\b(?:mesmo (?:predio|edificio)|same building)\b(?! (?:que|as|d[oa](?! (?:imovel )?avali))\b)"
)
_DENIAL = re.compile(r"\b(?:nao|not|outro)\b")
# A flat's "fração ideal" is its share of the plot, which is smaller than anyone's share of a home.
_SMALLEST_SHARE = 0.2


def status_in_cell(text: str) -> str | None:
    plain = words(text[:60])
    return next((status for status, pattern in _STATUSES.items() if pattern.fullmatch(plain)), None)


def basis_in_heading(heading: str) -> Basis | None:
    """ "Valor de venda" heads asking prices and closed ones alike."""
    if "sold" in read_heading(heading).ideas:
        return "sold"
    return "asking" if _ASKING_HEADING.search(words(heading)) else None


def basis_column(layout: Layout) -> int | None:
    """One that says what each price is, and so outranks the price's heading."""
    named = (i for i in _open_columns(layout) if _BASIS_HEADING.fullmatch(words(layout.headings[i])))
    return layout.first("basis") if "basis" in layout.found else next(named, None)


def statuses(layout: Layout) -> dict[int, Objects]:
    """By column: what has become of each row's home."""
    found = {}
    for i in _open_columns(layout):
        heading, contents = words(layout.headings[i]), layout.contents[i]
        status = status_in_cell(heading)
        if status in ("sold", "let", "closed") and (flags := read_flags(contents.column)) is not None:
            found[i] = np.where(flags, status, same("open", len(flags)))
        elif _holds_statuses(layout, i):
            found[i] = each_text(contents.column, status_in_cell)
    return found


def _holds_statuses(layout: Layout, column: int) -> bool:
    contents = layout.contents[column]
    if _STATUS_HEADING.search(words(layout.headings[column])):
        return contents.share(status_in_cell) > 0
    # "Fechado" alone is also a kind of condominium or of balcony.
    return contents.mostly(status_in_cell) and contents.share(lambda t: status_in_cell(t) != "closed") > 0.1


def bases_of(status: Objects, is_rent: np.ndarray) -> Objects:
    """That a home for sale is let, or that one for rent was sold, says nothing of this price."""
    is_closed = (status == "closed") | np.where(is_rent, status == "let", status == "sold")
    return np.where(is_closed, "sold", only(same("asking", len(status)), status == "open"))


def objections(layout: Layout) -> dict[int, Objects]:
    """By column: why each row's price is not a whole home's on the market, if it is not."""
    found = {}
    for i in _open_columns(layout):
        heading, column = words(layout.headings[i]), layout.contents[i].column
        if _is_share_heading(layout.headings[i]):
            found[i] = only(same(PART_SHARE, len(column)), _is_part(column, heading))
        elif heading == "status" and column.isin(_FEED_STATUSES).any():
            found[i] = each_text(column, lambda text: Message(text) if text in _FEED_STATUSES else None)
        elif _REMARKS_HEADING.search(heading):
            found[i] = _objections_in(column, _IN_REMARKS)
        elif _NATURE_HEADING.search(heading) and not layout.contents[i].median:
            found[i] = _objections_in(column, _IN_NATURES)
    found |= _parts_in_prose(layout)
    return {i: reasons for i, reasons in found.items() if pd.notna(reasons).any()}


def _parts_in_prose(layout: Layout) -> dict[int, Objects]:
    columns = (*layout.found.get("title", ()), *layout.found.get("description", ()))
    return {i: each_text(layout.contents[i].column, _part_in_opening) for i in columns}


def _part_in_opening(text: str) -> Message | None:
    return PART_SHARE if _OPENS_WITH_PART.match(fold(text[:150])) else None


def is_remarks_heading(heading: str) -> bool:
    return bool(_REMARKS_HEADING.search(words(heading)))


def says_same_building(text: str) -> bool:
    clauses = map(words, re.split(r"[;|]|[.,] ", text[:500]))
    return any(_SAME_BUILDING.search(clause) and not _DENIAL.search(clause) for clause in clauses)


def in_same_building(layout: Layout) -> dict[int, np.ndarray]:
    """By column: which rows are said to be in the building of the home that they are comparables of."""
    found = {}
    for i in layout.unread():
        heading, contents = layout.headings[i], layout.contents[i]
        if says_same_building(heading) and (flags := read_flags(contents.column)) is not None:
            found[i] = flags
        elif is_remarks_heading(heading) or contents.mostly(says_same_building):
            found[i] = each(contents.column, lambda cell: says_same_building(text_of(cell) or ""), bool)
    return {i: flags for i, flags in found.items() if flags.any()}


def first_said(columns: dict[int, Objects], count: int) -> Objects:
    said = same(None, count)
    for column in columns.values():
        said = filled(said, column)
    return said


def _open_columns(layout: Layout) -> list[int]:
    """Those that no field has taken, but for the operation and the type, which may say more than that."""
    shared = (*layout.found.get("operation", ()), *layout.found.get("property_type", ()))
    return [i for i in (*layout.unread(), *shared) if "party" not in layout.ideas(i)]


def _objections_in(column: pd.Series, patterns: dict[Message, re.Pattern[str]]) -> Objects:
    def objection(text: str) -> Message | None:
        for clause in re.split(r"[;|]|[.,] ", fold(text[:500])):
            why = next((why for why, pattern in patterns.items() if pattern.search(clause)), None)
            if why and not _NOT_SO.search(clause):
                return why
        return None

    return each_text(column, objection)


def _is_share_heading(heading: str) -> bool:
    plain = words(heading)
    names_a_share = "%" in heading or not re.match(r"\w+[dr][oa]\b|do |sold|transf", plain)
    is_any_percentage = plain in ("", "percentual", "porcentagem")
    return bool(_SHARE_HEADING.fullmatch(plain)) and names_a_share and not is_any_percentage


def _is_part(column: pd.Series, heading: str) -> np.ndarray:
    shares = _shares(column)
    is_part = (shares > 0) & (shares < 0.995)
    if heading in ("fracao", "fracao ideal"):
        return is_part & (shares >= _SMALLEST_SHARE) & (shares == 1).any()
    return is_part


def _shares(column: pd.Series) -> Floats:
    """From 0 to 1, of "50%", "1/2", 0.5, or 50 in a column that goes past 1."""

    def share(cell: object) -> float:
        text = text_of(cell) or ""
        if fraction := re.fullmatch(r"(\d{1,4}) ?/ ?([1-9]\d{0,3})", text):
            return int(fraction[1]) / int(fraction[2])
        number = parse_number(text.replace("%", "")) or np.nan
        return number / 100 if "%" in text or number > 1 else number

    return each(column, share, float)
