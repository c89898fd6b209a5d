"""A building's age: measured from its own place, and never dearer for being older."""

import numpy as np
import pytest

from avm import Appraiser, Property
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.training import design
from avm.training.ages import usual_ages
from avm.training.fit import Recipe, fit_model
from tests import made_up
from tests.helpers import few_trees

AGES = (0, 1, 3, 8, 15, 25, 40, 60, 120)
# The last one is in no table, so its usual age is unknown.
RECIFE = {"Boa Viagem": 9_000, "Boa Vista": 6_000, "Vila Inventada": 5_000}


def trained(folder, homes, **recipe):
    homes.assign(state="PE").to_csv(folder / "homes.csv", index=False)
    rows, _ = clean([listings_of(read_table(folder / "homes.csv", Hints()))])
    with few_trees():
        return Appraiser(fit_model(rows, Recipe(**recipe)))


@pytest.fixture(scope="module")
def by_curve(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("ageless"), made_up.listings(200, 0, RECIFE, "Recife"))


@pytest.fixture(scope="module")
def by_trees(tmp_path_factory):
    """Its rows make the oldest buildings dear again, as listed ones can be."""
    homes = made_up.listings(200, 0, RECIFE, "Recife")
    age = np.random.default_rng(0).integers(60, size=len(homes))
    homes = homes.assign(age=age, price=(homes["price"] * np.exp(0.012 * abs(age - 40))).round(-2))
    return trained(tmp_path_factory.mktemp("aged"), homes)


def flat(appraiser, neighborhood, **facts):
    home = Property(city="Recife", neighborhood=neighborhood, property_type="apartment", area_m2=80, **facts)
    return appraiser.appraise(home)


def age_words(appraisal):
    return next(driver.label for driver in appraisal.drivers if driver.name == "building")


@pytest.mark.parametrize("operation", design.OPERATIONS)
def test_every_curve_of_age_falls(operation):
    effects = [effect for effect in design.effects(operation) if effect.fact == "age"]
    assert {effect.family for effect in effects} == {0, 1}
    for effect in effects:
        assert (np.diff(np.array(effect.curve)[:, 1]) < 0).all()
        assert (np.diff(np.array(effect.without_usual)[:, 1]) <= 0).all()


def test_a_young_district_has_a_younger_usual_age_than_an_old_one():
    assert usual_ages("DF", "Águas Claras")[0] < 20 < 30 < usual_ages("RJ", "Rio de Janeiro", "copacabana")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "key"), [("Boa Viagem", "boa viagem"), ("Boa Vista", "boa vista"), (None, "")]
)
def test_stating_a_places_usual_age_leaves_its_value(by_curve, name, key):
    usual = usual_ages("PE", "Recife", key)[0]
    stated = flat(by_curve, name, age=usual)
    assert stated.estimate == flat(by_curve, name).estimate
    assert f"{usual:.0f}" in age_words(flat(by_curve, name, age=0))
    assert (name or "Recife") in age_words(stated)


@pytest.mark.slow
def test_an_unknown_usual_age_is_not_invented(by_curve):
    new, silent = flat(by_curve, "Vila Inventada", age=1), flat(by_curve, "Vila Inventada")
    assert new.estimate / silent.estimate == pytest.approx(1.08, abs=0.015)
    assert "Vila Inventada" not in age_words(new)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["by_curve", "by_trees"])
@pytest.mark.parametrize("address", [None, "Rua Projetada 10, 100"])
def test_an_older_building_is_never_dearer(request, model, address):
    appraiser = request.getfixturevalue(model)
    values = [flat(appraiser, "Boa Viagem", age=age, address=address).estimate for age in AGES]
    assert values == sorted(values, reverse=True)
    assert values[0] > values[-1]
