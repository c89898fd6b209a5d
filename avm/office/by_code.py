"""An office's home, found by the code in a request, valued without its own price, and judged."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from avm.base.errors import Doubt, InputError
from avm.base.message import Message
from avm.base.result import Result
from avm.home.ages import moved_by, says, with_latest_age
from avm.home.appraisal import Appraisal, Grade
from avm.home.facts import PLACE_FACTS
from avm.home.property import Property
from avm.home.vocabulary import Operation
from avm.listings.judge import Judge, Judgement
from avm.office.codes import Codes, off_the_market, offer_for, offers_by_source
from avm.office.listing_review import code_in_model
from avm.office.office import Office
from avm.office.records import OfficeHome, find_homes
from avm.reading.codes import Mention, mentions_in, without
from avm.reading.free_text import Reading, read
from avm.valuation.adjustments import split_adjustments
from avm.valuation.known_codes import is_known_code

# It tells apart the homes that share a code: "AP0003 @ crm.csv".
_SOURCE_MARK = " @ "


class ListedPrice(Result):
    """Where the office's own price stands. With no `grade`, `reason` says why."""

    id: str
    price: float
    status: str
    difference_percent: float | None
    percentile: float | None
    grade: Grade | None
    reason: str | None


class Listed(NamedTuple):
    id: str
    appraisal: Appraisal
    standing: ListedPrice | None  # None for the rent of a home that is only for sale, and the reverse
    judgement: Judgement
    off_market: str  # that it was sold or withdrawn, to be said first


def judge_by_code(
    judge: Judge,
    office: Office,
    text: str,
    id: str | None,
    operation: Operation | None,
    facts: Mapping[str, Any],
    price: float | None = None,
) -> Listed | None:
    """None when the request describes a home by itself. Other words, `facts` and `price` are a what-if."""
    text, _, source = text.partition(_SOURCE_MARK)
    if id:
        id, _, source = id.partition(_SOURCE_MARK)
    text, adjustments = split_adjustments(text)
    codes, places = Codes(office), judge.appraiser.places
    mentions = _mentions(text, codes)
    if not (id or mentions):
        return None
    rest = without(text, mentions)
    alone = read(rest, places)
    if _describes_a_home({**alone.facts, **facts}):
        return None
    code = _one_code([codes.find(id) or id] if id else [mention.code for mention in mentions])
    offers = _offers_of(office, code, source.strip() or None)
    operation = operation or ("rent" if alone.operation == "rent" else None)
    home = offer_for(operation, offers)
    reading = read(rest, places, home.facts, price=home.price).checked()  # "mais uma vaga" needs the home
    judge = replace(judge, adjustments=(*adjustments, *judge.adjustments))
    return _judged(judge, office, home, reading, facts, operation or home.operation, price)


def _mentions(text: str, codes: Codes) -> list[Mention]:
    """Alone, any code is one, even a bare number."""
    whole = codes.find(text)
    return [Mention(whole, 0, len(text))] if whole else mentions_in(text, codes.find)


def _describes_a_home(facts: Mapping[str, Any]) -> bool:
    return "area_m2" in facts and any(name in facts for name in PLACE_FACTS)


def _one_code(named: list[str]) -> str:
    codes = list(dict.fromkeys(named))
    if len(codes) > 1:
        raise Doubt(Message("by_code_many_codes", codes=codes), "id", codes)
    return codes[0]


def _offers_of(office: Office, code: str, source: str | None) -> list[OfficeHome]:
    by_source = offers_by_source(find_homes(office, code), source)
    if not by_source:
        raise InputError(
            Message("no_listing_of_code", code=_SOURCE_MARK.join(filter(None, (code, source)))), "id"
        )
    if len(by_source) > 1:
        candidates = [f"{code}{_SOURCE_MARK}{name}" for name in by_source]
        raise Doubt(Message("by_code_several", code=code, candidates=candidates), "id", candidates)
    return by_source.popitem()[1]


def _judged(
    judge: Judge,
    office: Office,
    home: OfficeHome,
    reading: Reading,
    facts: Mapping[str, Any],
    operation: Operation,
    price: float | None,
) -> Listed:
    listed = {name: value for name, value in home.facts.items() if name != "date"}  # the value is of today
    changes = {**_changes_in(reading, listed), **facts}
    kept = {name: value for name, value in listed.items() if name not in _outdated(changes, reading)}
    price = price or _price_of(home, reading, operation)
    is_what_if = bool(changes) and not changes.keys() & set(PLACE_FACTS)
    code, ended = code_in_model(office, home), off_the_market(home, find_homes(office, home.id))
    judgement = judge.price(
        Property(**with_latest_age(kept | changes, listed)),
        price,
        operation,
        (*ended, *_notes_on(home), *reading.notes),
        based_on=Property(**listed) if is_what_if else None,
        # A listing that the model never learned from has nothing to leave out, and needs no warning of it.
        code=code if is_known_code(code, judge.appraiser.model, judge.comparables) else None,
    )
    appraisal = judgement.judged()
    if not appraisal:
        raise InputError(judgement.reason or "")
    verdict = judgement.model_dump(include={"difference_percent", "percentile", "grade", "reason"})
    standing = ListedPrice(id=home.id, price=price, status=home.status, **verdict) if price else None
    lead = "" if home.is_listed else ended[0].text(judgement.language)
    return Listed(home.id, appraisal, standing, judgement, lead)


def _price_of(home: OfficeHome, reading: Reading, operation: Operation) -> float | None:
    said = (reading.rent if operation == "rent" else reading.price) or reading.unclaimed_price(operation)
    return said or (home.price if operation == home.operation else None)


def _changes_in(reading: Reading, listed: Mapping[str, Any]) -> dict[str, Any]:
    known = {name: 0 for name in reading.changes if not says(listed, name)} | dict(listed)
    changes = moved_by(known, reading.changes) | reading.facts
    if reading.without or "amenities" in changes:
        amenities = {*listed.get("amenities", ()), *reading.facts.get("amenities", ())}
        changes["amenities"] = sorted(amenities - set(reading.without))
    return changes


def _outdated(changes: Mapping[str, Any], reading: Reading) -> set[str]:
    """A home that is moved keeps its city, but not its street or point."""
    if changes.keys() & {"city", "state", "cep", "latitude"}:
        return {*reading.removed, *PLACE_FACTS}
    if "neighborhood" in changes:
        return {*reading.removed, *PLACE_FACTS} - {"city", "state"}
    return set(reading.removed)


def _notes_on(home: OfficeHome) -> list[Message]:
    notes = [Message("by_code_found", code=home.id, source=home.source)]
    if home.basis == "sold":
        notes.append(Message("by_code_sold"))
    return notes
