import json
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, strategies as st

from avm.measures.functions import Outcomes, within
from avm.measures.metrics import measure
from tests import made_up


def outcomes(*columns):
    return Outcomes(*(np.array(column, float) for column in columns))


def test_a_table_worked_by_hand():
    # Errors +10, −40, 0, +100; in percent +10, −20, 0, +20.
    metrics = measure(
        outcomes([100, 200, 400, 500], [110, 160, 400, 600], [100, 150, 401, 450], [120, 170, 500, 700])
    )
    expected = {
        "n": 4,
        "r2": 1 - 11_700 / 100_000,
        "mae": 37.5,
        "rmse": math.sqrt(2925),
        "mape": 12.5,
        "median_ape": 15,
        "median_ae": 25,
        "within_5": 25,
        "within_10": 50,
        "within_20": 100,
        "mean_bias": 17.5,
        "median_bias": 5,
        "over_rate": 50,
        "under_rate": 25,
        "forecast_sd": math.sqrt(38_618.75),
        "fsd": math.sqrt(218.75),
        "coefficient_of_variation": 100 * math.sqrt(38_618.75) / 317.5,
        "confidence_score": 85,
        "median_ratio": 1.05,
        "cod": 100 * 0.125 / 1.05,
        "prd": 1.025 / (1270 / 1200),
        "coverage": 50,
    }
    assert metrics.model_dump(include=set(expected)) == pytest.approx(expected)
    assert metrics.error_percentiles == pytest.approx({"10": 3, "25": 7.5, "90": 82, "95": 91})
    assert metrics.pct_error_percentiles == pytest.approx({"10": 3, "25": 7.5, "90": 20, "95": 20})


def test_prb_worked_by_hand():
    # Ratios 1.1 and 0.9, at values 105 and 380: a fall of 0.2 over log₂(380/105) doublings.
    assert measure(outcomes([100, 400], [110, 360])).prb == pytest.approx(-0.2 / math.log2(380 / 105))


@pytest.mark.parametrize(
    ("table", "key", "reason"),
    [
        (([100], [90]), "r2", "two rows"),
        (([0, 5], [1, 5]), "mape", "zero"),
        (([5, 5], [4, 6]), "r2", "equal"),
        (([], []), "mae", "no rows"),
    ],
)
def test_what_is_undefined_is_null_with_a_reason(table, key, reason):
    metrics = measure(outcomes(*table))
    assert getattr(metrics, key) is None and reason in metrics.undefined[key]


@given(st.lists(st.tuples(st.integers(-10, 10**9), st.integers(-10, 10**9)), max_size=20))
def test_no_table_gives_nan(pairs):
    metrics = measure(outcomes(*np.reshape(pairs, (-1, 2)).T)).model_dump()
    assert json.dumps(metrics, allow_nan=False)
    assert {key for key, value in metrics.items() if value is None} == set(metrics["undefined"])


@given(
    st.lists(st.tuples(st.integers(1000, 10**7), st.integers(1000, 10**7)), min_size=2, max_size=30),
    st.sampled_from([2, 8]),
)
def test_measures_keep_their_laws(pairs, scale):
    table = outcomes(*np.transpose(pairs))
    metrics, scaled = measure(table), measure(outcomes(table.price * scale, table.estimate * scale))
    assert abs(metrics.mean_bias) <= metrics.mae + 1e-6 <= metrics.rmse + 2e-6
    assert (
        metrics.within_5 <= metrics.within_10 <= metrics.within_20 and within(table, metrics.median_ape) >= 50
    )
    assert (scaled.mape, scaled.cod, scaled.mae) == pytest.approx(
        (metrics.mape, metrics.cod, metrics.mae * scale)
    )


def test_evaluate_any_avms_output(avm, tmp_path):
    rows = "".join(
        f"{price}.000,00;{price + error}.000,00\n"
        for price, error in [(100, 10), (200, -40), (400, 0), (500, 100)]
    )
    (tmp_path / "avm.csv").write_text(f"Preço;Estimativa\n{rows}300.000,00;\n", "utf-8")
    result = avm("evaluate", tmp_path / "avm.csv", "--json").json
    assert (result["n"], result["median_ape"], result["coverage"], result["skipped"]) == (
        4,
        15,
        None,
        {"no_estimate": 1},
    )
    assert result["iaao"] == {"median_ratio": True, "cod": True, "prd": False, "prb": False}
    assert result["intervals"]["mape"][0] < 12.5 < result["intervals"]["mape"][1]
    assert "outside the IAAO band" in avm("evaluate", tmp_path / "avm.csv").out


@pytest.mark.parametrize(("homes", "in_doubt"), [(12, True), (1_500, False)])
@pytest.mark.slow
def test_few_homes_do_not_settle_a_band(avm, tmp_path, homes, in_doubt):
    prices = np.linspace(200_000, 900_000, homes)
    estimates = prices * np.resize([0.76, 1.0, 1.24, 1.24, 1.0, 0.76], homes)
    rows = "".join(f"{price:.0f},{estimate:.0f}\n" for price, estimate in zip(prices, estimates, strict=True))
    (tmp_path / "avm.csv").write_text(f"price,estimate\n{rows}", "utf-8")
    result, text = (
        avm("evaluate", tmp_path / "avm.csv", "--json").json,
        avm("evaluate", tmp_path / "avm.csv").out,
    )
    assert (result["iaao"]["cod"], result["iaao_in_doubt"]["cod"]) == (False, in_doubt)
    assert ("(5 to 15) lies inside its interval" in text) == in_doubt
    assert "Standard on Ratio Studies (2013)" in text and result["iaao_edition"] in text


@pytest.mark.parametrize(
    ("first", "closing", "n"), [("a", ["Total", "Média:"], 2), ("Média", ["Média"], 3), ("a", ["b"], 3)]
)
def test_closing_totals_are_no_homes(avm, tmp_path, first, closing, n):
    rows = "".join(f"{label},200000,210000\n" for label in (first, "x", *closing))
    (tmp_path / "avm.csv").write_text(f"grade,price,estimate\n{rows}", "utf-8")
    assert avm("evaluate", tmp_path / "avm.csv", "--json").json["n"] == n


@pytest.mark.parametrize(
    ("table", "sales", "rents"),
    [
        (
            "operation,price,estimate\nvenda,500000,550000\naluguel,2000,2400\naluguel,3000,3600",
            (1, 10),
            (2, 20),
        ),
        ("price,rent,estimate\n500000,,550000\n,2000,2400", (1, 10), (1, 20)),
    ],
)
def test_evaluate_keeps_sales_and_rents_apart(avm, tmp_path, table, sales, rents):
    (tmp_path / "avm.csv").write_text(table, "utf-8")
    for operation, wanted in (("sale", sales), ("rent", rents)):
        result = avm("evaluate", tmp_path / "avm.csv", "--operation", operation, "--json").json
        assert (result["n"], result["mape"]) == pytest.approx(wanted)


def test_a_file_of_rents_tested_as_sales_names_the_option(avm, own_model, tmp_path):
    rents = made_up.listings(20).eval("price = price // 200")
    for homes in (rents, rents.assign(operation="aluguel")):
        homes.to_csv(tmp_path / "rents.csv", index=False)
        assert "--operation rent" in avm("evaluate", tmp_path / "rents.csv", "--model", own_model).refusal


def test_a_models_own_test_agrees_with_new_listings(avm, own_model, tmp_path):
    made_up.listings(500, seed=3).to_csv(tmp_path / "new.csv", index=False)
    new = avm("evaluate", tmp_path / "new.csv", "--model", own_model, "--json").json
    own = avm("metrics", "--model", own_model, "--json").json
    assert (new["n"], own["n"]) == (500, 90) and "15%" in own["held_out"]
    assert new["median_ape"] == pytest.approx(own["median_ape"], abs=2.5)


def test_segments_add_up_and_show_another_portal(avm):
    city, flats, houses = (
        avm("metrics", "--city", "goiania", *kind, "--json").json
        for kind in ([], ["--type", "apto"], ["--type", "house"])
    )
    assert city["n"] == flats["n"] + houses["n"]
    assert city["other_source_is_local"] and city["other_source"]["median_ape"] > city["median_ape"]


@pytest.mark.slow
def test_a_new_measure_is_one_entry_in_the_glossary():
    program = """
from dataclasses import replace
import numpy as np
from avm.measures.glossary import TERMS
TERMS["worst"] = replace(TERMS["mape"], name=("Worst error", "Pior erro"), function=lambda o: o.ape.max())
from avm.measures.functions import Outcomes
from avm.measures.metrics import measure
from avm.views.model_cards import measure_lines
metrics = measure(Outcomes(np.array([100.0, 200.0]), np.array([110.0, 150.0])))
print(metrics.model_dump()["worst"], measure_lines(metrics, "pt")[-1])
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout == "25.0 Pior erro: 25%\n"
