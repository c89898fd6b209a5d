import numpy as np
import pandas as pd
import pytest

from avm.data import Hints, clean, listings_of, read_table
from avm.measures.functions import median_ape
from avm.studies.tournament import Course, held_out_outcomes
from tests import made_up
from tests.helpers import SHORT_STAGES, train_on

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def listings(tmp_path_factory):
    made_up.listings(320).to_csv(path := tmp_path_factory.mktemp("study") / "homes.csv", index=False)
    return path


def test_the_tournament_runs_on_rents(avm, listings, tmp_path, short_training):
    pd.read_csv(listings).eval("price = price // 200").to_csv(rents := tmp_path / "rents.csv", index=False)
    assert "--operation rent" in avm("compare", rents).refusal
    rows, _ = clean([listings_of(read_table(rents, Hints(operation="rent")))], operation="rent")
    course = Course(rows, 2, seed=0)
    assert median_ape(held_out_outcomes(rows, course.training, course.test, 0, "rent")) < 20


def test_a_homes_copies_are_never_on_both_sides_of_a_fold(listings):
    rows, _ = clean([listings_of(read_table(listings, Hints()))])
    twice = pd.concat([rows, rows.assign(price=rows["price"] * 1.005)], ignore_index=True)
    course = Course(twice, 5, seed=0)
    for known, asked in (*course.folds, (course.training, course.test)):
        assert len(asked) > 50 and not set(known % len(rows)) & set(asked % len(rows))


def test_too_few_homes_for_the_folds_are_refused(avm, tmp_path):
    made_up.listings(150).to_csv(few := tmp_path / "few.csv", index=False)
    assert "folds need at least" in avm("compare", few, "--folds", "2").refusal


def test_leave_one_out_equals_refitting_without_each_home(avm, listings):
    homes = pd.read_csv(listings)
    design, target = (
        np.c_[np.ones(len(homes)), np.log(homes["area_m2"]), homes["parking"]],
        np.log(homes["price"].to_numpy()),
    )
    fits = [
        np.linalg.lstsq(np.delete(design, i, 0), np.delete(target, i), rcond=None)[0]
        for i in range(len(homes))
    ]
    audit = avm("audit", listings, "--predictors", "log(area_m2),parking", "--log", "--json").json
    assert audit["leave_one_out"]["mape"] == pytest.approx(
        100 * np.abs(np.expm1((design * fits).sum(axis=1) - target)).mean()
    )


def test_audits_a_real_sample(avm, shared):
    arguments = [
        "audit",
        shared / "data/samples/centro_2015.csv",
        "--log",
        "-x",
        "log(Area_Total),N_Quartos,1/Dist_Beira_Mar,Padrao",
    ]
    audit = avm(*arguments, "--json").json
    assert (audit["n"], audit["k"], audit["grades"]["sample_size"]["grade"]) == (50, 5, "III")
    assert audit["leave_one_out"]["mape"] > audit["in_sample"]["mape"] and len(audit["checks"]) == 6
    assert "disguise" not in " ".join(audit["warnings"])
    assert "Graus da NBR" in avm(*arguments, "--lang", "pt").out


@pytest.mark.parametrize(
    ("sample", "target", "predictors", "named"),
    [
        ("zilli", "VT", "VU,AP", "VU"),
        ("zilli", "VU", "VT,ND", "VT"),
        ("jurere", "VALOR TOTAL", "VU,DIST_MAR", "VU"),
        ("zilli", "VU", "AP,ND", None),
    ],
)
def test_warns_of_the_price_in_disguise(avm, shared, sample, target, predictors, named):
    audit = avm(
        "audit", shared / f"data/samples/{sample}.csv", "--target", target, "-x", predictors, "--json"
    ).json
    assert [w[:4] for w in audit["warnings"] if "disguise" in w] == [f"“{named}”"] * bool(named)


@pytest.mark.parametrize(
    ("predictors", "cause"),
    [
        ("", "--predictors"),
        ("nope", "no column"),
        ("price", "is the target"),
        ("log(parking)", "zero or less"),
        ("url", "is text"),
    ],
)
def test_a_bad_model_is_refused(avm, listings, predictors, cause):
    assert cause in avm("audit", listings, "--predictors", predictors).refusal


@pytest.fixture(scope="module")
def cluster():
    """Its worker is another process. With one thread in all, joblib would send it nothing."""
    import dask
    from distributed import LocalCluster

    short_training = f"from avm.training import pricer\npricer.STAGES = {SHORT_STAGES}"
    settings = {"distributed.worker.preload": [short_training], "distributed.worker.profile.enabled": False}
    with (
        dask.config.set(settings),
        LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster,
    ):
        yield cluster


def test_the_tournament_gives_the_same_results_on_dask(avm, listings, cluster, monkeypatch, short_training):
    compare = ["compare", listings, "--quick", "--folds", "2", "--json"]
    monkeypatch.setattr("avm.studies.tournament.QUICK_TREES", 50)
    local = avm(*compare).json
    assert [entry["algorithm"] for entry in local["entries"]][-2:] == ["Random forest", "AVM Brasil"]
    assert len(local["entries"]) == 6 and all(3 < entry["test_median_ape"] < 40 for entry in local["entries"])
    assert 0 < local["jackknife"]["within_one_sd"] < local["range_coverage"]

    tasks_before = cluster.scheduler.n_tasks
    assert avm(*compare, "--scheduler", cluster.scheduler_address).json == local
    assert cluster.scheduler.n_tasks > tasks_before


def test_training_gives_the_same_file_on_dask(avm, listings, cluster, tmp_path, short_training):
    tasks_before = cluster.scheduler.n_tasks
    avm("train", listings, "--alone", "--output", tmp_path / "dask", "--scheduler", cluster.scheduler_address)
    assert cluster.scheduler.n_tasks > tasks_before
    assert (tmp_path / "dask").read_bytes() == train_on(listings, tmp_path / "local").read_bytes()
