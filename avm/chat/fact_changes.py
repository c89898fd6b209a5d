"""A home's facts after a follow-up: what it names is changed, and nothing else."""

from avm.base.errors import InputError
from avm.base.message import Message
from avm.chat.commands import ChangeFacts, Facts
from avm.chat.request import Request
from avm.chat.steps import question_for
from avm.home import property
from avm.home.ages import AGE_FACTS, moved_by, says, with_latest_age
from avm.home.facts import BOUNDS, FLAT_FACTS, HOUSE_FACTS, PLACE_FACTS, POINT
from avm.home.vocabulary import AMENITIES

# With another of these it is another market, and the first home's evidence does not go with it.
_MARKET_FACTS = (*PLACE_FACTS, "property_type")


def change_facts(request: Request, command: ChangeFacts) -> Request:
    last = request.subject
    facts = changed_facts(last.facts, command)
    subject = last.but(facts=facts, original=_original(request, facts, command.supposing))
    if command.lacks_title is not None:
        subject = subject.but(lacks_title=command.lacks_title)
    request = request.with_subject(subject)
    for name in command.by:
        if name in BOUNDS and not says(facts, name):  # one more than an unknown number
            return request.but(question=request.question or question_for(name))
    return request


def changed_facts(last: Facts, command: ChangeFacts) -> Facts:
    stated = property.Facts(**command.facts).stated()
    for name in stated.get("amenities", ()):
        if name not in AMENITIES:
            raise InputError(Message("unknown_amenity", name=name, known=list(AMENITIES)), "amenities")
    gone = last if command.is_whole else (*command.removed, *_outdated(stated))
    if AGE_FACTS & set(command.removed):
        gone = (*gone, *AGE_FACTS)
    kept = {name: value for name, value in last.items() if name not in gone}
    facts = with_latest_age(_moved(kept | stated, command.by), last)
    amenities = {*kept.get("amenities", ()), *stated.get("amenities", ())} - set(command.removed)
    facts["amenities"] = tuple(name for name in AMENITIES if name in amenities)
    return {name: value for name, value in facts.items() if value != ()}


def _moved(facts: Facts, by: dict[str, float]) -> Facts:
    facts = facts | moved_by(facts, {name: step for name, step in by.items() if name in BOUNDS})
    if "suites" in by and {"bedrooms", "suites"} <= facts.keys():
        facts["bedrooms"] = max(facts["bedrooms"], facts["suites"])
    return facts


def _outdated(stated: Facts) -> tuple[str, ...]:
    """What no longer holds of a home once these facts do."""
    outdated: tuple[str, ...] = ()
    if stated.keys() & {"state", "city", "neighborhood", "cep", "latitude"}:
        outdated = PLACE_FACTS
    elif "address" in stated:
        outdated = ("cep", *POINT)
    if "area_m2" in stated:
        outdated += ("area_kind",)
    if "property_type" in stated:
        is_a_house = property.family_of(stated["property_type"]) == "house"
        outdated += FLAT_FACTS if is_a_house else HOUSE_FACTS
    return outdated


def _original(request: Request, facts: Facts, supposing: bool) -> Facts | None:
    """The home whose evidence the changed one keeps."""
    last = request.subject
    if facts == last.facts:
        return last.original
    # The user's prices may already hold what is now told, such as the building's pool: it must not be added.
    has_own_prices = last.comparables or request.appraiser.model.about.refined
    if has_own_prices and not supposing:
        return None
    if request.now.is_incomplete and not last.original:
        return None
    original = last.original or last.facts
    return original if _is_a_version_of(original, facts) else None


def _is_a_version_of(original: Facts, facts: Facts) -> bool:
    if original == facts or "area_m2" not in original:
        return False
    return all(original.get(name) == facts.get(name) for name in _MARKET_FACTS)
