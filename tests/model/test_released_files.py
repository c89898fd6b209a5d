"""Files that release 0.1.0 wrote give the answers that it gave. Never regenerate these fixtures.

The three models were trained on made-up listings: houses and flats in five cities of three states, with
points, sectors of the Distrito Federal, fees, amenities and dates.
"""

import json

import pytest

from avm import Appraiser, Property
from avm.chat import ask
from avm.model import file
from avm.model.model import Model
from avm.places import names
from avm.training import design
from tests import made_up
from tests.helpers import FIXTURES, median_error, train_on, value

MODELS = ("private", "shareable", "undated")
ANSWERS = [json.loads(line) for line in (FIXTURES / "format-1-answers.jsonl").read_text("utf-8").splitlines()]


def differences(appraiser, model):
    """The recorded homes whose answer has changed."""
    changed = []
    for recorded in ANSWERS:
        if recorded["model"] == model and not is_as_recorded(appraiser, recorded):
            changed.append(recorded["home"])
    return changed


def is_as_recorded(appraiser, recorded):
    answer = appraiser.appraise(Property(**recorded["home"]), **recorded["options"])
    drivers = {driver.name: driver.amount for driver in (answer.baseline, *answer.drivers)}
    comparables = [getattr(one, "price", None) or one.median_price_per_m2 for one in answer.comparables]
    return (
        (answer.place, answer.as_of, answer.basis)
        == (recorded["place"], recorded["as_of"], recorded["basis"])
        and answer.model_dump(include=set(recorded["figures"]))
        == pytest.approx(recorded["figures"], rel=1e-5)
        and drivers == pytest.approx(recorded["drivers"], abs=10)
        and comparables == pytest.approx(recorded["comparables"], rel=1e-5)
    )


@pytest.mark.parametrize("model", MODELS)
def test_a_format_1_file_gives_the_released_answers(model):
    assert differences(Appraiser(FIXTURES / f"format-1-{model}.avm"), model) == []


def with_manifest(model, change):
    """A fixture, with its upgraded manifest changed in place."""
    members = dict(file.load(FIXTURES / f"format-1-{model}.avm").members)
    description = json.loads(members["sale-asking/estimator.json"])
    change(description["manifest"])
    return Appraiser(Model(members | {"sale-asking/estimator.json": json.dumps(description).encode()}))


def swap_two_features(manifest):
    manifest["features"][1:3] = manifest["features"][2:0:-1]


CHANGES = {
    "two features swapped": swap_two_features,
    "an abbreviation": lambda m: m["encoding"]["spelling"]["short_forms"].update(mal="marechal"),
    "a cell's size": lambda m: m["encoding"]["cells"].update(km=0.012),
    "the drift": lambda m: m["serving"].update(drift=0.035),
    "the vote's slope": lambda m: m["vote"].update(slope=0.8),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_recorded_answers_notice_a_change_to_the_frozen_manifest(change):
    assert any(differences(with_manifest(model, CHANGES[change]), model) for model in MODELS)


def test_a_change_to_what_new_models_get_leaves_old_files_alone(monkeypatch):
    monkeypatch.setitem(names.SHORT_FORMS, "mal", "marechal")
    monkeypatch.setitem(design.CELLS, "km", 0.012)
    monkeypatch.setattr(design, "RISING", design.RISING[::-1])
    monkeypatch.setattr(design, "SERVING", design.SERVING.model_copy(update={"drift": 0.035}))
    assert names.address_keys("Rua Mal. Imaginário").street == "rua marechal imaginario"
    for model in MODELS:
        assert differences(Appraiser(FIXTURES / f"format-1-{model}.avm"), model) == []


def test_a_model_with_another_place_level_needs_no_other_code(monkeypatch, own_csv, tmp_path):
    with monkeypatch.context() as patch:
        patch.setitem(design.LEVELS, "hood_parking", ("hood", ("hood", "parking")))
        path = train_on(own_csv, tmp_path / "model", shareable=True)
    appraiser, homes = Appraiser(path), made_up.listings(100, seed=1)
    assert "hood_parking" in appraiser.model.main.description.manifest.level_names
    assert median_error(value(appraiser, homes), homes["price"]) < 10


def test_measures_are_an_open_mapping():
    members = dict(file.load(FIXTURES / "format-1.avm").members)
    scorecard = json.loads(members["sale-asking/scorecard.json"])
    scorecard["segments"]["0/0/"]["a_later_measure"] = scorecard["segments"]["0/0/"].pop("cod")
    model = Model(members | {"sale-asking/scorecard.json": json.dumps(scorecard).encode()})
    assert "trained before it existed" in ask(Appraiser(model), "what does COD mean?").card.text()
