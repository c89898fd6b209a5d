import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from avm import Appraiser, Property
from avm.training.boosting import Binned
from tests import made_up
from tests.helpers import HOME, held, median_error, train_on, value

CAMBUI = Property(neighborhood="Cambuí", area_m2=80, bedrooms=2, address="Rua Projetada 10, 50")


def test_exported_trees_equal_the_fitted_estimator():
    rng = np.random.default_rng(0)
    table = rng.normal(size=(2000, 5)).astype(np.float32)
    target = table[:, 0] * table[:, 1] + np.abs(table[:, 2])
    table[rng.random(table.shape) < 0.2] = np.nan
    binned = Binned.of(table, [255] * 5)
    booster = HistGradientBoostingRegressor(max_leaf_nodes=64, min_samples_leaf=5, random_state=0).fit(
        binned.codes, target
    )
    assert binned.export([booster]).predict(table) == pytest.approx(booster.predict(binned.codes), abs=1e-5)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_file(tmp_path, short_training):
    made_up.listings(150).to_csv(homes := tmp_path / "homes.csv", index=False)
    first, same, other = (train_on(homes, tmp_path / "m", seed=seed).read_bytes() for seed in (0, 0, 1))
    assert first == same != other


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
@pytest.mark.parametrize(
    "left_out", [[], ["address", "parking", "condo_fee", "amenities"], ["neighborhood", "address"]]
)
def test_a_small_file_gives_ranges_that_hold(own, level, left_out):
    homes = made_up.listings(600, seed=1)
    assert held(value(own, homes.drop(columns=left_out), level), homes["price"]) == pytest.approx(
        100 * level, abs=8
    )


def test_a_small_file_comes_near_the_best_possible(own):
    """The yardstick is a regression that is told the very form of the made-up prices."""
    known, homes = made_up.listings(600), made_up.listings(600, seed=1)
    both = pd.concat([known, homes])
    streets = pd.get_dummies(both["address"].str.partition(",")[0])
    design = np.c_[streets, np.log(both["area_m2"]), both["parking"], both["amenities"] == "pool"].astype(
        float
    )
    told = np.exp(design[600:] @ np.linalg.lstsq(design[:600], np.log(known["price"]), rcond=None)[0])
    best = median_error(pd.DataFrame({"estimate": told}), homes["price"])
    assert median_error(value(own, homes), homes["price"]) < 1.2 * best


def test_too_small_a_file_is_refused_with_the_number_needed(avm, tmp_path):
    made_up.listings(50).to_csv(tmp_path / "few.csv", index=False)
    assert "at least 120" in avm("train", tmp_path / "few.csv", "--alone", "--output", tmp_path / "m").refusal


def test_drivers_add_up_and_comparables_are_the_nearest_listings(own, starter):
    appraisal = own.appraise(CAMBUI)
    for answer in (appraisal, starter.appraise(HOME)):
        assert answer.baseline.amount + sum(driver.amount for driver in answer.drivers) == pytest.approx(
            answer.estimate
        )
    assert [(c.neighborhood, c.url[:19]) for c in appraisal.comparables] == [
        ("Cambuí", "https://www.olx.com")
    ] * 5
    assert all(50 < comparable.area_m2 < 120 for comparable in appraisal.comparables)


def test_one_appraisal_equals_its_row_in_a_batch(own):
    homes = made_up.listings(40, seed=2).drop(columns=["price", "url"])
    singles = [own.appraise(Property(**facts)) for facts in homes.to_dict("records")]
    expected = np.array([(a.estimate, a.low, a.high, a.confidence_score) for a in singles])
    assert value(own, homes).iloc[:, :4].to_numpy(float) == pytest.approx(expected, rel=1e-9)


@pytest.mark.slow
def test_one_appraiser_is_safe_across_threads(starter):
    texts = [f"{area} m2 {place}" for area in range(50, 90) for place in ("Moema", "Asa Sul", "Leblon")]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Appraiser().appraise, texts)) == list(map(starter.appraise, texts))


@pytest.mark.slow
def test_a_shareable_model_holds_no_listing(own_csv, tmp_path, short_training):
    homes = pd.read_csv(own_csv)
    homes.loc[:3, "neighborhood"] = "Botafogo"  # a public name, since no model keeps any other
    homes.to_csv(tmp_path / "homes.csv", index=False)
    appraiser = Appraiser(train_on(tmp_path / "homes.csv", tmp_path / "m", shareable=True))
    content = b"".join(appraiser.model.members.values())
    assert not any(words.encode() in content for words in ("Projetada", "olx.com", "Botafogo"))
    market, groups = appraiser.model.main.market(0), appraiser.model.main.groups
    assert market.voters is None
    assert market.pricer.means.stats[1:, 1].min() >= 5 and groups.stats[1:, 0].min() >= 5
    numbers = [appraiser.appraise(CAMBUI, address=f"Rua Projetada 10, {n}").estimate for n in (1, 50, 999)]
    assert len(set(numbers)) == 1
    assert appraiser.appraise(CAMBUI).comparables[0].count >= 5


def test_the_starter_is_small_shareable_and_allows_for_another_portal(starter):
    from avm_models import STARTER

    about = starter.model.about
    assert STARTER.stat().st_size < 15e6 and about.shareable and starter.model.main.basis == "asking"
    assert not any("voters" in name for name in starter.model.members)
    cities = starter.model.main.description.cities
    assert len(cities) > 70 and {city.grounding for city in cities.values()} == {"listings", "reference"}
    appraisal = starter.appraise(HOME)
    assert appraisal.confidence_score < appraisal.same_source_confidence_score


@pytest.mark.parametrize(
    ("kind", "family"), [("cobertura", "Apartamentos"), ("kitnet", "Apartamentos"), ("sobrado", "Casas")]
)
def test_each_type_is_compared_with_its_own_family(starter, kind, family):
    assert starter.appraise(f"{kind} de 120 m2 em Moema").comparables[0].label.startswith(family)


def test_a_home_of_no_stated_type_is_valued_as_the_usual_one_and_says_so(starter):
    untyped = starter.appraise(HOME.removeprefix("apto "))
    assert untyped.estimate == starter.appraise(HOME).estimate
    assert "tipo usual" in untyped.warnings[0]


def test_as_of_moves_the_value_by_the_index_and_stops_at_its_end(starter, shared):
    index = pd.read_csv(shared / "data/index/fipezap_2026.csv").query("city == 'Brasília'").set_index("month")
    to_march = index["sale_index"]["2026-03"] / index["sale_index"]["2023-01"]
    to_october = index["sale_price_m2"]["2026-10"] / index["sale_price_m2"]["2026-03"]
    latest, earlier, later = (
        starter.appraise(HOME, as_of=month, language="en") for month in (None, "2023-01", "2026-12")
    )
    assert latest.estimate / earlier.estimate == pytest.approx(to_march * to_october, rel=1e-4)
    assert (later.as_of, later.estimate) == ("2026-10", latest.estimate) and later.high > latest.high
    assert "stays at October 2026" in later.warnings[-1]


def test_a_newer_index_carries_the_value_on(avm, tmp_path):
    (index := tmp_path / "index.csv").write_text(
        "cidade;data;indice\nBrasília;02/2026;200,0\nBrasília;10/2026;200,0\nBrasília;11/2026;210,0\n",
        "utf-8",
    )
    before, after = (
        avm("appraise", HOME, "--json").json,
        avm("appraise", HOME, "--json", "--index", index).json,
    )
    assert after["as_of"] == "2026-11" and after["estimate"] == pytest.approx(
        1.05 * before["estimate"], rel=1e-4
    )


def test_an_index_that_ends_before_the_models_own_changes_nothing_and_says_so(avm, tmp_path):
    (index := tmp_path / "index.csv").write_text(
        "city,date,index\nBrasília,2026-02,200\nBrasília,2026-08,210\n", "utf-8"
    )
    before, after = (
        avm("appraise", HOME, "--json", "--lang", "en", *more).json for more in ([], ["--index", index])
    )
    assert after["estimate"] == before["estimate"] and "was not used" in after["warnings"][-1]


@pytest.mark.slow
def test_dated_listings_teach_their_own_index_and_undated_ones_stay_undated(tmp_path, short_training):
    old, new = made_up.listings(300), made_up.listings(300, seed=1)
    pd.concat([old.assign(date="2023-06-01", price=old["price"] / 1.3), new]).to_csv(
        tmp_path / "two.csv", index=False
    )
    dated = Appraiser(train_on(tmp_path / "two.csv", tmp_path / "dated"))
    assert dated.appraise(CAMBUI).estimate / dated.appraise(CAMBUI, date="2023-06").estimate == pytest.approx(
        1.3, abs=0.1
    )
    old.drop(columns="date").to_csv(tmp_path / "none.csv", index=False)
    assert (
        Appraiser(train_on(tmp_path / "none.csv", tmp_path / "undated")).appraise(CAMBUI).as_of == "undated"
    )


@pytest.mark.slow
def test_serving_loads_neither_pandas_nor_scikit_learn():
    code = (
        "import avm.cli.commands, avm_mcp.server, avm_slack.main, sys, json; "
        f"avm.Appraiser().appraise({HOME!r}); print(json.dumps([*sys.modules]))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not {"pandas", "sklearn", "matplotlib", "torch"} & set(loaded)
