"""The stretch of time that a question about a trend names."""

import datetime
import re
from typing import NamedTuple

from avm.base.folding import fold
from avm.reading.reading import Reading

_MONTHS = {
    name: month
    for names in (
        "jan fev mar abr mai jun jul ago set out nov dez",
        "jan feb mar apr may jun jul aug sep oct nov dec",
    )
    for month, name in enumerate(names.split(), 1)
}
_UNIT_MONTHS = {
    "mes": 1,
    "month": 1,
    "trimestre": 3,
    "quarter": 3,
    "semestre": 6,
    "ano": 12,
    "year": 12,
    "decada": 120,
    "decade": 120,
}
_UNIT = rf"({'|'.join(_UNIT_MONTHS)})(?:es|s)?\b"
_THE_LAST = rf"\b(?:ultim[oa]|last|past) {_UNIT}"
_MONTH_ENDS = "eiro|ereiro|co|il|o|ho|sto|embro|ubro|uary|ruary|ch|e|y|ust|tember|ober|ember"
# A year, perhaps with its month, that is not part of a sum of money.
_DATE = (
    rf"(?:\b({'|'.join(_MONTHS)})(?:{_MONTH_ENDS})?(?: de | |/)|\b(0?[1-9]|1[0-2])/)?"
    r"(?<![\d.,$])((?:19|20)\d\d)(?:-(0[1-9]|1[0-2]))?(?!\d|[.,]\d| ?mil\b)"
)
_SINCE = r"\b(?:desde|since|a partir|from|after|apos|pa?ra ca|hoje|agora|now|today)\b"


class Period(NamedTuple):
    since: str | None = None
    until: str | None = None
    months: int | None = None


def period_in(reading: Reading, today: datetime.date) -> Period:
    plain = fold(reading.text)
    dates = [_date(found) for found in re.finditer(_DATE, plain)]
    if "ano passado" in plain:
        dates.append((today.year - 1, None))
    if dates:
        return _between(
            sorted(dates, key=lambda date: (date[0], date[1] or 0)), bool(re.search(_SINCE, plain))
        )
    if months := _months_counted(reading):
        return Period(months=months)
    if found := re.search(_THE_LAST, plain):
        return Period(months=_UNIT_MONTHS[found[1]])
    if re.search(r"\b(?:n?es[st]e ano|no ano|this year|year to date)\b", plain):
        return Period(f"{today.year - 1}-12")
    if re.search(r"\bpandemi[ac]\b", plain):
        return Period("2020-03")
    return Period()


def _months_counted(reading: Reading) -> int | None:
    for number in reading.numbers:
        if number.months:
            return number.months
        if unit := re.match(rf" {_UNIT}", fold(reading.text[number.span[1] :])):
            return round(number.value * _UNIT_MONTHS[unit[1]])
    return None


def _date(found: re.Match[str]) -> tuple[int, int | None]:
    name, before, year, after = found.groups()
    month = _MONTHS[name] if name else before or after
    return int(year), int(month) if month else None


def _between(dates: list[tuple[int, int | None]], to_now: bool) -> Period:
    (year, month), (last_year, last_month) = dates[0], dates[-1]
    if len(dates) > 1:
        return Period(f"{year}-{month or 1:02d}", f"{last_year}-{last_month or 12:02d}")
    if month or to_now:
        return Period(f"{year}-{month or 1:02d}")
    return Period(f"{year - 1}-12", f"{year}-12")  # "em 2023" is that year's change
