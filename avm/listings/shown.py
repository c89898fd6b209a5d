"""A page's structured data, checked against what the page shows, which is all that its visitors see."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from avm.base.folding import fold, words
from avm.base.message import money, number
from avm.base.numbers import NUMBER, SCALE, parse_number
from avm.data.place_cells import cities_with
from avm.listings.labelled import ROUNDING, Figure, figures_in
from avm.listings.listing import Draft, Listing
from avm.listings.page import Page

_FIGURES = {
    "price": re.compile(rf"r\$[:\s]{{0,3}}({NUMBER}(?: ?(?:{SCALE})\b)?)"),
    "area_m2": re.compile(rf"({NUMBER})\s?(?:m\s?2|metros)"),
}
_BEDROOMS = re.compile(r"\d ?(?:quarto|dorm)")
_NAMES = ("city", "neighborhood")
_COUNTS = ("bedrooms", "bathrooms", "suites", "parking")
# A list of results has at least this many different prices and areas.
_CARDS = 3


class Shown:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = fold("\n".join([page.text("h1"), *page.lines]))

    @cached_property
    def _fields(self) -> list[Figure]:
        """A field may leave out its currency or its unit."""
        return list(figures_in(self.page.lines))

    def figures(self, name: str) -> set[float]:
        fields = {one.value for one in self._fields if one.is_area == (name == "area_m2")}
        return fields | {value for text in _FIGURES[name].findall(self.text) if (value := parse_number(text))}

    def has(self, name: str, value: Any) -> bool:
        if name in _NAMES:
            return words(value) in words(self.text)
        return any(_agree(name, value, figure) for figure in self.figures(name))

    def contradicts(self, listing: Listing) -> bool:
        """The page shows a price or an area, and not the listing's. A site's script may have moved on."""
        for name in _FIGURES:
            value = getattr(listing, name)
            if not value or self.has(name, value):
                continue
            if any(figure > value / 3 for figure in self.figures(name)):  # a smaller one is a fee or a room
                return True
        return False

    def overrides(self, stated: Listing, seen: Listing) -> Draft:
        """What the page shows against its data. `disputed` is set where it shows both."""
        draft: Draft = {}
        for name in _disagreements(stated, seen):
            own, other = getattr(stated, name), getattr(seen, name)
            if name in _COUNTS or not self._shows_as_such(name, own, seen):
                draft[name] = other
            elif name in _FIGURES:
                draft |= {name: other, "disputed": True}
        if "city" in draft:
            draft["state"] = seen.state
        return draft

    def _shows_as_such(self, name: str, value: Any, seen: Listing) -> bool:
        is_total = name == "area_m2" and _agree(name, value, seen.total_area_m2 or 0)
        return self.has(name, value) and not is_total

    def is_list(self) -> bool:
        """Several homes' prices, areas and bedrooms, under a heading that is of no one home."""
        headings = [fold(heading) for heading in self.page.headings]
        if any(pattern.search(heading) for pattern in _FIGURES.values() for heading in headings):
            return False
        prices = self.figures("price")
        alike = [price for price in prices if price > max(prices) / 10]
        return min(len(alike), len(self.figures("area_m2")), len(_BEDROOMS.findall(self.text))) >= _CARDS


def rival_figures(stated: Listing, seen: Listing) -> dict[str, list[str]]:
    """The prices and areas on which a page's data and its text differ, as a page would write them."""
    differing, said = set(_disagreements(stated, seen)), {}
    if "price" in differing:
        said["price"] = [money(one.price or 0, "pt") for one in (stated, seen)]
    if "area_m2" in differing:
        said["area_m2"] = [f"{number(one.area_m2 or 0, 'pt', 2)} m²" for one in (stated, seen)]
    return said


def _disagreements(stated: Listing, seen: Listing) -> Iterator[str]:
    names = [*_FIGURES, *_COUNTS]
    # The reader's guess at a place counts only when it is a real one.
    if words(seen.city or stated.city or "") in cities_with(seen.neighborhood or ""):
        names += _NAMES
    for name in names:
        own, other = getattr(stated, name), getattr(seen, name)
        if own is not None and other is not None and not _agree(name, own, other):
            yield name


def _agree(name: str, one: Any, other: Any) -> bool:
    if name in _NAMES:
        return words(one) == words(other)
    return abs(one - other) <= ROUNDING.get(name, 0) * one
