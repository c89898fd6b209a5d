"""A made-up country, whose true prices are known, through the starter's own recipe."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

from avm import Appraiser, MissingFact, NotCovered, Property
from avm.base.months import month_number
from avm.base.series import Series
from avm.data.cleaning import clean, copies_of, listings_of
from avm.data.table import Hints, read_table
from avm.places import census
from avm.training.fit import Recipe, fit_model, plan_for
from avm.training.folds import split
from avm.training.holdouts import portal_rounds
from avm.training.plan import build
from avm.training.trials import Trials
from tests import made_up
from tests.helpers import few_trees

pytestmark = pytest.mark.slow

LEVELS = {("Recife", "PE"): 9_000, ("Natal", "RN"): 6_000, ("Maceió", "AL"): 10_000, ("Manaus", "AM"): 8_000}
UNLISTED = {("Aracaju", "SE"): 5_000}
FLAT = {"brasil": Series.of(month_number("2025-01"), np.zeros(12))}


def cleaned(homes, folder, operation="sale"):
    homes.to_csv(folder / "homes.csv", index=False)
    return clean([listings_of(read_table(folder / "homes.csv", Hints()))], operation=operation)[0]


def city(name, state, source, n=240, factor=1.0, seed=0):
    """Prices follow the root of income. Only every third neighbourhood has listings."""
    quarters = [quarter for quarter in census.quarters_in(census.municipality(name, state)) if quarter.income]
    quarters = sorted(quarters, key=lambda quarter: -quarter.income)[:36:3]
    middle = np.median([quarter.income for quarter in quarters])
    prices = {q.name: factor * LEVELS[name, state] * (q.income / middle) ** 0.5 for q in quarters}
    return made_up.listings(n, seed, prices, name).assign(state=state, source=source)


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    homes = [city(*name, "sound", seed=seed) for seed, name in enumerate(LEVELS)]
    homes += [city("Recife", "PE", "cheap", 600, 0.6, seed=7), city("Natal", "RN", "other", seed=8)]
    levels = {census.municipality(*name).code: level for name, level in (LEVELS | UNLISTED).items()}
    recipe = Recipe(shareable=True, index=FLAT, levels={"sale": levels}, skewed=frozenset({"cheap"}))
    return plan_for(cleaned(pd.concat(homes), tmp_path_factory.mktemp("country")), recipe)


@pytest.fixture(scope="module")
def country(plan):
    with few_trees():
        return Appraiser(build(plan, lambda step: None))


def flat(appraiser, city, neighborhood=None):
    return appraiser.appraise(Property(city=city, neighborhood=neighborhood, area_m2=80, parking=1))


def test_a_skewed_source_does_not_set_its_citys_level(country):
    ratio = flat(country, "Recife").estimate / flat(country, "Maceió").estimate
    assert ratio == pytest.approx(9_000 / 10_000, rel=0.15)


def test_a_city_with_no_listings_is_valued_from_its_level_and_incomes(country):
    rich, poor = flat(country, "Aracaju", "Jardins"), flat(country, "Aracaju", "Santa Maria")
    assert (rich.grounding, rich.as_of, rich.comparables) == ("reference", "2025-12", ())
    assert poor.estimate < 80 * 5_000 < rich.estimate < 80 * 12_000
    with pytest.raises(NotCovered):
        flat(country, "Rio Branco")


def test_a_neighbourhood_with_no_listings_follows_its_income(country):
    recife = next(city for city in country.model.about.cities if city.name == "Recife")
    unlisted = sorted(
        (hood for hood in recife.neighborhoods if not hood.listings), key=lambda h: h.figures[0]
    )
    poor, rich = (flat(country, "Recife", hood.name) for hood in (unlisted[0], unlisted[-1]))
    assert rich.estimate > 1.5 * poor.estimate
    assert "almost no listings" in " ".join(poor.warnings)


def test_a_held_out_portal_leaves_no_copy_behind(plan):
    rounds = [(trial.listings["sale"], asked["sale"]) for trial, asked in portal_rounds(plan)]
    assert {portal for _, asked in rounds for portal in asked["portal"]} == {"sound", "other"}
    for kept, asked in rounds:
        assert set(asked["city"]) == {"Natal"} and not kept["copy"].isin(asked["copy"]).any()


def test_a_citys_coverage_is_measured_with_the_other_cities_allowance():
    rng = np.random.default_rng(0)
    errors = np.r_[rng.normal(0, 0.1, 2000), rng.normal(0, 0.3, 2000)]
    rows = pd.DataFrame({"municipality": np.repeat(["calm", "wild"], 2000), "estimate": np.exp(errors)})
    (result,) = Trials(
        rows.assign(family="apartment", price=1.0, width=0.05, typical=0.03, city="", portal="")
    ).summary
    assert result.coverage_span[0] < 40 and result.coverage_span[1] > 99


@settings(max_examples=15)
@given(st.integers(0, 99), st.floats(0.99, 1.01))
def test_copies_share_a_fold(seed, change):
    homes = made_up.listings(60).assign(family="apartment", url=None)
    homes = homes.assign(hood_key=homes["neighborhood"], street=homes["address"], building=homes["address"])
    repriced = homes.assign(price=homes["price"] * change)
    rewritten = homes.assign(street="R. " + homes["street"], building="R. " + homes["street"])
    rows = pd.concat([homes, repriced, rewritten], ignore_index=True)
    folds = split(rows, seed).reshape(3, -1)
    assert (folds == folds[0]).all() and len(set(copies_of(rows))) == 60


def test_one_model_learns_sales_and_rents(tmp_path, short_training):
    sales, rents = made_up.listings(300), made_up.listings(300, seed=1)
    rents["price"] = (rents["price"] * 0.005).round()
    listings = {"sale": cleaned(sales, tmp_path), "rent": cleaned(rents, tmp_path, "rent")}
    appraiser = Appraiser(fit_model(listings, Recipe()))
    sale, rent = (appraiser.appraise("80 m² Cambuí", operation=operation) for operation in listings)
    assert sale.rent.estimate == pytest.approx(rent.estimate) and rent.operation == "rent"
    assert sale.gross_yield_percent == pytest.approx(6, abs=0.6)


def test_a_model_of_built_areas_takes_no_usable_one(tmp_path, short_training):
    appraiser = Appraiser(
        fit_model(cleaned(made_up.listings(150), tmp_path).assign(area_kind="built"), Recipe())
    )
    with pytest.raises(MissingFact, match="built area"):
        appraiser.appraise("80 m² Cambuí", language="en")
    assert appraiser.appraise("área construída de 80 m², Cambuí").estimate > 0
