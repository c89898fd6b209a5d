"""The user's own adjustments, such as "+8% pela reforma". They are kept apart from the model's value."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message
from avm.home.appraisal import Adjustment, PriceRange
from avm.reading.figures import Amount, amounts_in

# Past these, in all, the home is no longer the one that the model valued.
TOTAL_PERCENT = (-60, 100)
MOST = 10
REASON_CHARS = 80

_SIGN_CHARS = 8
_MINUS = ("-", "−", "–", "menos", "minus", "less")
_BECAUSE = r"(?:por causa d[aeo]s?|devido [aà]o?s?|pel[ao]s?|por|for(?: the| its| an?)?|due to(?: the)?)\b"
# A dash that stands alone separates an ad's parts, so a minus sign must touch its figure.
_SIGN = re.compile(r"(?i)(?<![\w%])(\+ ?|[-−–]|(?:mais|menos|plus|minus|less) )$")
_SIGN_ALONE = re.compile(r"(?i)^\s*([-+−–]|mais|menos|plus|minus|less) {0,2}$")
# A reason runs to the end of its clause, or to the next adjustment.
_REASON = re.compile(
    rf"(?i) ?(?P<because>{_BECAUSE})?(?P<reason>[^,;.!?\n+]*?)(?=[,;.!?\n+]|(?: e| and)? ?$)"
)
_REASON_ALONE = re.compile(rf"(?is)[\s:,]*(?:{_BECAUSE})?")
# After a signed figure, these words show a change of a fact, a fee or a period, and not of the value.
_NO_REASON = (
    r"(?i)\s*(?:(?:de|do|da|no|na|of|in|ao|a|per) )?"
    r"(?:[aá]rea|m2|m²|metro|tamanho|size|condom|condo\b|iptu|taxa|m[eê]s\b|month|ano\b|year)"
)


class _Signed(NamedTuple):
    start: int  # of the sign
    sign: str
    amount: Amount

    def adjustment(self, reason: str) -> Adjustment:
        size = -self.amount.value if self.sign.strip().lower() in _MINUS else self.amount.value
        if self.amount.is_percent:
            return Adjustment(reason=reason.strip(), percent=size)
        return Adjustment(reason=reason.strip(), amount=size)


def split_adjustments(text: str) -> tuple[str, tuple[Adjustment, ...]]:
    """A message without its adjustments, and those adjustments."""
    if len(text) > limits.TEXT_CHARS or not re.search(
        r"(?i)%|cent|\b(?:pel[ao]s?|por|for|devido|due)\b", text
    ):
        return text, ()
    signed = list(_signed(text, _SIGN))
    found, kept, resume = [], [], 0
    for figure, end in zip(signed, [*(one.start for one in signed[1:]), len(text)], strict=False):
        said = _REASON.match(text, figure.amount.end, end)
        if said and _is_a_reason(said, figure.amount):
            found.append(figure.adjustment(said["reason"]))
            kept.append(text[resume : figure.start])
            resume = said.end()
    if not found:
        return text, ()
    rest = ",".join([*kept, text[resume:]])
    return re.sub(r"\s*,(?:\s*(?:,|e ,|and ,))*", ",", rest).strip(" ,"), tuple(found)


def _is_a_reason(said: re.Match[str], amount: Amount) -> bool:
    """An ad signs many a figure ("+ R$ 800 de condomínio", "-10% à vista"), so a reason must be given."""
    if said["because"]:
        return not re.match(_NO_REASON, said["reason"])
    return amount.is_percent and not said["reason"].strip()


def parse_adjustment(text: str) -> Adjustment:
    """A field that holds one adjustment: a signed percentage or sum, then any reason."""
    figure = next(_signed(text[: limits.TEXT_CHARS], _SIGN_ALONE), None)
    if not figure:
        raise InputError(Message("bad_adjustment", text=text), "adjustments")
    return figure.adjustment(_REASON_ALONE.sub("", text[figure.amount.end :], count=1))


def _signed(text: str, signs: re.Pattern[str]) -> Iterator[_Signed]:
    for amount in amounts_in(text):
        sign = signs.search(text, max(amount.start - _SIGN_CHARS, 0), amount.start)
        if sign and amount.value:
            yield _Signed(sign.start(), sign[1], amount)


def applied(
    adjustments: Sequence[Adjustment], value: PriceRange
) -> tuple[tuple[Adjustment, ...], PriceRange | None]:
    """Each adjustment in both units, and the value with all of them. Percentages are of the estimate."""
    if not adjustments:
        return (), None
    if len(adjustments) > MOST:
        raise InputError(Message("too_many_adjustments", most=MOST), "adjustments")
    amounts = [_amount(adjustment, value.estimate) for adjustment in adjustments]
    total, (least, most) = 100 * sum(amounts) / value.estimate, TOTAL_PERCENT
    if not least <= round(total, 6) <= most:
        raise InputError(Message("adjustment_too_large", total=total, least=least, most=most), "adjustments")
    shown = tuple(
        Adjustment(
            reason=" ".join(given.reason.split())[:REASON_CHARS],
            percent=given.percent or 100 * amount / value.estimate,
            amount=amount,
        )
        for given, amount in zip(adjustments, amounts, strict=True)
    )
    factor = 1 + total / 100
    return shown, PriceRange(
        estimate=value.estimate * factor, low=value.low * factor, high=value.high * factor
    )


def _amount(adjustment: Adjustment, estimate: float) -> float:
    if adjustment.percent is not None:
        return estimate * adjustment.percent / 100
    if adjustment.amount is None:
        raise InputError(Message("bad_adjustment", text=adjustment.reason), "adjustments")
    return adjustment.amount
