"""The part that each of the user's comparables played in one home's value."""

import math
from typing import Any

import numpy as np

from avm.base.message import Language, Message, say
from avm.base.months import month_text
from avm.data import privacy
from avm.home.appraisal import Difference, OwnComparable
from avm.home.wording import describe_facts
from avm.valuation.comparables import pairs
from avm.valuation.comparables.matching import is_other_type, log_values
from avm.valuation.comparables.pool import Pool, Refusal
from avm.valuation.comparables.weighing import Weighing
from avm.valuation.rows import Row, is_stated
from avm.valuation.submarket import Submarket

# A refusal names this many of the comparables that were set aside.
NAMED = 5
# A home this many times past all of its comparables' sizes is in another part of the market.
SIZE_MARGIN = 1.6
# In log: a smaller step is rounding.
NO_DIFFERENCE = 1e-6


def account_of(pool: Pool, weighing: Weighing, log_value: float, language: Language) -> list[OwnComparable]:
    """`log_value` is the home's, before the comparables."""
    weights = dict(zip(weighing.used.tolist(), weighing.weights.tolist(), strict=True))
    adjusted = {at: log_value + residual for at, residual in weighing.residuals.items()}
    differences, accounts = _differences(pool, weighing, adjusted, language), []
    for at, home in enumerate(pool.homes):
        refusal = None if at in weights else _refusal(pool, weighing, at)
        accounts.append(
            OwnComparable(
                name=pool.name(at),
                **home.model_dump(include={"price", "area_m2", "bedrooms", "parking", "floor", "date"}),
                basis=pool.basis(at),
                **_public_texts(pool, at),
                adjusted_price=math.exp(adjusted[at]) if at in adjusted else None,
                differences=differences.get(at, ()),
                weight_percent=100 * weights.get(at, 0),
                set_aside=refusal.kind if refusal else None,
                reason=say("own_reason", language, reason=refusal.public_reason) if refusal else None,
            )
        )
    return accounts


def _public_texts(pool: Pool, at: int) -> dict[str, Any]:
    home = pool.homes[at]
    texts = {"id": privacy.public_code(home.id), "url": privacy.public_link(home.url, home.is_pasted)}
    if at not in pool.submarkets:
        return texts | {"address": None, "neighborhood": privacy.public_place_name(home.neighborhood)}
    place = pool.submarkets[at].place
    return texts | {
        "address": privacy.public_address(home.address, place.city.name, place.city.state),
        "neighborhood": privacy.public_neighborhood(place),
    }


def notes_on(pool: Pool, weighing: Weighing, submarket: Submarket) -> list[Message]:
    if not len(weighing.used):
        return [Message("own_none_used")]
    notes, used = [], weighing.used
    if assumed := [pool.name(at) for at in pool.assumed_near if at in used]:
        neighborhood = submarket.place.facts["neighborhood"]
        notes.append(Message("own_assumed_near", names=assumed, neighborhood=neighborhood))
    low, high = pool.traits["area_m2"][used].min().item(), pool.traits["area_m2"][used].max().item()
    if not low / SIZE_MARGIN <= weighing.choice.home["area_m2"][0] <= high * SIZE_MARGIN:
        notes.append(Message("own_other_sizes", low=low, high=high))
    return notes


def with_those_set_aside(refusal: Message | str, pool: Pool, weighing: Weighing) -> Message | str:
    """A refusal for want of comparables, followed by why some did not count."""
    unused = [at for at in range(len(pool.homes)) if at not in weighing.used]
    for at in unused[:NAMED]:
        line = Message("own_set_aside", name=pool.name(at), reason=_refusal(pool, weighing, at).public_reason)
        refusal = Message("two_sentences", first=refusal, second=line)
    return refusal


def _refusal(pool: Pool, weighing: Weighing, at: int) -> Refusal:
    if at in pool.refused:
        return pool.refused[at]
    home, traits, place = weighing.choice.home[0], pool.traits[at], pool.submarkets[at].place
    if traits["city"] != home["city"]:
        return Refusal("other_city", Message("own_other_city", city=place.city.label))
    if is_other_type(home, traits):
        return Refusal("other_type", Message("own_other_type"))
    if at in weighing.choice.itself:
        return Refusal("subject", Message("own_subject"))
    if at in weighing.residuals:
        return Refusal("outlier", Message("own_outlier"))
    if place.unknown_name and traits["hood"] != home["hood"]:
        reason = Message("own_unknown_neighborhood", name=place.unknown_name, city=place.city.name)
        return Refusal("unusable", reason)
    return Refusal("less_alike", Message("own_less_alike"))


def _differences(
    pool: Pool, weighing: Weighing, adjusted: dict[int, float], language: Language
) -> dict[int, list[Difference]]:
    """Each comparable is turned into the home a step at a time, and the model prices each step."""
    paths = {at: list(pairs.steps_between(*weighing.choice.pairs[at])) for at in adjusted}
    rows = [row for at, path in paths.items() for row in (weighing.choice.pairs[at][0], *dict(path).values())]
    values, found = iter(log_values(pool, rows).tolist()), {}
    for at, path in paths.items():
        (comparable, home), before = weighing.choice.pairs[at], next(values)
        lift = pool.log_price(at) - math.log(comparable["price"]) + pool.is_deal[at] * weighing.gap.lift
        steps = [("basis", say("difference_sold" if lift > 0 else "difference_asking", language), lift)]
        for step, _ in path:
            after = next(values)
            if not math.isnan(after):  # else, the step is part of the next
                steps.append((step, _label(step, comparable, home, language), after - before))
                before = after
        rest = adjusted[at] - math.log(comparable["price"]) - sum(change for _, _, change in steps)
        steps.append(("other", say("difference_other", language), rest))
        found[at] = [
            Difference(name=name, label=label, percent=100 * np.expm1(change))
            for name, label, change in steps
            if abs(change) > NO_DIFFERENCE
        ]
    return found


def _label(step: str, comparable: Row, home: Row, language: Language) -> str:
    if step == "date":
        if not is_stated(comparable["month"]):
            return say("difference_undated", language)
        return say("difference_date", language, month=month_text(comparable["month"]))
    if step == "place":
        is_same = (comparable["city"], comparable["neighborhood"]) == (home["city"], home["neighborhood"])
        return say("difference_street" if is_same else "difference_neighborhood", language)
    differing = [name for name in pairs.DIFFERENCES[step] if comparable[name] != home[name]]
    theirs, ours = (describe_facts(_stated(row, differing), language) for row in (comparable, home))
    return say("difference_facts", language, theirs=theirs, ours=ours)


def _stated(row: Row, names: list[str]) -> dict[str, Any]:
    return {name: row[name] for name in names if is_stated(row[name])}
