"""The part that each of the user's comparables played in one home's value."""

import math

from avm.base.message import Language, Message, say
from avm.data.privacy import public_address, public_link
from avm.home.appraisal import OwnComparable
from avm.valuation.comparables.matching import Match, is_other_type
from avm.valuation.comparables.pool import Pool, Refusal

# A refusal names this many of the comparables that were set aside.
NAMED = 5
# A home this many times past all of its comparables' sizes is in another part of the market.
SIZE_MARGIN = 1.6


def account_of(pool: Pool, found: Match, log_value: float, language: Language) -> tuple[OwnComparable, ...]:
    """`log_value` is the model's for the home, before the comparables."""
    weights = dict(zip(found.weighing.used.tolist(), found.weighing.weights.tolist(), strict=True))
    accounts = []
    for at, home in enumerate(pool.homes):
        refusal = None if at in weights else _refusal(pool, found, at)
        is_adjusted = not refusal or refusal.kind in ("outlier", "less_alike")
        place = pool.places.get(at)
        accounts.append(
            OwnComparable(
                name=pool.name(at),
                **home.model_dump(include={"price", "area_m2", "bedrooms", "parking", "date"}),
                address=public_address(home.address),
                url=public_link(home.url),
                neighborhood=place.facts["neighborhood"] if place else home.neighborhood,
                adjusted_price=math.exp(log_value + found.residuals.values[at]) if is_adjusted else None,
                weight_percent=100 * weights.get(at, 0),
                set_aside=refusal.kind if refusal else None,
                reason=say("own_reason", language, reason=refusal.reason) if refusal else None,
            )
        )
    return tuple(accounts)


def notes_on(pool: Pool, found: Match) -> list[Message]:
    if not found.count:
        return [Message("own_none_used")]
    notes, used = [], found.weighing.used
    if assumed := [pool.name(at) for at in pool.assumed_near if at in used]:
        notes.append(
            Message("own_assumed_near", names=assumed, neighborhood=found.place.facts["neighborhood"])
        )
    low, high = pool.traits["area_m2"][used].min(), pool.traits["area_m2"][used].max()
    if not low / SIZE_MARGIN <= found.traits["area_m2"] <= high * SIZE_MARGIN:
        notes.append(Message("own_other_sizes", low=low, high=high))
    return notes


def with_those_set_aside(refusal: Message | str, pool: Pool, found: Match) -> Message | str:
    """A refusal for want of comparables, followed by why some did not count."""
    unused = [at for at in range(len(pool.homes)) if at not in found.weighing.used]
    for at in unused[:NAMED]:
        line = Message("own_set_aside", name=pool.name(at), reason=_refusal(pool, found, at).reason)
        refusal = Message("two_sentences", first=refusal, second=line)
    return refusal


def _refusal(pool: Pool, found: Match, at: int) -> Refusal:
    if at in pool.refused:
        return pool.refused[at]
    if pool.traits["city"][at] != found.traits["city"]:
        return Refusal("other_city", Message("own_other_city", city=pool.places[at].city.label))
    if is_other_type(found.traits, pool.traits[at]):
        return Refusal("other_type", Message("own_other_type"))
    if at in found.itself:
        return Refusal("subject", Message("own_subject"))
    if at in found.residuals.errors:
        return Refusal("unusable", found.residuals.errors[at].message)
    place = pool.places[at]
    if place.unknown_name and found.place.neighborhood and not found.stand_in:
        reason = Message("own_unknown_neighborhood", name=place.unknown_name, city=place.city.name)
        return Refusal("unusable", reason)
    if at in found.absurd or at in found.weighing.outliers:
        return Refusal("outlier", Message("own_outlier"))
    return Refusal("less_alike", Message("own_less_alike"))
