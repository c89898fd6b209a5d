"""The condo fee, by the month, and the IPTU, by the year."""

from typing import Literal

from avm.base.numbers import to_number
from avm.reading.claims import LINKS, Sheet, finalists
from avm.reading.sums import Sum
from avm.reading.terms import Term

Period = Literal["monthly", "yearly"]
# A larger sum after one of these labels is the home's price: "casa em condomínio R$ 900.000".
HIGHEST = {"condo_fee": 30_000, "iptu": 90_000}
# "IPTU 2024" names the year that it is for.
TAX_YEARS = range(2015, 2036)


def propose(sheet: Sheet, amount: Sum, name: Term) -> None:
    number, value = amount.number, amount.value
    if not amount.is_marked and not amount.per and value in TAX_YEARS and number.plain.isdecimal():
        number.tag = "code"
    elif number.after.plain == "x" or number.after.meaning == "instalment":  # "10x de R$ 150"
        each = number.after.next(LINKS)
        if each.tag == "number" and name.meaning == "iptu":
            sheet.claim("iptu_yearly", value * each.value, 0, number, each)
    elif amount.is_marked or not _counts_something(number):
        _claim(sheet, amount, name)


def propose_instalments(sheet: Sheet) -> None:
    """ "IPTU 10x 150" looks like the sides of a lot."""
    for sides in sheet.tagged("sides"):
        times, _, each = sides.plain.partition("x")
        if (
            sides.previous(LINKS | {"in"}).meaning == "iptu"
            and times.isdecimal()
            and (value := to_number(each))
        ):
            sheet.claim("iptu_yearly", int(times) * value, 0, sides, sides)


def _counts_something(number: Term) -> bool:
    """As in "condomínio com 3 elevadores"."""
    noun = number.after
    return 0 < number.value < 20 or (
        noun.tag == "word" and noun.plain.endswith("s") and not noun.is_capitalised
    )


def _claim(sheet: Sheet, amount: Sum, name: Term) -> None:
    around = (
        (name.before, *name.through(amount.number)) if name.start < amount.number.start else (name.after,)
    )
    per = amount.per or next((term.meaning for term in around if term.tag == "period" and not term.used), "")
    name.used = True
    if name.meaning == "condo_fee":
        field, value = "condo_fee", amount.value / (12 if per == "year" else 1)
    else:
        field, value = {"month": "iptu_monthly", "year": "iptu_yearly"}.get(per, "iptu"), amount.value
    sheet.claim(field, value, 0, amount.first, amount.last)


def settle(sheet: Sheet, rent: float | None) -> Period | None:
    """Sets the fees. Returns the period that the IPTU was given for."""
    _settle(sheet, "condo_fee", "condo_fee")
    if _settle(sheet, "iptu", "iptu_yearly"):
        return "yearly"
    if _settle(sheet, "iptu", "iptu_monthly") or (
        _settle(sheet, "iptu", "iptu") and _is_in_a_total(sheet, rent)
    ):
        sheet.facts["iptu"] *= 12
        return "monthly"
    return None


def _settle(sheet: Sheet, fact: str, field: str) -> bool:
    rivals = finalists(sheet.claims.get(field, []))
    if len(rivals) == 1:
        sheet.facts[fact] = rivals[0].value
    elif rivals:
        sheet.note_rivals(fact, rivals)
    return len(rivals) == 1


def _is_in_a_total(sheet: Sheet, rent: float | None) -> bool:
    """An IPTU that is part of a month's package, or that a page adds to the rent and the fee, is monthly."""
    if "package" in sheet.claims and sheet.facts["iptu"] < sheet.claims["package"][0].value / 5:
        return True
    label = sheet.claims["iptu"][0].first.previous(LINKS)
    if rent and label.before.plain == "+" and sheet.facts["iptu"] < rent / 8:  # "3.000 + cond 700 + IPTU 90"
        return True
    total = (rent or 0) + sheet.facts.get("condo_fee", 0) + sheet.facts["iptu"]
    return bool(rent) and any(abs(term.value - total) < 1 for term in sheet.terms)
