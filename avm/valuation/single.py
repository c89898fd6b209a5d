"""One home valued in full: its value, the steps to it, and the evidence behind it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from avm.base.errors import AvmError, NotCovered
from avm.base.message import Language, Message, say
from avm.home.appraisal import Comparable, ComparableGroup, Driver, OwnComparable, OwnData
from avm.home.closing import ClosingPrice
from avm.home.priced import Given
from avm.home.property import Property, family_of
from avm.places.resolver import PlaceResolver
from avm.valuation import evidence, stand_in
from avm.valuation.drivers import Steps
from avm.valuation.next_facts import next_facts
from avm.valuation.pricing import Values
from avm.valuation.rows import Row, as_columns
from avm.valuation.screening import Screen
from avm.valuation.submarket import Submarket
from avm.valuation.valued import Valued, screen_for_evidence, settled, value

if TYPE_CHECKING:  # most answers have no comparables, so that package loads on first use
    from avm.valuation.comparables.pool import Pool


@dataclass(frozen=True)
class Single:
    valued: Valued
    steps: Steps
    pool: "Pool | None"
    aged: Row  # the home's row, with the age and the condition that its year built gives

    @property
    def submarket(self) -> Submarket:
        return self.valued.screened.submarket(0)

    @property
    def values(self) -> Values:
        return self.valued.values

    @property
    def model_estimate(self) -> float | None:
        """Before the comparables, if they moved a value that had a level of its own."""
        if (
            not self.valued.comparables_used()[0]
            or self.valued.weighings[0].choice.grounding == "comparables"
        ):
            return None
        return float(self.valued.refined.estimate[0])

    @property
    def own_data(self) -> OwnData | None:
        found = self.valued.refinement
        if not (found and found.share[0]):
            return None
        starter = None if self.submarket.stand_in else self.valued.model.estimate[0]
        share = 100 * found.share[0] * self._left_by_comparables
        return OwnData(weight_percent=share, homes=found.in_market[0], starter_estimate=starter)

    @property
    def _left_by_comparables(self) -> float:
        """The share of the value that the starter and the user's trained homes divide between them."""
        return 1 - sum(one.weights.sum() for one in self.valued.weighings)

    def as_valued(self, home: Property) -> Property:
        """With its place, its age and whether it is off plan. Asking again with it gives the same value.

        So a local name stays where the user's homes may know it.
        """
        place = self.submarket.place
        facts = place.facts | {"condition": self.aged["condition"]}
        if place.local_name and self.own_data:
            facts["neighborhood"] = place.local_name
        if home.year_built and "age" not in home.stated():
            home = home.with_counted_age(float(self.aged["age"]))
        return home.model_copy(update=facts)

    @property
    def closing(self) -> ClosingPrice | None:
        if self.valued.screened.estimator.operation != "sale":
            return None
        gap = self.valued.gaps[0]
        return ClosingPrice(estimate=self.values.estimate[0] * (1 - gap.discount_percent / 100), **dict(gap))

    def notes(self) -> list[Message]:
        notes = [*self.submarket.notes, *self.valued.screened.notes.values()]
        if self.valued.is_learned[0]:
            notes.append(Message("own_row_left_out"))
        if self.pool:
            from avm.valuation.comparables.account import notes_on

            notes += notes_on(self.pool, self.valued.weighings[0], self.submarket)
        return notes

    def baseline(self, language: Language) -> Driver:
        return self.steps.baseline(self._explained, language)

    def drivers(self, home: Property, language: Language) -> list[Driver]:
        drivers = self.steps.drivers(self._explained, home, language)
        if self.submarket.stand_in:
            return drivers
        model, refined, final = (
            one.estimate[0] for one in (self._explained, self.valued.refined, self.values)
        )
        if self.own_data:
            drivers.append(
                Driver(name="own_data", label=say("driver_own_data", language), amount=refined - model)
            )
        if self.model_estimate:
            drivers.append(
                Driver(name="own_comparables", label=say("driver_own", language), amount=final - refined)
            )
        return drivers

    @property
    def _explained(self) -> Values:
        """What the steps lead to. Nothing of a stand-in's own prices is shown."""
        if not self.submarket.stand_in:
            return self.valued.model
        return replace(
            self.values, drafts=self.values.drafts * (self.values.estimate[0] / self.values.drafts[0])
        )

    def next_facts(self, home: Property) -> tuple[str, ...]:
        return next_facts(home, self.submarket)

    def own_comparables(self, language: Language) -> Sequence[OwnComparable]:
        if not self.pool:
            return ()
        from avm.valuation.comparables.account import account_of

        return account_of(self.pool, self.valued.weighings[0], self.valued.refined.log_value[0], language)

    def data_months(self) -> tuple[int | None, int | None]:
        """Of the listings that the level rests on."""
        months = self._months_of_evidence()
        if not months or math.isnan(sum(months)):  # an undated one is current, whenever that is
            return None, None
        return int(min(months)), int(max(months))

    def _months_of_evidence(self) -> list[float]:
        own, found = self.valued.screened.estimator.own_homes, self.valued.refinement
        months: list[float] = [] if self.submarket.stand_in else list(self.submarket.coverage.months or ())
        if own and found and found.share[0]:
            months += own.months_of(found.panel[0])
        if self.pool and self.submarket.stand_in:
            months += [self.pool.rows[at]["month"] for at in self.valued.weighings[0].used.tolist()]
        return months

    def model_comparables(
        self, home: Property, places: PlaceResolver, language: Language
    ) -> tuple[Comparable | ComparableGroup, ...]:
        screened, submarket, found = self.valued.screened, self.submarket, self.valued.refinement
        estimator = screened.estimator
        if estimator.own_homes and estimator.own_homes.has_labels and found and found.weights:
            weights = {row: weight * self._left_by_comparables for row, weight in found.weights.items()}
            return evidence.heaviest_own_homes(estimator.own_homes, weights, submarket)
        if submarket.stand_in or not submarket.coverage.count:  # a reference city has no listings to show
            return ()
        voters = estimator.market(submarket.coverage.market).voters
        if voters and self.values.tally:
            return evidence.nearest_listings(
                voters.listings, self.values.tally, places, submarket.moment.growth
            )
        return evidence.like_homes(estimator.groups, screened.homes, home, submarket, language)


def single_of(
    screen: Screen, row: Row, original: Row | None, given: Sequence[Given], city_wide: bool
) -> Single:
    """With an `original`, the home is a what-if of it, and all the evidence moves both alike."""
    earlier = single_of(screen, original, None, given, city_wide) if original else None
    pool = earlier.pool if earlier else _pool(screen, given, row)
    columns = as_columns([row])
    screened = screen_for_evidence(screen, columns, pool, city_wide)
    if screened.errors:
        raise stand_in.with_offer(screened.errors[0], row, screen.places)
    submarket = screened.submarket(0)
    effects = screened.estimator.description.manifest.effects
    steps = Steps(screened.homes, submarket, effects, bool(submarket.stand_in))
    valued = value(screen, screened, columns, steps.drafts)
    if pool:
        from avm.valuation.comparables.matching import with_comparables

        valued = with_comparables(valued, columns, pool)
    if earlier and _is_placed_alike(submarket, earlier.submarket):
        valued = _with_evidence_of(earlier.valued, valued)
    final = settled(screen, valued, columns, city_wide)
    aged = {name: column[0] for name, column in screened.aged(columns).items()}
    if final.screened.errors:
        raise _explained(final.screened.errors[0], Single(valued, steps, pool, aged), row, screen.places)
    return Single(final, steps, pool, aged)


def _pool(screen: Screen, given: Sequence[Given], home: Row) -> "Pool | None":
    if not given:
        return None
    from avm.valuation.comparables.pool import Pool

    return Pool(screen, given, home)


def _is_placed_alike(one: Submarket, other: Submarket) -> bool:
    families = {family_of(kind) for kind in (one.home_type, other.home_type) if kind}
    return (
        one.place.label == other.place.label
        and bool(one.stand_in) == bool(other.stand_in)
        and len(families) < 2
    )


def _with_evidence_of(earlier: Valued, valued: Valued) -> Valued:
    model = valued.model.with_evidence_of(earlier.model)
    change = model.log_value - earlier.model.log_value
    refined, values = (
        replace(new, log_value=old.log_value + change, tally=model.tally)
        for new, old in ((valued.refined, earlier.refined), (valued.values, earlier.values))
    )
    return replace(earlier, screened=valued.screened, model=model, refined=refined, values=values)


def _explained(error: AvmError, single: Single, row: Row, places: PlaceResolver) -> AvmError:
    if not (single.pool and single.submarket.stand_in):
        return error if single.own_data else stand_in.with_offer(error, row, places)
    from avm.valuation.comparables.account import with_those_set_aside

    return NotCovered(
        with_those_set_aside(error.message, single.pool, single.valued.weighings[0]), "comparables"
    )
