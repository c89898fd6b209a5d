"""Whether a text is about a sale, a monthly let or a daily one."""

from avm.home.facts import FEES
from avm.reading.claims import Deal, Sheet
from avm.reading.terms import Term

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
    largest = _largest_sum(sheet)
    has_only_rents = "rent" in named and 0 < largest < CHEAPEST_SALE
    if "sale" in named and not has_only_rents:
        return "sale"
    if "daily" in named:
        return "daily"
    is_a_package = _has_a_package(sheet) and largest < CHEAPEST_SALE
    return "rent" if any((named, sheet.asked == "rent", is_a_package)) else None


def _largest_sum(sheet: Sheet) -> float:
    sums = (term.value for term in sheet.terms if term.before.tag == "currency" or term.meaning == "scaled")
    return max(sums, default=0)


def _has_a_package(sheet: Sheet) -> bool:
    """Only a rent includes the fees: "quer 8500 com o condomínio incluso"."""
    if any(map(_is_all_included, sheet.terms)):
        return True
    has_a_price = any(term.value >= CHEAPEST_SALE for term in sheet.numerals)
    return not sheet.is_an_ad and not has_a_price and any(map(_follows_an_included_fee, sheet.terms))


def _says_included(word: Term) -> bool:
    return word.plain.startswith(("inclus", "incluid", "included")) and word.before.tag != "not"


def _follows_an_included_fee(word: Term) -> bool:
    return _says_included(word) and word.previous({"number", "currency", "of", "filler"}).meaning in FEES


def _is_all_included(word: Term) -> bool:
    """ "1200 tudo incluso" is a rent, and "condomínio 900 com tudo incluso" a fee."""
    if word.plain not in ("tudo", "all") or not word.after.plain.startswith("inclu"):
        return False
    number = word.previous({"with", "comma", "currency", "period"})
    is_a_fee = number.previous({"currency", "of", "colon"}).meaning in FEES
    return number.tag == "number" and 100 <= number.value < CHEAPEST_SALE and not is_a_fee


def by_sums(sheet: Sheet, sums: dict[str, float]) -> Deal | None:
    """The sums say more than the words: an ad for "venda ou locação" that gives only a rent is a let."""
    if "price" in sums:
        return "sale"
    if "daily" in sums and "rent" not in sums:
        return "daily"
    is_already_let = any(term.tag == "let" for term in sheet.terms)
    return "rent" if "rent" in sums and sheet.deal != "daily" and not is_already_let else sheet.deal


def includes_fees(sheet: Sheet, sums: dict[str, float]) -> bool:
    """ "pacote", "condomínio incluso", "taxas incluídas"; but not "taxas não inclusas"."""
    if "package" in sums:
        return sums["package"] == sums["rent"]
    for term in sheet.terms:
        near = (*term.leftwards(3), *term.rightwards(3)) if _says_included(term) else ()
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
