"""What a number claims once the classifier has given its role."""

from avm.home.facts import BOUNDS, FACTS
from avm.reading import money
from avm.reading.claims import Sheet
from avm.reading.sums import sum_at
from avm.reading.terms import Term
from avm.reading.times import is_year

_SUMS = {name: name for name in ("price", "offer", "paid", "budget", "down_payment", "per_m2")} | {
    "opinion": "assessed",
    "price_drop": "discount",
}
_FACTS = {name: name for name in BOUNDS if name != "year_built"} | {"area": "area_m2"}
# Below a form's field, as a number beside its word is.
_RANK = 1


def propose(sheet: Sheet, number: Term, role: str | None) -> None:
    """With no role, or one that its value cannot have, the number changes nothing and is named as unused."""
    amount = sum_at(number)
    last = number.after if number.after.tag in ("years", "floor", "unit", "percent") else amount.last
    if last.tag == "percent" and role:  # a share of something that only the conversation knows
        sheet.take(number, last)
    elif role in _SUMS:
        money.propose_as(sheet, number, _SUMS[role])
    elif role == "year_built" and is_year(number):
        sheet.claim("built", number.value, _RANK, number, number)
    elif role in _FACTS and _could_be(_FACTS[role], number.value):
        _claim_fact(sheet, _FACTS[role], number, last)
    if not number.used:
        sheet.leave_out(amount.first, last)


def _could_be(name: str, value: float) -> bool:
    least, most = BOUNDS[name]
    return least <= value <= most and not (FACTS[name].whole and value % 1)


def _claim_fact(sheet: Sheet, name: str, number: Term, last: Term) -> None:
    if name == "iptu" and sum_at(number).per == "month":
        name = "iptu_monthly"
    sheet.claim(
        name, number.value / 12 if number.after.tag == "months" else number.value, _RANK, number, last
    )
