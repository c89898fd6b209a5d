"""`avm evaluate`: the hit rate, the groups, the claims and the document."""

import hashlib
import shutil

import numpy as np
import pandas as pd
import pytest

from avm import Appraiser
from avm.data import Hints
from avm.data.table import parse_table
from avm.studies import of_estimates, of_model


def table_of(text):
    return parse_table(text.encode(), "avm.csv", Hints())


def honest(n=2_000):
    """An AVM with no bias, whose claims are true."""
    rng = np.random.default_rng(0)
    estimate, sd = np.exp(rng.normal(13.2, 0.4, n)).round(), rng.choice([0.08, 0.2], n)
    price = (estimate / (1 + sd * rng.normal(size=n).clip(-3, 3))).round()
    claims = {"confidence_score": (100 - 67.45 * sd).round(1), "fsd": 100 * sd}
    return pd.DataFrame({"price": price, "estimate": estimate, **claims})


def test_hits_that_a_batch_would_refuse_are_counted(avm, tmp_path):
    file, values = tmp_path / "homes.csv", tmp_path / "values.csv"
    places = ["Setor Bueno", "Setor Oeste", "", "Xyzw"]
    homes = honest(4)[["price"]].assign(city="Goiânia", type="apto", neighborhood=places, area_m2=80)
    homes.to_csv(file, index=False)
    avm("batch", file, "--output", values)
    assert avm("evaluate", values, "--json").json["hit_rate"] == 75
    told = avm("evaluate", file, "--model", "starter").out
    assert "Hit rate: 100%" in told and "in doubt: 1." in told and "its hit rate is 75%" in told


def test_an_estimate_of_zero_is_a_miss_and_not_a_score():
    rows = "200000,220000\n300000,0\n400000,-1\n500000,\n,100000"
    result = of_estimates(table_of(f"price,estimate\n{rows}"))
    assert (result.hit_rate, result.metrics.n, result.metrics.mape) == (25, 1, pytest.approx(10))
    assert result.skipped == {"no_price": 1, "no_estimate": 3}


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("city", {"São Paulo - SP": (3, 2), "Recife - PE": (1, 1), "not stated": (1, 1)}),
        ("type", {"apartment": (4, 3), "house": (1, 1)}),
        ("period", {"2024-01": (2, 2), "2024-03": (2, 1), "not stated": (1, 1)}),
        ("price", {"R$ 200,000–300,000": (2, 2), "R$ 300,000–500,000": (3, 2)}),
    ],
)
def test_groups_count_their_own_misses(by, expected):
    table = table_of(
        "city,type,date,price,estimate\n"
        "São Paulo,apto,2024-01,310000,290000\nSAO PAULO,apto,2024-03,400000,0\n"
        "sao paulo,apto,2024-01,200000,200000\nRecife,casa,2024-03,290000,310000\n,apto,,400000,400000"
    )
    segments = of_estimates(table, by=by).segments
    assert {one.segment: (one.priced, one.n) for one in segments} == expected
    assert all(one.too_few and one.hit_rate == 100 * one.n / one.priced for one in segments)


def test_price_bands_find_no_bias_where_there_is_none():
    homes = honest()
    segments = of_estimates(table_of(homes.to_csv(index=False)), by="price").segments
    ratios = [one.median_ratio for one in segments if one.n > 100]
    assert len(ratios) > 2 and ratios == pytest.approx([1] * len(ratios), abs=0.025)
    assert homes.query("price > 1e6").eval("estimate / price").median() < 0.95  # as bands of price would say


@pytest.mark.parametrize(("factor", "verdict"), [(1, "holds"), (0.6, "optimistic"), (1.6, "cautious")])
def test_tells_true_claims_from_false_ones(factor, verdict):
    homes = honest(1_200).eval(
        f"fsd = fsd * {factor}\nconfidence_score = 100 - (100 - confidence_score) * {factor}"
    )
    result = of_estimates(table_of(homes.to_csv(index=False)), by="confidence")
    verdicts = [claim.verdict for one in (result, *result.segments) for claim in one.claims.values()]
    assert verdicts == [verdict] * 6


@pytest.mark.parametrize(
    ("by", "column"), [("city", "city"), ("type", "property_type"), ("period", "date"), ("confidence", "fsd")]
)
def test_a_missing_column_is_named(avm, tmp_path, by, column):
    (tmp_path / "avm.csv").write_text("price,estimate\n200000,220000", "utf-8")
    refusal = avm("evaluate", tmp_path / "avm.csv", "--by", by, "--lang", "pt").refusal
    assert f"--column {column}=CABEÇALHO" in refusal


def test_each_price_meets_the_value_of_its_own_month(starter):
    home = {"city": "Goiânia", "neighborhood": "Setor Bueno", "property_type": "apartment", "area_m2": 90}
    prices = {
        month: starter.appraise("", as_of=month, **home).estimate for month in ("2020-01", "2024-06", None)
    }
    rows = pd.DataFrame([{**home, "date": month, "price": round(price)} for month, price in prices.items()])
    result = of_model(starter, table_of(rows.to_csv(index=False)), 0.8)
    assert prices["2020-01"] < 0.8 * prices[None]
    assert (result.metrics.n, result.undated) == (3, 1) and result.metrics.mape < 0.01


def test_a_file_named_starter_wins_over_the_starter(starter, own, own_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Appraiser("starter").model.sha256 == starter.model.sha256
    shutil.copy(own_model, "starter")
    assert Appraiser("starter").model.sha256 == own.model.sha256


@pytest.mark.slow
def test_the_document_has_the_trail_and_the_limits(avm, starter, tmp_path):
    homes = honest(80)[["price"]].assign(city="Goiânia", type="apto", area_m2=80, date="2024-06")
    homes.loc[0, "city"] = "<b>Nenhures"
    file, report = tmp_path / "homes.csv", tmp_path / "test.html"
    homes.to_csv(file, index=False)
    result = avm("evaluate", file, "--model", "starter", "--by", "city", "--report", report, "--json").json
    assert [(one["hit_rate"], one["too_few"]) for one in result["segments"]] == [(100, False), (0, True)]
    page = report.read_text("utf-8")
    assert hashlib.sha256(file.read_bytes()).hexdigest() in page and starter.model.sha256 in page
    for words in ("claims no compliance", "are not sales", "may have seen", "later data", "Is the FSD true?"):
        assert words in page
    assert all(f"<h2>By {by}" in page for by in ("city", "type", "price", "period", "stated confidence"))


@pytest.mark.parametrize(("wrong", "wild", "verdict"), [(3, 3, "holds"), (30, 6, "optimistic")])
def test_a_few_wild_prices_do_not_hide_a_true_fsd_and_many_refute_it(wrong, wild, verdict):
    homes = honest(300)
    homes.loc[: wrong - 1, "price"] //= 8
    result = of_estimates(table_of(homes.to_csv(index=False)))
    assert (result.claims["fsd"].wild, result.claims["fsd"].verdict) == (wild, verdict)
    assert result.metrics.fsd > 50


@pytest.mark.parametrize("unit", [1, 50, 200])  # prices of homes, prices per m², and rents
def test_a_placeholder_is_no_price(unit):
    homes = (honest(40)[["price", "estimate"]] / unit).round()
    homes.loc[:3, "price"], homes.loc[3, "estimate"] = [1, 0, 9_999_999_999, 1], None
    result, clean = (of_estimates(table_of(rows.to_csv(index=False))) for rows in (homes, homes[4:]))
    assert (result.skipped, result.hit_rate, result.metrics) == ({"no_price": 4}, 100, clean.metrics)


@pytest.mark.parametrize(
    ("heading", "cells", "groups"),
    [
        ("Confiança", ["Alta", "Baixa", "ALTA", "Média", "media"], ["Baixa", "Média", "Alta"]),
        ("Grau de confiança", ["B", "A", "C", "A", ""], ["A", "B", "C", "not stated"]),
        ("confidence", [10, 2, 2, 1, 1], ["1", "2", "10"]),
    ],
)
def test_grades_of_confidence_make_groups_and_no_claim(heading, cells, groups):
    homes = honest(5)[["price", "estimate"]].assign(**{heading: cells})
    result = of_estimates(table_of(homes.to_csv(index=False)), by="confidence")
    assert [one.segment for one in result.segments] == groups and not result.claims


@pytest.mark.parametrize("heading", ["Data da venda", "Data", "date"])
def test_a_later_value_or_a_carried_appraisal_is_no_test(avm, tmp_path, heading):
    rows = ["2019-03,2026-10,listings", "2024-05,2024-06,listings", "2024-06,2024-06,indexed_appraisal"]
    rows += ["2024-06,2023-01,listings", "2024-06,undated,listings"]
    lines = [f"price,estimate,{heading},as_of,grounding", *(f"200000,210000,{row}" for row in rows)]
    (tmp_path / "values.csv").write_text("\n".join(lines), "utf-8")
    result = avm("evaluate", tmp_path / "values.csv", "--json").json
    assert (result["skipped"], result["hit_rate"]) == ({"valued_later": 1, "no_estimate": 1}, 75)
