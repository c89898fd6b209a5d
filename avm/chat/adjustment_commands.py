"""The user's own adjustments in a message, and the rest of the message without their reasons."""

import re
from dataclasses import replace

from avm.base.errors import InputError
from avm.base.message import Message
from avm.chat.intents import Intent
from avm.chat.utterance import Utterance
from avm.home.appraisal import Adjustment
from avm.reading.figures import Number
from avm.reading.reading import Reading

_REASON = (
    r"(?i)\b(?:por causa d[aeo]s?|pel[ao]s?|porque|pq|pois|por|because(?: of)?|for(?: the)?) "
    r"(?!that|this|isso)([^,;.!?\n]+)"
)
_DIRECTED = r"\b(?:menos|mais|tir[ae]|descont\w+|som[ae]|acrescent\w+|less|more|add|take|knock)\b"
_CORRECTING = r"\b(?:na verdade|alias|melhor|corrig\w+|errei|quis dizer|actually|make (?:it|that)|i meant)\b"


def adjustments_in(said: Utterance, intent: Intent) -> list[Adjustment]:
    last = _corrected(said)
    if said.signed_adjustments:
        return [_in_place_of(last, _with_a_reason(one, said)) for one in said.signed_adjustments]
    number = said.number("adjustment")
    if not (number and number.value):
        return []
    if last and _is_only_a_size(number, said):
        return [_in_place_of(last, adjustment_of(number, said, _sign_of(last)))]
    return [_in_place_of(last, one) for one in _unsigned(number, said, intent)]


def _unsigned(number: Number, said: Utterance, intent: Intent) -> list[Adjustment]:
    """Its verb gives the sign: "tira 30 mil"."""
    if not (intent.name == "adjust" or intent.has("adjust")):
        return []
    direction = intent.likeliest(("up", "down"))
    if number.is_bare or not intent.has(direction):
        raise InputError(Message("which_adjustment"), "adjustments")
    return [adjustment_of(number, said, 1 if direction == "up" else -1)]


def adjustment_of(number: Number, said: Utterance, sign: int) -> Adjustment:
    reason = _reason_for(number, said)
    if number.is_percent:
        return Adjustment(reason=reason, percent=sign * number.value)
    return Adjustment(reason=reason, amount=sign * number.value)


def apart_from_reasons(said: Utterance, adjustments: list[Adjustment]) -> Reading:
    """Were "+5% pela vista pro mar" also to set the view, the view would be paid for twice."""
    text = said.reading.text
    for adjustment in adjustments:
        text = text.replace(adjustment.reason, "", 1)
    if text == said.reading.text:
        return said.reading
    rest = replace(said, text=text)
    has_lost_the_home = said.is_whole_home and not rest.is_whole_home  # the reason ran on, with no comma
    return said.reading if has_lost_the_home else rest.reading


def _with_a_reason(signed: Adjustment, said: Utterance) -> Adjustment:
    if signed.reason or len(said.reading.numbers) != 1:
        return signed
    return signed.model_copy(update={"reason": _reason_for(said.reading.numbers[0], said)})


def _is_only_a_size(number: Number, said: Utterance) -> bool:
    """With no reason or direction of its own, as "na verdade tira 8%" has."""
    has_a_direction = re.search(_DIRECTED, said.plain)
    return not (number.is_bare or has_a_direction or _reason_for(number, said))


def _sign_of(adjustment: Adjustment) -> int:
    return 1 if (adjustment.percent or adjustment.amount or 0) > 0 else -1


def _reason_for(number: Number, said: Utterance) -> str:
    reading = said.reading
    before, after = reading.text[: number.span[0]], reading.text[number.span[1] :]
    if because := re.search(_REASON, after):
        return because[1].strip()
    if len(reading.numbers) > 1 or said.has_place or not (reading.facts or reading.unseen):
        return ""
    # All else that the message tells is the reason: "precisa de reforma, tira 30 mil", "põe 5% de vista".
    return before.rpartition(",")[0].strip() or after.strip(" ,.!")


def _corrected(said: Utterance) -> Adjustment | None:
    """The last adjustment, if the message only gives it another size: "na verdade 8%"."""
    last = said.conversation
    if not last.adjustments or last.listed != "adjustment" or len(said.reading.numbers) != 1:
        return None
    return last.adjustments[-1] if re.search(_CORRECTING, said.plain) else None


def _in_place_of(last: Adjustment | None, new: Adjustment) -> Adjustment:
    """An adjustment replaces the one that has its reason."""
    return new.model_copy(update={"reason": last.reason}) if last and not new.reason else new
