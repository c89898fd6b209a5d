"""Each sum of money and its role. Only one that is the home's asking price is ever judged."""

from typing import Literal, NamedTuple

from avm.base.errors import Doubt
from avm.base.message import Message, money
from avm.home.facts import FEES, PRICE_BOUNDS, label
from avm.reading.claims import LINKS, Sheet, finalists
from avm.reading.terms import BREAKS, Term

Deal = Literal["sale", "rent", "daily"]
Period = Literal["monthly", "yearly"]
ROLES = (
    "price", "rent", "daily", "offer", "old_price", "paid", "down_payment", "debt", "instalment", "per_m2",
    "budget", "assessed", "foreign", "key_money", "other", "unclear",
)  # fmt: skip
# A sum with no label; one after "por" or "valor"; one after "venda" or "aluguel".
UNLABELLED, LABELLED, NAMED = range(3)
# With no currency or "mil", a smaller number could be anything, and a larger one is a code or a phone.
BARE_SUMS = (50_000, 10_000_000)
# No monthly fee is this high, so a larger sum after "condomínio" is the price of a house in one.
HIGHEST_FEE = 30_000
# Almost no home is let for more.
HIGHEST_RENT = 60_000
_DEAL_ROLES = {"sale": "price", "rent": "rent", "daily": "daily"}
_ASIDES = ("down_payment", "debt", "instalment", "other", "paid", "assessed", "old_price", "daily")
_NOT_SUMS = ("unit", "room", "years", "months", "storeys", "percent", "homes", "near", "vehicle", "floor")
_PAST_TENSE = ("ei", "ou", "amos", "emos", "imos", "aram", "eram", "iu", "ed")


class Sum(NamedTuple):
    number: Term
    first: Term
    last: Term  # with its currency and period
    value: float
    per: str  # "m2", "month", "year", "day" or nothing
    is_marked: bool  # by a currency or a scale, so that it is surely money
    is_foreign: bool


def deal_of(sheet: Sheet) -> Deal | None:
    """What the text offers or asks about. One that both sells and lets is a sale."""
    named = {t.meaning for t in sheet.terms if t.tag == "deal" and not _is_in_passing(t)}
    sums = [term.value for term in sheet.terms if term.before.tag == "currency" or term.meaning == "scaled"]
    has_only_rents = "rent" in named and bool(sums) and max(sums) < PRICE_BOUNDS[0] * 3
    if "sale" in named and not has_only_rents:
        return "sale"
    return "daily" if "daily" in named else "rent" if named else None


def deal_by_sums(deal: Deal | None, sums: dict[str, float], sheet: Sheet) -> Deal | None:
    """The sums say more than the words: an ad for "venda ou locação" that gives only a rent is a let."""
    if "price" in sums:
        return "sale"
    if "daily" in sums and "rent" not in sums:
        return "daily"
    is_already_let = any(term.tag == "let" for term in sheet.terms)
    return "rent" if "rent" in sums and deal != "daily" and not is_already_let else deal


def includes_fees(sheet: Sheet) -> bool:
    """ "pacote", "condomínio incluso", "com todas as taxas"; but not "taxas não inclusas"."""
    for term in sheet.terms:
        says_included = term.plain.startswith(("inclus", "incluid", "included")) and term.before.tag != "not"
        near = (*term.leftwards(3), *term.rightwards(3)) if says_included else ()
        if term.plain == "pacote" or any(
            t.meaning in FEES or t.plain in ("taxas", "tudo", "fees") for t in near
        ):
            return True
    return False


def _is_in_passing(deal: Term) -> bool:
    """ "ideal para locação", "saia do aluguel", "primeira locação", "não alugo"."""
    lead = [term.plain for term in deal.clause_before()][:5]
    passing = (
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
    )
    is_plain_sale = deal.meaning == "sale" and deal.plain not in ("compra", "comprar")
    return deal.before.plain in ("nao", "primeira") or (
        not is_plain_sale and any(word in lead for word in passing)
    )


def propose_unit_prices(sheet: Sheet) -> None:
    """These go before the areas, since "R$ 8.900,00m²" is no area."""
    for number in sheet.tagged("number"):
        amount = _sum_at(number)
        if amount.per == "m2":
            sheet.claim("per_m2", amount.value, LABELLED, amount.first, amount.last)
        elif amount.value != number.value:  # "1,2M" is no length
            number.after.tag = "filler"
            number.value, number.meaning = amount.value, "scaled"


def propose(sheet: Sheet, deal: Deal | None) -> None:
    for number in sheet.tagged("number"):
        if not number.used and number.meaning != "article":
            _propose(sheet, _sum_at(number), deal)


def _sum_at(number: Term) -> Sum:
    sign = number.previous({"colon"})
    first = sign if sign.tag in ("currency", "foreign") and sign.plain != "reais" else number
    last, value = number, number.value
    if _ends_in_millions(number, has_currency=first is not number):
        last, value = number.after, value * 1e6
    if (
        (named := last.next({"of"})).tag in ("currency", "foreign") and named.after.tag != "number"
    ) or named.plain == "reais":
        last = named
    tags = {first.tag, last.tag}
    is_marked = bool(tags & {"currency", "foreign"}) or number.meaning == "scaled" or value != number.value
    per, last = _per(last, has_currency=first is not number)
    return Sum(number, first, last, value, per, is_marked, "foreign" in tags)


def _ends_in_millions(number: Term, has_currency: bool) -> bool:
    if number.after.plain != "m" or number.after.tag != "unit" or number.value >= 100:
        return False
    is_labelled = (
        number.previous(LINKS | {"in"}).meaning in ("price", "offer", "sale") or number.before.tag == "by"
    )
    stands_alone = (
        number.after.is_glued and number.previous(LINKS).tag != "part" and number.after.after.tag != "of"
    )
    return has_currency or (
        number.value < 10 and (is_labelled or (stands_alone and number.after.written == "M"))
    )


def _per(last: Term, has_currency: bool) -> tuple[str, Term]:
    has_link = last.after.plain in ("/", "por", "per", "o", "ao", "a", "cada", "(")
    unit = last.after.after if has_link else last.after
    if unit.tag == "period":
        return unit.meaning, unit
    if unit.tag == "years" and unit.plain in ("ano", "year", "yr") and (has_link or has_currency):
        return "year", unit
    if (unit.meaning == "m2" or unit.plain == "metro") and (has_link or has_currency):
        return "m2", unit
    return "", last


def _propose(sheet: Sheet, amount: Sum, deal: Deal | None) -> None:
    if not amount.is_marked and amount.number.after.tag in _NOT_SUMS and not amount.per:
        return
    name = _label_of(amount)
    role = _role_of(name, amount, deal)
    if role in FEES:
        _propose_fee(sheet, amount, role, name)
    elif amount.is_foreign:
        _set_aside(sheet, "foreign", amount, name)
    elif role in ("price", "offer", "rent", None):
        _propose_asked(sheet, amount, role, name, deal)
    elif amount.is_marked or amount.value >= 100:
        _set_aside(sheet, role or "other", amount, name)


def _set_aside(sheet: Sheet, role: str, amount: Sum, name: Term | None) -> None:
    sheet.claim(role, amount.value, LABELLED, amount.first, amount.last)
    if name:
        name.used = True
    if role not in ("old_price", "budget", "per_m2", "key_money"):
        ends = sorted((amount.first, amount.last, name or amount.last), key=lambda term: term.start)
        sheet.left_out.append(sheet.quote(ends[0], ends[-1]))


def _label_of(amount: Sum) -> Term | None:
    """ "850 de condomínio" binds first, then the nearest label before, then a bare one after."""
    right = amount.last.next({"of", "in", "article"})
    is_label = _is_label(right) and not right.used
    takes_own = right.next(LINKS | {"to"}).tag == "number" and right.next(LINKS).after.tag not in _NOT_SUMS
    if is_label and right.before.tag == "of" and right.after.tag != "colon":
        return right
    left = _label_before(amount)
    names_an_aside = (
        is_label and not takes_own and right.meaning in (*_ASIDES, *FEES) and right.after.tag != "colon"
    )
    if names_an_aside and (not left or left.meaning == "budget") and _may_follow(right, amount):
        return right
    return left


def _may_follow(name: Term, amount: Sum) -> bool:
    """In "R$ 900 mil condomínio baixo" and "900 mil financiamento ok" the label is not the sum's."""
    if name.meaning in FEES:
        return amount.value < HIGHEST_FEE and amount.last.after is name
    return (
        name.plain not in ("financiamento", "financiar", "escritura", "fgts", "era")
        or name.before.tag == "in"
    )


def _is_label(term: Term) -> bool:
    return term.tag in ("money", "deal", "let") or term.plain == "total"


def _label_before(amount: Sum) -> Term | None:
    """A fee's label stands right before it. Others may reach over the home: "vendo apto em Moema por"."""
    near = amount.first.previous(LINKS | {"to", "in", "and", "starting", "code"})
    if near.plain in ("-", "(", ")", "/"):  # "IPTU (anual) - R$ 900"
        near = near.previous({"period", "comma", "years"}) if near.before.tag != "number" else near
    if _is_label(near) and not near.used:
        return near
    for term in amount.first.clause_before():
        if term.tag == "number" and term.meaning != "article" and term.after.tag not in ("unit", "room"):
            break
        is_an_event = term.meaning in ("paid", "assessed", "budget") and amount.first.before.tag == "by"
        if (is_an_event and term.meaning != "budget") or (term.tag == "let" and amount.value < HIGHEST_RENT):
            return term
        if term.plain in ("permuta", "troco", "troca") or (
            term.plain.startswith("aceit") and amount.first.before.tag in ("of", "to")
        ):
            return term
    return None


def _role_of(name: Term | None, amount: Sum, deal: Deal | None) -> str | None:
    before = amount.first.previous({"hedge"})
    if _is_old_price(amount):
        return "old_price"
    if not name:
        return "daily" if amount.per == "day" else _role_by_neighbours(amount, before)
    if name.meaning in FEES and amount.value > HIGHEST_FEE * (1 if name.meaning == "condo_fee" else 3):
        return None
    if name.tag == "deal":
        is_a_budget = name.plain in ("comprar", "compro", "buy") and before.plain in (
            "com",
            "ate",
            "with",
            "for",
        )
        role = "budget" if is_a_budget else _DEAL_ROLES[name.meaning]
        return "price" if role == "rent" and amount.value > 2.5 * HIGHEST_RENT else role
    if name.tag == "let":
        return "rent"
    if name.plain == "total":
        return "price" if amount.value > HIGHEST_RENT and deal != "rent" else "other"
    return "daily" if amount.per == "day" else name.meaning or "other"


def _is_old_price(amount: Sum) -> bool:
    """ "De R$ 950.000 por R$ 870.000"."""
    link = amount.last.next(BREAKS)
    new = link.next({"currency", "hedge", "colon"})
    is_led = amount.first.previous({"colon"}).plain in ("de", "from")
    return (
        is_led
        and link.tag in ("by", "to")
        and link.plain != "a"
        and new.tag == "number"
        and amount.value >= 100
    )


def _role_by_neighbours(amount: Sum, before: Term) -> str | None:
    """A sum that belongs to something else: "carro de 100 mil", "torrei 200 mil", "80 mil em armários"."""
    if not amount.is_marked:
        return None
    if before.plain in ("ate", "com", "with", "under"):
        return "budget"
    owner = before.previous({"praise"})
    if before.tag == "of" and owner.tag in ("word", "vehicle", "unseen", "part") and not owner.is_capitalised:
        return "other"
    if before.tag == "word" and before.plain.endswith(_PAST_TENSE) and not before.is_capitalised:
        return "other"
    link, thing = amount.last.after, amount.last.after.after
    is_spent_on = thing.tag == "unseen" or (thing.tag == "word" and not thing.is_capitalised)
    return "other" if link.plain in ("de", "em", "na", "on") and is_spent_on else None


def _propose_fee(sheet: Sheet, amount: Sum, role: str, name: Term | None) -> None:
    number, value = amount.number, amount.value
    if not name:
        return
    if not amount.is_marked and not amount.per and 2015 <= value <= 2035 and number.plain.isdecimal():
        number.tag = "code"  # "IPTU 2024": the year that it is for
        return
    if number.after.plain == "x" or number.after.meaning == "instalment":  # "10x de R$ 150"
        each = number.after.next(LINKS)
        if each.tag == "number" and role == "iptu":
            sheet.claim("iptu_yearly", value * each.value, LABELLED, number, each)
        return
    is_a_count = (
        number.after.tag == "word" and number.after.plain.endswith("s") and not number.after.is_capitalised
    )
    if not amount.is_marked and (is_a_count or 0 < value < 20):
        return
    around = (name.before, *name.through(number)[:6]) if name.start < number.start else (name.after,)
    periods = [amount.per, *(term.meaning for term in around if term.tag == "period" and not term.used)]
    per = next(filter(None, periods), "")
    name.used = True
    if role == "condo_fee":
        sheet.claim(role, value / 12 if per == "year" else value, LABELLED, amount.first, amount.last)
    else:
        field = {"month": "iptu_monthly", "year": "iptu_yearly"}.get(per, "iptu")
        sheet.claim(field, value, LABELLED, amount.first, amount.last)


def _propose_asked(sheet: Sheet, amount: Sum, role: str | None, name: Term | None, deal: Deal | None) -> None:
    """A price, an offer or a rent: which one may depend on the deal and on the size of the sum."""
    value = amount.value
    is_led = bool(role) or amount.first.previous({"hedge", "colon"}).tag == "by" or sheet.asked == "price"
    rank = NAMED if name and name.tag in ("deal", "let") else LABELLED if is_led else UNLABELLED
    if not (amount.is_marked or is_led or amount.per or _is_a_bare_sum(amount, deal)):
        return
    if role == "rent" or (value <= HIGHEST_RENT and (amount.per == "month" or deal == "rent")):
        field = "rent" if value >= 100 and (role or deal == "rent" or amount.per) else None
    elif deal == "daily" and value <= HIGHEST_RENT:
        field = "daily"
    elif value >= PRICE_BOUNDS[0]:
        field = role or "price"
    elif is_led and not amount.is_marked:
        field, value = role or "price", _spoken_price(sheet, amount, deal)
    else:
        field, rank = ("unclear" if not is_led or deal == "sale" else "rent"), UNLABELLED
    if field and value:
        sheet.claim(field, value, rank, amount.first, amount.last)
        if name:
            name.used = True
    if field == "unclear":
        sheet.left_out.append(sheet.quote(amount.first, amount.last))


def _is_a_bare_sum(amount: Sum, deal: Deal | None) -> bool:
    number = amount.number
    if number.previous({"colon", "comma", "word"}).tag in ("code_label", "cep_label"):
        return False
    if deal == "rent" and 400 <= amount.value < HIGHEST_RENT:
        return "," in number.plain[-3:] or "." in number.plain
    is_round = not number.plain.isdecimal() or amount.value % 1000 == 0
    return is_round and BARE_SUMS[0] <= amount.value <= BARE_SUMS[1] * (1 if number.plain.isdecimal() else 30)


def _spoken_price(sheet: Sheet, amount: Sum, deal: Deal | None) -> float:
    """ "Pedindo 850" is thousands and "pedindo 1,2" millions. "Pedindo 3.500" could be a rent."""
    value, said = amount.value, sheet.quote(amount.first, amount.last)
    is_whole_thought = amount.last.after.tag not in ("word", "part", "of")
    if sheet.is_prose or not is_whole_thought or not (value >= 80 or (value < 20 and value % 1)):
        return 0
    meant = value * (1e6 if value < 20 else 1e3)
    if value >= 1000 and deal != "sale" and sheet.last is None:
        answers = [f"preço {money(meant, 'pt')}", f"aluguel {money(value, 'pt')}"]
        sheet.doubts.append(
            Doubt(Message("price_or_rent", said=said, price=meant, rent=value), "price", answers)
        )
        sheet.take(amount.first, amount.last)
        return 0
    sheet.notes.append(Message("price_read_as", said=said, price=meant))
    return meant


def settle(sheet: Sheet) -> tuple[dict[str, float], Period | None]:
    """Sets the fees. Returns the other sums by role, and the period that the IPTU was given for."""
    found = {role: claims[0].value for role in ROLES if (claims := sheet.claims.get(role))}
    for role in ("price", "rent"):
        rivals = finalists(sheet.claims[role]) if role in found else []
        if len(rivals) == 1:
            found[role] = rivals[0].value
        elif rivals:
            del found[role]
            said = [sheet.quote(claim.first, claim.last) for claim in rivals]
            answers = [f"{label(role).text('pt')} {money(claim.value, 'pt')}" for claim in rivals]
            sheet.doubts.append(Doubt(Message("clash", fact=label(role), said=said), "price", answers))
    for role in ("key_money", "offer"):  # a listing's judge gives no verdict on the first
        if "price" not in sheet.claims and role in found:
            found["price"] = found[role]
    area = sheet.facts.get("area_m2") or (sheet.last or {}).get("area_m2")
    if "price" not in sheet.claims and area and found.get("per_m2", 0) >= 1000:
        found.setdefault("price", round(found["per_m2"] * area))
    _settle_fee(sheet, "condo_fee", "condo_fee", 1)
    if _settle_fee(sheet, "iptu", "iptu_yearly", 1):
        return found, "yearly"
    if _settle_fee(sheet, "iptu", "iptu_monthly", 12):
        return found, "monthly"
    if _settle_fee(sheet, "iptu", "iptu", 1) and _is_in_the_months_total(sheet, found.get("rent")):
        sheet.facts["iptu"] *= 12
        return found, "monthly"
    return found, None


def _is_in_the_months_total(sheet: Sheet, rent: float | None) -> bool:
    """An IPTU that a page adds to the rent and the condo fee is monthly."""
    total = (rent or 0) + sheet.facts.get("condo_fee", 0) + sheet.facts["iptu"]
    return bool(rent) and any(abs(term.value - total) < 1 for term in sheet.terms)


def _settle_fee(sheet: Sheet, fact: str, field: str, times: int) -> bool:
    rivals = finalists(sheet.claims[field]) if field in sheet.claims else []
    if len(rivals) == 1:
        sheet.facts[fact] = rivals[0].value * times
    elif rivals:
        said = [sheet.quote(claim.first, claim.last) for claim in rivals]
        sheet.notes.append(Message("rivals_left_out", fact=label(fact), said=said))
    return len(rivals) == 1
