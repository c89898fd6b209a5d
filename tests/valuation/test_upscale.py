import pandas as pd
import pytest

from avm import Appraiser, Property
from avm.base.errors import NotCovered
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.model.file import load
from avm.model.model import Model, folder_of
from avm.training.recipe import Recipe
from avm.training.refinement import refine
from avm_models import STARTER

HOME = {"city": "Goiânia", "neighborhood": "Setor Bueno", "property_type": "apartment", "area_m2": 320}


@pytest.fixture(scope="module")
def model():
    """The starter, as if no neighbourhood had listings of large homes."""
    starter = load(STARTER)
    sale = next(one for one in starter.estimators if one.operation == "sale")
    cities = {}
    for number, coverage in sale.description.cities.items():
        families = {
            family: support.model_copy(update={"upscale": frozenset()})
            for family, support in coverage.families.items()
        }
        cities[number] = coverage.model_copy(update={"families": families})
    description = sale.description.model_copy(update={"cities": cities}).model_dump_json().encode()
    return Model({**starter.members, f"{folder_of('sale', sale.basis)}/estimator.json": description})


def six_homes(area, neighborhood):
    areas = [area + 7 * n for n in (-3, -2, -1, 1, 2, 3)]
    return [HOME | {"neighborhood": neighborhood, "area_m2": one, "price": 12_000 * one} for one in areas]


def test_like_comparables_set_an_upscale_homes_level(model):
    found = Appraiser(model).appraise(Property(**HOME), comparables=six_homes(300, "Setor Bueno"))
    assert found.estimate == pytest.approx(12_000 * 320, rel=0.15)


@pytest.mark.parametrize(("area", "neighborhood"), [(80, "Setor Bueno"), (300, "Setor Oeste")])
def test_small_or_distant_comparables_do_not_lift_the_refusal(model, area, neighborhood):
    with pytest.raises(NotCovered, match=r"of a like size\. Usable so far: 0"):
        Appraiser(model).appraise(Property(**HOME), comparables=six_homes(area, neighborhood))


def refined_with(model, homes, path):
    pd.DataFrame(homes).to_csv(path, index=False)
    rows, _ = clean([listings_of(read_table(path, Hints()))])
    return Appraiser(refine({"sale": rows}, Recipe(), starter=model).model)


def test_only_like_homes_of_a_refined_model_lift_the_refusal(model, tmp_path):
    small = [home for area in (60, 110, 160) for home in six_homes(area, "Setor Bueno")]
    with pytest.raises(NotCovered, match="Ordinary homes do not speak"):
        refined_with(model, small, tmp_path / "small.csv").appraise(Property(**HOME))
    both = refined_with(model, small + six_homes(330, "Setor Bueno"), tmp_path / "both.csv")
    assert both.appraise(Property(**HOME)).estimate == pytest.approx(12_000 * 320, rel=0.2)
