"""Each sum of money, by its role. Only one that is the home's asking price is ever judged."""

import math
import re

from avm.base.errors import Doubt
from avm.base.folding import fold
from avm.base.message import Message, money
from avm.home.facts import FEES, PRICE_BOUNDS, label
from avm.reading import counts, fees
from avm.reading.claims import MOST_RIVALS, Deal, Sheet, finalists
from avm.reading.roles import HIGHEST_RENT, NOT_SUMS, label_of, role_of
from avm.reading.sums import Sum, sum_at
from avm.reading.terms import Term
from avm.reading.times import is_a_month, is_year

ROLES = (
    "price", "rent", "daily", "offer", "old_price", "paid", "down_payment", "debt", "instalment", "per_m2",
    "budget", "assessed", "foreign", "key_money", "package", "discount", "other", "unclear",
)  # fmt: skip
# A sum with no label; one after "por" or "valor"; one after "venda" or "aluguel".
UNLABELLED, LABELLED, NAMED = range(3)
# With no currency or "mil", a smaller number could be anything, and a larger one is a code or a phone.
BARE_PRICES = (50_000, 10_000_000)
LOWEST_BARE_RENT = 400
# An answer shows what became of these, so they need no note.
_ANSWERED = ("old_price", "budget", "per_m2", "key_money", "daily", "package", "discount")
_WITHOUT_FURNITURE = re.compile(r"\b(?:valor|preco|aluguel|locacao|ou) sem (?:a |os )?(?:mobilia|moveis)\W*$")


def propose_unit_prices(sheet: Sheet) -> None:
    """This goes before the areas, since neither "R$ 8.900,00m²" nor "1,2M" is one."""
    for number in sheet.tagged("number"):
        amount = sum_at(number)
        if amount.per == "m2":
            sheet.claim("per_m2", amount.value, LABELLED, amount.first, amount.last)
        elif amount.value != number.value:
            number.after.tag = "filler"
            number.value, number.meaning = amount.value, "scaled"


def propose(sheet: Sheet, deal: Deal | None) -> None:
    fees.propose_instalments(sheet)
    for slip in sheet.tagged("code"):
        if slip.before.tag == "currency":  # "R$ 1.200.00"
            sheet.leave_out(slip.before, slip)
    for number in sheet.tagged("number"):
        amount = sum_at(number)
        is_too_many = number.after.tag == "room" and number.value > counts.MOST  # "cond 600 vagas 2"
        is_a_measure = (
            number.after.tag in NOT_SUMS and not is_too_many and not (amount.is_marked or amount.per)
        )
        is_a_year = is_year(number) and (
            number.before.tag in ("in", "since") or is_a_month(number.previous({"of"}))
        )
        if not (number.used or number.meaning == "article" or is_a_measure or is_a_year):
            _propose(sheet, amount, deal)


def _propose(sheet: Sheet, amount: Sum, deal: Deal | None) -> None:
    name = label_of(amount)
    role = "foreign" if amount.is_foreign else role_of(amount, name, deal)
    if name and role in FEES:
        fees.propose(sheet, amount, name)
    elif role in ("price", "offer", "rent", None):
        _propose_asked(sheet, amount, role, name, deal)
    elif role and (amount.is_marked or amount.value >= 100):
        _set_aside(sheet, role, amount, name)


def propose_as(sheet: Sheet, number: Term, role: str) -> None:
    """A sum whose role is already known."""
    amount = sum_at(number)
    if role in ("price", "offer"):
        _propose_asked(sheet, amount, role, None, sheet.deal)
    else:
        _set_aside(sheet, role, amount, None)


def _set_aside(sheet: Sheet, role: str, amount: Sum, name: Term | None) -> None:
    value = amount.value
    if role == "paid" and not (amount.is_marked or amount.per) and value < 1000:  # "comprei por 310"
        value *= 1000
        sheet.notes.append(Message("price_read_as", said=sheet.quote(amount.first, amount.last), price=value))
    sheet.claim(role, value, LABELLED, amount.first, amount.last)
    if name:
        name.used = True
    if role not in _ANSWERED:
        ends = sorted((amount.first, amount.last, name or amount.last), key=lambda term: term.start)
        sheet.left_out.append(sheet.quote(ends[0], ends[-1]))


def _propose_asked(sheet: Sheet, amount: Sum, role: str | None, name: Term | None, deal: Deal | None) -> None:
    """A price, an offer or a rent: which one may depend on the deal and on the size of the sum."""
    is_led = bool(role) or _is_shown_as_asked(sheet, amount)
    if not (amount.is_marked or is_led or amount.per or _is_a_bare_sum(sheet, amount, deal)):
        return
    rank = NAMED if name and name.tag in ("deal", "let") else LABELLED if is_led else UNLABELLED
    if field := _field_by_size(amount, role, deal):
        _claim_asked(sheet, field, amount, rank)
    else:
        _propose_small_sum(sheet, amount, role or "price" if is_led else None, deal)
    if name:
        name.used = amount.number.used


def _is_shown_as_asked(sheet: Sheet, amount: Sum) -> bool:
    """ "por 850", "1500 pila", or the answer to our question."""
    follows_por = amount.first.previous({"hedge", "colon"}).tag == "by"
    return follows_por or amount.last.after.tag == "slang_money" or sheet.asked in ("price", "rent")


def _field_by_size(amount: Sum, role: str | None, deal: Deal | None) -> str | None:
    could_be_a_rent = 100 <= amount.value <= HIGHEST_RENT
    if (role == "rent" and amount.value >= 100) or (
        could_be_a_rent and (amount.per == "month" or deal == "rent")
    ):
        return "rent"
    if could_be_a_rent and deal == "daily":
        return "daily"
    return role or "price" if amount.value >= PRICE_BOUNDS[0] else None


def _claim_asked(sheet: Sheet, field: str, amount: Sum, rank: int) -> None:
    """In "de 900 a 950 mil" the first number shares the scale of the second, and is its rival."""
    link, start = amount.first.before, amount.first.before.before
    if link.tag in ("to", "or", "and") and start.tag == "number" and not start.used:
        scaled = (start.value * scale for scale in (1e3, 1e6))
        if value := next((value for value in scaled if amount.value / 2 < value < amount.value), 0):
            sheet.claim(field, value, rank, start, start)
    sheet.claim(field, amount.value, rank, amount.first, amount.last)


def _propose_small_sum(sheet: Sheet, amount: Sum, role: str | None, deal: Deal | None) -> None:
    """Too small for a price. With a label it is a price in short, or else a rent."""
    if role and not amount.is_marked:
        _propose_spoken_price(sheet, amount, role, deal)
    elif role and deal != "sale":
        sheet.claim("rent", amount.value, UNLABELLED, amount.first, amount.last)
    else:
        _set_aside(sheet, "unclear", amount, None)


def _is_a_bare_sum(sheet: Sheet, amount: Sum, deal: Deal | None) -> bool:
    number, has_marks = amount.number, not amount.number.plain.isdecimal()
    if number.previous({"colon", "comma", "word"}).tag in ("code_label", "cep_label"):
        return False
    if deal == "rent" and LOWEST_BARE_RENT <= amount.value < HIGHEST_RENT:
        is_typed = (
            not sheet.is_prose and amount.value % 50 == 0 and number.before.tag not in ("home", "in", "of")
        )
        return has_marks or is_typed
    highest = PRICE_BOUNDS[1] if has_marks else BARE_PRICES[1]
    return (has_marks or amount.value % 1000 == 0) and BARE_PRICES[0] <= amount.value <= highest


def _propose_spoken_price(sheet: Sheet, amount: Sum, role: str, deal: Deal | None) -> None:
    """ "Pedindo 850" is thousands and "pedindo 1,2" millions. "Pedindo 3.500" could be a rent."""
    value, said = amount.value, sheet.quote(amount.first, amount.last)
    is_in_millions = value < 20 and bool(value % 1)
    if (
        sheet.is_prose
        or amount.last.after.tag in ("word", "part", "of")
        or not (value >= 80 or is_in_millions)
    ):
        return
    meant = value * (1e6 if is_in_millions else 1e3)
    if value >= 1000 and deal != "sale" and sheet.last is None:
        answers = [f"preço {money(meant, 'pt')}", f"aluguel {money(value, 'pt')}"]
        sheet.doubts.append(
            Doubt(Message("price_or_rent", said=said, price=meant, rent=value), "price", answers)
        )
        sheet.take(amount.first, amount.last)
    else:
        sheet.notes.append(Message("price_read_as", said=said, price=meant))
        sheet.claim(role, meant, LABELLED, amount.first, amount.last)


def settle(sheet: Sheet) -> dict[str, float]:
    """The sums by role. Two asking prices are a doubt, and so are two rents where there is no price."""
    found = {role: claims[0].value for role in ROLES if (claims := sheet.claims.get(role))}
    for role in ("price", "rent"):
        found.pop(role, None)
        _drop_offers_without_furniture(sheet, role)
        if value := _asked(sheet, role, matters="price" not in found):
            found[role] = value
    if "package" in found and "rent" not in sheet.claims:  # a rent with its fees
        found["rent"] = found["package"]
    if "price" not in sheet.claims and (implied := _implied_price(sheet, found)):
        found["price"] = implied
    return found


def _asked(sheet: Sheet, role: str, matters: bool) -> float | None:
    rivals = finalists(sheet.claims.get(role, []))
    if len(rivals) > 1 and matters:
        said = [sheet.quote(claim.first, claim.last) for claim in rivals]
        answers = [f"{label(role).text('pt')} {money(claim.value, 'pt')}" for claim in rivals]
        sheet.doubts.append(Doubt(Message("clash", fact=label(role), said=said), "price", answers))
    return rivals[0].value if len(rivals) == 1 else None


def _drop_offers_without_furniture(sheet: Sheet, role: str) -> None:
    """ "Valor sem mobília" gives way to a somewhat higher sum, which is then of a furnished home."""
    claims = sheet.claims.get(role, [])
    for claim in claims[:MOST_RIVALS]:
        before = fold(sheet.text[max(claim.first.start - 30, 0) : claim.first.start])
        is_outbid = any(claim.value < other.value < 2 * claim.value for other in claims)
        if is_outbid and _WITHOUT_FURNITURE.search(before):
            claims.remove(claim)
            sheet.facts["furnished"] = True


def _implied_price(sheet: Sheet, found: dict[str, float]) -> float | None:
    """With no asking price, an offer or a price per m² is the one to judge. Key money gets no verdict."""
    if found.get("old_price", 0) > found.get("discount", math.inf):  # "era 480 mil, baixou 30 mil"
        return found["old_price"] - found["discount"]
    area = sheet.facts.get("area_m2") or (sheet.last or {}).get("area_m2") or 0
    whole = round(found.get("per_m2", 0) * area)
    return found.get("offer") or found.get("key_money") or (whole if whole >= PRICE_BOUNDS[0] * 3 else None)
