"""One home valued in full with the user's comparables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from avm.base.errors import AvmError, NotCovered
from avm.base.message import Language, Message, say
from avm.home.appraisal import Driver, OwnComparable
from avm.home.priced import Given
from avm.home.property import Property
from avm.places.resolver import PlaceResolver
from avm.valuation.comparables import account, stand_in
from avm.valuation.comparables.matching import Match, Matched, match
from avm.valuation.comparables.pool import Pool, Site, sites_of
from avm.valuation.comparables.weighing import ENOUGH
from avm.valuation.drivers import Steps
from avm.valuation.next_facts import NAMED, next_facts
from avm.valuation.pricing import Values, price
from avm.valuation.rows import Row, as_columns
from avm.valuation.screening import Screen
from avm.valuation.single import Single


@dataclass(frozen=True)
class Compared(Single):
    """A home whose value the user's comparables have moved."""

    before: Values
    pool: Pool
    found: Match

    @property
    def model_estimate(self) -> float | None:
        return float(self.before.estimate[0]) if self.found.count else None

    def notes(self) -> list[Message]:
        return [*super().notes(), *account.notes_on(self.pool, self.found)]

    def drivers(self, home: Property, language: Language) -> list[Driver]:
        drivers = self.steps.drivers(self.before, home, language)
        if self.found.count:
            amount = self.values.estimate[0] - self.before.estimate[0]
            drivers.append(Driver(name="own_comparables", label=say("driver_own", language), amount=amount))
        return drivers

    def own_comparables(self, language: Language) -> tuple[OwnComparable, ...]:
        log_value = float(self.before.log_value[0]) + self.found.standing
        return account.account_of(self.pool, self.found, log_value, language)


@dataclass(frozen=True)
class InStandIn(Compared):
    """A home where the model has no value. Nothing of the stand-in's own prices is shown."""

    @property
    def model_estimate(self) -> None:
        return None

    def drivers(self, home: Property, language: Language) -> list[Driver]:
        return self.steps.drivers(self.values, home, language)

    def next_facts(self, home: Property) -> tuple[str, ...]:
        facts = next_facts(home, self.submarket, unusable=stand_in.LOCAL_FACTS)
        if not home.neighborhood and self.pool.traits["hood"][self.found.weighing.used].any():
            return tuple(dict.fromkeys(("neighborhood", *facts)))[:NAMED]
        return facts

    def data_months(self) -> tuple[int | None, int | None]:
        months = [self.pool.rows[at]["month"] for at in self.found.weighing.used.tolist()]
        if any(month != month for month in months):  # an undated one is current, whenever that is
            return None, None
        return min(months), max(months)

    def model_comparables(self, home: Property, book: PlaceResolver, language: Language) -> tuple[()]:
        return ()


def by_comparables(
    screen: Screen,
    book: PlaceResolver,
    row: Row,
    original: Row | None,
    given: Sequence[Given],
    asking_price: float | None,
) -> Compared:
    earlier = by_comparables(screen, book, original, None, given, asking_price) if original else None
    pool = earlier.pool if earlier else Pool(screen, book, given, _site(screen, book, row))
    matched = match(pool, [row], asking_price)
    if matched.screened.errors:
        raise _explained(matched.screened.errors[0], pool, matched.matches.get(0))
    screened, found = matched.screened, matched.matches[0]
    steps = Steps(screened.homes, screened.submarkets[0], bool(found.stand_in))
    before = price(screened, steps.drafts)
    if earlier and found.is_placed_as(earlier.found):
        before, found = before.with_evidence_of(earlier.before), earlier.found
    values = Matched(screened, {0: found}).moved(before)
    if not found.stand_in:
        return Compared(screened, steps, values, before, pool, found)
    levelled = replace(values, drafts=values.drafts * (values.estimate[0] / values.drafts[0]))
    return InStandIn(screened, steps, levelled, before, pool, found)


def _site(screen: Screen, book: PlaceResolver, row: Row) -> Site:
    site = sites_of([row], screen(as_columns([row])), book)[0]
    if not isinstance(site, Site):
        raise site
    return site


def _explained(error: AvmError, pool: Pool, found: Match | None) -> AvmError:
    if not found or found.count >= ENOUGH:
        return error
    return NotCovered(account.with_those_set_aside(error.message, pool, found), "comparables")


def with_offer(error: AvmError, row: Row, book: PlaceResolver) -> AvmError:
    """A refusal that the user's own comparables could lift says so."""
    if not (isinstance(error, NotCovered) and stand_in.is_lack_of_listings(error)):
        return error
    if not stand_in.names_a_real_place(row, book):
        return error
    return NotCovered(Message("own_offer", refusal=error.message, enough=ENOUGH), error.field)
