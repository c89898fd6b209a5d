"""From clean listings to a tested model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from avm.base.arrays import Floats, Ints
from avm.base.errors import InputError
from avm.base.series import Series
from avm.home.property import Basis
from avm.measures.functions import Outcomes
from avm.measures.scorecard import Scorecard
from avm.model.about import About, Description, Source
from avm.model.comparables import Comparables
from avm.model.file import save as save
from avm.model.homes import Homes, encode
from avm.model.manifest import Manifest
from avm.model.market import Market
from avm.model.model import Model, folder_of
from avm.model.parts import members_of
from avm.model.ranges import DEFAULT_LEVEL
from avm.places.records import City
from avm.training import design, other_source
from avm.training.coverage import cover, name_places
from avm.training.folds import TEST, Predictions, assign_folds, fit_market
from avm.training.lookups import fit_groups, fit_streets
from avm.training.scoring import Tested, has_twin, score
from avm.training.series import at_latest_prices

# Below this, the test has under 20 homes and the 95% range rests on a handful of errors.
MIN_ROWS = 120
LEVELS = (0.5, 0.6, 0.7, DEFAULT_LEVEL, 0.9, 0.95)
Progress = Callable[[str], None]


@dataclass(frozen=True)
class Recipe:
    basis: Basis = "asking"
    shareable: bool = False
    seed: int = 0
    index: Mapping[str, Series] = field(default_factory=dict)
    index_name: str | None = None
    credits: Mapping[str, str] = field(default_factory=dict)  # by source
    doubts: Mapping[str, float] = field(default_factory=dict)  # by city name: a further SD of log error
    notes: tuple[tuple[str, str], ...] = ()

    @property
    def smallest(self) -> int:
        """The fewest listings behind any figure."""
        return design.SMALLEST_AGGREGATE if self.shareable else 1


@dataclass(frozen=True)
class _Fit:
    market: Market
    members: Ints
    test: Predictions
    other_source: Predictions | None


def fit_model(rows: pd.DataFrame, recipe: Recipe, progress: Progress = lambda step: None) -> Model:
    """`rows` come from `avm.data.cleaning.clean`."""
    if len(rows) < MIN_ROWS:
        raise InputError(
            f"Only {len(rows)} usable listings: training and testing a model needs at least {MIN_ROWS}. Add "
            "more."
        )
    manifest, sources = design.manifest(), _sources(rows, recipe)
    rows = rows.assign(month=rows["month"].fillna(np.floor(rows["month"].median())))
    fold = assign_folds(len(rows), recipe.seed)
    rows, series = at_latest_prices(rows, fold != TEST, recipe.index)
    cities, places, place_of = name_places(rows, recipe.smallest)
    homes, log_price = encode(manifest.encoding, rows, places, place_of), np.log(rows["price"].to_numpy())
    if recipe.shareable:  # a street number is one building's, and stays out
        homes["building"] = homes["street"]
    rows = rows.assign(city_id=homes["city"].astype(int), hood_id=homes["hood"].astype(int))
    coverage = cover(rows, series)

    fits = []
    market_of = rows["city_id"].map({id: city.market for id, city in coverage.items()}).to_numpy()
    for number in range(market_of.max() + 1):
        members = np.flatnonzero(market_of == number)
        # Folds use the cores. OpenMP's threads spin while they wait, which stalls a fit on a busy machine.
        with threadpool_limits(1):
            fits.append(_fit(manifest, rows, homes, log_price, fold, members, recipe, progress))
    allowances = _allowances(cities, fits, homes, log_price, recipe)
    coverage = {id: city.model_copy(update={"allowance": allowances[id]}) for id, city in coverage.items()}

    progress("measuring the test")
    scorecard = _scorecard(fits, rows, fold, rows["city_id"].map(allowances).to_numpy(), recipe)
    description = Description(
        manifest=manifest, sources=sources, index_name=recipe.index_name, cities=coverage
    )
    about = About(
        estimators=(("sale", recipe.basis),),
        shareable=recipe.shareable,
        seed=recipe.seed,
        cities=tuple(cities),
        streets=design.street_keys(manifest.encoding),
        notes=recipe.notes,
    )
    folder = folder_of("sale", recipe.basis)
    files = {
        "about.json": about.model_dump_json().encode(),
        f"{folder}/estimator.json": description.model_dump_json().encode(),
        f"{folder}/scorecard.json": scorecard.model_dump_json().encode(),
        **members_of(fit_streets(about.streets, homes, recipe.smallest), "streets"),
        **members_of(fit_groups(manifest, homes, log_price), f"{folder}/groups"),
    }
    for number, fit in enumerate(fits):
        files |= members_of(fit.market, f"{folder}/market{number}")
    return Model(files)


def _scorecard(
    fits: Sequence[_Fit], rows: pd.DataFrame, fold: Ints, allowance: Floats, recipe: Recipe
) -> Scorecard:
    tests = [(fit, fit.test) for fit in fits]
    by_level = {level: _outcomes(tests, rows, allowance, level) for level in LEVELS}
    test_rows = by_level[DEFAULT_LEVEL][0]
    others = [(fit, fit.other_source) for fit in fits if fit.other_source]
    return score(
        test_rows.assign(twin=has_twin(test_rows, rows[fold != TEST])),
        {level: outcomes for level, (_, outcomes) in by_level.items()},
        _outcomes(others, rows, allowance, DEFAULT_LEVEL) if others else None,
        recipe.smallest,
    )


def _sources(rows: pd.DataFrame, recipe: Recipe) -> tuple[Source, ...]:
    return tuple(
        Source(
            name=name,
            credit=recipe.credits.get(name, ""),
            rows=len(months),
            months=(int(months.min()), int(months.max())) if months.notna().any() else None,
        )
        for name, months in rows.groupby("source")["month"]
    )


def _fit(
    manifest: Manifest,
    rows: pd.DataFrame,
    homes: Homes,
    log_price: Floats,
    fold: Ints,
    members: Ints,
    recipe: Recipe,
    step: Progress,
) -> _Fit:
    rows, homes, log_price = rows.iloc[members], homes[members], log_price[members]
    labels = () if recipe.shareable else rows[["public_address", "url"]].fillna("").to_numpy().ravel()
    text = np.frombuffer("".join(f"{label[:500]}\n" for label in labels).encode(errors="replace"), np.uint8)
    market, test = fit_market(
        Comparables(manifest, homes, log_price, text), fold[members], recipe.shareable, recipe.seed, step
    )
    held = None
    if recipe.shareable and rows["source"].nunique() > 1:
        step("holding out each source")
        held = other_source.hold_out_sources(market, rows, homes, log_price, recipe.seed)
    return _Fit(market, members, test, held)


def _allowances(
    cities: Sequence[City], fits: Sequence[_Fit], homes: Homes, log_price: Floats, recipe: Recipe
) -> dict[int, float]:
    measured = {}
    for fit in fits:
        if held := fit.other_source:
            city_of = homes["city"][fit.members][held.rows]
            for city in np.unique(city_of):
                own = held[city_of == city]
                measured[int(city)] = other_source.needed_allowance(
                    fit.market.ranges, own, log_price[fit.members]
                )
    allowances = {}
    for known in cities:
        doubt = recipe.doubts.get(known.name, 0)
        allowances[known.id] = round(
            float(np.hypot(other_source.allowance_for(known.id, measured), doubt)), 3
        )
    return allowances


def _outcomes(
    parts: Sequence[tuple[_Fit, Predictions]], rows: pd.DataFrame, allowance: Floats, level: float
) -> Tested:
    at = np.concatenate([fit.members[held.rows] for fit, held in parts])
    estimate = np.exp(np.concatenate([held.log_price for _, held in parts]))
    widths = [
        fit.market.ranges.spread(held.scale, held.case, allowance[fit.members[held.rows]]).width(level)
        for fit, held in parts
    ]
    spread = np.exp(np.concatenate(widths))
    return rows.iloc[at], Outcomes(
        rows["price"].to_numpy()[at], estimate, estimate / spread, estimate * spread
    )
