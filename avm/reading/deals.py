"""Whether a text is about a sale, a monthly let or a daily one."""

from typing import Literal

from avm.home.facts import FEES
from avm.reading.claims import Sheet
from avm.reading.terms import Term

Deal = Literal["sale", "rent", "daily"]
# An ad whose sums are all under this sells nothing, whatever its page's menus say.
CHEAPEST_SALE = 30_000
_IN_PASSING = {
    "ideal",
    "otimo",
    "otima",
    "perfeito",
    "investir",
    "investimento",
    "renda",
    "saia",
    "sair",
    "potencial",
}


def by_words(sheet: Sheet) -> Deal | None:
    """A text that both sells and lets is a sale."""
    named = {term.meaning for term in sheet.terms if term.tag == "deal" and not _is_in_passing(term)}
    sums = [term.value for term in sheet.terms if term.before.tag == "currency" or term.meaning == "scaled"]
    has_only_rents = "rent" in named and bool(sums) and max(sums) < CHEAPEST_SALE
    if "sale" in named and not has_only_rents:
        return "sale"
    if "daily" in named:
        return "daily"
    is_a_package = any(map(_is_all_included, sheet.terms)) and max(sums, default=0) < CHEAPEST_SALE
    return "rent" if named or sheet.asked == "rent" or is_a_package else None


def _is_all_included(word: Term) -> bool:
    """ "1200 tudo incluso" is a rent, and "condomínio 900 com tudo incluso" a fee."""
    if word.plain not in ("tudo", "all") or not word.after.plain.startswith("inclu"):
        return False
    number = word.previous({"with", "comma", "currency", "period"})
    is_a_fee = number.previous({"currency", "of", "colon"}).meaning in FEES
    return number.tag == "number" and 100 <= number.value < CHEAPEST_SALE and not is_a_fee


def by_sums(sheet: Sheet, deal: Deal | None, sums: dict[str, float]) -> Deal | None:
    """The sums say more than the words: an ad for "venda ou locação" that gives only a rent is a let."""
    if "price" in sums:
        return "sale"
    if "daily" in sums and "rent" not in sums:
        return "daily"
    is_already_let = any(term.tag == "let" for term in sheet.terms)
    return "rent" if "rent" in sums and deal != "daily" and not is_already_let else deal


def includes_fees(sheet: Sheet, sums: dict[str, float]) -> bool:
    """ "pacote", "condomínio incluso", "taxas incluídas"; but not "taxas não inclusas"."""
    if "package" in sums:
        return sums["package"] == sums["rent"]
    for term in sheet.terms:
        says_included = term.plain.startswith(("inclus", "incluid", "included")) and term.before.tag != "not"
        near = (*term.leftwards(3), *term.rightwards(3)) if says_included else ()
        if term.meaning == "package" or any(
            t.meaning in FEES or t.plain in ("taxas", "tudo", "fees") for t in near
        ):
            return True
    return False


def _is_in_passing(deal: Term) -> bool:
    """ "ideal para locação", "saia do aluguel", "primeira locação", "não alugo"."""
    if deal.before.plain in ("nao", "primeira"):
        return True
    lead = {term.plain for term in list(deal.clause_before())[:5]}
    is_a_plain_sale = deal.meaning == "sale" and deal.plain not in ("compra", "comprar")
    return not is_a_plain_sale and bool(lead & _IN_PASSING)
