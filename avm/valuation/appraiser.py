"""The one object that the CLI, the MCP server and the Slack bot hold."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from avm.base.arrays import Columns
from avm.base.errors import AvmError, InputError, NotCovered
from avm.base.message import Language, Message
from avm.base.months import month_number, month_text
from avm.base.series import Series
from avm.home.appraisal import Appraisal, Comparable, ComparableGroup, Rent
from avm.home.facts import BOUNDS, FACTS
from avm.home.property import Property
from avm.home.vocabulary import Operation
from avm.model import file
from avm.model.model import Model
from avm.model.ranges import DEFAULT_LEVEL
from avm.places.book import PlaceBook
from avm.reading.free_text import Reading, read_home
from avm.valuation import evidence
from avm.valuation.drivers import Steps
from avm.valuation.locating import Locator
from avm.valuation.pricing import Values, check_level, price
from avm.valuation.screening import Screen, Screened
from avm.valuation.timing import Calendar
from avm_models import STARTER

PathLike = str | os.PathLike[str]


class Appraiser:
    """Values homes with one model. Safe to share between threads.

    `model` is a model file; it defaults to `AVM_MODEL`, then to the starter. `index` is a price index
    file that is newer than the model's own; it defaults to `AVM_INDEX`.
    """

    def __init__(self, model: PathLike | Model | None = None, index: PathLike | None = None) -> None:
        if not isinstance(model, Model):
            model = file.load(Path(model or os.environ.get("AVM_MODEL") or STARTER))
        self.model = model
        self.places = PlaceBook(model.about.cities)
        self.operations = tuple(estimator.operation for estimator in model.estimators)  # the main one first
        self._index = index or os.environ.get("AVM_INDEX")
        self._locator = Locator(model, self.places)
        self._screens: dict[Operation, Screen] = {}
        self.screen = self.screen_for(None)
        if self._index and not self.screen.calendar.newer:
            raise InputError(
                "The index cannot move this model's values: it needs a dated model, and a series for its "
                "cities that includes the model's last month. `avm places` shows the cities and dates."
            )

    def screen_for(self, operation: Operation | None) -> Screen:
        """What turns homes' facts into records for `value`. With no operation, the model's main one."""
        operation = operation or self.operations[0]
        if operation not in self.operations:
            refusal = Message("no_rent_model") if operation == "rent" else Message("no_sale_model")
            raise NotCovered(refusal, "operation")
        if operation not in self._screens:
            estimator = self.model.estimators[self.operations.index(operation)]
            series = _read_index(self._index) if operation == "sale" else {}
            calendar = Calendar(estimator.description, self.model.about.cities, series)
            self._screens[operation] = Screen(estimator, self._locator, calendar)
        return self._screens[operation]

    def read(self, text: str) -> Reading:
        """The facts in a description, its language, and the words that were not understood."""
        return read_home(text, self.places)

    def appraise(
        self,
        home: Property | str,
        *,
        operation: Operation | None = None,
        level: float = DEFAULT_LEVEL,
        as_of: str | None = None,
        language: Language | None = None,
        notes: Sequence[Message] = (),
        based_on: Property | None = None,
        **facts: Any,
    ) -> Appraisal:
        """Raises an `AvmError` that names the cause when there can be no number.

        `facts` override the home's own. `notes` join the warnings. With `based_on`, the home is a what-if
        of that one, and keeps its evidence: the listings that moved that value move this one as much.
        """
        check_level(level)
        if isinstance(home, str):
            reading = self.read(home)
            language = language or reading.language or ("pt" if home else "en")
            if reading.price:
                notes = (Message("price_not_used", price=reading.price), *notes)
            notes = (*reading.notes, *notes)
            home = Property(**reading.facts | facts)
        elif facts:
            home = Property(**home.stated() | facts)
        screened = self._screen_one(home, operation, as_of)
        steps = Steps(screened.homes, screened.settings[0])
        values = price(screened, steps.drafts)
        if based_on:
            original = self._screen_one(based_on, operation, as_of)
            values = values.with_evidence_of(price(original, original.homes[:0]))
        rent = self._rent(home, as_of, level) if screened.estimator.operation == "sale" else None
        return self._appraisal(home, screened, steps, values, rent, level, notes, language or "en")

    def _rent(self, home: Property, as_of: str | None, level: float) -> Rent | None:
        try:
            values = price(self._screen_one(home, "rent", as_of))
        except AvmError:  # the sale value stands without it
            return None
        (low,), (high,) = values.range(level)
        return Rent(estimate=values.estimate[0], low=low, high=high)

    def _screen_one(self, home: Property, operation: Operation | None, as_of: str | None) -> Screened:
        screened = self.screen_for(operation)(_columns(home, as_of))
        if screened.errors:
            raise screened.errors[0]
        return screened

    def value(self, screened: Screened) -> Values:
        return price(screened)

    def _appraisal(
        self,
        home: Property,
        screened: Screened,
        steps: Steps,
        values: Values,
        rent: Rent | None,
        level: float,
        notes: Sequence[Message],
        language: Language,
    ) -> Appraisal:
        (setting,) = screened.settings
        home = home.model_copy(update=setting.place.facts)
        (estimate,), ((low,), (high,)) = values.estimate, values.range(level)
        month = setting.moment.month
        first, _, last = setting.coverage.months or (None, None, None)
        warnings = (*notes, *setting.notes, *screened.notes.values())
        return Appraisal(
            estimate=estimate,
            low=low,
            high=high,
            level=level,
            operation=screened.estimator.operation,
            basis=screened.estimator.basis,
            grounding=setting.grounding,
            as_of="undated" if month is None else month_text(month),
            price_per_m2=estimate / home.area_m2,
            confidence_score=values.confidence[0],
            same_source_confidence_score=values.same_source_confidence[0],
            fsd=values.spread.fsd[0],
            rent=rent,
            gross_yield_percent=100 * 12 * rent.estimate / estimate if rent else None,
            property=home,
            place=setting.place.label,
            baseline=steps.baseline(values, language),
            drivers=steps.drivers(values, home, language),
            comparables=self._comparables(home, screened, values, language),
            data_from=month_text(first) if first else None,
            data_to=month_text(last) if last else None,
            data_age_months=max(month - last, 0) if month and last else None,
            warnings=tuple(note.text(language) for note in warnings),
            language=language,
        )

    def _comparables(
        self, home: Property, screened: Screened, values: Values, language: Language
    ) -> tuple[Comparable | ComparableGroup, ...]:
        estimator, (setting,) = screened.estimator, screened.settings
        voters = estimator.market(setting.coverage.market).voters
        if voters and values.tally:
            return evidence.nearest_listings(
                voters.listings, values.tally, self.places, setting.moment.growth
            )
        return evidence.like_homes(estimator.groups, screened.homes, home, setting, language)


def _read_index(path: PathLike | None) -> Mapping[str, Series]:
    if not path:
        return {}
    from avm.data.index_file import read_index  # loads pandas

    return read_index(Path(path))


def _columns(home: Property, as_of: str | None) -> Columns:
    """One home as a table of one row."""
    date = as_of or home.date
    columns: dict[str, Any] = {"month": [month_number(date) if date else math.nan]}
    for name in FACTS:
        value = getattr(home, name)
        if value is None or value == "":
            value = math.nan if name in BOUNDS else None
        columns[name] = [value]
    return columns
