import numpy as np
import pandas as pd
import pytest

from avm import Appraiser
from tests.helpers import held, median_error, train_on, value


@pytest.fixture(scope="module")
def bench(shared):
    return shared / "data/bench/brasilia"


@pytest.fixture(scope="module")
def brasilia(bench, tmp_path_factory):
    return Appraiser(train_on(bench / "train.csv", tmp_path_factory.mktemp("bench") / "m"))


@pytest.fixture(scope="module")
def homes(bench):
    return pd.read_csv(bench / "test.csv")


def test_beats_the_forest_with_a_true_range(brasilia, homes):
    values = value(brasilia, homes)
    assert median_error(values, homes["price"]) <= 7.6
    assert 77 <= held(values, homes["price"]) <= 83


def test_the_range_widens_and_still_holds_with_few_facts(brasilia, homes):
    full, bare = (
        value(brasilia, homes),
        value(brasilia, homes[["city", "neighborhood", "area_m2", "bedrooms"]]),
    )
    assert 76 <= held(bare, homes["price"]) <= 84
    assert (bare["high"] / bare["low"]).median() > (full["high"] / full["low"]).median()


def cheaper(appraiser, homes, **change):
    """The share of homes that the change makes cheaper."""
    # A price would tell that a home is a copy of a listing, which is then left out only before the change.
    homes = homes.drop(columns="price")
    before, after = (value(appraiser, some)["estimate"] for some in (homes, homes.assign(**change)))
    assert after.notna().mean() > 0.95
    return np.mean(after < before * (1 - 1e-9))


@pytest.mark.parametrize("factor", [1.01, 1.1, 1.3])
def test_a_larger_home_is_not_cheaper(starter, brasilia, homes, factor):
    larger = homes["area_m2"] * factor
    assert cheaper(starter, homes, area_m2=larger) == 0
    assert cheaper(brasilia, homes.drop(columns="address"), area_m2=larger) == 0


def test_comparables_seldom_make_a_larger_home_cheaper(brasilia, homes):
    assert cheaper(brasilia, homes, area_m2=homes["area_m2"] * 1.1) < 0.03
    assert cheaper(brasilia, homes, area_m2=homes["area_m2"] * 1.25) < 0.005


def test_one_more_parking_space_or_suite_is_never_cheaper(starter, brasilia, homes, shared):
    assert cheaper(brasilia, homes, parking=homes["parking"] + 1) == 0
    rio = (
        pd.read_csv(shared / "data/bench/rio/test.csv")
        .query("suites < bedrooms")
        .head(1500)
        .reset_index(drop=True)
    )
    assert (
        cheaper(starter, rio, parking=rio["parking"] + 1)
        == cheaper(starter, rio, suites=rio["suites"] + 1)
        == 0
    )
