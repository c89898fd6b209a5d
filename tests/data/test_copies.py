"""Seeded properties of the rule for copies, and of the links between exports of one stock."""

import numpy as np
import pandas as pd
import pytest

from avm.data.cleaning import clean, copies_of, listings_of
from avm.data.copies import marks_of, number_homes, own_rows, same_home

COUNT = 60


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def homes(rng):
    """Each in a building of its own."""
    numbers = np.arange(COUNT)
    columns = {
        "city": 1,
        "hood": rng.integers(1, 4, COUNT),
        "street": 10 + numbers // 5,
        "building": 100 + numbers,
        "id": 1000 + numbers,
        "price": rng.uniform(2e5, 9e5, COUNT).round(-4),
        "area_m2": rng.integers(40, 60, COUNT),
        "bedrooms": rng.integers(1, 4, COUNT),
    }
    return marks_of(columns, COUNT)


def is_partition(found, truth):
    return len(set(zip(found, truth, strict=True))) == len(set(found)) == len(set(truth))


def test_copies_are_found_in_any_order_and_no_others(rng, homes):
    homes["id"] = 0
    which = rng.integers(COUNT, size=3 * COUNT)
    rows = homes[which]
    rows["price"] *= rng.uniform(0.998, 1.002, len(rows))
    rows["bedrooms"][rng.random(len(rows)) < 0.3] = np.nan
    assert is_partition(number_homes(rows), which)


def test_one_id_is_one_home_through_years_of_prices(rng, homes):
    which = rng.permutation(np.tile(np.arange(COUNT), 30))
    rows = homes[which]
    rows["price"] *= rng.uniform(0.7, 1.3, len(rows))
    assert is_partition(number_homes(rows), which)


def test_another_agencys_code_is_not_enough(homes):
    others = homes.copy()
    others["building"] += 500
    assert same_home(homes, others).all()
    others["street"] += 500
    assert not same_home(homes, others).any()


def test_a_sure_copy_is_one_in_doubt_too(rng, homes):
    homes["id"], homes["building"], homes["area_m2"] = 0, homes["street"], 50
    homes["price"] = rng.uniform(5e5, 5.2e5, COUNT)
    sure, in_doubt = (same_home(homes[:, None], homes, doubt) for doubt in (False, True))
    assert sure.diagonal().all() and (in_doubt >= sure).all() and in_doubt.sum() > sure.sum()


def test_a_home_finds_its_own_row_at_any_price(rng, homes):
    asked = homes.copy()
    asked["price"] = np.where(rng.random(COUNT) < 0.5, np.nan, 1.5 * homes["price"])
    asked["id"][rng.random(COUNT) < 0.5] = 0
    assert (own_rows(asked, homes) == np.eye(COUNT, dtype=bool)).all()


def stock(rng, first_number=1):
    """The last ten are twins of the first ten."""
    plan = np.arange(COUNT) % (COUNT - 10)
    return pd.DataFrame(
        {
            "city": "Campinas",
            "neighborhood": "Cambuí",
            "address": [f"Rua Coronel Quirino, {first_number + number}" for number in plan],
            "area_m2": 50 + plan,
            "price": rng.uniform(4e5, 5e5, COUNT) * np.where(np.arange(COUNT) == plan, 1, 1.6),
        }
    )


@pytest.mark.parametrize("in_one_file", [False, True])
def test_exports_with_no_id_and_drifting_prices_are_of_one_stock(read, rng, in_one_file):
    homes = stock(rng)
    months = [
        homes.assign(date=f"2026-0{month}", price=(homes["price"] * 0.96**month).round()).sample(
            frac=1, random_state=month
        )
        for month in range(1, 5)
    ]
    files = [pd.concat(months)] if in_one_file else months
    rows, _ = clean([listings_of(read(one.to_csv(index=False))) for one in files])
    assert is_partition(copies_of(rows, if_in_doubt=False), pd.concat(months).index)
    assert is_partition(copies_of(rows), rows["address"])


def test_files_that_share_a_few_plans_are_not(read, rng):
    first, second = stock(rng), stock(rng, 500)
    second.loc[10:24] = first.loc[10:24].assign(price=first["price"] * 1.1)
    rows, _ = clean([listings_of(read(one.round().to_csv(index=False))) for one in (first, second)])
    assert len(set(copies_of(rows))) == 2 * COUNT
