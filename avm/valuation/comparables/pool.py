"""The comparables that come with a question, checked and placed once, whichever homes they will speak for."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from avm.base.arrays import Columns
from avm.base.errors import AvmError, InputError, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.data.copies import number_homes
from avm.data.privacy import public_message
from avm.home.appraisal import SetAside
from avm.home.closing import Gap
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.priced import Given, PricedHome
from avm.home.property import Basis, Family, Property, family_of
from avm.home.validity import without_slips
from avm.home.vocabulary import Operation, type_of
from avm.model.traits import Traits, blank_traits
from avm.valuation.comparables.pairs import placed_rows, stated_in
from avm.valuation.pricing import price
from avm.valuation.rows import Row, as_columns, row_of
from avm.valuation.screening import Screen, Screened
from avm.valuation.submarket import Submarket
from avm.valuation.traits import traits_of

# Far more than any appraisal uses, and enough for a portfolio's. Each home is set against all in its city.
MOST = 5_000


class Refusal(NamedTuple):
    kind: SetAside
    reason: Message | str

    @property
    def public_reason(self) -> Message | str:
        """A duplicate's reason quotes no cell, and only names another comparable."""
        if isinstance(self.reason, str) or self.kind == "duplicate":
            return self.reason
        return public_message(self.reason)


def check_count(count: int) -> None:
    if count > MOST:
        raise InputError(Message("too_many_comparables", count=count, most=MOST), "comparables")


class Pool:
    """`home` is the one that they are for, if there is only one. It fills in what a comparable leaves out."""

    def __init__(self, screen: Screen, given: Sequence[Given], home: Row | None = None) -> None:
        self.screen = screen
        self.homes = _once_each([_priced(one) for one in given], screen.estimator.operation)
        check_count(len(self.homes))
        self.families = (_commonest_family(self.homes),)
        self.traits: Traits = blank_traits(len(self.homes))
        self.refused: dict[int, Refusal] = {}
        self.rows: dict[int, Row] = {}
        self.submarkets: dict[int, Submarket] = {}
        self.assumed_near: list[int] = []  # those that were taken to be in the home's neighbourhood
        near = self._placed(home) if home else None
        self._check_each(near)
        if near and near["neighborhood"]:
            self._assume_neighborhood(near)
        self._describe()
        self._refuse_duplicates()
        self.sound = np.array([at for at in self.rows if at not in self.refused], int)
        self.stated = {at: stated_in(self.rows[at]) for at in self.sound.tolist()}
        self.is_deal = np.array([self.basis(at) == "sold" for at in range(len(self.homes))], bool)
        self.is_deal &= screen.estimator.basis == "asking"

    def name(self, at: int) -> str:
        return self.homes[at].name or f"#{at + 1}"

    def basis(self, at: int) -> Basis:
        return self.homes[at].basis or self.screen.estimator.basis

    def log_price(self, at: int) -> float:
        """Beside a model of closed sales, an asking price counts as what it would close at."""
        estimator = self.screen.estimator
        is_above = (estimator.operation, estimator.basis, self.basis(at)) == ("sale", "sold", "asking")
        return math.log(self.rows[at]["price"]) - (Gap().lift if is_above else 0)

    @property
    def set_aside(self) -> list[Message]:
        """A line for each comparable that can speak for no home."""
        return [
            Message("own_set_aside", name=self.name(at), reason=refusal.public_reason)
            for at, refusal in sorted(self.refused.items())
        ]

    def screened(self, rows: Sequence[Row]) -> tuple[Screened, Columns]:
        columns = as_columns(rows)
        return self.screen(columns, stand_ins=self.families), columns

    def _placed(self, home: Row) -> Row | None:
        return next(iter(placed_rows(*self.screened([home]))), None)

    def _check_each(self, near: Row | None) -> None:
        for at, one in enumerate(self.homes):
            try:
                identity = {"id": one.id, "url": one.url, "price": one.price}
                self.rows[at] = {**row_of(self._checked(one, near)), **identity}
            except AvmError as error:
                self.refused[at] = Refusal("unusable", error.message)

    def _check_price(self, home: PricedHome) -> None:
        operation = self.screen.estimator.operation
        if home.problem:
            raise InputError(home.problem)
        if home.operation not in (None, operation):
            raise InputError(Message("own_is_rent" if home.operation == "rent" else "own_is_sale"))
        if home.basis == "assessed" and self.screen.estimator.basis != "assessed":
            raise InputError(Message("own_is_assessed"))
        if not home.price:
            raise InputError(Message("own_no_price"))
        low, high = PRICE_BOUNDS if operation == "sale" else RENT_BOUNDS
        if not low <= home.price <= high:
            raise InputError(Message("own_absurd_price", low=low, high=high))

    def _checked(self, home: PricedHome, near: Row | None) -> Property:
        self._check_price(home)
        facts, _ = without_slips(home.stated())
        if near and home.same_building:
            facts = {**facts, **{name: near[name] for name in ("state", "city", "neighborhood", "address")}}
        return Property(**(_filled_in(facts, near) if near else facts))

    def _assume_neighborhood(self, near: Row) -> None:
        """People compare with homes nearby. Valued as anywhere in the city, those would be adjusted amiss."""
        numbers, (screened, _) = list(self.rows), self.screened(list(self.rows.values()))
        for home, row in enumerate(screened.rows.tolist()):
            place, at = screened.submarket(home).place.facts, numbers[row]
            if place["city"] == near["city"] and not place["neighborhood"]:
                self.rows[at] = {**self.rows[at], **place, "neighborhood": near["neighborhood"]}
                self.assumed_near.append(at)

    def _describe(self) -> None:
        numbers, (screened, columns) = np.array(list(self.rows), int), self.screened(list(self.rows.values()))
        for row, error in screened.errors.items():
            is_other_type = isinstance(error, NotCovered) and error.field == "property_type"
            self.refused[int(numbers[row])] = Refusal(
                "other_type" if is_other_type else "unusable", error.message
            )
        valued = numbers[screened.rows].tolist()
        self.traits[valued] = traits_of(screened, columns, price(screened).log_value)
        self.rows |= zip(valued, placed_rows(screened, columns), strict=True)
        self.submarkets = {at: screened.submarket(home) for home, at in enumerate(valued)}

    def _refuse_duplicates(self) -> None:
        """Of a home's rows, a closed deal stays, or else the newest, or else the first."""

        def rank(at: int) -> tuple[bool, float]:
            return self.basis(at) == "asking", -np.nan_to_num(self.traits["month"][at])

        order = sorted(self.submarkets, key=rank)
        kept: dict[int, int] = {}
        for at, home in zip(order, number_homes(self.traits[order]).tolist(), strict=True):
            if kept.setdefault(home, at) != at:
                self.refused[at] = Refusal("duplicate", Message("own_duplicate", name=self.name(kept[home])))


def _priced(home: Given) -> PricedHome:
    if isinstance(home, PricedHome):
        return home
    if not isinstance(home, Mapping):
        raise InputError(Message("bad_comparables"), "comparables")
    return PricedHome(**home)


def _once_each(homes: list[PricedHome], operation: Operation) -> list[PricedHome]:
    """A table's row that is for both sale and rent comes twice, and only one of the two is wanted."""
    wanted = {
        (home.name, home.area_m2) for home in homes if home.name and home.operation in (None, operation)
    }
    return [h for h in homes if h.operation in (None, operation) or (h.name, h.area_m2) not in wanted]


def _commonest_family(homes: Sequence[PricedHome]) -> Family:
    counts = Counter(family_of(type_of(one.property_type) or "") for one in homes if one.property_type)
    return max(counts, key=counts.__getitem__, default="apartment")


def _filled_in(facts: Mapping[str, Any], near: Row) -> dict[str, Any]:
    filled = {"property_type": _plain_type(near["property_type"]), **facts}
    names_its_city = "city" in facts or "cep" in facts
    if not names_its_city:
        filled["city"] = near["city"]
    if words(filled.get("city", "")) == words(near["city"]):
        filled.setdefault("state", near["state"])
    return filled


def _plain_type(home_type: str | None) -> str | None:
    """That a home is a penthouse or a studio says nothing of its neighbours."""
    return "apartment" if home_type in ("penthouse", "studio") else home_type
