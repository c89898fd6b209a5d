"""Sets homes against a pool of comparables: one home or a whole table, by the same steps."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from avm.base.arrays import Flags, Ints
from avm.base.errors import AvmError, NotCovered
from avm.base.folding import words
from avm.base.message import Message
from avm.home.property import FAMILIES, Family, Grounding, family_of
from avm.places.records import Place
from avm.valuation.comparables import likeness, stand_in
from avm.valuation.comparables.likeness import Traits
from avm.valuation.comparables.pool import Pool, Residuals, Site, sites_of
from avm.valuation.comparables.weighing import ENOUGH, Weighing, weigh
from avm.valuation.pricing import Values
from avm.valuation.rows import Row, as_columns
from avm.valuation.screening import Screened
from avm.valuation.submarket import FEW_LISTINGS, Submarket

# In log: no whole price is this far from the model's value, however many agree, nor from a stand-in's.
ABSURD = math.log(4)
ABSURD_IN_STAND_IN = math.log(10)
# A normal error is within this many SDs 80% of the time.
SDS_IN_RANGE = 1.2816


@dataclass(frozen=True)
class Match:
    """What the comparables say of one home."""

    place: Place
    traits: Traits
    grounding: Grounding  # of the model's own value
    residuals: Residuals
    weighing: Weighing
    itself: Ints  # the comparables that are this home
    absurd: Ints
    stand_in: Place | None = None

    @property
    def count(self) -> int:
        return len(self.weighing.used)

    @property
    def standing(self) -> float:
        """In log: what the home's own neighbourhood adds to its value in a stand-in."""
        return stand_in.standing(self.place) if self.stand_in else 0.0

    def is_placed_as(self, other: "Match") -> bool:
        same_place = self.place.label == other.place.label and bool(self.stand_in) == bool(other.stand_in)
        return same_place and not is_other_type(self.traits, other.traits)


@dataclass(frozen=True)
class Matched:
    screened: Screened
    matches: dict[int, Match]  # by input row, whether or not that row could be valued

    def moved(self, values: Values) -> Values:
        matches = [self.matches[row] for row in self.screened.rows.tolist()]
        sds = (values.spread.own_width(0.8) / SDS_IN_RANGE).clip(0.01).tolist()
        shifts = [match.standing + match.weighing.shift for match in matches]
        factors = [match.weighing.range_factor(sd) for match, sd in zip(matches, sds, strict=True)]
        # The allowance is for the model's level being stale or skewed, so it goes with the model's weight.
        model_weights = np.array([1 - match.weighing.weights.sum() for match in matches])
        drifts = np.array([match.weighing.drift for match in matches])
        allowance = np.hypot(model_weights * values.spread.allowance, drifts)
        return values.moved(np.array(shifts), np.array(factors), allowance)


def match(pool: Pool, rows: Sequence[Row], asking_price: float | None = None) -> Matched:
    """A home that the model refuses for want of listings is screened in a stand-in, given enough comparables.

    `asking_price` serves only to recognise a single home's own listing.
    """
    screened, rows = pool.screen(as_columns(rows)), list(rows)
    numbers = zip(screened.rows.tolist(), screened.submarket_of.tolist(), strict=True)
    grounding = {row: _strength(screened.submarkets[number]) for row, number in numbers}
    matcher, matches, errors = _Matcher(pool, asking_price), {}, {}
    for row, site in sites_of(rows, screened, pool.book).items():
        if not isinstance(site, Site):
            errors[row] = site
        elif row in grounding:
            matches[row] = matcher.covered(rows[row], site, grounding[row])
        elif found := matcher.uncovered(rows[row], site, screened.errors[row]):
            matches[row], moved = found
            if matches[row].count >= ENOUGH:
                rows[row] = moved
            else:
                errors[row] = _too_few(matches[row])
    if len(matches.keys() - errors.keys()) > len(grounding):
        screened = pool.screen(as_columns(rows))
    return Matched(_retold(replace(screened, errors=screened.errors | errors), matches), matches)


def with_counts(matched: Matched) -> Screened:
    """For a table, whose rows have no room to list their comparables: each is told how many it used."""
    screened = matched.screened
    rows = zip(screened.rows.tolist(), screened.submarket_of.tolist(), strict=True)
    keys = [(number, matched.matches[row].count) for row, number in rows]
    numbers = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    submarkets = []
    for number, count in numbers:
        submarket = screened.submarkets[number]
        submarkets.append(replace(submarket, notes=(*submarket.notes, Message("own_used", count=count))))
    return replace(
        screened, submarkets=submarkets, submarket_of=np.array([numbers[key] for key in keys], int)
    )


def is_other_type(home: Traits, others: Traits) -> Flags:
    return np.abs(others["family"] - home["family"]) > 0


class _Matcher:
    def __init__(self, pool: Pool, asking_price: float | None) -> None:
        self.pool, self.asking_price = pool, asking_price
        self._stand_ins: dict[tuple[str, Family], Place | None] = {}

    def covered(self, row: Row, site: Site, grounding: Grounding) -> Match:
        home = _traits(row, site)
        local = self._local(home)
        # The model takes a name that it lacks for an outlying place, and would adjust such a price amiss.
        if site.place.neighborhood:
            local = local[~self.pool.in_unknown_neighborhood[local]]
        return self._match(home, site.place, local, self.pool.residuals, grounding)

    def uncovered(self, row: Row, site: Site, refusal: AvmError) -> tuple[Match, Row] | None:
        """The match, and the home's row in the stand-in. None if the model knows no such homes anywhere."""
        family = family_of(site.home_type) if site.home_type else self._commonest_family(_traits(row, site))
        place = self._stand_in(site.place, family)
        if not place:
            return None
        home = _traits(row, site._replace(home_type=family))
        local = self._local(home)
        # Where the model knows the city and still refuses the neighbourhood, no other one speaks for it.
        if getattr(refusal, "field", None) == "place" and self._knows(site.place):
            local = local[self.pool.traits["hood"][local] == home["hood"]]
        residuals = self.pool.residuals_in(place, int(home["city"]), family)
        found = self._match(home, site.place, local, residuals, "comparables")
        return replace(found, stand_in=place), stand_in.moved_to(place, row, family)

    def _match(
        self, home: Traits, place: Place, local: Ints, residuals: Residuals, grounding: Grounding
    ) -> Match:
        itself = self._own_listings(home, local)
        local = local[~np.isnan(residuals.values[local]) & ~np.isin(local, itself)]
        limit = ABSURD_IN_STAND_IN if grounding == "comparables" else ABSURD
        is_absurd = np.abs(residuals.values[local]) > limit
        weighing = weigh(home, self.pool.traits, residuals.values, local[~is_absurd], grounding)
        return Match(place, home, grounding, residuals, weighing, itself, local[is_absurd])

    def _local(self, home: Traits) -> Ints:
        others, sound = self.pool.traits, self.pool.sound
        return sound[((others["city"] == home["city"]) & ~is_other_type(home, others))[sound]]

    def _own_listings(self, home: Traits, local: Ints) -> Ints:
        twins = local[likeness.of_one_area(home, self.pool.traits)[local]]
        if not len(twins):
            return twins
        twins = twins[likeness.could_be_one(home, self.pool.traits[twins])]
        if self.asking_price:
            same_price = twins[likeness.at_one_price(self.pool.prices[twins], self.asking_price)]
            if len(same_price):
                return same_price
        twins = twins[likeness.at_one_address(home, self.pool.traits[twins])]
        # Several of one plan in its building are its neighbours, unless the floor tells which is the home.
        return twins if len(twins) == 1 else twins[self.pool.traits["floor"][twins] == home["floor"]]

    def _commonest_family(self, home: Traits) -> Family:
        families = self.pool.traits["family"][self._local(home)]
        counts = Counter(families[~np.isnan(families)].tolist())
        return FAMILIES[int(max(counts, key=lambda family: counts[family], default=0))]

    def _stand_in(self, place: Place, family: Family) -> Place | None:
        key, description = (place.city.label, family), self.pool.screen.estimator.description
        if key not in self._stand_ins:
            self._stand_ins[key] = stand_in.stand_in_for(place.city, family, description, self.pool.book)
        return self._stand_ins[key]

    def _knows(self, place: Place) -> bool:
        namesakes = self.pool.book.by_city.get(words(place.city.name), [])
        return any(city.state == place.city.state for city in namesakes)


def _strength(submarket: Submarket) -> Grounding:
    """In a neighbourhood with few listings, the model knows about as little as in a reference city."""
    listings, _ = submarket.coverage.listings_in(submarket.place)
    return "reference" if listings < FEW_LISTINGS else submarket.grounding


def _traits(row: Row, site: Site) -> Traits:
    record = likeness.traits_of({**row, "month": site.month}, site.place, site.home_type)
    return np.array(record, likeness.DTYPE)


def _too_few(found: Match) -> NotCovered:
    message = Message("own_too_few", place=found.place.label, enough=ENOUGH, count=found.count)
    return NotCovered(message, "comparables")


def _retold(screened: Screened, matches: dict[int, Match]) -> Screened:
    """With submarkets that name each home's real place, and say when its value rests on the comparables."""
    numbers: dict[tuple[int, str | None], int] = {}
    submarkets: list[Submarket] = []
    submarket_of = []
    for row, number in zip(screened.rows.tolist(), screened.submarket_of.tolist(), strict=True):
        found = matches[row]
        key = (number, found.place.label if found.count >= ENOUGH else None)
        if key not in numbers:
            numbers[key] = len(submarkets)
            submarket = screened.submarkets[number]
            submarkets.append(_on_comparables(submarket, found) if found.count >= ENOUGH else submarket)
        submarket_of.append(numbers[key])
    return replace(screened, submarkets=submarkets, submarket_of=np.array(submarket_of, int))


def _on_comparables(submarket: Submarket, found: Match) -> Submarket:
    submarket = replace(
        submarket, coverage=submarket.coverage.model_copy(update={"grounding": "comparables"})
    )
    if not found.stand_in:
        return submarket
    note = Message("own_stand_in", place=found.place.label, stand_in=found.stand_in.city.label)
    return replace(submarket, place=found.place, notes=(note, *submarket.notes))
