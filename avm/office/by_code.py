"""An office's home, found by the code in a request, valued without its own price, and judged."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from avm.base.errors import Doubt, InputError
from avm.base.message import Message
from avm.base.result import Result
from avm.home.appraisal import Appraisal, Grade
from avm.home.facts import PLACE_FACTS
from avm.home.property import Property
from avm.home.vocabulary import Operation
from avm.listings.judge import Judge, Judgement
from avm.office.codes import Codes
from avm.office.listing_review import code_in_model
from avm.office.office import Office
from avm.office.records import OfficeHome, find_homes
from avm.reading.codes import code_in
from avm.reading.free_text import Reading, read
from avm.valuation.adjustments import split_adjustments

# Among other words a code has no space, since "ap 101" is more often a flat's number.
_CODE_WORD = re.compile(r"\b[A-Za-z]{1,6}[-_.]?\d{2,12}[A-Za-z]{0,2}\b")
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
    places = judge.appraiser.places
    if _describes_a_home({**read(text, places).facts, **facts}):
        return None
    code, homes = _find(office, text, id)
    if not code:
        return None
    rest = _without(text, code)
    reading = read(rest, places)
    if not homes:
        if not id and (reading.facts or facts):
            return None  # it was no code, but a part of an address
        raise InputError(Message("by_code_unknown", code=code), "id")
    operation = operation or _operation_in(reading)
    home = _one_of(homes, operation, source.strip())
    reading = read(rest, places, home.facts, price=home.price).checked()  # "mais uma vaga" needs the home
    judge = replace(judge, adjustments=(*adjustments, *judge.adjustments))
    return _judged(judge, office, home, reading, facts, operation or home.operation, price)


def _operation_in(reading: Reading) -> Operation | None:
    return "rent" if reading.operation == "rent" else None


def _describes_a_home(facts: Mapping[str, Any]) -> bool:
    return "area_m2" in facts and any(name in facts for name in PLACE_FACTS)


def _find(office: Office, text: str, id: str | None) -> tuple[str | None, list[OfficeHome]]:
    """The code that the request names, and the homes that have it."""
    codes = Codes(office)
    if id or codes.find(text):
        words = [id or text]
    else:
        words = [word for word in (code_in(text), *_CODE_WORD.findall(text)) if word]
    found = {code: word for word in words if (code := codes.find(word))}
    if len(found) > 1:
        raise Doubt(Message("by_code_many_codes", codes=list(found)), "id", list(found))
    if not found:
        return next(iter(words), None), []
    code, word = found.popitem()
    return word, find_homes(office, code)


def _without(text: str, code: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(code)}(?!\w)", " ", text, flags=re.IGNORECASE)


def _one_of(homes: Sequence[OfficeHome], operation: Operation | None, source: str) -> OfficeHome:
    """A listing before a deal, and an active one first. Two sources may give one code to two homes."""
    preferences: tuple[Callable[[OfficeHome], bool], ...] = (
        lambda home: home.source == source,
        lambda home: home.basis != "sold" and home.status == "active",
        lambda home: home.operation == (operation or "sale"),
    )
    for fits in preferences:
        homes = [home for home in homes if fits(home)] or homes
    first = homes[0]
    if all((home.facts, home.price) == (first.facts, first.price) for home in homes):
        return first
    candidates = [f"{home.id}{_SOURCE_MARK}{home.source}" for home in homes]
    raise Doubt(Message("by_code_several", code=first.id, candidates=candidates), "id", candidates)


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
    judgement = judge.price(
        Property(**kept | changes),
        price,
        operation,
        (*_notes_on(home), *reading.notes),
        based_on=Property(**listed) if is_what_if else None,
        code=code_in_model(office, home),
    )
    appraisal = judgement.judged()
    if not appraisal:
        raise InputError(judgement.reason or "")
    verdict = judgement.model_dump(include={"difference_percent", "percentile", "grade", "reason"})
    standing = ListedPrice(id=home.id, price=price, status=home.status, **verdict) if price else None
    return Listed(home.id, appraisal, standing, judgement)


def _price_of(home: OfficeHome, reading: Reading, operation: Operation) -> float | None:
    said = reading.rent if operation == "rent" else reading.price
    return said or (home.price if operation == home.operation else None)


def _changes_in(reading: Reading, listed: Mapping[str, Any]) -> dict[str, Any]:
    changes = {name: (listed.get(name) or 0) + step for name, step in reading.changes.items()} | reading.facts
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
    if home.status == "withdrawn":
        notes.append(Message("by_code_withdrawn", day=home.last_seen.isoformat()))
    if home.basis == "sold":
        notes.append(Message("by_code_sold"))
    return notes
