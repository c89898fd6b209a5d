"""From clean listings to a tested model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import sklearn.ensemble  # noqa: F401 (loads OpenMP, so that its threads can be limited)
from threadpoolctl import threadpool_limits

from avm.errors import InputError
from avm.evaluation.measures import Outcomes
from avm.evaluation.scoring import Tested, has_twin, score
from avm.model import other_source
from avm.model.atlas import chart
from avm.model.comparables import Comparables
from avm.model.fitting import TEST, Predictions, assign_folds, fit_market
from avm.model.homes import SMALLEST_AGGREGATE, Floats, Homes, Ints, encode
from avm.model.index import Series, learn_series, series_for
from avm.model.lookups import fit_lookups
from avm.model.market import Market
from avm.model.model import About, Model, Source
from avm.model.ranges import DEFAULT_LEVEL
from avm.places.book import City
from avm.property import Basis

# Below this, the test has under 20 homes and the 95% range rests on a handful of errors.
MIN_ROWS = 120
LEVELS = (0.5, 0.6, 0.7, DEFAULT_LEVEL, 0.9, 0.95)
INDEX_MONTHS = 120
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


@dataclass(frozen=True)
class _Fit:
    market: Market
    members: Ints
    test: Predictions
    other_source: Predictions | None


def train(rows: pd.DataFrame, recipe: Recipe, progress: Progress = lambda step: None) -> Model:
    """`rows` come from `avm.data.cleaning.clean`."""
    if len(rows) < MIN_ROWS:
        raise InputError(
            f"Only {len(rows)} usable listings: training and testing a model needs at least {MIN_ROWS}. Add "
            "more."
        )
    smallest = SMALLEST_AGGREGATE if recipe.shareable else 1
    sources = _sources(rows, recipe)
    rows = rows.assign(month=rows["month"].fillna(np.floor(rows["month"].median())))
    fold = assign_folds(len(rows), recipe.seed)
    rows, series = _at_latest_prices(rows, fold, recipe)
    cities, places, place_of = chart(rows, smallest)
    homes, log_price = encode(rows, places, place_of), np.log(rows["price"].to_numpy())
    if recipe.shareable:  # a street number is one building's, and stays out
        homes["building"] = homes["street"]
    rows = rows.assign(city_id=homes["city"].astype(int), hood_id=homes["hood"].astype(int))

    fits = []
    market_of = np.array([place.city.market for place in places])[place_of]
    for number in range(market_of.max() + 1):
        members = np.flatnonzero(market_of == number)
        name = rows["state"].iloc[members].mode()[0]

        def step(text: str, name: str = name) -> None:
            progress(f"{name}: {text}" if name else text)

        # Folds use the cores. OpenMP's threads spin while they wait, which stalls a fit on a busy machine.
        with threadpool_limits(1):
            fits.append(_fit(rows, homes, log_price, fold, members, recipe, step))
    cities = _with_allowances(cities, fits, homes, log_price, recipe)

    progress("measuring the test")
    allowance = np.array([0, *(city.allowance for city in cities)])[homes["city"]]
    tests = [(fit, fit.test) for fit in fits]
    by_level = {level: _outcomes(tests, rows, allowance, level) for level in LEVELS}
    test_rows = by_level[DEFAULT_LEVEL][0]
    others = [(fit, fit.other_source) for fit in fits if fit.other_source]
    scorecard = score(
        test_rows.assign(twin=has_twin(test_rows, rows[fold != TEST])),
        {level: outcomes for level, (_, outcomes) in by_level.items()},
        _outcomes(others, rows, allowance, DEFAULT_LEVEL) if others else None,
        smallest,
    )
    about = About(
        basis=recipe.basis,
        shareable=recipe.shareable,
        seed=recipe.seed,
        sources=sources,
        cities=tuple(cities),
        series={city.id: series[city.state, city.name] for city in cities if series},
        index_name=recipe.index_name,
        notes=recipe.notes,
    )
    lookups = fit_lookups(homes, log_price, smallest)
    return Model.of(about, [fit.market for fit in fits], lookups, scorecard)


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


def _at_latest_prices(
    rows: pd.DataFrame, fold: Ints, recipe: Recipe
) -> tuple[pd.DataFrame, dict[tuple[str, str], Series]]:
    """Prices moved to the last month of each city's series: the index's, or one learned for its state."""
    if rows["month"].isna().all():
        if recipe.index:
            raise InputError("An index needs the listings' date. Add --date YYYY-MM, or a date column.")
        return rows, {}
    price, series = rows["price"].copy(), {}
    for state, in_state in rows.groupby("state"):
        learned = None if recipe.index else _learned(in_state, fold[in_state.index] != TEST)
        for city, local in in_state.groupby("city"):
            own = learned or series_for(recipe.index, city, state)
            if own is None:
                raise InputError(f'The index has no series for {city}. Add one, or a "Brasil" series.')
            if not learned:
                first = max(own.first, min(int(local["month"].min()), own.last - INDEX_MONTHS))
                own = own.between(first, max(own.last, int(local["month"].max())))
            series[state, city] = own
            price[local.index] *= np.exp(-own.at(local["month"]))
    return rows.assign(price=price), series


def _learned(rows: pd.DataFrame, training: Ints) -> Series:
    first, last = int(rows["month"].min()), int(rows["month"].max())
    rows = rows[training]
    if len(rows) < MIN_ROWS or first == last:
        return Series.of(first, np.zeros(last - first + 1))
    wider = ["city", "hood_key", "family", "source"]
    building, neighborhood = (rows.groupby(by).ngroup().to_numpy() for by in ([*wider, "building"], wider))
    log_area, log_price = (np.log(rows[name].to_numpy()) for name in ("area_m2", "price"))
    series = learn_series(rows["month"].to_numpy(), log_area, log_price, building, neighborhood)
    return Series.of(first, series.at(np.arange(first, last + 1)))


def _fit(
    rows: pd.DataFrame,
    homes: Homes,
    log_price: Floats,
    fold: Ints,
    members: Ints,
    recipe: Recipe,
    step: Progress,
) -> _Fit:
    rows, homes, log_price = rows.iloc[members], homes[members], log_price[members]
    labels = () if recipe.shareable else rows[["address", "url"]].fillna("").to_numpy().ravel()
    text = np.frombuffer("".join(f"{label[:500]}\n" for label in labels).encode(errors="replace"), np.uint8)
    market, test = fit_market(
        Comparables(homes, log_price, text), fold[members], recipe.shareable, recipe.seed, step
    )
    held = None
    if recipe.shareable and rows["source"].nunique() > 1:
        step("holding out each source")
        held = other_source.hold_out_sources(market, rows, homes, log_price, recipe.seed)
    return _Fit(market, members, test, held)


def _with_allowances(
    cities: Sequence[City], fits: Sequence[_Fit], homes: Homes, log_price: Floats, recipe: Recipe
) -> list[City]:
    measured = {}
    for fit in fits:
        if held := fit.other_source:
            city_of = homes["city"][fit.members][held.rows]
            for city in np.unique(city_of):
                own = held[city_of == city]
                measured[int(city)] = other_source.needed_allowance(
                    fit.market.ranges, own, log_price[fit.members]
                )
    allowances = (
        np.hypot(other_source.allowance_for(city.id, measured), recipe.doubts.get(city.name, 0))
        for city in cities
    )
    return [
        c.model_copy(update={"allowance": round(float(a), 3)})
        for c, a in zip(cities, allowances, strict=True)
    ]


def _outcomes(
    parts: Sequence[tuple[_Fit, Predictions]], rows: pd.DataFrame, allowance: Floats, level: float
) -> Tested:
    at = np.concatenate([fit.members[held.rows] for fit, held in parts])
    estimate = np.exp(np.concatenate([held.log_price for _, held in parts]))
    widths = [
        fit.market.ranges.width(held.scale, held.case, level, allowance[fit.members[held.rows]])
        for fit, held in parts
    ]
    spread = np.exp(np.concatenate(widths))
    return rows.iloc[at], Outcomes(
        rows["price"].to_numpy()[at], estimate, estimate / spread, estimate * spread
    )
