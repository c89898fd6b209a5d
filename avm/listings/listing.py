"""What was read from a listing. Readers hand in drafts of raw values, which are cleaned here once."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import Field

from avm.base import limits
from avm.base.message import Message
from avm.base.numbers import parse_number
from avm.home.facts import BOUNDS, FEES, GRADES, HOUSE_FACTS, PLACEHOLDER_FEE
from avm.home.grades import grade_named
from avm.home.property import Facts
from avm.home.validity import is_impossible
from avm.home.vocabulary import Operation, amenities_in, operation_of, type_of
from avm.listings.page import web_url
from avm.places import gazetteer
from avm.places.names import written
from avm.reading.grades import grades_in
from avm.reading.obstacles import obstacle_of

# A field's name → whatever the page holds for it.
Draft = dict[str, Any]
MOST_PHOTOS = 30
DESCRIPTION_CHARS = 20_000
# No home is sold for less, and almost none is rented for more.
RENT_CEILING = 60_000
_FLATS = ("apartment", "penthouse", "studio")
_PHONE = re.compile(r"\(?\b\d\d\)? ?9? ?\d{4}[- ]?\d{4}\b|\b9\d{4}[- ]\d{4}\b")


class Listing(Facts):
    """`iptu` is yearly, and None when the page does not say the period of `iptu_shown`."""

    price: float | None = None
    operation: Operation = "sale"
    iptu_shown: float | None = None
    iptu_period: Literal["monthly", "yearly"] | None = None
    total_area_m2: float | None = None
    title: str | None = None
    url: str | None = None
    photos: tuple[str, ...] = ()
    obstacle: str | None = Field(None, description="Why its price cannot be judged")
    rivals: tuple[str, ...] = Field((), description="The prices or areas on which its page disagrees")

    def with_obstacle(self, obstacle: str) -> "Listing":
        return self.model_copy(update={"obstacle": obstacle})

    def obstacle_message(self) -> Message | None:
        if self.rivals:
            return Message("page_rivals", said=self.rivals)
        return Message(self.obstacle) if self.obstacle else None

    def has_iptu_of_unknown_period(self) -> bool:
        return bool(self.iptu_shown) and not self.iptu

    def monthly_fees(self) -> float:
        return (self.condo_fee or 0) + (self.iptu or 0) / 12


@dataclass(frozen=True)
class Results:
    """A search page. A listing may hold nothing but its URL."""

    listings: list[Listing]
    next_url: str | None = None


def build(*drafts: Draft) -> Listing:
    """For each field, the first draft with a usable value wins."""
    found = _Drafts(drafts)
    facts = _numbers(found)
    title, price = found.first("title"), found.first("price", lambda value: _number(value) or None)
    operation = _operation(found, price)
    kind = found.first("property_type", lambda value: type_of((_text(value) or "").replace("_", " ")))
    amenities = [str(name) for draft in drafts for name in draft.get("amenities") or ()]
    if kind == "condo_house":
        kind, amenities = "house", ["gated", *amenities]
    description = " ".join(_prose(draft.get("description")) for draft in drafts)
    if kind in _FLATS:  # portals fill a flat's plot with its total area, or its building's
        facts |= dict.fromkeys(HOUSE_FACTS)
    return Listing(
        **facts,
        **_grades(found, amenities, f"{title or ''}\n{description}"),
        **_place(found),
        **_links(found),
        property_type=kind,
        amenities=amenities_in("|".join(amenities)),
        price=price,
        operation=operation,
        total_area_m2=found.first("total_area_m2", partial(_fact, "area_m2")),
        title=title and title[:120],
        obstacle=obstacle_of(title or "", description, price, operation, _flags(found)),
    )


@dataclass(frozen=True)
class _Drafts:
    drafts: tuple[Draft, ...]

    def first(self, name: str, clean: Callable[[Any], Any] | None = None) -> Any:
        values = ((clean or _text)(draft.get(name)) for draft in self.drafts)
        return next((value for value in values if value is not None), None)


def _numbers(found: _Drafts) -> Draft:
    facts: Draft = {name: found.first(name, partial(_fact, name)) for name in BOUNDS}
    if facts["latitude"] is None or facts["longitude"] is None:
        facts["latitude"] = facts["longitude"] = None
    shown = facts["iptu"]
    period = found.first("iptu_period") if shown else None
    yearly = shown * (12 if period == "monthly" else 1) if period else None
    return facts | {"iptu": yearly, "iptu_shown": shown, "iptu_period": period}


def _grades(found: _Drafts, features: list[str], prose: str) -> Draft:
    """A field of its own speaks first, then the list of features, and then the advertiser's words."""
    stated = {name: found.first(name, partial(grade_named, name)) for name in GRADES}
    listed = grades_in("\n".join(features).replace("_", " "))
    return grades_in(prose) | listed | {name: grade for name, grade in stated.items() if grade is not None}


def _operation(found: _Drafts, price: float | None) -> Operation:
    stated = found.first("operation", lambda value: operation_of(_text(value) or ""))
    return stated or ("rent" if price and 200 <= price < RENT_CEILING / 6 else "sale")


def _place(found: _Drafts) -> Draft:
    city, hood = (written(name) if name else None for name in map(found.first, ("city", "neighborhood")))
    state = found.first("state", lambda value: gazetteer.state_code(_text(value) or ""))
    return {
        "state": state or gazetteer.only_state(city or ""),
        "city": city,
        "neighborhood": hood,
        "address": _PHONE.sub("", found.first("address") or "").strip(" ,-") or None,
    }


def _links(found: _Drafts) -> Draft:
    url = found.first("url", web_url)
    photos = (web_url(photo, url) for photo in found.first("photos", lambda value: value or None) or ())
    return {"url": url, "photos": tuple(dict.fromkeys(filter(None, photos)))[:MOST_PHOTOS]}


def _flags(found: _Drafts) -> set[str]:
    flags = {flag for draft in found.drafts for flag in ("several", "ended", "daily") if draft.get(flag)}
    if any(_is_range(draft.get("area_m2")) for draft in found.drafts[:1]):
        flags.add("several")
    if "temporada" in (found.first("operation") or "").lower():
        flags.add("daily")
    if found.first("condo_fee", partial(_fact, "condo_fee")):
        flags.add("fee_apart")
    return flags


def street(name: Any, number: Any) -> str | None:
    return ", ".join(filter(None, map(_text, (name, number)))) if _text(name) else None


def _text(value: Any) -> str | None:
    if not isinstance(value, str | int) or value == "$undefined":
        return None
    plain = html.unescape(str(value)[: limits.NAME_CHARS]).encode(errors="ignore").decode()
    plain = unicodedata.normalize("NFC", plain)
    plain = "".join(letter if letter.isprintable() else " " for letter in plain)
    return " ".join(plain.split())[: limits.NAME_CHARS] or None


def _prose(value: Any) -> str:
    if not isinstance(value, str):
        return ""
    return re.sub(r"<[^<>]{0,200}>", "\n", html.unescape(value[:DESCRIPTION_CHARS]))


def _number(value: Any) -> float | None:
    return parse_number(value[0] if isinstance(value, list) and value else value)


def _is_range(value: Any) -> bool:
    if isinstance(value, list):
        return len({str(end) for end in value}) > 1
    return isinstance(value, str) and bool(re.search(r"\d ?(?:-|–|a) ?\d", value[:50]))


def _fact(name: str, value: Any) -> float | None:
    if name in ("latitude", "longitude") and isinstance(value, str):  # "-23.581" has no thousands
        value = float(value.replace(",", ".")) if re.fullmatch(r"\s*-?\d\d?[.,]\d{1,40}\s*", value) else None
    number = _number(value)
    if number is None or is_impossible(name, number):
        return None
    return None if name in FEES and number <= PLACEHOLDER_FEE else number
