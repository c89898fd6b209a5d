"""Files that release 0.1.0 wrote give the answers that it gave. Never regenerate these fixtures.

The three models were trained on made-up listings: houses and flats in five cities of three states, with
points, sectors of the Distrito Federal, fees, amenities and dates.
"""

import json

import pytest

from avm import Appraiser, Property
from tests.helpers import FIXTURES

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
