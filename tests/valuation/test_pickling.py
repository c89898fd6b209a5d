import pickle
import shutil

import pandas as pd
import pytest

from avm import AmbiguousPlace, Appraiser, AvmError, InputError, ModelFileError, NotCovered
from avm.base.message import Message
from avm.data.unsettled import Unsettled
from avm.model.model import Model
from tests.helpers import FIXTURES

HOME = "2 quartos 80 m² Cambuí, Campinas"


def copy_of(thing):
    return pickle.loads(pickle.dumps(thing))


def test_the_starter_travels_as_its_hash_whatever_the_worker_has_set(monkeypatch):
    appraiser = Appraiser()
    unused, appraisal = pickle.dumps(appraiser), appraiser.appraise(HOME)
    assert pickle.dumps(appraiser) == unused and len(unused) < 500
    assert Appraiser("starter").model.sha256 == appraiser.model.sha256
    monkeypatch.setenv("AVM_MODEL", str(FIXTURES / "format-1.avm"))
    monkeypatch.setenv("AVM_INDEX", "absent.csv")
    assert pickle.loads(unused).appraise(HOME) == appraisal == copy_of(appraisal)
    with pytest.raises(ModelFileError, match="same release"):
        pickle.loads(unused.replace(appraiser.model.sha256.encode(), b"0" * 64))


def test_an_own_model_and_index_outlive_their_files(own_model, tmp_path):
    model, index = shutil.copy(own_model, tmp_path / "my.avm"), tmp_path / "index.csv"
    rows = {"city": "Campinas", "date": ["2025-06", "2025-07", "2025-08"], "index": [100, 110, 120]}
    pd.DataFrame(rows).to_csv(index, index=False)
    appraiser = Appraiser(model, index)
    model.unlink()
    index.unlink()
    before, appraisal = copy_of(appraiser), appraiser.appraise(HOME)
    assert appraisal.provenance.index == "index.csv, 2025-08"
    assert before.appraise(HOME) == appraisal == copy_of(appraiser).appraise(HOME)
    assert len(pickle.dumps(appraiser)) < own_model.stat().st_size + 2_000


def test_a_model_that_has_no_file_travels_too(own):
    appraiser = Appraiser(Model(dict(own.model.members)))
    assert copy_of(appraiser).appraise(HOME) == appraiser.appraise(HOME)


@pytest.mark.parametrize(
    "error",
    [
        AvmError("Plain."),
        InputError(Message("no_area"), "area_m2"),
        NotCovered(Message("no_rent_model"), "operation"),
        AmbiguousPlace("Centro", ["Centro, Santos", "Centro, Campinas"]),
        Unsettled(Message("no_area"), ["--city NAME"], Message("add_city_column")),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_error_keeps_its_kind_words_and_fields(error):
    def told(one):
        return type(one), str(one), one.text("pt"), vars(one).get("field"), vars(one).get("candidates")

    assert told(copy_of(error)) == told(error)
