"""The user's own adjustments, such as "+8% pela reforma". They are kept apart from the model's value."""

import re
from collections.abc import Sequence

from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.numbers import NUMBER, SCALE, to_number
from avm.home.appraisal import Adjustment, PriceRange

# Past these, in all, the home is no longer the one that the model valued.
TOTAL_PERCENT = (-60, 100)
MOST = 10
REASON_CHARS = 80

_MINUS = ("-", "−", "–", "menos", "minus", "less")
_FIGURE = (
    rf"(?P<money>r\$ ?)?(?P<digits>{NUMBER})"
    rf"(?: ?(?P<percent>%|por cento\b|percent\b)| ?(?P<scale>{SCALE})\b)?(?P<reais> reais)?"
)
_BECAUSE = r"(?:por causa d[aeo]s?|devido [aà]o?s?|pel[ao]s?|por|for(?: the| its| an?)?|due to(?: the)?)\b"
# A dash that stands alone separates an ad's parts, so a minus sign must touch its figure.
_SIGN = r"(?P<sign>\+ ?|[-−–]|(?:mais|menos|plus|minus|less) )"
# A reason runs to the end of its clause, or to the next adjustment.
_REASON = r"[^,;.!?\n+]*?(?=(?: e| and)? (?:[-−–+]|mais |menos )(?:r\$ ?)?\d|[,;.!?\n+]|$)"
_IN_TEXT = rf"(?i)(?<![\w%]){_SIGN}{_FIGURE} ?(?P<because>{_BECAUSE})?(?P<reason>{_REASON})"
_ALONE = rf"(?is)\s*{_SIGN} ?{_FIGURE}[\s:,]*(?P<because>{_BECAUSE})?(?P<reason>.*)"
# After a signed figure, these words show a change of a fact, a fee or a period, and not of the value.
_NO_REASON = (
    r"(?i)\s*(?:(?:de|do|da|no|na|of|in|ao|a|per) )?"
    r"(?:[aá]rea|m2|m²|metro|tamanho|size|condom|condo\b|iptu|taxa|m[eê]s\b|month|ano\b|year)"
)


def split_adjustments(text: str) -> tuple[str, tuple[Adjustment, ...]]:
    """A message without its adjustments, and those adjustments."""
    if not re.search(r"(?i)%|cent|\b(?:pel[ao]s?|por|for|devido|due)\b", text):
        return text, ()
    found: list[Adjustment] = []

    def cut(match: re.Match[str]) -> str:
        # An ad signs many a figure ("+ R$ 800 de condomínio", "-10% à vista"), so a reason must be given.
        is_meant = match["because"] or (match["percent"] and not match["reason"].strip())
        adjustment = _adjustment(match) if is_meant and not re.match(_NO_REASON, match["reason"]) else None
        if not adjustment:
            return match[0]
        found.append(adjustment)
        return ","

    rest = re.sub(_IN_TEXT, cut, text)
    if not found:
        return text, ()
    return re.sub(r"\s*,(?:\s*(?:,|e ,|and ,))*", ",", rest).strip(" ,"), tuple(found)


def parse_adjustment(text: str) -> Adjustment:
    """A field that holds one adjustment: a signed percentage or sum, then any reason."""
    match = re.fullmatch(_ALONE, text)
    adjustment = _adjustment(match) if match else None
    if not adjustment:
        raise InputError(Message("bad_adjustment", text=text), "adjustments")
    return adjustment


def _adjustment(match: re.Match[str]) -> Adjustment | None:
    scale = match["scale"] and match["scale"].lower()
    size = to_number(match["digits"], scale)
    if not size or not (match["percent"] or match["money"] or match["reais"] or scale):
        return None
    if match["sign"].strip().lower() in _MINUS:
        size = -size
    reason = match["reason"].strip()
    if match["percent"]:
        return Adjustment(reason=reason, percent=size)
    return Adjustment(reason=reason, amount=size)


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
