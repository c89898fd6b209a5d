"""A number as a sum of money: with its currency, its scale, and the month or m² that it is for."""

from typing import NamedTuple

from avm.reading.claims import LINKS
from avm.reading.terms import Term


class Sum(NamedTuple):
    number: Term
    first: Term
    last: Term
    value: float
    per: str  # "m2", "month", "year", "day" or nothing
    is_marked: bool  # by a currency or a scale, so that it is surely money
    is_foreign: bool

    @property
    def has_currency(self) -> bool:
        return self.first is not self.number


def sum_at(number: Term) -> Sum:
    sign = number.previous({"colon"})
    first = sign if sign.tag in ("currency", "foreign") and sign.plain != "reais" else number
    last, value = number, number.value
    if _ends_in_millions(number, has_currency=first is not number):
        last, value = number.after, value * 1e6
    named = last.next({"of"})
    if named.plain == "reais" or (named.tag in ("currency", "foreign") and named.after.tag != "number"):
        last = named
    tags = {first.tag, last.tag}
    is_marked = bool(tags & {"currency", "foreign"}) or number.meaning == "scaled" or value != number.value
    per, last = _per(last, has_currency=first is not number)
    return Sum(number, first, last, value, per, is_marked, "foreign" in tags)


def _ends_in_millions(number: Term, has_currency: bool) -> bool:
    """ "R$ 1,1M" and "pedem 1,2m"; but not "pé-direito 3,5M"."""
    letter = number.after
    if letter.plain != "m" or letter.tag != "unit" or number.value >= 100:
        return False
    owner = number.previous(LINKS | {"in"})
    is_labelled = owner.meaning in ("price", "offer", "sale") or number.before.tag == "by"
    stands_alone = (
        letter.is_glued and letter.written == "M" and owner.tag != "part" and letter.after.tag != "of"
    )
    return has_currency or (number.value < 10 and (is_labelled or stands_alone))


def _per(last: Term, has_currency: bool) -> tuple[str, Term]:
    has_link = last.after.plain in ("/", "por", "per", "o", "ao", "a", "cada", "(")
    unit = last.after.after if has_link else last.after
    if unit.tag == "period":
        return unit.meaning, unit
    if unit.plain in ("ano", "year", "yr") and (has_link or has_currency):
        return "year", unit
    if (unit.meaning == "m2" or unit.plain == "metro") and (has_link or has_currency):
        return "m2", unit
    return "", last
