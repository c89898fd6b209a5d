import numpy as np
import pandas as pd
import pytest

from avm.measures.functions import Outcomes, Undefined, interval_score
from avm.training.trials import Trials


def portal(city, name, sd, seed):
    errors = np.random.default_rng(seed).normal(0, sd, 1_500)
    rows = pd.DataFrame({"estimate": np.exp(errors), "price": 1.0, "width": 0.1, "typical": 0.053})
    return rows.assign(state="SP", city=city, municipality=city, portal=name, family="apartment")


def trials(second_wild_sd=0.3):
    portals = [("calm", "a", 0.1), ("calm", "b", 0.1), ("wild", "a", 0.3), ("wild", "b", second_wild_sd)]
    return Trials(pd.concat([portal(*one, seed) for seed, one in enumerate(portals)], ignore_index=True))


def test_a_citys_allowance_follows_its_own_trials_and_else_the_countrys():
    tried = trials()
    calm, untried, wild = (tried.allowance_in("SP", city, "apartment") for city in ("calm", "other", "wild"))
    assert calm < untried == tried.allowances["apartment"] < wild


def test_a_portals_reported_range_owes_nothing_to_its_own_errors():
    usual, worse = (trials(sd).portals_with_allowance.query("city == 'wild'") for sd in (0.3, 0.6))
    before, after = (rows.groupby("portal")["width"].first() for rows in (usual, worse))
    assert after["b"] == before["b"] and after["a"] > before["a"]


def test_the_interval_score_is_the_width_and_ten_times_the_miss():
    low, high = np.exp(np.full(3, -0.1)), np.exp(np.full(3, 0.1))
    prices = np.exp([0, 0.2, -0.3])
    assert interval_score(Outcomes(prices, np.ones(3), low, high)) == pytest.approx((20 + 120 + 220) / 3)
    with pytest.raises(Undefined):
        interval_score(Outcomes(prices, np.ones(3)))


def test_the_interval_score_is_least_for_an_honest_range():
    prices, ones = np.exp(np.random.default_rng(0).normal(0, 0.2, 5_000)), np.ones(5_000)
    narrow, honest, wide = (
        interval_score(Outcomes(prices, ones, ones / np.exp(width), ones * np.exp(width)))
        for width in (0.18, 0.256, 0.35)
    )
    assert honest < min(narrow, wide)
