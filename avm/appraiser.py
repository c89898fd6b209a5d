"""The one object that the CLI, the MCP server and the Slack bot hold."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from avm import evidence
from avm.appraisal import Appraisal, Comparable, ComparableGroup
from avm.errors import InputError
from avm.language.free_text import Reading, read_home
from avm.language.message import Language, Message
from avm.model import file
from avm.model.homes import Columns, Floats
from avm.model.market import estimate
from avm.model.model import Model
from avm.model.ranges import DEFAULT_LEVEL, LEVEL_BOUNDS, case_of, confidence, hardness_features
from avm.months import month_number, month_text
from avm.places.book import PlaceBook
from avm.property import BOUNDS, Facts, Property
from avm.screening import Screen, Screened
from avm.timing import Calendar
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
        series = None
        if index := index or os.environ.get("AVM_INDEX"):
            from avm.data.index_file import read_index

            series = read_index(Path(index))
        self.model = model
        self.places = PlaceBook(model.about.cities)
        self.calendar = Calendar(model.about, series)
        self.screen = Screen(model, self.places, self.calendar)

    def read(self, text: str) -> Reading:
        """The facts in a description, its language, and the words that were not understood."""
        return read_home(text, self.places)

    def appraise(
        self,
        home: Property | str,
        *,
        level: float = DEFAULT_LEVEL,
        as_of: str | None = None,
        language: Language | None = None,
        notes: Sequence[Message] = (),
        **facts: Any,
    ) -> Appraisal:
        """Raises an `AvmError` that names the cause when there can be no number.

        `facts` override the home's own. `notes` join the warnings.
        """
        check_level(level)
        if isinstance(home, str):
            reading = self.read(home)
            language = language or reading.language or ("pt" if home else "en")
            notes = (
                *reading.notes,
                *[Message("price_not_used", price=reading.price)] * bool(reading.price),
                *notes,
            )
            home = Property(**reading.facts | facts)
        elif facts:
            home = Property(**home.stated() | facts)
        language = language or "en"
        screened = self.screen(_columns(home, as_of))
        if screened.errors:
            raise screened.errors[0]
        (setting,), encoded = screened.settings, screened.homes
        place, moment, market = setting.place, setting.moment, self.model.market(setting.place.city.market)
        named = place.neighborhood.name if place.neighborhood else place.unknown_name
        home = home.model_copy(
            update={"state": place.city.state or None, "city": place.city.name, "neighborhood": named}
        )

        steps, stages = evidence.revealed(encoded, setting)
        table = market.pricer.features(stages)
        by_stage = market.pricer.log_price(table)
        log_price, votes = by_stage[-1:], None
        comparables: tuple[Comparable | ComparableGroup, ...]
        if market.voters:
            count = market.voters.count(encoded, log_price)
            log_price, votes = count.log_price, count.evidence()
            comparables = evidence.nearest_listings(market.voters, count, self.places, moment.growth)
        else:
            comparables = evidence.comparable_group(self.model.lookups, encoded, home, setting, language)
        scale, case = market.ranges.scale(hardness_features(table[-1:], log_price, votes)), case_of(encoded)
        width, typical, own_typical = (
            market.ranges.width(scale, case, share, allowance)
            for share, allowance in ((level, setting.allowance), (0.5, setting.allowance), (0.5, 0))
        )
        low, value, high = _range(log_price + moment.growth, width)[:, 0].tolist()
        stage_values = _reais(by_stage + moment.growth).tolist()
        baseline, drivers = evidence.drivers(steps, stage_values, value, home, setting, language)
        first, _, last = place.city.months or (None, None, None)
        return Appraisal(
            estimate=value,
            low=low,
            high=high,
            level=level,
            basis=self.model.about.basis,
            as_of="undated" if moment.month is None else month_text(moment.month),
            price_per_m2=value / home.area_m2,
            confidence_score=confidence(typical)[0],
            same_source_confidence_score=confidence(own_typical)[0],
            fsd=market.ranges.fsd(scale[0], case[0], setting.allowance),
            property=home,
            place=place.label,
            baseline=baseline,
            drivers=drivers,
            comparables=comparables,
            data_from=month_text(first) if first else None,
            data_to=month_text(last) if last else None,
            data_age_months=max(moment.month - last, 0) if moment.month and last else None,
            warnings=tuple(
                note.text(language) for note in (*notes, *setting.notes, *screened.notes.get(0, ()))
            ),
            language=language,
        )

    def value_many(self, screened: Screened, level: float) -> Floats:
        """Rows of low, estimate, high and confidence score, with a column for each screened home."""
        settings = [(s.place.city.market, s.moment.growth, s.allowance) for s in screened.settings]
        market_of, growth, allowance = np.array(settings).reshape(-1, 3)[screened.setting_of].T
        values = np.empty((4, len(screened.homes)))
        for number in np.unique(market_of):
            market, rows = self.model.market(int(number)), market_of == number
            log_price, features = estimate(market.pricer, market.voters, screened.homes[rows])
            scale, case = market.ranges.scale(features), case_of(screened.homes[rows])
            width, typical = (
                market.ranges.width(scale, case, share, allowance[rows]) for share in (level, 0.5)
            )
            values[:, rows] = [*_range(log_price + growth[rows], width), confidence(typical)]
        return values


def check_level(level: float) -> None:
    if not LEVEL_BOUNDS[0] <= level <= LEVEL_BOUNDS[1]:
        raise InputError(
            Message("bad_level", level=str(level), low=LEVEL_BOUNDS[0], high=LEVEL_BOUNDS[1]), "level"
        )


def _reais(log_price: Floats) -> Floats:
    return np.exp(log_price.clip(0, 40))


def _range(log_price: Floats, width: Floats) -> Floats:
    return _reais(log_price + np.outer([-1, 0, 1], width))


def _columns(home: Property, as_of: str | None) -> Columns:
    facts = {name: getattr(home, name) for name in Facts.model_fields}
    date = as_of or home.date
    facts |= {name: math.nan for name in BOUNDS if facts[name] is None}
    facts["month"] = month_number(date) if date else math.nan
    return {name: [None if value == "" else value] for name, value in facts.items()}
