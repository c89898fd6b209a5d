"""Why a listing's price may not be the price of the whole home."""

import re
from collections.abc import Container

from avm.base.folding import fold
from avm.base.numbers import NUMBER, SCALE, to_number
from avm.home.facts import PRICE_BOUNDS
from avm.home.vocabulary import whole
from avm.reading.titles import lacks_title

SIGNS = {
    "key_money": whole(
        r"repasse|repasso|agio|cessao d[eo]s? direitos?|saldo devedor|saldo a financiar|"
        r"valor d[ae]s? chaves?|"
        r"assum\w{1,4} (?:o |as |a )?(?:financiamento|parcelas|prestacoes|divida|saldo)|"
        r"transfer\w{1,6} (?:de |o |do )?financiamento|(?:restam|faltam) \d{1,3} (?:parcelas|prestacoes)|"
        r"\d{1,3} (?:parcelas|prestacoes) restantes|"
        r"(?:valor|preco) (?:anunciado )?(?:e |refere-se a |referente a )(?:a )?entrada"
    ),
    "auction": whole(
        r"leilao|leiloes|leiloeiro|lance (?:minimo|inicial)|arremat\w{1,8}|licitacao aberta|"
        r"venda (?:direta|online) (?:da )?caixa|imove(?:l|is) (?:da caixa|retomados?)|auction"
    ),
    "share": whole(
        r"multipropriedade|cota (?:imobiliaria|de resort|no resort)|time ?share|nua[- ]propriedade|"
        r"usufruto vitalicio|carta (?:de credito )?contemplada"
    ),
}
_HOLIDAY = whole(r"temporada|diarias?|airbnb")
_BY_THE_DAY = re.compile(
    r"\bdiarias? (?:de |a partir de )?r\$|\d ?(?:/ ?|por |a )(?:dia|diaria|noite|semana)\b"
)
_ROOM = re.compile(
    r"(?:alug\S+ (?:de )?)?(?:quarto (?!e sala|/ ?sala|sala)|suite (?:em|para|individual)|vaga em rep)"
)
_WITH_FEES = whole(
    r"valor d[eo] pacote|pacote(?: de locacao)?:? (?:de )?r(?=\$)|tudo inclu(?:so|ido)|"
    r"(?:condominio|taxas)(?: e \w+)? (?:ja )?inclu(?:s|id)[ao]s?|inclu(?:so|ido|i|indo) (?:o )?condominio"
)
_DENIAL = re.compile(r"\b(?:sem|nao|nem|livre de)\b[^.,;!\n]{0,20}$")
_FROM = re.compile(rf"(?:a partir de|starting at):?\s{{0,3}}(?:r\$)?\s{{0,3}}({NUMBER})(?: ?({SCALE})\b)?")


def obstacle_of(
    title: str, description: str, price: float | None, operation: str, flags: Container[str]
) -> str | None:
    """A message's key. `flags` may hold "several" (units on offer), "ended", "daily" and "fee_apart"."""
    text = fold(f"{title}\n{description}")
    sign = _sale_sign(text) if operation == "sale" else _rent_sign(fold(title), text, flags)
    if sign:
        return sign
    if price is None:
        return "no_price"
    if "several" in flags or _is_starting_price(price, text):
        return "from_price"
    if _is_placeholder(price, operation):
        return "placeholder_price"
    return "ended" if "ended" in flags else None


def _is_starting_price(price: float, text: str) -> bool:
    amounts = (to_number(match[1], match[2]) or 0 for match in _FROM.finditer(text))
    return any(abs(amount - price) <= 0.05 * price for amount in amounts)


def _sale_sign(text: str) -> str | None:
    sign = next((name for name, sign in SIGNS.items() if _says(sign, text)), None)
    return sign or ("no_title" if lacks_title(text) else None)


def _rent_sign(title: str, text: str, flags: Container[str]) -> str | None:
    """A listing that states its condo fee apart may speak of a package, and its rent is still the rent."""
    if "daily" in flags or _says(_HOLIDAY, title) or _says(_BY_THE_DAY, text):
        return "daily_let"
    if _ROOM.match(title):
        return "room_only"
    return "rent_with_fees" if "fee_apart" not in flags and _says(_WITH_FEES, text) else None


def _says(sign: re.Pattern[str], text: str) -> bool:
    starts = (match.start() for match in sign.finditer(text))
    return any(not _DENIAL.search(text, max(start - 30, 0), start) for start in starts)


def _is_placeholder(price: float, operation: str) -> bool:
    low, high = PRICE_BOUNDS if operation == "sale" else (100, 1_000_000)
    return not low <= price <= high or bool(re.fullmatch(r"1{5,}|9{7,}|123456\d*", f"{price:.0f}"))
