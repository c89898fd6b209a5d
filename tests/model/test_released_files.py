"""Files that releases 0.1.0 and 0.2.0 wrote give the answers that they gave. Never regenerate these fixtures.

Every model was trained on made-up listings. Those of format 1 have houses and flats in five cities of three
states, with points, sectors of the Distrito Federal, fees, amenities and dates. Those of format 2 add CEPs,
rents beside sales, rents alone, and the built areas of a workbook laid out as São Paulo's register of sales.
"""

import json
import sys

import pytest

from avm import Appraiser, AvmError, Property
from avm.chat import ask
from avm.model import file
from avm.model.model import Model
from avm.places import census, names, outlines, postal
from avm.training import design
from tests import made_up
from tests.helpers import FIXTURES, median_error, train_on, value

FORMAT_1 = ("1-private", "1-shareable", "1-undated")
FORMAT_2 = ("2-private", "2-shareable", "2-rents", "2-built")
MODELS = (*FORMAT_1, *FORMAT_2)


def records(version, name):
    lines = (FIXTURES / f"format-{version}-{name}.jsonl").read_text("utf-8").splitlines()
    return [record | {"model": f"{version}-{record['model']}"} for record in map(json.loads, lines)]


ANSWERS = [*records(1, "answers"), *records(2, "answers")]
WITH_OWN_COMPARABLES = records(2, "own-comparables")
# In format 2's records, "by" says how the home's place is given.
PLACED_BY_NAME = [record for record in ANSWERS if record.get("by", "").startswith("names")]
PLACED_BY_CEP = [record for record in ANSWERS if record.get("by") == "cep"]


def released(model):
    return Appraiser(FIXTURES / f"format-{model}.avm")


def differences(appraiser, model, answers=ANSWERS):
    """The recorded homes whose answer has changed."""
    own = [recorded for recorded in answers if recorded["model"] == model]
    assert own
    return [recorded["home"] for recorded in own if not is_as_recorded(appraiser, recorded)]


def is_as_recorded(appraiser, recorded):
    answer = appraiser.appraise(Property(**recorded["home"]), **recorded["options"])
    drivers = {driver.name: driver.amount for driver in (answer.baseline, *answer.drivers)}
    comparables = [getattr(one, "price", None) or one.median_price_per_m2 for one in answer.comparables]
    rent = answer.rent.model_dump(include={"estimate", "low", "high"}) if answer.rent else {}
    return (
        (answer.place, answer.as_of, answer.basis)
        == (recorded["place"], recorded["as_of"], recorded["basis"])
        and answer.model_dump(include=set(recorded["figures"]))
        == pytest.approx(recorded["figures"], rel=1e-5)
        and rent == pytest.approx(recorded.get("rent") or {}, rel=1e-5)
        and drivers == pytest.approx(recorded["drivers"], abs=min(10, 1e-4 * answer.estimate))
        and comparables == pytest.approx(recorded["comparables"], rel=1e-5)
    )


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_a_released_file_gives_the_released_answers(model):
    assert differences(released(model), model) == []


@pytest.mark.parametrize("model", ["2-private", "2-shareable"])
def test_a_released_file_still_takes_the_users_comparables(model):
    """How they are weighed belongs to the release, so the value need only be near 0.2.0's."""
    appraiser = released(model)
    for recorded in (one for one in WITH_OWN_COMPARABLES if one["model"] == model):
        answer = appraiser.appraise(Property(**recorded["home"]), **recorded["options"])
        assert (answer.place, answer.grounding) == (recorded["place"], recorded["grounding"])
        assert answer.model_estimate == pytest.approx(recorded["model_estimate"])
        assert answer.estimate == pytest.approx(recorded["figures"]["estimate"], rel=0.05)


def forget_places():
    for name, module in list(sys.modules.items()):
        if name.startswith(("avm.places.", "avm.valuation.")):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def recounted(place):
    """A town or a neighbourhood as another census might have it, with the rich and the poor swapped."""
    return place._replace(
        residents=place.residents and 3 * place.residents,
        income=place.income and 1e8 / place.income,
        centre=place.centre and (place.centre[0] + 0.05, place.centre[1] - 0.05),
    )


def recounting(look_up):
    return lambda *keys: [recounted(place) for place in look_up(*keys)]


@pytest.fixture(params=["altered", "absent"])
def other_tables(request, monkeypatch):
    """The census is altered or absent, and there are no CEPs and no outlines."""
    for name in ("municipalities_named", "quarters_named", "quarters_in"):
        look_up = recounting(getattr(census, name)) if request.param == "altered" else lambda *_: []
        monkeypatch.setattr(census, name, look_up)
    monkeypatch.setattr(postal, "locate", lambda *_: None)
    monkeypatch.setattr(postal, "neighborhoods_of", lambda *_: {})
    monkeypatch.setattr(outlines, "neighborhood_at", lambda *_: None)
    forget_places()
    yield
    forget_places()


@pytest.mark.slow
def test_a_home_whose_place_is_named_takes_nothing_from_the_shipped_tables(other_tables):
    for model in FORMAT_2:
        assert differences(released(model), model, PLACED_BY_NAME) == []
    with pytest.raises(AvmError, match="CEP"):  # so the tables did change
        differences(released("2-private"), "2-private", PLACED_BY_CEP)


def with_manifest(model, change):
    """A fixture, with its upgraded manifest changed in place."""
    members = dict(file.load(FIXTURES / f"format-{model}.avm").members)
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


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_the_recorded_answers_notice_a_change_to_the_frozen_manifest(change):
    assert any(differences(with_manifest(model, CHANGES[change]), model) for model in FORMAT_1)


@pytest.mark.slow
def test_a_change_to_what_new_models_get_leaves_old_files_alone(monkeypatch):
    monkeypatch.setitem(names.SHORT_FORMS, "mal", "marechal")
    monkeypatch.setitem(design.CELLS, "km", 0.012)
    monkeypatch.setattr(design, "RISING", design.RISING[::-1])
    monkeypatch.setattr(design, "SERVING", design.SERVING.model_copy(update={"drift": 0.035}))
    assert names.address_keys("Rua Mal. Imaginário").street == "rua marechal imaginario"
    for model in MODELS:
        assert differences(released(model), model) == []


@pytest.mark.slow
def test_a_model_with_another_place_level_needs_no_other_code(monkeypatch, own_csv, tmp_path, short_training):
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
