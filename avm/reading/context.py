"""A follow-up's place, in the light of the last home's."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from avm.base.errors import AvmError
from avm.places.resolver import PlaceResolver
from avm.reading.claims import Sheet

Names = dict[str, str | None]  # state, city, neighborhood, and perhaps an address


def in_context(facts: Names, sheet: Sheet, book: PlaceResolver) -> Names:
    """A neighbourhood is first looked for in the last home's city. A city alone may answer "in which?"."""
    last, hood = sheet.last, facts["neighborhood"]
    if not last or not any(facts.values()):
        return facts
    before = _city_of(last, book)
    if not hood:
        return facts if before else facts | _waiting_for_a_city(last, sheet)
    if not before or facts["city"] or facts["state"] not in (None, before["state"]):
        return facts
    return facts | before if book.could_mean(hood, before["city"] or "") else facts


def _waiting_for_a_city(last: Mapping[str, Any], sheet: Sheet) -> Names:
    return {name: last.get(name) for name in ("neighborhood", "address") if name not in sheet.facts}


def _city_of(facts: Mapping[str, Any], book: PlaceResolver) -> Names | None:
    with suppress(AvmError):  # that home's place was refused in its own turn
        city = book.resolve(facts.get("state"), facts.get("city"), facts.get("neighborhood")).city
        return {"state": city.state or None, "city": city.name}
    return {"state": facts.get("state"), "city": facts["city"]} if facts.get("city") else None
