"""Rents and values that check each other, in a made-up country where every home yields 6%."""

from dataclasses import replace

import pandas as pd
import pytest

from avm import Appraiser, InputError, NotCovered, Property
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.places import census
from avm.training import sweep
from avm.training.fit import Recipe, plan_for
from avm.training.plan import build
from avm.valuation.rows import as_columns, row_of
from tests import made_up
from tests.helpers import few_trees

PRICES = {"Boa Viagem": 12_000, "Pina": 10_000, "Madalena": 8_000, "Torre": 7_000, "Cordeiro": 5_000}
MONTHLY_YIELD = 0.005
# Pina's rents are holiday lets, and Ibura's prices are down payments.
SALES = PRICES | {"Ibura": 500}
RENTS = PRICES | {"Pina": 20_000}


def cleaned(homes, folder, operation):
    homes.assign(state="PE").to_csv(folder / "homes.csv", index=False)
    return clean([listings_of(read_table(folder / "homes.csv", Hints()))], operation=operation)


def rents(count, prices):
    homes = made_up.listings(count, 1, prices, "Recife")
    return homes.assign(price=(homes["price"] * MONTHLY_YIELD).round())


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, code = tmp_path_factory.mktemp("rents"), census.municipality("Recife", "PE").code
    listings = {
        "sale": cleaned(made_up.listings(900, 0, SALES, "Recife"), folder, "sale")[0],
        "rent": cleaned(rents(400, RENTS), folder, "rent")[0],
    }
    recipe = Recipe(shareable=True, levels={"sale": {code: 8_000}, "rent": {code: 40}})
    with few_trees():
        return build(replace(plan_for(listings, recipe), trial="portals"), lambda step: None)


def flat(neighborhood):
    return Property(
        city="Recife", neighborhood=neighborhood, property_type="apartment", area_m2=80, parking=1
    )


@pytest.mark.slow
def test_sales_pull_a_place_of_holiday_lets_toward_the_citys_yield(model):
    usual, beach = (Appraiser(model).appraise(flat(name)).gross_yield_percent for name in ("Torre", "Pina"))
    assert usual == pytest.approx(6, rel=0.25)
    assert usual < beach < 1.5 * usual  # its ads say twice


@pytest.mark.slow
def test_every_path_gives_one_rent_and_its_drivers_add_up(model):
    appraiser, home = Appraiser(model), flat("Pina")
    rent = appraiser.appraise(home, operation="rent")
    table = appraiser.value_columns(as_columns([row_of(home, None)]), "rent")
    assert appraiser.appraise(home).rent.estimate == pytest.approx(rent.estimate)
    assert table.values.estimate[0] == pytest.approx(rent.estimate)
    assert rent.baseline.amount + sum(one.amount for one in rent.drivers) == pytest.approx(rent.estimate)


@pytest.mark.slow
def test_a_home_whose_yield_is_out_of_bounds_has_a_value_and_no_rent(model, monkeypatch):
    monkeypatch.setattr("avm.home.plausible.YIELD_BOUNDS", (2.5, 3))
    assert Appraiser(model).appraise(flat("Torre")).rent is None
    with pytest.raises(NotCovered, match="out of line with its sale value"):
        Appraiser(model).appraise(flat("Torre"), operation="rent")


@pytest.mark.slow
def test_the_sweep_withholds_an_absurd_place_and_changes_no_other(model, monkeypatch):
    monkeypatch.setattr(sweep, "MOST_WITHHELD", 0.5)
    printed = []
    swept = sweep.without_absurd_figures(model, printed.append)
    assert "Ibura" in printed[0]
    assert not sweep.sweep(swept)["is_absurd"].any()
    with pytest.raises(NotCovered, match="no sound market"):
        Appraiser(swept).appraise(flat("Ibura"))
    before, after = (Appraiser(one).appraise(flat("Torre")) for one in (model, swept))
    assert (after.estimate, after.rent) == (before.estimate, before.rent)


@pytest.mark.slow
def test_the_sweep_fails_when_too_much_is_absurd(model, monkeypatch):
    monkeypatch.setattr(sweep, "MOST_WITHHELD", 0.001)
    with pytest.raises(InputError, match="absurd"):
        sweep.without_absurd_figures(model, lambda step: None)


def test_offices_and_daily_rates_are_no_rents(tmp_path):
    homes = rents(120, {"Boa Viagem": 12_000})
    usual = {"city": "Recife", "neighborhood": "Boa Viagem"}
    odd = [
        {"property_type": "studio", "area_m2": 120, "price": 7_001},
        {"property_type": "apartment", "area_m2": 70, "bedrooms": 2, "price": 902},
        {"property_type": "studio", "area_m2": 30, "price": 2_003},  # no studio here states a bedroom
    ]
    rows, _ = cleaned(pd.concat([homes, pd.DataFrame(odd).assign(**usual)]), tmp_path, "rent")
    assert set(rows["price"]) - set(homes["price"]) == {2_003}
    assert len(rows) == len(cleaned(homes, tmp_path, "rent")[0]) + 1
