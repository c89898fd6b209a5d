"""The questions about places rather than about one home."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from avm.base.errors import InputError, NotCovered
from avm.base.message import Message
from avm.base.numbers import typed_number
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS, label
from avm.home.property import FAMILIES, Facts, Family
from avm.home.vocabulary import Operation
from avm.places.records import Place, km_between
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets import ranking, regions, trends
from avm.valuation.markets.budgets import purchases
from avm.valuation.markets.closing import Closing, closing
from avm.valuation.markets.quoting import place_prices, quote
from avm.valuation.markets.regions import Where
from avm.valuation.markets.results import (
    Budget,
    Order,
    PlacePrices,
    Purchase,
    Quote,
    Ranking,
    Trend,
    Trends,
)
from avm.valuation.markets.typical import TypicalHome
from avm.valuation.submarket import FEW_LISTINGS, coverage_in

# More places than this are a ranking, not a comparison.
MOST_COMPARED = 12
# Where houses are this share of the listings, an apartment is not the typical home.
MOSTLY_HOUSES = 0.8
# Past this, a neighbourhood is another part of town.
NEARBY_KM = 6


class Markets:
    """Prices, rents and trends of places. Every method raises an `AvmError` when it has no answer.

    A place is a text such as "Moema, São Paulo", or a home that is there.
    """

    def __init__(self, appraiser: Appraiser) -> None:
        self.appraiser = appraiser

    def price(self, place: Where, home: TypicalHome | None = None) -> PlacePrices:
        """What a typical home sells and rents for in one place."""
        return self._side_by_side("price", [self._known(place)], home)

    def compare(self, places: Sequence[Where], home: TypicalHome | None = None) -> PlacePrices:
        """The same home in each place, in the order given."""
        if isinstance(places, str) or not 2 <= len(places) <= MOST_COMPARED:
            raise InputError(Message("compare_needs_places", most=MOST_COMPARED), "place")
        return self._side_by_side("compare", regions.known_together(self.appraiser.places, places), home)

    def nearby(self, place: Where, home: TypicalHome | None = None, limit: int = 8) -> PlacePrices:
        """A neighbourhood, and then the nearest that have enough listings."""
        here = self._known(place)
        own = self._side_by_side("nearby", [here], home)
        near = self._near(here)
        rows, _ = place_prices(self.appraiser, list(near), own.home)
        others = [
            ranking.without_thin_quotes(row).model_copy(update={"km": km})
            for row, km in zip(rows, near.values(), strict=True)
            if _is_enough(row.sale) or _is_enough(row.rent)
        ]
        if not others:
            raise NotCovered(Message("nothing_nearby", place=here.label))
        return own.model_copy(update={"rows": (*own.rows, *others[: _checked(limit)])})

    def rank(
        self,
        city: Where | None = None,
        by: Order = "price",
        lowest_first: bool = False,
        home: TypicalHome | None = None,
        limit: int = 10,
        state: str | None = None,
        capitals: bool = False,
    ) -> Ranking:
        """A city's neighbourhoods by the same home's price, rent or yield. With no city, the cities."""
        if by not in get_args(Order):
            raise InputError(Message("unknown_order", name=by, known=get_args(Order)), "by")
        region = regions.region(self.appraiser.places, city, state=state, capitals=capitals)
        self._check_operations(by, region.whole)
        home = self._completed(home, [region.whole] if region.whole else [])
        rows, _ = place_prices(self.appraiser, region.parts, home)
        least, ranked = ranking.well_evidenced(rows, by, are_cities=not region.whole)
        if len(ranked) < 2:
            kind = label(home.property_type or "home")
            raise NotCovered(Message("too_few_to_rank", place=region.name, kind=kind, least=FEW_LISTINGS))
        ranked.sort(key=lambda row: ranking.figure(by, row), reverse=not lowest_first)
        return Ranking(
            within=region.name if region.whole else None,
            by=by,
            lowest_first=lowest_first,
            home=home,
            rows=tuple(map(ranking.without_thin_quotes, ranked[: _checked(limit)])),
            least_listings=least,
            ranked=len(ranked),
            left_out=len(rows) - len(ranked),
        )

    def budget(
        self,
        amount: float | str,
        place: Where | Sequence[Where],
        operation: Operation = "sale",
        home: TypicalHome | None = None,
        limit: int = 10,
    ) -> Budget:
        """The area that an amount buys, or rents for a month, in a place and in its parts or neighbours."""
        amount = _amount(amount, operation)
        if isinstance(place, list | tuple) and len(place) > 1:
            return self._budget_among(amount, place, operation, home)
        where = place if isinstance(place, str | Place | Facts) else place[0]
        region = regions.region(self.appraiser.places, where, whole_city=False)
        assert region.whole
        typical = self._completed(home, [region.whole])
        if errors := quote(self.appraiser, operation, [region.whole], typical).errors:
            raise errors[0]
        wanted = _as_wanted(home, typical)
        parts = _well_listed(region.parts)
        if region.whole.neighborhood:
            parts = _well_listed(self._near(region.whole))[:limit]
        bought = purchases(self.appraiser, operation, amount, [region.whole, *parts], wanted)
        overall = bought.pop(0, None)
        fitting = sorted(filter(_is_on_offer, bought.values()), key=lambda one: -one.like_listings)
        return Budget(
            amount=amount,
            operation=operation,
            place=region.name,
            among=len(parts) if region.is_zone else None,
            home=wanted,
            overall=None
            if region.is_zone
            else _if_plausible(overall, [] if region.whole.neighborhood else fitting[:limit]),
            rows=tuple(sorted(fitting[: _checked(limit)], key=lambda one: -one.area_m2)),
            fitting=len(fitting),
        )

    def trend(
        self,
        place: Where,
        operation: Operation = "sale",
        since: str | None = None,
        months: int | None = None,
        paid: float | str | None = None,
        until: str | None = None,
    ) -> Trend:
        """The city's index since a month or year, or over the last `months`. `paid` gives `worth_now`."""
        amount = None if paid is None else _amount(paid, operation)
        if amount and not (since or months):
            raise InputError(Message("paid_when"), "date")
        found = regions.place(self.appraiser.places, place)
        return trends.trend(self.appraiser, found, operation, since, until, months, amount)

    def trends(
        self,
        places: Sequence[Where] | None = None,
        operation: Operation = "sale",
        since: str | None = None,
        months: int | None = None,
        until: str | None = None,
        lowest_first: bool = False,
        limit: int = 10,
        capitals: bool = False,
    ) -> Trends:
        """Cities by how much they rose, by default in 12 months. With no places, all that have an index."""
        months = months or _default_months(since)
        found: dict[str, Trend] = {}
        for place in places or regions.region(self.appraiser.places, None, capitals=capitals).parts:
            try:
                trend = self.trend(place, operation, since, months, until=until)
            except NotCovered:
                if places:
                    raise
                continue
            if places or _is_of_its_own_index(trend):
                found[trend.city] = trend
        if len(found) < 2:
            raise NotCovered(Message("one_index" if places else "too_few_indexes"))
        rows = sorted(found.values(), key=lambda one: one.change_percent, reverse=not lowest_first)
        return Trends(rows=tuple(rows[: _checked(limit)]))

    def closing(self, estimate: float | str | None = None) -> Closing:
        """An asking value less the discount of a national survey. With no value, the survey alone."""
        return closing(None if estimate is None else _amount(estimate, "sale"))

    def state_of(self, place: Where) -> str:
        """That of a city, or the state itself."""
        return regions.state_of(self.appraiser.places, place)

    def _budget_among(
        self, amount: float, wheres: Sequence[Where], operation: Operation, home: TypicalHome | None
    ) -> Budget:
        places = regions.known_together(self.appraiser.places, wheres[:MOST_COMPARED])
        wanted = _as_wanted(home, self._completed(home, places))
        bought = purchases(self.appraiser, operation, amount, places, wanted).values()
        rows = sorted(filter(_is_plausible, bought), key=lambda one: -one.area_m2)
        label = "; ".join(place.label for place in places)
        return Budget(
            amount=amount,
            operation=operation,
            place=label,
            among=len(places),
            home=wanted,
            overall=None,
            rows=tuple(rows),
            fitting=len(rows),
        )

    def _known(self, where: Where) -> Place:
        return regions.known(self.appraiser.places, where)

    def _side_by_side(
        self, question: Literal["price", "compare", "nearby"], places: list[Place], home: TypicalHome | None
    ) -> PlacePrices:
        home = self._completed(home, places)
        rows, errors = place_prices(self.appraiser, places, home)
        for at, row in enumerate(rows):
            if not (row.sale or row.rent):
                raise errors[at]
        return PlacePrices(question=question, home=home, rows=tuple(rows))

    def _completed(self, home: TypicalHome | None, places: Sequence[Place]) -> TypicalHome:
        home = home or TypicalHome()
        # A tax register's model knows only built areas. A user's own area must say that it is one.
        if self.appraiser.model.main.description.area_kind == "built" and not home.area_m2:
            home = home.model_copy(update={"area_kind": "built"})
        mostly_houses = places and not home.property_type and self._are_mostly_houses(places)
        return home.completed("house" if mostly_houses else "apartment")

    def _are_mostly_houses(self, places: Sequence[Place]) -> bool:
        counts: dict[Family, list[int]] = {}
        for family in FAMILIES:
            found = quote(
                self.appraiser, self.appraiser.operations[0], places, TypicalHome().completed(family)
            ).found
            counts[family] = [found[at].listings if at in found else 0 for at in range(len(places))]
        pairs = zip(counts["house"], counts["apartment"], strict=True)
        return all(houses > MOSTLY_HOUSES * (houses + flats) for houses, flats in pairs)

    def _near(self, here: Place) -> dict[Place, float]:
        """The neighbourhoods around one, with their distances, nearest first."""
        centre = here.neighborhood.centre if here.neighborhood else None
        if not centre:
            return {}
        distances = {
            other: km_between(centre, other.neighborhood.centre)
            for other in regions.parts_of(self.appraiser.places, here.city)
            if other.neighborhood and other.neighborhood.centre and other.label != here.label
        }
        nearest = sorted(distances, key=distances.__getitem__)
        return {other: distances[other] for other in nearest if distances[other] <= NEARBY_KM}

    def _check_operations(self, by: Order, city: Place | None) -> None:
        needed: dict[Order, tuple[Operation, ...]] = {
            "price": ("sale",),
            "rent": ("rent",),
            "yield": ("sale", "rent"),
        }
        for operation in needed[by]:
            estimator = self.appraiser.screen_for(operation).estimator
            if city:
                coverage_in(estimator, city.city)


def _as_wanted(home: TypicalHome | None, typical: TypicalHome) -> TypicalHome:
    """A budget finds the area, so only the type is filled in."""
    return (home or TypicalHome()).model_copy(
        update=typical.model_dump(include={"property_type", "area_kind"})
    )


def _checked(limit: int) -> int:
    if limit < 1:
        raise InputError(Message("bad_limit"), "limit")
    return limit


def _amount(given: float | str, operation: Operation) -> float:
    """A number, or one as people type it: "600 mil"."""
    amount = typed_number(given) if isinstance(given, str) else given
    low, high = RENT_BOUNDS if operation == "rent" else PRICE_BOUNDS
    if amount is None or not low <= amount <= high:
        key = "bad_rent_amount" if operation == "rent" else "bad_sale_amount"
        raise InputError(Message(key, low=low, high=high), "price")
    return amount


def _is_enough(found: Quote | None) -> bool:
    return bool(found and found.listings >= FEW_LISTINGS)


def _is_on_offer(purchase: Purchase) -> bool:
    """The model can value 20 m² among mansions, but nobody sells it."""
    return _is_enough(purchase.quote) and purchase.like_listings > 0


def _if_plausible(overall: Purchase | None, parts: Sequence[Purchase]) -> Purchase | None:
    """City-wide, a small flat is priced as a central studio. So that figure must fit its parts'."""
    if not (overall and _is_plausible(overall)):
        return None
    areas = [one.area_m2 for one in parts]
    return overall if len(areas) < 2 or min(areas) <= overall.area_m2 <= max(areas) else None


def _is_plausible(purchase: Purchase) -> bool:
    """Where listings are few, their lack of this size says nothing."""
    return purchase.like_listings > 0 or purchase.quote.listings < 10 * FEW_LISTINGS


def _well_listed(places: Iterable[Place]) -> list[Place]:
    return [place for place in places if place.listings >= FEW_LISTINGS]


def _default_months(since: str | None) -> int | None:
    return None if since else 12


def _is_of_its_own_index(trend: Trend) -> bool:
    """Whether the city has an index of its own for the whole period that was asked."""
    return not trend.index_of and (trend.asked_since or "") >= trend.first
