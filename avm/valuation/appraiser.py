"""The one object that the CLI, the MCP server and the Slack bot hold."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from avm import __version__
from avm.base import files
from avm.base.arrays import Columns
from avm.base.errors import InputError, ModelFileError, NotCovered
from avm.base.message import Language, Message
from avm.base.months import month_text
from avm.base.plain import plain, plain_month
from avm.base.series import Series
from avm.home.appraisal import Adjustment, Appraisal, Origin, PriceRange, Provenance, Rent
from avm.home.given import given
from avm.home.plausible import gross_yield, is_plausible_rent
from avm.home.priced import Given
from avm.home.property import Property
from avm.home.vocabulary import Operation
from avm.model import file
from avm.model.model import Model
from avm.model.ranges import DEFAULT_LEVEL
from avm.places.resolver import PlaceResolver
from avm.reading.codes import code_in
from avm.reading.free_text import Reading, read, read_home
from avm.valuation.adjustments import applied, split_adjustments
from avm.valuation.known_codes import is_known_code
from avm.valuation.pricing import Values, check_level, price
from avm.valuation.registered import registered_transfers
from avm.valuation.rows import Row, as_columns, row_of
from avm.valuation.screening import Screen, Screened
from avm.valuation.single import Single, single_of
from avm.valuation.streets import ListedStreets
from avm.valuation.timing import Calendar
from avm.valuation.valued import Valued, screen_for_evidence, settled, value
from avm.valuation.verdict import objection_to_price
from avm_models import STARTER

if TYPE_CHECKING:  # most answers have no comparables, so that package loads on first use
    from avm.valuation.comparables.pool import Pool

PathLike = str | os.PathLike[str]


class _GivenIndex(NamedTuple):
    name: str
    series: Mapping[Operation, Mapping[str, Series]]


class Appraiser:
    """Values homes with one model. Safe to share between threads, and to pickle.

    `model` is a model file or "starter"; it defaults to `AVM_MODEL`, then to the starter. `index` is a price
    index file that is newer than the model's own; it defaults to `AVM_INDEX`.
    """

    def __init__(self, model: PathLike | Model | None = None, index: PathLike | None = None) -> None:
        is_starter = False
        if not isinstance(model, Model):
            path = Path(model or os.environ.get("AVM_MODEL") or STARTER)
            if path == Path("starter") and not path.is_file():  # a real file of that name wins
                path = Path(STARTER)
            model, is_starter = file.load(path), path == Path(STARTER)
        index = index or os.environ.get("AVM_INDEX")
        self._set_up(model, is_starter, _read_index(Path(index), model) if index else None)

    def _set_up(self, model: Model, is_starter: bool, index: _GivenIndex | None) -> None:
        self.model, self._is_starter, self._index = model, is_starter, index
        self.places = PlaceResolver(model.about.cities, model.about.national, ListedStreets(model))
        self.operations = tuple(estimator.operation for estimator in model.estimators)  # the main one first
        self._screens: dict[Operation, Screen] = {}
        self.screen = self.screen_for(None)
        if self._index and not self.screen.calendar.newer:
            raise InputError(
                "The index cannot move this model's values: it needs a dated model, and a series for its "
                "cities that includes the model's last month. `avm places` shows the cities and dates."
            )

    def __getstate__(self) -> tuple[bytes | None, str | None, _GivenIndex | None]:
        """No path and no cache travels. The starter is installed with the package, so its hash is enough."""
        content = None if self._is_starter else self.model.content or file.packed(self.model, is_quick=True)
        return content, self.model.sha256, self._index

    def __setstate__(self, state: tuple[bytes | None, str | None, _GivenIndex | None]) -> None:
        content, sha256, index = state
        self._set_up(_unpickled(content, sha256), content is None, index)

    def save(self, path: PathLike) -> None:
        """Writes the model's file, for `Appraiser(path)` and `--model`."""
        files.check_output(Path(path), [])
        with files.write_atomically(Path(path)) as output:
            output.write(self.model.content or file.packed(self.model))

    @property
    def cannot_leave_homes_out(self) -> bool:
        """The user trained it, and it keeps only means, so it cannot tell which homes it learned from."""
        return self.model.about.shareable and not self._is_starter

    def screen_for(self, operation: Operation | None) -> Screen:
        """What turns homes' facts into records for `value`. With no operation, the model's main one."""
        operation = operation or self.operations[0]
        if operation not in self.operations:
            refusal = Message("no_rent_model") if operation == "rent" else Message("no_sale_model")
            raise NotCovered(refusal, "operation")
        if operation not in self._screens:
            estimator = self.model.estimators[self.operations.index(operation)]
            series = self._index.series[operation] if self._index else {}
            if not self._index and self.model.index:
                series = self.model.index.series.get(operation, {})
            calendar = Calendar(estimator.description, self.model.about.cities, series)
            self._screens[operation] = Screen(estimator, self.places, self.model.streets, calendar)
        return self._screens[operation]

    def provenance(self, operation: Operation | None = None) -> Provenance:
        calendar = self.screen_for(operation).calendar
        name = self._index.name if self._index and calendar.newer else "model"
        return Provenance(
            release=__version__,
            model_sha256=self.model.sha256,
            index=f"{name}, {month_text(calendar.last)}" if calendar.last else None,
            run_date=date.today().isoformat(),
        )

    def read(self, text: str) -> Reading:
        """The facts in a description, its language, and the words that were not understood."""
        return read_home(text, self.places)

    def appraise(
        self,
        home: Property | str | None = None,
        *,
        operation: Operation | None = None,
        level: float = DEFAULT_LEVEL,
        as_of: str | date | None = None,
        language: Language | None = None,
        comparables: Sequence[Given] = (),
        adjustments: Sequence[Adjustment] = (),
        asking_price: float | None = None,
        id: str | None = None,
        url: str | None = None,
        code_in_text: str | None = None,
        notes: Sequence[Message] = (),
        based_on: Property | Origin | None = None,
        city_wide: bool = False,
        **facts: Any,
    ) -> Appraisal:
        """Raises an `AvmError` that names the cause when there can be no number.

        `facts` override the home's own, or are the whole home. NaN is unknown.
        `comparables` are the user's, as `PricedHome`s or dicts of their
        fields. `asking_price`, `id` and `url` tell which of the user's rows is this very home, and so no
        evidence. The price enters the `strategy`, and never the value.
        `code_in_text` is an ad's code, which is the `id` if one of those rows has it.
        `notes` join the warnings. With `based_on`, the home is a what-if of that one, and keeps
        its evidence: the listings that moved that value move this one as much. With `city_wide`, a home whose
        neighbourhood is unknown gets its city's figure, and no question.
        """
        check_level(level)
        as_of, asking_price = plain_month(as_of), given("asking_price", asking_price)
        id, url, operation, home = given("id", id), plain(url), plain(operation), plain(home)
        if isinstance(home, str):
            text, written = split_adjustments(home)
            reading = read(text, self.places)
            _raise_open_doubt(reading, facts)
            language = language or _language_of(reading, home)
            operation = operation or _operation_of(reading)
            asking_price = asking_price or _price_in(reading, operation)
            code_in_text = code_in_text or code_in(text)
            adjustments = (*written, *adjustments)
            notes = (*_notes_on(reading), *notes)
            home = Property(**reading.facts | facts)
        elif not isinstance(home, Property | None):
            raise InputError("Give the home as a Property, a description, or keywords: `**row`.", "home")
        elif home is None or facts:
            home = Property(**(home.stated() if home else {}) | facts)
        listed_at = asking_price
        if isinstance(based_on, Origin):
            id, url, listed_at, based_on = based_on.id, based_on.url, based_on.price, based_on.home
        id, notes_on_id = self._identified(id, code_in_text, comparables)
        notes = (*notes, *notes_on_id)
        screen, identity = self.screen_for(operation), {"id": id, "url": url, "price": listed_at}
        row = {**row_of(home, as_of), **identity}
        original = {**row_of(based_on, as_of), **identity} if based_on else None
        single = single_of(screen, row, original, comparables, city_wide)
        rent = self._rent(row, single, level) if screen.estimator.operation == "sale" else None
        appraisal = self._appraisal(home, single, rent, adjustments, level, notes, language or "en")
        appraisal._origin = Origin(based_on or home, id, url, listed_at)
        return _with_strategy(appraisal, asking_price)

    def value(self, screened: Screened) -> Values:
        """By the model's own listings, with none of the user's evidence: a market's figures."""
        return price(screened)

    def own_comparables(self, homes: Sequence[Given], operation: Operation | None = None) -> "Pool":
        """The user's comparables, made ready once for every call of `value_columns`."""
        from avm.valuation.comparables.pool import Pool

        return Pool(self.screen_for(operation), homes)

    def value_columns(
        self,
        columns: Columns,
        operation: Operation | None = None,
        comparables: "Pool | None" = None,
        city_wide: bool = False,
    ) -> Valued:
        """A table of homes, as a `Screen` takes it. Each row gets what `appraise` would give it."""
        screen = self.screen_for(operation)
        valued = value(screen, screen_for_evidence(screen, columns, comparables, city_wide), columns)
        if comparables:
            from avm.valuation.comparables.matching import with_comparables

            valued = with_comparables(valued, columns, comparables)
        return settled(screen, valued, columns, city_wide)

    def _identified(
        self, id: str | None, code_in_text: str | None, comparables: Sequence[Given]
    ) -> tuple[str | None, list[Message]]:
        """An ad's unknown code may be a portal's, so it does not tell the home from the user's rows."""
        code = id or code_in_text
        if not code or is_known_code(code, self.model, comparables):
            return code, []
        if self._is_starter and not id:  # most ads have a code, and here there is no row to leave out
            return None, []
        return id, [Message("shareable_flatters" if self.cannot_leave_homes_out else "unknown_id")]

    def _rent(self, row: Row, sale: Single, level: float) -> Rent | None:
        if "rent" not in self.operations:
            return None
        valued = self.value_columns(as_columns([{**row, "price": None}]), "rent", city_wide=True)
        if valued.screened.errors:  # the sale value stands without it
            return None
        values = valued.values
        if not is_plausible_rent(values.estimate[0], sale.values.estimate[0]):
            return None
        (low,), (high,) = values.range(level)
        return Rent(estimate=values.estimate[0], low=low, high=high)

    def _appraisal(
        self,
        home: Property,
        single: Single,
        rent: Rent | None,
        adjustments: Sequence[Adjustment],
        level: float,
        notes: Sequence[Message],
        language: Language,
    ) -> Appraisal:
        submarket, values, estimator = single.submarket, single.values, single.valued.screened.estimator
        home = single.as_valued(home)
        (estimate,), ((low,), (high,)) = values.estimate, values.range(level)
        (likely_low,), (likely_high,) = values.range(0.5)
        shown, adjusted = applied(adjustments, PriceRange(estimate=estimate, low=low, high=high))
        month, (first, last) = submarket.moment.month, single.data_months()
        return Appraisal(
            estimate=estimate,
            low=low,
            high=high,
            level=level,
            likely_low=likely_low,
            likely_high=likely_high,
            percentile_prices=values.percentile_prices(),
            operation=estimator.operation,
            basis=estimator.basis,
            grounding=submarket.grounding,
            as_of=_month(month) or "undated",
            price_per_m2=estimate / home.area_m2,
            confidence_score=values.confidence[0],
            same_source_confidence_score=values.same_source_confidence[0],
            fsd=values.spread.fsd[0],
            closing=single.closing,
            rent=rent,
            gross_yield_percent=gross_yield(rent.estimate, estimate) if rent else None,
            property=home,
            place=submarket.place.label,
            baseline=single.baseline(language),
            drivers=tuple(sorted(single.drivers(home, language), key=lambda driver: -abs(driver.amount))),
            comparables=single.model_comparables(home, self.places, language),
            registered=registered_transfers(home, _month(month)) if estimator.operation == "sale" else (),
            own_data=single.own_data,
            own_comparables=tuple(single.own_comparables(language)),
            model_estimate=single.model_estimate,
            next_facts=single.next_facts(home),
            adjustments=shown,
            adjusted=adjusted,
            data_from=_month(first),
            data_to=_month(last),
            data_age_months=max(month - last, 0) if month and last else None,
            warnings=tuple(note.text(language) for note in (*notes, *single.notes())),
            language=language,
            provenance=self.provenance(estimator.operation),
        )


def _with_strategy(appraisal: Appraisal, asking_price: float | None) -> Appraisal:
    if asking_price and objection_to_price(asking_price, appraisal.estimate, appraisal.operation):
        return appraisal  # more likely a part payment or a slip, which no offer can be set against
    return appraisal.with_strategy(asking_price or None)


def _raise_open_doubt(reading: Reading, facts: Mapping[str, Any]) -> None:
    """A fact that is given apart settles the text's doubt about it, and no price enters a value."""
    settled = {"price", *facts}
    if settled & {"neighborhood", "cep", "latitude"}:
        settled.add("place")
    for doubt in reading.doubts:
        if getattr(doubt, "field", None) not in settled:
            raise doubt


def _operation_of(reading: Reading) -> Operation | None:
    """A text that asks for a rent gets one. One that states its rent is an ad, and gets the sale value."""
    return "rent" if reading.operation == "rent" and not reading.rent else None


def _language_of(reading: Reading, text: str) -> Language:
    return reading.language or ("pt" if text else "en")


def _price_in(reading: Reading, operation: Operation | None) -> float | None:
    return reading.rent if operation == "rent" else reading.price


def _notes_on(reading: Reading) -> tuple[Message, ...]:
    if reading.price:
        return (*reading.notes, Message("price_not_used", price=reading.price))
    return tuple(reading.notes)


def _month(number: int | None) -> str | None:
    return month_text(number) if number else None


def _read_index(path: Path, model: Model) -> _GivenIndex:
    from avm.data.index_file import read_index  # loads pandas

    operations = [estimator.operation for estimator in model.estimators]
    return _GivenIndex(path.name, {one: read_index(path, one, unmarked=operations[0]) for one in operations})


@lru_cache(maxsize=2)
def _unpickled(content: bytes | None, sha256: str | None) -> Model:
    """A worker is sent the same model with each task, and opens it once."""
    if content:
        model = file.unpacked(content, "pickle")
        model.sha256 = sha256
    elif (model := file.load(Path(STARTER))).sha256 != sha256:
        raise ModelFileError(
            "This Appraiser was pickled with another release's starter. Install the same release everywhere."
        )
    return model
