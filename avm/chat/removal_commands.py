"""Which comparable, adjustment or home a message drops."""

import re
from typing import Any

from avm.base.folding import words
from avm.chat.commands import AddComparable, Choose, Command, PickHome, Remove
from avm.chat.home_commands import names_of_a_home
from avm.chat.intents import Intent
from avm.chat.utterance import Utterance
from avm.home.appraisal import Adjustment
from avm.home.priced import PricedHome

# "Os comparáveis mais caros" are only some of them.
_ALL_OF_THEM = (
    r"\b(?:tod[oa]s|tudo|all|comparaveis|ajustes|comps|comparables|adjustments)\b(?! (?:mais|menos))"
)
# A shorter word of a reason is "de", "pro" or "the".
_LEAST_LETTERS = 3
_NO_NAMES = {"pro", "pra", "com", "por", "the", "for", "que", "dos", "das"}


def removed(said: Utterance, intent: Intent) -> list[Command]:
    what: Any = intent.likeliest(("comparable", "adjustment", "home"))
    what = what if intent.has(what) else None
    is_one = bool(said.reading.numbers) or not re.search(_ALL_OF_THEM, said.plain)
    remove = Remove(what=what, position=said.position, is_one=is_one)
    if what == "home" and (names := names_of_a_home(said)):
        return [PickHome(facts=names), remove]
    if said.position:
        positions = {int(one.value) for one in said.reading.numbers if one.role == "position"}
        # The last goes first, so that the others keep their positions.
        last_first = sorted(positions or {said.position}, reverse=True)
        return [remove.model_copy(update={"position": at}) for at in last_first]
    if named := _named(said):
        return list(named)
    return [Choose(agrees=False) if _withdraws_our_question(said, what) else remove]


def _named(said: Utterance) -> list[Remove]:
    """By an adjustment's reason or size, or a comparable's price or area. Nothing if several fit."""
    last = said.conversation
    adjustments = [_fit_of_adjustment(one, said) for one in last.adjustments]
    comparables = [_fit_of_comparable(one, said) for one in last.comparables]
    fits = [*adjustments, *comparables]
    best = max(fits, default=0)
    if not best or fits.count(best) > 1:
        return []
    if best in adjustments:
        return [Remove(what="adjustment", position=adjustments.index(best) + 1)]
    return [Remove(what="comparable", position=comparables.index(best) + 1)]


def _fit_of_adjustment(adjustment: Adjustment, said: Utterance) -> int:
    names = {word for word in words(adjustment.reason).split() if len(word) >= _LEAST_LETTERS} - _NO_NAMES
    size = abs(adjustment.percent or adjustment.amount or 0)
    return len(names & set(said.plain.split())) + len({size} & _values(said))


def _fit_of_comparable(home: PricedHome, said: Utterance) -> int:
    return len({home.price, home.area_m2} & _values(said))


def _values(said: Utterance) -> set[float]:
    return {number.value for number in said.reading.numbers}


def _withdraws_our_question(said: Utterance, what: str | None) -> bool:
    """ "Esquece o vizinho", when we have just asked about that neighbour's flat."""
    asked = said.conversation.asked
    if not (asked and asked.options) or what in ("adjustment", "home"):
        return False
    is_of_a_comparable = any(isinstance(one, AddComparable) for option in asked.options for one in option)
    return what is None or is_of_a_comparable
