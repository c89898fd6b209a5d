"""One home valued in full: its value, the steps to it, and the evidence behind it."""

from dataclasses import dataclass

from avm.base.message import Language, Message
from avm.home.appraisal import Comparable, ComparableGroup, Driver, OwnComparable
from avm.home.property import Property
from avm.places.resolver import PlaceResolver
from avm.valuation import evidence
from avm.valuation.drivers import Steps
from avm.valuation.next_facts import next_facts
from avm.valuation.pricing import Values, price
from avm.valuation.rows import Row, as_columns
from avm.valuation.screening import Screen, Screened
from avm.valuation.submarket import Submarket


@dataclass(frozen=True)
class Single:
    """A home by the model alone."""

    screened: Screened
    steps: Steps
    values: Values

    @property
    def submarket(self) -> Submarket:
        return self.screened.submarkets[0]

    @property
    def model_estimate(self) -> float | None:
        return None

    def notes(self) -> list[Message]:
        return [*self.submarket.notes, *self.screened.notes.values()]

    def drivers(self, home: Property, language: Language) -> list[Driver]:
        return self.steps.drivers(self.values, home, language)

    def next_facts(self, home: Property) -> tuple[str, ...]:
        return next_facts(home, self.submarket)

    def own_comparables(self, language: Language) -> tuple[OwnComparable, ...]:
        return ()

    def data_months(self) -> tuple[int | None, int | None]:
        first, _, last = self.submarket.coverage.months or (None, None, None)
        return first, last

    def model_comparables(
        self, home: Property, book: PlaceResolver, language: Language
    ) -> tuple[Comparable | ComparableGroup, ...]:
        estimator, submarket = self.screened.estimator, self.submarket
        if not submarket.coverage.count:  # a reference city has no listings to show
            return ()
        voters = estimator.market(submarket.coverage.market).voters
        if voters and self.values.tally:
            return evidence.nearest_listings(
                voters.listings, self.values.tally, book, submarket.moment.growth
            )
        return evidence.like_homes(estimator.groups, self.screened.homes, home, submarket, language)


def by_model(screen: Screen, row: Row, original: Row | None, city_wide: bool) -> Single:
    """With an `original`, the home is a what-if of it, and the model's listings move both alike."""
    screened = screen(as_columns([row]), city_wide)
    if screened.errors:
        from avm.valuation.comparables.compared import with_offer  # most answers need none of that package

        raise with_offer(screened.errors[0], row, screen.places)
    steps = Steps(screened.homes, screened.submarkets[0])
    values = price(screened, steps.drafts)
    if original:
        values = values.with_evidence_of(by_model(screen, original, None, city_wide).values)
    return Single(screened, steps, values)
